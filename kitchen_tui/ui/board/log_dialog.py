"""The whole log and the whole chat, to scroll through."""

from collections.abc import Callable, Sequence

from kitchen_tui.ui import actions
from kitchen_tui.ui.board.log import Log, Note
from kitchen_tui.ui.board.log_lines import TONES
from kitchen_tui.ui.widgets.dialogs import TabbedDialog
from kitchen_tui.ui.widgets.page import Prose

LOG, CHAT = "log", "chat"


class LogDialog(TabbedDialog):
    """It opens at the newest line, on the chat if some is unread, and keeps up while it is open."""

    BINDINGS = [*actions.LOG]

    def __init__(self, log: Log, footnotes: Callable[[], Sequence[str]]) -> None:
        super().__init__("What happened", Prose(id="page"), CHAT if log.unread else LOG)
        self._log, self._footnotes = log, footnotes

    def tabs(self) -> dict[str, str]:
        return {LOG: "Log", CHAT: f"Chat ({self._log.unread} new)" if self._log.unread else "Chat"}

    def update_widgets(self) -> None:
        log = self._log
        if self.page == CHAT:
            log.unread = 0
            notes = [*log.chat] or [Note("Nobody has said anything.", "plain")]
        else:
            notes = [note for note in log.notes if note.tone != "chat"]
            notes += [Note(line, "chat") for line in self._footnotes()]
        super().update_widgets()
        self.query_one("#page", Prose).show(*((note.text, TONES[note.tone]) for note in notes))
        if self._scroller.is_vertical_scroll_end:  # someone who has scrolled up is left to read
            self._scroller.scroll_end(animate=False)

    def action_open(self, page: str) -> None:
        super().action_open(page)
        self._scroller.scroll_end(animate=False)
