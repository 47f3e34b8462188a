"""A board's log of turns, notices and chat."""

from collections import deque
from typing import NamedTuple

from kitchen_tui.games.history import TurnSummary

KEPT = 500


class Note(NamedTuple):
    """A line of the log."""

    text: str
    tone: str
    seat: int | None = None  # whose turn it sums up, if it does


class Log:
    """The newest is last. A turn is one entry, which moves to the end whenever more happens in it."""

    def __init__(self) -> None:
        self.notes: deque[Note] = deque(maxlen=KEPT)
        self.chat: deque[Note] = deque(maxlen=KEPT)  # again, with what was said before this game
        self.unread = 0
        self._latest: tuple[TurnSummary, Note] | None = None

    def add(self, note: Note) -> None:
        self.notes.append(note)
        if note.tone == "chat":
            self.chat.append(note)
            self.unread += 1

    def forget(self, text: str) -> None:
        self.notes = deque((it for it in self.notes if it != Note(text, "plain")), KEPT)

    def follow(self, turn: TurnSummary) -> None:
        told = turn.told()
        note = Note(told.text, told.tone, turn.seat)
        if not turn.deeds or self._latest == (turn, note):
            return
        if self._latest and self._latest[0] is turn:
            self.notes = deque((it for it in self.notes if it is not self._latest[1]), KEPT)
        self._latest = turn, note
        self.notes.append(note)
