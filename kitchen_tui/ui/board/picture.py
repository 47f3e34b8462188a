"""A widget that shows frames, and sends the terminal only what differs from the last one."""

from math import inf, isfinite

from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from kitchen_tui.ui.board.frame import Frame


class Picture(Widget):
    ALLOW_SELECT = False

    def __init__(self) -> None:
        super().__init__()
        self.frame: Frame | None = None
        self._next_frame: Timer | None = None

    def paint(self) -> Frame | None:
        raise NotImplementedError

    def redraw(self) -> None:
        old, new = self.frame, self.paint()
        self.frame = new
        # A little late, so that the change is certain to be due.
        self.redraw_in(new.stale_in + 0.005 if new else inf)
        if not (old and new) or (old.width, old.height, old.theme) != (new.width, new.height, new.theme):
            self.refresh()
        elif changes := list(new.changes(old)):
            self.refresh(*changes)

    def redraw_in(self, seconds: float) -> None:
        """Unless something else causes a frame first."""
        if self._next_frame:
            self._next_frame.stop()
        self._next_frame = self.set_timer(seconds, self.redraw) if isfinite(seconds) else None

    def render_line(self, y: int) -> Strip:
        if self.frame is None or y >= self.frame.height:
            return Strip.blank(self.size.width, self.rich_style)
        return self.frame.strip(y)

    def on_resize(self) -> None:
        self.redraw()

    def on_show(self) -> None:
        self.redraw()
