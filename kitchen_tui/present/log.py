"""What has been said and done, in sentences."""

from collections import deque
from typing import Literal, NamedTuple

from kitchen_tui.present.items import labelled
from kitchen_tui.text import retell

KEPT = 500  # lines

Tone = Literal["plain", "good", "alarm", "chat"]


class Note(NamedTuple):
    """A line of the log."""

    text: str
    tone: Tone = "plain"
    seat: int | None = None  # whose turn it sums up, if it does
    topic: object = None  # a later note on the same topic takes its place
    speaker: str = ""  # of a line of chat
    is_reaction: bool = False  # it has been seen beside its speaker's name, and is never unread

    @property
    def line(self) -> str:
        if self.speaker:
            return labelled(self.speaker, self.text)
        return retell(self.text)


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
            if not note.is_reaction:
                self.unread += 1

    def without_chat(self) -> list[Note]:
        return [note for note in self.notes if note.tone != "chat"]
