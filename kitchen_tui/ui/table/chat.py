"""Table talk: the lobby's log of it, and the line that it is typed in."""

from textual.app import ComposeResult
from textual.containers import Horizontal, VerticalScroll
from textual.widgets import Static

from kitchen_tui.table.protocol.requests import MAX_CHAT
from kitchen_tui.ui.board.state import Log
from kitchen_tui.ui.widgets.buttons import ItemButton
from kitchen_tui.ui.widgets.field import Field
from kitchen_tui.ui.widgets.menu import Item
from kitchen_tui.ui.widgets.page import Prose

SHOWN = 60  # lines
MAX_TYPED = 8 * MAX_CHAT  # it is sent in lines, few enough for the table to take at once
ROLES = {"chat": "text", "plain": "muted", "alarm": "alarm", "good": "good"}


class ChatLog(VerticalScroll, can_focus=False):
    """What was said and announced, the newest at the foot."""

    def compose(self) -> ComposeResult:
        yield Prose()

    def show(self, log: Log, empty: str) -> None:
        lines = [(note.text, ROLES[note.tone]) for note in log.notes][-SHOWN:]
        self.query_one(Prose).show(*lines or [(empty, "muted")])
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
