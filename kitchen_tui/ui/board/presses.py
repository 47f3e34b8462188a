"""Decides which keys and taps count, and holds them back while a move is on its way to the table."""

from collections import deque
from collections.abc import Callable
from math import inf
from time import monotonic
from typing import Literal

from textual.timer import Timer

DOUBLED = 0.35  # seconds; nobody reads a new prompt and answers it sooner
FIRST_REPEAT = 0.7  # a held key has begun to repeat by now
REPEAT = 0.12  # and then repeats at least this often
ANSWER_TIMEOUT = 2.0  # how long to wait for the table before taking presses again

_ANY_KEY = "any"

Handler = Callable[[], None]


class RepeatFilter:
    """Tells a deliberate key from a doubled or held one, which must not answer the next prompt."""

    def __init__(self) -> None:
        self._last, self._last_at = "", -inf
        self._suspect, self._since = "", -inf

    def on_prompt(self, *, expected: bool) -> None:
        """After a prompt that the player did not bring about, any key may be meant for the one before."""
        self._since = monotonic()
        if not expected:
            self._suspect = _ANY_KEY

    def judge(self, key: str, *, commits: bool, waiting: bool) -> Literal["take", "drop", "doubt"]:
        """A doubted key counts only if it does not come again within REPEAT seconds."""
        now = monotonic()
        repeating = key == self._last and now - self._last_at < REPEAT
        self._last, self._last_at = key, now
        if not commits:
            if self._suspect != _ANY_KEY or now - self._since >= DOUBLED:
                self._suspect = ""
            return "take"
        suspect = self._suspect in (key, _ANY_KEY)
        if repeating or (suspect and (waiting or now - self._since < DOUBLED)):
            return "drop"
        early = suspect and now - self._since < FIRST_REPEAT
        self._suspect, self._since = key, now
        return "doubt" if early else "take"


class PressQueue:
    """Runs the handlers of the presses that count, in order, and none while a move awaits its answer."""

    def __init__(self, set_timer: Callable[[float, Handler], Timer]) -> None:
        self._set_timer = set_timer
        self._filter = RepeatFilter()
        self._sent_at: float | None = None
        self._queue: deque[Handler] = deque()
        self._doubted: tuple[str, Handler, Timer] | None = None

    @property
    def waiting(self) -> bool:
        return self._sent_at is not None

    def press(self, key: str, handler: Handler, *, commits: bool) -> None:
        if self._sent_at is not None and monotonic() - self._sent_at > ANSWER_TIMEOUT:
            self.cancel()
        if self._doubted:
            self._settle_doubt(meant=key != self._doubted[0])
        match self._filter.judge(key, commits=commits, waiting=self.waiting):
            case "take":
                self._queue.append(handler)
                self.run()
            case "doubt":
                self._doubted = key, handler, self._set_timer(REPEAT, self._settle_doubt)

    def on_move_sent(self) -> None:
        self._sent_at = monotonic()

    def on_prompt(self, *, any_moves: bool) -> None:
        self._settle_doubt(meant=False)
        self._filter.on_prompt(expected=self.waiting)
        self._sent_at = None
        if not any_moves:
            self._queue.clear()

    def cancel(self) -> None:
        """The move was refused, so what was typed after it is dropped."""
        self._sent_at = None
        self._queue.clear()

    def run(self) -> None:
        while self._queue and not self.waiting:
            self._queue.popleft()()

    def _settle_doubt(self, *, meant: bool = True) -> None:
        if self._doubted:
            (_, handler, timer), self._doubted = self._doubted, None
            timer.stop()
            if meant:
                self._queue.append(handler)
                self.run()
