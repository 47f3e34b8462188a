"""What a board knows beyond the scene. Only `Board` changes it, and a layout only reads it."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from kitchen_tui.games.api import Move
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui.board.actions import Select
from kitchen_tui.ui.board.cursor import Cursor

LOG_LINES = 100
WON = "won"  # the animation that every game ends with


class Note(NamedTuple):
    """A line of the log."""

    text: str
    tone: str


class Animation(NamedTuple):
    start: float
    seconds: float
    subjects: tuple[str, ...] = ()  # the tiles, cards or words that it shows


class Countdown(NamedTuple):
    end: float
    seconds: float  # in all


class Pause(NamedTuple):
    words: str
    automatic: bool  # it lasts only while a dialog is open


@dataclass
class BoardState:
    people: Sequence[Person] = ()
    playing: bool = False  # has had a move to make, in a game that is not over
    hint: str | None = None  # what a lesson's guide is saying
    refusal: str | None = None
    pause: Pause | None = None
    notes: deque[Note] = field(default_factory=lambda: deque(maxlen=LOG_LINES))
    countdown: Countdown | None = None
    animations: dict[str, Animation] = field(default_factory=dict)
    commands: Sequence[tuple[str, str]] = ()  # the screen's own: ids and labels

    # A choice in progress. None of it depends on the size of the window.
    cursor: Cursor = field(default_factory=Cursor)
    selection: Select | None = None
    draft: Move | None = None
    browsing: str | None = None  # a panel
