"""One seat's deck, view and legal moves: the only input of every screen and sentence."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from msgspec import Struct

from kitchen_tui.games.api import Deck, Move, View

D = TypeVar("D", bound=Deck)
V = TypeVar("V", bound=View)


class AutoMove(Struct, frozen=True):
    """A move that the table made in a person's place."""

    seat: int
    by: str  # "clock" or "stand_in"


@dataclass(frozen=True)
class Scene(Generic[D, V]):
    deck: D
    view: V
    names: Sequence[str]
    seat: int | None
    legal: Sequence[Move] = ()
    auto: AutoMove | None = None  # if that is what led to this scene

    def credited(self) -> "Scene[D, V]":
        """The scene to tell events in: its `who` names the clock or stand-in that moved for a seat."""
        return _Credited(**vars(self)) if self.auto else self

    def who(self, seat: int) -> str:
        """A seat at the start of a sentence."""
        return "You" if seat == self.seat else self.names[seat]

    def whom(self, seat: int) -> str:
        return "you" if seat == self.seat else self.names[seat]

    def whose(self, seat: int) -> str:
        return "your" if seat == self.seat else f"{self.names[seat]}'s"


class _Credited(Scene[D, V]):
    def who(self, seat: int) -> str:
        if self.auto is None or seat != self.auto.seat:
            return super().who(seat)
        return f"{'The clock' if self.auto.by == 'clock' else 'A bot'} (for {self.whom(seat)})"


class EventText(NamedTuple):
    """An event in words. A fleeting one is spoken in plain mode but never kept in a log."""

    text: str
    tone: Literal["plain", "good", "alarm"] = "plain"
    fleeting: bool = False


def named(items: Iterable[object], field: str) -> set[Any]:
    """Every value that any of `items` has in `field`, which may hold one or a tuple of them."""
    values = [getattr(item, field, None) for item in items]
    return {one for value in values for one in (value if isinstance(value, tuple) else [value])} - {None}
