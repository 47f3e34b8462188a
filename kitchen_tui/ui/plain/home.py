"""The flows as the line mode runs them, and the menu that `kitchen --plain` opens."""

from collections.abc import Awaitable, Callable
from datetime import datetime
from typing import TYPE_CHECKING

from kitchen_tui import games
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.words import Unclear, command, fold, pick, quote
from kitchen_tui.present.flows import Flows, nothing_to_replay, seat_in_use, who_plays
from kitchen_tui.present.opening import Joining, Opening, Replaying
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.table.storage.preferences import MAX_OPPONENTS, USUAL_OPPONENTS, Preferences
from kitchen_tui.ui.plain.console import ask, keyboard, say
from kitchen_tui.ui.plain.lobby import pick_game
from kitchen_tui.ui.plain.menus import choose, pick_table
from kitchen_tui.ui.plain.replay import step_through
from kitchen_tui.ui.plain.session import run_plain
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.replay import Replay

MENU = "Type join, watch, host, share, bots, learn, resume, replay, stats, help or quit."
HELP = [
    "join, watch: pick a table on this network. Add an address to go straight there: join 192.168.1.20",
    "host: open a table for other people.",
    "share: two to six people play on this computer.",
    "bots: play against bots now. Choose them if you like: bots hard is two, bots easy easy hard is three.",
    "learn: a guided game of about two minutes.",
    "resume: go on with an unfinished game. replay: hear a finished one again.",
    "stats: hear your wins, streaks and record against each bot.",
]
RECENT = 10


class LineFlows(Flows):
    """Questions are lines, and so are their answers."""

    plain = True
    _at_home = False

    async def open(self, opening: Opening | None) -> str | None:
        match opening:
            case None:
                await self._home()
                return None
            case Joining(None):
                where = await pick_table(self.services)
                return await self.join(where, opening) if where else None
            case Replaying(None) if not self._at_home:
                if latest := next((game.id for game in self.services.saved_games() if game.finished), None):
                    return await super().open(Replaying(latest))
                raise Refusal("no_such_game", nothing_to_replay())
        return await super().open(opening)

    async def _home(self) -> None:
        words: dict[str, Callable[[str], Awaitable[str | None]] | None] = {
            "join": lambda address: self.open(Joining(address or None)),
            "watch": lambda address: self.open(Joining(address or None, watch=True)),
            "host": lambda typed: _with_game(typed, lambda game: self.host(TableOptions(game=game))),
            "share": self.play_here,
            "bots": self._bots,
            "learn": lambda typed: _with_game(typed, self.learn),
            "resume": lambda _: self.resume(),
            "replay": lambda _: self.replay(),
            "stats": self._stats,
            "help": _help,
            "quit": None,
        }
        self._at_home = True
        say(f"Welcome to Kitchen, {self.name}.")
        while (typed := await ask(MENU)) or not keyboard().ended:
            try:
                if found := command(typed, words):
                    flow, rest = found
                    if flow is None:
                        return
                    if parting := await flow(rest):
                        say(parting)
                elif typed:
                    say(f"{quote(typed)} is not on the menu.")
            except (Unclear, Refusal) as problem:
                say(str(problem))

    async def ask_names(self, last: str, problem: str | None) -> str | None:
        question, usable = problem or who_plays(), not problem and "," in last.rstrip(", ")
        typed = await ask(f"{question} Enter alone {f'keeps {last}' if usable else 'goes back'}.")
        return typed or (last if usable and not keyboard().ended else None)

    async def _bots(self, typed: str) -> str | None:
        preferences = Preferences.load()
        levels = [pick(word, "level", games.LEVELS) for word in typed.replace(",", " ").split()]
        if len(levels) > MAX_OPPONENTS:
            raise Unclear(f"A table has room for {MAX_OPPONENTS} bots beside you.")
        if levels:
            preferences.opponents = ",".join(levels * (len(USUAL_OPPONENTS) if len(levels) == 1 else 1))
            Preferences.store("opponents", preferences.opponents)
        return await _with_game("", lambda game: self.play_bots(game, preferences.opponent_levels))

    async def _stats(self, _: str) -> str | None:
        people = self.services.stats(self.name)
        for stats in people:
            say(f"{stats.name}: {stats.summary()}.")
            if stats is people[0]:
                say(*(f"{label}: {value}." for label, value in stats.details()))
        return None if people else "No finished games yet."

    async def ask_code(self, refusal: Refusal) -> str:
        why = "This table is private." if refusal.code == "code_needed" else refusal
        if code := await ask(f"{why} Type its code, or Enter alone to give up."):
            return code
        raise refusal

    async def ask_rejoin(self, name: str, in_use: bool) -> bool:
        question = f"Rejoin as {name}? Type yes or no."
        if in_use:
            question = f"{seat_in_use(name)} Move that seat here? Type yes, or no to be a new player."
        while (answer := fold(await ask(question))) not in ("y", "yes", "n", "no"):
            if keyboard().ended:
                return False
        return answer.startswith("y")

    async def ask_saved_game(self, saved: list[SavedGame]) -> str | None:
        index = await choose("Which one?", [_describe(game) for game in saved[:RECENT]])
        return None if index is None else saved[index].id

    async def sit(self, party: Party) -> str | None:
        left = "Everyone here has left the table." if party.is_shared else "You left the table."
        return await run_plain(party) or (left if self._at_home else None)

    async def show_replay(self, replay: "Replay") -> None:
        await step_through(replay)


async def _with_game(typed: str, flow: Callable[[str], Awaitable[str | None]]) -> str | None:
    """Run a flow for the game that was typed, or else for one that is chosen now."""
    if typed:
        return await flow(pick_game(typed))
    offered = [games.load(name) for name in games.NAMES]
    index = await choose("Which game?", [f"{game.title}. {game.blurb}" for game in offered])
    return None if index is None else await flow(offered[index].name)


async def _help(_: str) -> None:
    say(*HELP)


def _describe(saved: SavedGame) -> str:
    game = games.title(saved.game)
    return f"{game}: {listing(saved.names)}, {datetime.fromtimestamp(saved.started):%d %B at %H:%M}."
