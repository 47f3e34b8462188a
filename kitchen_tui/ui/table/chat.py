"""Table talk: the lobby's log of it, and the line that it is typed in."""

from collections import deque

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from kitchen_tui.table.protocol.requests import MAX_CHAT
from kitchen_tui.ui.widgets.buttons import ItemButton
from kitchen_tui.ui.widgets.field import Field
from kitchen_tui.ui.widgets.menu import Item
from kitchen_tui.ui.widgets.page import Prose

KEPT = 60
MAX_TYPED = 8 * MAX_CHAT  # it is sent in lines, few enough for the table to take at once
ROLES = {"chat": "text", "plain": "muted", "alarm": "alarm", "good": "good"}


class ChatLog(VerticalScroll, can_focus=False):
    """What was said and announced, the newest at the foot."""

    def __init__(self) -> None:
        super().__init__()
        self._said: deque[tuple[str, str]] = deque(maxlen=KEPT)
        self._prose = Prose()

    def compose(self) -> ComposeResult:
        yield self._prose

    def note(self, text: str, tone: str) -> None:
        self._said.append((text, ROLES[tone]))

    def forget(self, text: str) -> None:
        self._said = deque((it for it in self._said if it != (text, ROLES["plain"])), KEPT)

    def spoken(self) -> list[str]:
        return [text for text, role in self._said if role == ROLES["chat"]]

    def update_lines(self, empty: str) -> None:
        self._prose.show(*self._said or [(empty, "muted")])
        self.scroll_end(animate=False)


class ChatLine(Horizontal):
    """Takes the key bar's place while someone types."""

    def __init__(self) -> None:
        super().__init__()
        self.field = Field("Say something", MAX_TYPED)

    def compose(self) -> ComposeResult:
        yield Static("Say:")
        yield self.field
        yield ItemButton("send")

    def on_mount(self) -> None:
        self.query_one(ItemButton).show(Item("send", "Send", "send_chat", role="good"))
