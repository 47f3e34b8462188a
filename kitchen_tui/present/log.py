"""What has been said and done, in sentences."""

from collections import deque
from collections.abc import Sequence
from time import monotonic
from typing import Literal, NamedTuple

from kitchen_tui.present.items import Item, labelled
from kitchen_tui.text import retell

KEPT = 500  # lines
UNREAD_TIME = 15.0  # seconds: a change of options this soon before the deal may not have been read

Tone = Literal["plain", "good", "alarm", "chat"]


class Note(NamedTuple):
    """A line of the log."""

    text: str
    tone: Tone = "plain"
    seat: int | None = None  # whose turn it sums up, if it does
    topic: object = None  # a later note on the same topic takes its place
    speaker: str = ""  # of a line of chat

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
            self.unread += 1

    def without_chat(self) -> list[Note]:
        return [note for note in self.notes if note.tone != "chat"]


class OptionNotes:
    """Makes the notes that say an option was changed. Each outdates the last one about the same options."""

    def __init__(self) -> None:
        self._values: set[tuple[str, str]] = set()  # each with its option's id
        self._changed: set[str] = set()
        self._made: deque[tuple[float, Note]] = deque(maxlen=KEPT)

    def follow(self, options: Sequence[Item]) -> None:
        before, self._values = self._values, {(option.id, option.value) for option in options}
        self._changed = {option for option, _ in self._values - before}

    def note(self, text: str) -> Note:
        note = Note(text, topic=self._changed)
        self._made.append((monotonic(), note))
        return note

    def take_recent(self) -> list[Note]:
        recent = [note for at, note in self._made if monotonic() - at < UNREAD_TIME]
        self._made.clear()
        return recent
