"""The flows as the line mode runs them, and the menu that `kitchen --plain` opens."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from datetime import datetime
from typing import TYPE_CHECKING

from kitchen_tui import games
from kitchen_tui.games.phrases import type_one_of
from kitchen_tui.games.words import Unclear, command, fold, quote, vocabulary, word
from kitchen_tui.present.flows import Flows, nothing_to_replay, seat_in_use, who_plays
from kitchen_tui.present.opening import Joining, Opening, Replaying
from kitchen_tui.present.replay import opening as look_back
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.table.storage.preferences import MAX_OPPONENTS, USUAL_OPPONENTS, Preferences
from kitchen_tui.text import all_of, sentences, tr, trn
from kitchen_tui.ui.plain import help_lines, language, words
from kitchen_tui.ui.plain.console import ask, keyboard, say
from kitchen_tui.ui.plain.menus import choose, pick_table
from kitchen_tui.ui.plain.replay import review_lines, step_through
from kitchen_tui.ui.plain.session import run_plain
from kitchen_tui.ui.plain.words import pick_game, pick_level
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.replay import Replay

Flow = Callable[[str], Awaitable[str | None]]  # it is given the rest of the line, and may say why it ended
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

    def menu(self) -> dict[str, Flow | None]:
        return {
            words.JOIN: lambda address: self.open(Joining(address or None)),
            words.WATCH: lambda address: self.open(Joining(address or None, watch=True)),
            words.HOST: lambda typed: _with_game(typed, lambda game: self.host(TableOptions(game=game))),
            words.SHARE: self.play_here,
            words.BOTS: self._bots,
            words.LEARN: lambda typed: _with_game(typed, self.learn),
            words.RESUME: lambda _: self.resume(),
            words.REPLAY: lambda _: self.replay(),
            words.STATS: self._stats,
            words.COOKBOOK: self._cookbook,
            words.LANGUAGE: _language,
            words.HELP: _help,
            words.QUIT: None,
        }

    async def _home(self) -> None:
        self._at_home, menu = True, self.menu()
        say(tr("Welcome to Kitchen, {name}.", name=self.name))
        while (
            typed := await ask(type_one_of([word(synonyms) for synonyms in menu]))
        ) or not keyboard().ended:
            try:
                if found := command(typed, vocabulary(menu)):
                    flow, rest = found
                    if flow is None:
                        return
                    if parting := await flow(rest):
                        say(parting)
                elif typed:
                    say(tr("{typed} is not on the menu.", typed=quote(typed)))
            except (Unclear, Refusal) as problem:
                say(str(problem))

    async def ask_names(self, last: str, problem: str | None) -> str | None:
        question, usable = problem or who_plays(), not problem and "," in last.rstrip(", ")
        enter = tr("Enter alone keeps {names}.", names=last) if usable else tr("Enter alone goes back.")
        typed = await ask(sentences(question, enter))
        return typed or (last if usable and not keyboard().ended else None)

    async def _bots(self, typed: str) -> str | None:
        preferences = Preferences.load()
        levels = [pick_level(each) for each in fold(typed).split()]
        if len(levels) > MAX_OPPONENTS:
            raise Unclear(
                trn(
                    "A table has room for {count} bot beside you.",
                    "A table has room for {count} bots beside you.",
                    MAX_OPPONENTS,
                )
            )
        if len(levels) == 1:
            levels *= len(USUAL_OPPONENTS)
        if levels:
            preferences.opponents = ",".join(levels)
            Preferences.store("opponents", preferences.opponents)
        return await _with_game("", lambda game: self.play_bots(game, preferences.opponent_levels))

    async def play_bots(self, game: str, bots: list[str], deck: str | None = None) -> str | None:
        from kitchen_tui.ui.plain import record

        parting = await super().play_bots(game, bots, deck)
        return sentences(parting or "", record.suggestion(self.services, self.name)) or None

    async def _stats(self, typed: str) -> None:
        from kitchen_tui.ui.plain import record

        say(*record.stats(self.services.progress(self.name), typed))

    async def _cookbook(self, typed: str) -> None:
        from kitchen_tui.ui.plain import record

        say(*record.cookbook(self.services.progress(self.name), typed))

    async def ask_code(self, refusal: Refusal) -> str:
        why = tr("This table is private.") if refusal.code == "code_needed" else str(refusal)
        if code := await ask(sentences(why, tr("Type its code, or Enter alone to give up."))):
            return code
        raise refusal

    async def ask_rejoin(self, name: str, in_use: bool) -> bool:
        yes, no = word(words.YES), word(words.NO)
        question = tr("Rejoin as {name}? Type {yes} or {no}.", name=name, yes=yes, no=no)
        if in_use:
            offer = tr("Move that seat here? Type {yes}, or {no} to be a new player.", yes=yes, no=no)
            question = sentences(seat_in_use(name), offer)
        while (typed := await ask(question)) or not keyboard().ended:
            with suppress(Unclear):
                if found := command(typed, vocabulary({words.YES: True, words.NO: False})):
                    return found[0]
        return False

    async def ask_saved_game(self, saved: list[SavedGame]) -> str | None:
        index = await choose(tr("Which one?"), [_describe(game) for game in saved[:RECENT]])
        return None if index is None else saved[index].id

    async def sit(self, party: Party) -> str | None:
        left = tr("Everyone here has left the table.") if party.is_shared else tr("You left the table.")
        return await run_plain(party) or (left if self._at_home else None)

    async def show_replay(self, replay: "Replay", *, is_review: bool) -> None:
        people = look_back.saved(replay, self.name, is_review=is_review).seats
        if is_review:
            say(*review_lines(replay, people, you=None))
        else:
            await step_through(replay, people)


async def _with_game(typed: str, flow: Flow) -> str | None:
    """Run a flow for the game that was typed, or else for one that is chosen now."""
    if typed:
        return await flow(pick_game(typed))
    offered = [games.load(name) for name in games.NAMES]
    index = await choose(
        tr("Which game?"), [tr("{game}. {blurb}", game=game.title, blurb=game.blurb) for game in offered]
    )
    return None if index is None else await flow(offered[index].name)


async def _help(_: str) -> None:
    say(*help_lines.at_home())


async def _language(typed: str) -> None:
    say(*language.answer(typed))


def _describe(saved: SavedGame) -> str:
    started = datetime.fromtimestamp(saved.started)
    # Translators: a saved game, and when it began. Put the numbers in your language's order.
    return tr(
        "{game}: {names}, {year}-{month}-{day} at {time}.",
        game=games.title(saved.game),
        names=all_of(saved.shown_names),
        year=started.year,
        month=f"{started:%m}",
        day=f"{started:%d}",
        time=f"{started:%H:%M}",
    )
