"""What a board knows beyond the scene. Only the board changes it, and a layout only reads it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Cue
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.history import History
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.terminal.board.actions import Select, TargetId
from kitchen_tui.ui.terminal.board.cursor import Cursor

WON = "won"  # the animation that every game ends with
KEPT = 500  # lines of a log


class Animation(NamedTuple):
    start: float
    seconds: float
    subjects: tuple[str, ...] = ()  # the tiles, cards or words that it shows


class Countdown(NamedTuple):
    end: float
    seconds: float  # in all


class PauseNotice(NamedTuple):
    words: str
    automatic: bool  # it lasts only while a dialog is open


class Note(NamedTuple):
    """A line of the log."""

    text: str
    tone: str = "plain"
    seat: int | None = None  # whose turn it sums up, if it does
    topic: object = None  # a later note on the same topic takes its place


class Log:
    """Turns, notices and chat, the newest last. A turn is one note, which moves to the end as it grows."""

    def __init__(self) -> None:
        self.notes: deque[Note] = deque(maxlen=KEPT)
        self.chat: deque[Note] = deque(maxlen=KEPT)  # again, with what was said before this game
        self.unread = 0

    def add(self, note: Note) -> None:
        if note.topic is not None:
            if note in self.notes:
                return
            self.notes = deque((it for it in self.notes if it.topic != note.topic), KEPT)
        self.notes.append(note)
        if note.tone == "chat":
            self.chat.append(note)
            self.unread += 1


@dataclass
class BoardState:
    """All that a board remembers between one layout and the next."""

    history: History[Any, Any]
    held: HeldMove[Any, Any]
    early_moves: Sequence[Move] = ()  # the moves that can be held just now
    people: Sequence[Person] = ()
    playing: bool = False  # has had a move to make, in a game that is not over
    guide_text: str | None = None  # what a lesson's guide is saying
    cue: Cue | None = None  # the move that those words lead to
    reading: bool = False  # the guide waits until they have been read
    has_keys: bool = True  # false while the chat or the Menu button has them
    refusal: str | None = None
    pause: PauseNotice | None = None
    log: Log = field(default_factory=Log)
    countdown: Countdown | None = None
    animations: dict[str, Animation] = field(default_factory=dict)
    commands: Sequence[tuple[str, str]] = ()  # the screen's own: ids and labels

    # A choice in progress. None of it depends on the size of the window.
    cursor: Cursor = field(default_factory=Cursor)
    cursor_withheld: bool = False  # the cursor was put away for this prompt, and Enter does not bring it out
    selection: Select | None = None
    draft: Move | None = None
    browsing: str | None = None  # a panel

    @property
    def pointing_at(self) -> TargetId | None:
        """Where the cursor shows. It does not while Enter would go to another widget."""
        return self.cursor.at if self.cursor.visible and self.has_keys else None
