"""One seat's deck, view and legal moves: the only input of every screen and sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from kitchen_tui.games.api import Deck, Move, View
from kitchen_tui.text import tr, trc

D = TypeVar("D", bound=Deck)
V = TypeVar("V", bound=View)
Tone = Literal["plain", "good", "alarm"]


class AutoMove(Struct, frozen=True):
    """A move that the table made in a person's place."""

    seat: int
    by: str  # "clock" or "stand_in"


class Shared(NamedTuple):
    """What a scene adds where several people share the terminal. Nobody is "you" there."""

    public: Any  # the view, with no hand in it
    holder: int | None = None  # the seat that has the screen
    words: str = ""  # what is asked of those whose hands are covered
    can_cover: bool = False


@dataclass(frozen=True)
class Scene(Generic[D, V]):
    """One seat's view, with all that is needed to draw it or put it into words. A watcher's has no seat."""

    deck: D
    view: V
    names: Sequence[str]
    seat: int | None
    legal: Sequence[Move] = ()
    auto: AutoMove | None = None  # if that is what led to this scene
    shared: Shared | None = None
    hints: bool = True  # whether a good move may be pointed out
    impersonal: bool = False  # it is a replay of a seat that is not the reader's own
    hands: Sequence[V] = ()  # every seat's view, in a replay that is face up

    @property
    def you(self) -> int | None:
        return None if self.shared or self.impersonal else self.seat

    def label(self, name: str) -> str:
        """A card, recipe or ingredient as it is shown. In views and moves, its name is an id."""
        return self.deck.label(name)

    @property
    def deck_title(self) -> str:
        return self.deck.title

    def player(self, seat: int) -> str:
        """A seat as a heading or in a list of scores, and never inside a sentence."""
        return trc("heading, in place of a player's name", "You") if seat == self.you else self.names[seat]

    def tr_for(self, seat: int | None, yours: str, theirs: str, /, **arguments: object) -> str:
        """One of two messages about a seat: the first if it is "you", or else the second, with its {name}."""
        if seat is None or seat == self.you:
            return tr(yours, **arguments)
        return tr(theirs, name=self.names[seat], **arguments)

    @property
    def hand_owner(self) -> int:
        """Whose cards are in the hand's place, face up or down."""
        seat = self.shared.holder if self.shared else self.seat
        return self.view.turn if seat is None else seat

    @property
    def has_hand(self) -> bool:
        return self.seat is not None or self.shared is not None

    def of_seat(self, seat: int) -> "Scene[D, V]":
        """One of the `hands`, as a scene of its own."""
        return replace(self, view=self.hands[seat], seat=seat, impersonal=True, hands=())

    def for_onlookers(self) -> "Scene[D, V]":
        """The scene for words that stay on the screen, where the next person at it will read them."""
        return replace(self, view=self.shared.public, seat=None, legal=()) if self.shared else self


AnyScene = Scene[Any, Any]


class EventText(NamedTuple):
    """An event, or a whole turn, in words."""

    text: str
    tone: Tone = "plain"


def named(items: Iterable[object], field: str) -> set[Any]:
    """Every value that any of `items` has in `field`, which may hold one or a tuple of them."""
    values = [getattr(item, field, None) for item in items]
    return {one for value in values for one in (value if isinstance(value, tuple) else [value])} - {None}
