"""The whole log and the whole chat, to scroll through."""

from collections.abc import Callable, Sequence

from textual.app import ComposeResult
from textual.containers import VerticalScroll
from textual.widget import Widget

from kitchen_tui.ui import actions
from kitchen_tui.ui.board.log import Log, Note
from kitchen_tui.ui.board.log_lines import TONES
from kitchen_tui.ui.widgets.buttons import ButtonRow
from kitchen_tui.ui.widgets.dialogs import Dialog
from kitchen_tui.ui.widgets.menu import Item
from kitchen_tui.ui.widgets.prose import Prose

LOG, CHAT = "log", "chat"


class LogDialog(Dialog[None]):
    """It opens at the newest line, on the chat if some is unread, and keeps up while it is open."""

    BINDINGS = [*actions.LOG]

    def __init__(self, log: Log, footnotes: Callable[[], Sequence[str]]) -> None:
        super().__init__("What happened", wide=True)
        self._log, self._footnotes = log, footnotes
        self._page = CHAT if log.unread else LOG
        self._scroller = VerticalScroll(Prose(id="page"))

    def contents(self) -> ComposeResult:
        yield ButtonRow(LOG, CHAT, name="pages")
        yield self._scroller
        yield ButtonRow("close", name="thumb", scrolls=self._scroller)

    def first_focus(self) -> Widget:
        return self._scroller

    def update_widgets(self) -> None:
        log = self._log
        if self._page == CHAT:
            log.unread = 0
            notes = [*log.chat] or [Note("Nobody has said anything.", "plain")]
        else:
            notes = [note for note in log.notes if note.tone != "chat"]
            notes += [Note(line, "chat") for line in self._footnotes()]
        labels = {LOG: "Log", CHAT: f"Chat ({log.unread} new)" if log.unread else "Chat"}
        self.query_one("#pages", ButtonRow).show(
            [
                Item(page, label, f"open({page!r})", role="accent" if page == self._page else "text")
                for page, label in labels.items()
            ]
        )
        self.query_one("#thumb", ButtonRow).show([Item("close", "Close", "close")])
        self.query_one("#page", Prose).show(*((note.text, TONES[note.tone]) for note in notes))
        if self._scroller.is_vertical_scroll_end:  # someone who has scrolled up is left to read
            self._scroller.scroll_end(animate=False)

    def action_open(self, page: str) -> None:
        self._page = page
        self.update_widgets()
        self._scroller.scroll_end(animate=False)
        self.set_focus(self._scroller)

    def action_turn(self) -> None:
        self.action_open(CHAT if self._page == LOG else LOG)

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * (self._scroller.size.height - 1))
