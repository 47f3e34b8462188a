"""What a board knows beyond the scene. Only its presenter changes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Cue
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.history import History
from kitchen_tui.present.board.actions import Select
from kitchen_tui.present.items import Item, Role
from kitchen_tui.present.log import Log
from kitchen_tui.present.reactions import Reacted
from kitchen_tui.table.protocol.messages import Person

WON, TOO_SOON = "won", "too soon"  # the moments that every board has
SERVED, BURNED = "served", "burned"  # those that take a television's stage: a dish's id, and a sentence
ON_STAGE = 3.5  # seconds


class Moment(NamedTuple):
    """Something to animate, or to keep in sight for a while."""

    start: float
    seconds: float
    subjects: tuple[str, ...] = ()  # the tiles, cards or words that it shows


class Countdown(NamedTuple):
    end: float
    seconds: float  # in all
    is_turn_clock: bool = False


class PauseNotice(NamedTuple):
    words: str
    automatic: bool  # it lasts only while a dialog is open


class Caption(NamedTuple):
    """What a replay says in place of the status."""

    badge: str
    tone: Role | int  # a number is the seat whose colour is meant
    words: str


@dataclass
class BoardState:
    history: History[Any, Any]
    held: HeldMove[Any, Any]
    early_moves: Sequence[Move] = ()  # the moves that can be held just now
    people: Sequence[Person] = ()
    playing: bool = False  # has had a move to make, in a game that is not over
    guide_text: str | None = None  # what a lesson's guide is saying
    cue: Cue | None = None  # the move that those words lead to
    reading: bool = False  # the guide waits until they have been read
    refusal: str | None = None
    caption: Caption | None = None
    pause: PauseNotice | None = None
    hold_up: str = ""  # whom the table waits for, on a screen with no other room to say it all
    log: Log = field(default_factory=Log)
    countdown: Countdown | None = None
    moments: dict[str, Moment] = field(default_factory=dict)
    commands: Sequence[Item] = ()  # the table's own buttons, for a thumb; a keyboard shows those with a key
    places: dict[str, list[str | None]] = field(default_factory=dict)  # a panel's cards in order, with gaps
    reactions: dict[str, Reacted] = field(default_factory=dict)  # each person's latest, by name
    is_watching: bool = False  # live, so a large screen is the room's television
    link: str | None = None  # for a latecomer's phone

    # A choice in progress
    selection: Select | None = None
    draft: Move | None = None
    passing_up: bool = False
    browsing: str | None = None  # a panel

    @property
    def is_choosing(self) -> bool:
        return bool(self.selection or self.draft or self.passing_up or self.browsing)

    @property
    def has_lasting_pause(self) -> bool:
        """Whether a pause lasts until someone ends it, and not just while a dialog is open."""
        return self.pause is not None and not self.pause.automatic

    def drop_choice(self) -> None:
        self.selection, self.draft, self.passing_up = None, None, False

    def reactions_at(self, now: float) -> list[Reacted]:
        """Those that are on show, the oldest first."""
        return sorted((it for it in self.reactions.values() if now < it.until), key=lambda it: it.until)

    def subjects(self, moment: str) -> tuple[str, ...]:
        return self.moments[moment].subjects if moment in self.moments else ()


def keep_places(places: Sequence[str | None], cards: Sequence[str]) -> list[str | None]:
    """The cards, each where it was. One that has gone leaves a gap, which a new one fills."""
    kept = [card if card in cards else None for card in places]
    for card in cards:
        if card not in kept:
            kept = [*kept, None]
            kept[kept.index(None)] = card
    while kept and kept[-1] is None:
        kept.pop()
    return kept
