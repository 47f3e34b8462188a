"""The menu that `kitchen --plain` opens."""

from collections.abc import Awaitable, Callable
from datetime import datetime

from kitchen_tui import games
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.words import Unclear, command, pick, quote
from kitchen_tui.table.client.services import SavedGame, Services, TableOptions
from kitchen_tui.ui.plain.console import ask, keyboard, say
from kitchen_tui.ui.plain.joining import join_table, pick_table
from kitchen_tui.ui.plain.lobby import pick_game
from kitchen_tui.ui.plain.menu import choose
from kitchen_tui.ui.plain.replay import step_through
from kitchen_tui.ui.plain.session import run_plain
from net.errors import Refusal

MENU = "Type join, watch, host, bots, learn, resume, replay, help or quit."
HELP = [
    "join, watch: pick a table on this network. Add an address to go straight there: join 192.168.1.20",
    "host: open a table for other people.",
    "bots: play against a bot now. Add its level if you like: bots hard",
    "learn: a guided game of about two minutes.",
    "resume: go on with an unfinished game. replay: hear a finished one again.",
]
RECENT = 10


async def run_plain_home(services: Services, name: str) -> None:
    words = Home(services, name).words
    say(f"Welcome to Kitchen, {name}.")
    while (typed := await ask(MENU)) or not keyboard().ended:
        try:
            if found := command(typed, words):
                action, rest = found
                if action is None:
                    return
                await action(rest)
            elif typed:
                say(f"{quote(typed)} is not on the menu.")
        except (Unclear, Refusal) as problem:
            say(str(problem))


class Home:
    def __init__(self, services: Services, name: str) -> None:
        self.services = services
        self.name = name
        self.words: dict[str, Callable[[str], Awaitable[None]] | None] = {
            "join": lambda address: self._join(address, watch=False),
            "watch": lambda address: self._join(address, watch=True),
            "host": lambda game: self._open(TableOptions(), game),
            "bots": self._bots,
            "learn": lambda game: self._open(TableOptions(lesson=True), game),
            "resume": self._resume,
            "replay": self._replay,
            "help": self._help,
            "quit": None,
        }

    async def _help(self, _: str) -> None:
        say(*HELP)

    async def _join(self, address: str, *, watch: bool) -> None:
        if where := address or await pick_table(self.services):
            _part(await run_plain(await join_table(self.services, where, self.name, watch=watch)))

    async def _bots(self, typed: str) -> None:
        level = pick(typed or "normal", "level", games.LEVELS)
        await self._open(TableOptions(offline=True, bots=[level], start_at=2), "")

    async def _open(self, plan: TableOptions, typed: str) -> None:
        if typed:
            plan.game = pick_game(typed)
        else:
            offered = [games.load(name) for name in games.NAMES]
            index = await choose("Which game?", [f"{game.title}. {game.blurb}" for game in offered])
            if index is None:
                return
            plan.game = offered[index].name
        await self._host(plan)

    async def _host(self, plan: TableOptions) -> None:
        host = await self.services.host(plan, self.name, plain=True)
        _part(await run_plain(host.client, host))

    async def _resume(self, _: str) -> None:
        if saved := await self._saved(finished=False):
            await self._host(TableOptions(resume=saved.id))

    async def _replay(self, _: str) -> None:
        if saved := await self._saved(finished=True):
            await step_through(self.services.replay(saved.id))

    async def _saved(self, *, finished: bool) -> SavedGame | None:
        saved = [game for game in self.services.saved_games() if game.finished == finished][:RECENT]
        if not saved:
            raise Unclear(f"There is no {'finished' if finished else 'unfinished'} game on this machine.")
        index = await choose("Which one?", [_describe(game) for game in saved])
        return None if index is None else saved[index]


def _describe(saved: SavedGame) -> str:
    game = games.title(saved.game)
    return f"{game}: {listing(saved.names)}, {datetime.fromtimestamp(saved.started):%d %B at %H:%M}."


def _part(goodbye: str | None) -> None:
    say(goodbye or "You left the table.")
