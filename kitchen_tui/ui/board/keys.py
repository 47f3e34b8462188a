"""Puts key presses in order for the board: guarded, and held back while a move is on its way."""

from collections import deque
from collections.abc import Callable
from time import monotonic

from textual.timer import Timer
from textual.widget import Widget

from kitchen_tui.ui.board import guard

PATIENCE = 2.0  # seconds to wait for the table's answer before taking keys again

Deed = Callable[[], None]


class Keys:
    def __init__(self, widget: Widget) -> None:
        self._widget = widget
        self._guard = guard.Guard()
        self._sent_at: float | None = None
        self._ahead: deque[Deed] = deque()  # typed before the answer came
        self._doubted: tuple[str, Deed, Timer] | None = None

    @property
    def unanswered(self) -> bool:
        return self._sent_at is not None

    def press(self, key: str, deed: Deed, *, commits: bool) -> None:
        if self._sent_at is not None and monotonic() - self._sent_at > PATIENCE:
            self.cancel()
        if self._doubted:
            self._settle_doubt(meant=key != self._doubted[0])
        match self._guard.judge(key, commits=commits, unanswered=self.unanswered):
            case "take":
                self._ahead.append(deed)
                self.catch_up()
            case "doubt":
                self._doubted = key, deed, self._widget.set_timer(guard.REPEAT, self._settle_doubt)

    def sent(self) -> None:
        self._sent_at = monotonic()

    def question_changed(self, *, any_moves: bool) -> None:
        self._settle_doubt(meant=False)
        if self._sent_at is None:
            self._guard.surprise()
        else:
            self._guard.answered()
        self._sent_at = None
        if not any_moves:
            self._ahead.clear()

    def cancel(self) -> None:
        """The move came to nothing, so what was typed after it means nothing."""
        self._sent_at = None
        self._ahead.clear()

    def catch_up(self) -> None:
        while self._ahead and self._sent_at is None:
            self._ahead.popleft()()

    def _settle_doubt(self, *, meant: bool = True) -> None:
        if self._doubted:
            (_, deed, timer), self._doubted = self._doubted, None
            timer.stop()
            if meant:
                self._ahead.append(deed)
                self.catch_up()
