"""Table talk: the lobby's log of it, and the line that it is typed in."""

from collections import deque
from collections.abc import Callable

from textual.app import ComposeResult
from textual.containers import Horizontal

from kitchen_tui.table.protocol.requests import MAX_CHAT
from kitchen_tui.ui.widgets.canvas import Action, Canvas, Prose, Sheet
from kitchen_tui.ui.widgets.field import Field

KEPT = 60
ROLES = {"chat": "text", "plain": "muted", "alarm": "alarm", "good": "good"}


class ChatLog(Canvas):
    def __init__(self, click: Action, pinned: Callable[[], str | None]) -> None:
        super().__init__(title="Table talk")
        self._click, self._pinned = click, pinned
        self._lines: deque[tuple[str, str]] = deque(maxlen=KEPT)

    def note(self, text: str, tone: str) -> None:
        self._lines.append((text, tone))
        self.redraw()

    def draw(self, sheet: Sheet) -> None:
        pinned = [*self.wrap(text, sheet.width - 2), ""] if (text := self._pinned()) else []
        for y, line in enumerate(pinned):
            sheet.put(1, y, line, sheet.ink("accent"))
        room = max(1, sheet.height - len(pinned))
        said = list(self._lines)[-room:] or [("Press / to say hello.", "plain")]
        lines = [(line, tone) for text, tone in said for line in self.wrap(text, sheet.width - 2)]
        for y, (line, tone) in enumerate(lines[-room:], len(pinned)):
            sheet.put(1, y, line, sheet.ink(ROLES[tone]))
        sheet.spots.append((sheet.size.region, self._click))


class ChatLine(Horizontal):
    """Takes the key bar's place while someone types."""

    ground = "surface"

    def __init__(self, done: Callable[[str], None]) -> None:
        super().__init__()
        self._done = done
        self.field = Field(MAX_CHAT, placeholder="Type, then press Enter. Enter alone goes back.")

    def compose(self) -> ComposeResult:
        yield Prose(lambda: [("Say:", "accent")])
        yield self.field

    def on_input_submitted(self) -> None:
        text, self.field.value = self.field.value.strip(), ""
        self._done(text)
