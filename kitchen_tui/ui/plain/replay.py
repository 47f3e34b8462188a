"""A finished game, read out move by move."""

from collections.abc import Callable

from kitchen_tui.games.words import Unclear, command, quote, vocabulary, word
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.text import all_of, one_of, sentences, tr, trn
from kitchen_tui.ui.plain import describe, help_lines, language, words
from kitchen_tui.ui.plain.console import keyboard, say


async def step_through(replay: Replay) -> None:
    reader = ReplayReader(replay)
    opening = trn(
        "Replay of {game}: {names}, {count} move.",
        "Replay of {game}: {names}, {count} moves.",
        reader.last,
        game=replay.game.title,
        names=all_of(replay.names),
    )
    say(opening, _advice())
    while (typed := await keyboard().line()) and (lines := reader.answer(typed.text)) is not None:
        say(*lines)


def _advice() -> str:
    choices = one_of(map(word, [words.ALL, words.BACK, words.SEAT, words.HELP, words.QUIT]))
    return tr("Press Enter for the next move, or type {choices}.", choices=choices)


class ReplayReader:
    """Keeps the move and the seat that a replay is at, and answers each typed line."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.last = len(replay) - 1
        self.step = 0
        self.seat: int | None = None
        self.words: dict[str, Callable[[str], list[str] | None]] = {
            words.NEXT: lambda _: self._walk(+1),
            words.BACK: lambda _: self._walk(-1),
            words.ALL: self._all,
            words.GO: self._go,
            words.SEAT: self._seat,
            words.HELP: lambda _: help_lines.in_replay(),
            words.LANGUAGE: language.answer,
            words.QUIT: lambda _: None,
        }

    def answer(self, typed: str) -> list[str] | None:
        """The lines to say, or None to stop."""
        try:
            if found := command({"": "next", "?": "help"}.get(typed, typed), vocabulary(self.words)):
                return found[0](found[1])
        except Unclear as unclear:
            return [str(unclear)]
        answer = self.replay.game.typing.answer(self.replay.scene(self.step, self.seat), typed)
        if not isinstance(answer, list):
            return [sentences(tr("{typed} means nothing in a replay.", typed=quote(typed)), _advice())]
        return answer

    def _tell(self) -> list[str]:
        game, scene = self.replay.game, self.replay.scene(self.step, self.seat)
        told = (game.wording.tell(scene, event) for event in self.replay.events(self.step))
        lines = [line.text for line in told if line]
        if self.step == 0:
            lines = [tr("This is the deal."), describe.first_turn(scene)]
        lines = [f"{self.step}. {sentences(*lines)}"] if lines else []
        if not scene.view.outcome:
            return lines
        history = game.history()
        for step in range(len(self.replay)):
            history.see(self.replay.scene(step, self.seat), self.replay.events(step))
        return lines + describe.result(game, scene) + history.remarks(scene)

    def _walk(self, way: int) -> list[str]:
        """Go on to a move that everyone saw; a pass, for one, has nothing to tell."""
        while 0 <= self.step + way <= self.last:
            self.step += way
            if lines := self._tell():
                return lines
        return [tr("That was the last move.") if way > 0 else tr("This is the deal.")]

    def _all(self, _: str) -> list[str]:
        lines = self._walk(+1)
        while self.step < self.last:
            lines += self._walk(+1)
        return lines

    def _go(self, typed: str) -> list[str]:
        if typed not in map(str, range(self.last + 1)):
            raise Unclear(tr("Type {go} and a move from 0 to {last}.", go=word(words.GO), last=self.last))
        self.step = int(typed)
        return self._tell() or [tr("Nothing was seen to happen at move {number}.", number=self.step)]

    def _seat(self, typed: str) -> list[str]:
        seats: dict[str, int | None] = {name: seat for seat, name in enumerate(self.replay.names)}
        self.seat = words.pick_word(typed, {words.ALL: None}, seats)
        if self.seat is None:
            return [tr("The table is face up. The hand is that of whoever's turn it is.")]
        hand = self.replay.game.wording.holding(self.replay.scene(self.step, self.seat))
        return [tr("You are {name}.", name=self.replay.names[self.seat]), hand]
