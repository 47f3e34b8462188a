"""A finished game, read out move by move."""

from collections.abc import Callable

from kitchen_tui.games.phrases import count, listing
from kitchen_tui.games.words import Unclear, command, pick, quote
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.ui.plain import describe
from kitchen_tui.ui.plain.console import keyboard, say

HELP = [
    "next, or Enter alone: the next move. back: the one before.",
    "all: every move that is left. go 12: that move. go 0: the deal.",
    "seat Ann: see the game as Ann did. seat all: see it face up.",
    "hand, scores, piles and the game's other questions: hear the table at this move.",
    "quit: stop.",
]


async def step_through(replay: Replay) -> None:
    reader = Reader(replay)
    say(
        f"Replay of {replay.game.title}: {listing(list(replay.names))}, {count(reader.last, 'move')}.",
        "Press Enter for the next move, or type all, back, seat, help or quit.",
    )
    while (typed := await keyboard().line()) and (lines := reader.answer(typed.text)) is not None:
        say(*lines)


class Reader:
    """Keeps the move and the seat that a replay is at, and answers each typed line."""

    def __init__(self, replay: Replay) -> None:
        self.replay = replay
        self.last = len(replay) - 1
        self.step = 0
        self.seat: int | None = None
        self._words: dict[str, Callable[[str], list[str] | None]] = {
            "next": lambda _: self._walk(+1),
            "back": lambda _: self._walk(-1),
            "all": self._all,
            "go": self._go,
            "seat": self._seat,
            "help": lambda _: HELP,
            "quit": lambda _: None,
        }

    def answer(self, typed: str) -> list[str] | None:
        """The lines to say, or None to stop."""
        try:
            if found := command({"": "next", "?": "help"}.get(typed, typed), self._words):
                return found[0](found[1])
        except Unclear as unclear:
            return [str(unclear)]
        answer = self.replay.game.typing.answer(self.replay.scene(self.step, self.seat), typed)
        if not isinstance(answer, list):
            return [f"{quote(typed)} means nothing in a replay. Type next, back, all, seat, help or quit."]
        return answer

    def _tell(self) -> list[str]:
        game, scene = self.replay.game, self.replay.scene(self.step, self.seat)
        told = (game.wording.tell(scene, event) for event in self.replay.events(self.step))
        lines = [line.text for line in told if line]
        if self.step == 0:
            lines = [f"The deal. It is {scene.whose(scene.view.turn)} turn."]
        lines = [f"{self.step}. {' '.join(lines)}"] if lines else []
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
        return ["That was the last move." if way > 0 else "This is the deal."]

    def _all(self, _: str) -> list[str]:
        lines = self._walk(+1)
        while self.step < self.last:
            lines += self._walk(+1)
        return lines

    def _go(self, typed: str) -> list[str]:
        if typed not in map(str, range(self.last + 1)):
            raise Unclear(f"Type go and a move from 0 to {self.last}.")
        self.step = int(typed)
        return self._tell() or [f"{self.step}. Nothing was seen to happen."]

    def _seat(self, typed: str) -> list[str]:
        seats: dict[str, int | None] = {"all": None}
        seats |= {name: seat for seat, name in enumerate(self.replay.names)}
        name = pick(typed, "seat", seats)
        self.seat = seats[name]
        if self.seat is None:
            return ["The table is face up. The hand is that of whoever's turn it is."]
        return [f"You are {name}.", self.replay.game.wording.holding(self.replay.scene(self.step, self.seat))]
