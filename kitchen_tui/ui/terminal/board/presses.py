"""Decides which keys and taps count, and holds them back while a move is on its way to the table."""

from collections import deque
from collections.abc import Callable
from math import inf
from time import monotonic

from textual.timer import Timer

DOUBLED = 0.35  # seconds; nobody reads a new prompt and answers it sooner
FIRST_REPEAT = 0.7  # a held key has begun to repeat by now
REPEAT = 0.12  # and then repeats at least this often
ANSWER_TIMEOUT = 2.0  # how long to wait for the table before taking presses again

_ANY_KEY = "any"

Handler = Callable[[], None]


class PressQueue:
    """Runs the handlers of the presses that count, in order, and none while a move awaits its answer.

    It tells a deliberate key from a doubled or held one, which must not answer the next prompt.
    """

    def __init__(self, set_timer: Callable[[float, Handler], Timer]) -> None:
        self._set_timer = set_timer
        self._last, self._last_at = "", -inf
        self._guarded, self._since = "", -inf  # the key that may be a repeat, and from when
        self._sent_at: float | None = None
        self._queue: deque[Handler] = deque()
        self._deferred: tuple[str, Handler, Timer] | None = None  # it may be the start of a held key

    @property
    def waiting(self) -> bool:
        return self._sent_at is not None

    def press(self, key: str, handler: Handler, *, commits: bool) -> None:
        if self._sent_at is not None and monotonic() - self._sent_at > ANSWER_TIMEOUT:
            self.cancel()
        if self._deferred:
            self._settle_deferred(meant=key != self._deferred[0])
        now = monotonic()
        repeating = key == self._last and now - self._last_at < REPEAT
        self._last, self._last_at = key, now
        guarded, elapsed = self._guarded in (key, _ANY_KEY), now - self._since
        if commits:
            if repeating or (guarded and (self.waiting or elapsed < DOUBLED)):
                return
            self._guarded, self._since = key, now
        elif self._guarded != _ANY_KEY or elapsed >= DOUBLED:
            self._guarded = ""
        if commits and guarded and elapsed < FIRST_REPEAT:  # it counts only if it does not come again at once
            self._deferred = key, handler, self._set_timer(REPEAT, self._settle_deferred)
        else:
            self._queue.append(handler)
            self.run()

    def on_move_sent(self) -> None:
        self._sent_at = monotonic()

    def on_prompt(self, *, any_moves: bool) -> None:
        self._settle_deferred(meant=False)
        if not self.waiting:  # the player did not bring it about, so any key may be meant for the one before
            self._guarded = _ANY_KEY
        self._sent_at, self._since = None, monotonic()
        if not any_moves:
            self._queue.clear()

    def cancel(self) -> None:
        """The move was refused, so what was typed after it is dropped."""
        self._sent_at = None
        self._queue.clear()

    def run(self) -> None:
        while self._queue and not self.waiting:
            self._queue.popleft()()

    def _settle_deferred(self, *, meant: bool = True) -> None:
        if self._deferred:
            (_, handler, timer), self._deferred = self._deferred, None
            timer.stop()
            if meant:
                self._queue.append(handler)
                self.run()
