"""The types that every game shares, and the rules interface that the table referees."""

import re
from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from typing import Annotated, Generic, NamedTuple, TypeVar

from msgspec import Meta, Struct

from kitchen_tui.games import labels

MOST_COUNTED = 2000  # more than any deck has; a screen draws something for each, whatever a host sends
Count = Annotated[int, Meta(ge=0, le=MOST_COUNTED)]


def snake_case(name: str) -> str:
    return re.sub(r"(?<!^)(?=[A-Z])", "_", name).lower()


class Move(Struct, frozen=True, tag_field="do", tag=snake_case):
    """An answer to a prompt. `ExtraFlip()` travels as {"do": "extra_flip"}."""


class Event(Struct, frozen=True, tag_field="event", tag=snake_case):
    """Something that happened, told to everyone at the table. Secrets travel only in their owner's view."""


class Deck(Struct, frozen=True):
    """A game's public card list."""

    name: str

    @cached_property
    def is_built_in(self) -> bool:
        return labels.is_built_in(self)

    @property
    def title(self) -> str:
        """Its name as it is shown."""
        return labels.translate_deck(self.name) if self.is_built_in else self.name

    def label(self, name: str) -> str:
        """A card, recipe, ingredient, measure or recipe line as it is shown. An author's are as written."""
        return labels.translate_card(name) if self.is_built_in or name in labels.IN_EVERY_DECK else name


class Standing(Struct, frozen=True):
    seat: int
    place: int
    score: int
    tiebreak: int


class Outcome(Struct, frozen=True):
    winners: list[int]
    reason: str
    stalled: bool
    turns: int
    ranking: list[Standing]


class View(Struct):
    """What one seat may know. Each game lists its own fields; nothing is copied from a state wholesale."""

    turn: int
    outcome: Outcome | None


class State(Struct):
    """The full state of one match, secrets included. Saved games store it, so fields are only ever added."""

    seed: str
    turn: int
    turns: int
    outcome: Outcome | None


class Timer(NamedTuple):
    """After `seconds` the table makes `move`. A timer runs on for as long as states keep listing it."""

    name: str
    serial: int
    seconds: float
    move: Move


S = TypeVar("S", bound=State)
V = TypeVar("V", bound=View)


class Rules(ABC, Generic[S, V]):
    """One game's rules, for one deck and one choice of options."""

    @abstractmethod
    def obstacle(self, seats: int) -> str | None:
        """Why this many cannot play with this deck and these options."""

    def warning(self, seats: int) -> str | None:
        """Why this many might not enjoy it."""
        return None

    @abstractmethod
    def deal(self, seats: int, starter: int, seed: str) -> S: ...

    @abstractmethod
    def legal(self, state: S, seat: int) -> Sequence[Move]: ...

    @abstractmethod
    def apply(self, state: S, seat: int | None, move: Move) -> list[Event]:
        """Advance `state` in place by a legal move, or by a timer's move when `seat` is None."""

    @abstractmethod
    def view(self, state: S, seat: int | None) -> V:
        """What `seat` may know; None is a watcher."""

    def reveal(self, state: S) -> V:
        """The view of whoever's turn it is, with any tiles face up. For replays only."""
        return self.view(state, state.turn)

    @abstractmethod
    def cooked(self, state: S, seat: int | None = None) -> list[str]:
        """The recipes that a seat has finished so far, or that anyone has."""

    def timers(self, state: S) -> list[Timer]:
        return []

    def default_answer(self, state: S, seat: int) -> Move | None:
        """The move that is made for a seat that does not answer, if the rules have one."""
        return None


def rank(results: Sequence[tuple[int, int]], reason: str, turns: int, *, stalled: bool) -> Outcome:
    """Rank seats by (score, tiebreak). Equals share a place, and nobody wins with no score."""
    ranking = [
        Standing(seat, 1 + sum(other > result for other in results), *result)
        for seat, result in enumerate(results)
    ]
    ranking.sort(key=lambda standing: standing.place)
    winners = [standing.seat for standing in ranking if standing.place == 1 and standing.score > 0]
    return Outcome(winners, reason, stalled, turns, ranking)
