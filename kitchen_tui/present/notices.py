"""Which of the table's notices go in the log, and which of them a new game's log begins with."""

from collections import deque
from time import monotonic

from kitchen_tui.present import options
from kitchen_tui.present.log import KEPT, Note
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol.messages import Notice

CARRIED_NOTES = 5  # the most that a new game's log starts with
UNREAD_TIME = 15.0  # seconds: a change of options this soon before the deal may not have been read
URGENT = ("chat_lost", "not_handed_over", "not_opened")


class Notices:
    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._values: set[tuple[str, str]] = set()  # each option's id and value
        self._changed: set[str] = set()  # the options that changed last
        self._option_notes: deque[tuple[float, Note]] = deque(maxlen=KEPT)

    def follow_options(self) -> None:
        """Call it whenever the table changes. The notice of a change comes after the change itself."""
        before = self._values
        rows = options.game_options(self._session)
        self._values = {(row.id, row.value) for row in rows if row.id != "length"}  # nobody sets that one
        self._changed = {option for option, _ in self._values - before}

    def take(self, notice: Notice) -> Note | None:
        """Its line for the log, if it needs one. The session keeps the host's warnings too."""
        session, text = self._session, notice.message
        match notice.code:
            case "host_warning":
                session.warnings = [*(other for other in session.warnings[-2:] if other != text), text]
                return Note(text, "alarm")
            case code if code in URGENT:
                return Note(text, "alarm")
            case "paused" | "unpaused" if not session.party.elsewhere:
                return None  # nobody needs telling what was done here
            case "options":
                note = Note(text, topic=self._changed)  # it outdates the last one about the same options
                self._option_notes.append((monotonic(), note))
                return note
        return Note(text)

    def unread(self, *, is_first_view: bool) -> list[Note]:
        """What was said too late to be read before a board came up."""
        recent = [note for at, note in self._option_notes if monotonic() - at < UNREAD_TIME]
        self._option_notes.clear()
        notes = self._session.talk.without_chat() if is_first_view else recent
        return notes[-CARRIED_NOTES:]
