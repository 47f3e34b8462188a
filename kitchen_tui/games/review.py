"""What mattered in a finished match, for one player.

A `Reviewer` is given one seat's views and the public events, which is just what that player was shown. So
it cannot blame anyone for a face-down tile or a rival's hand. Each game finds the chances that were missed
and the moves that went well. This module adds the verdict on luck, and picks the few that are worth reading.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from typing import Generic, NamedTuple

from msgspec import Struct
from msgspec.structs import replace

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.scene import D, Scene, V

# The kinds that every game has. Any other kind is a missed chance.
BEST_MOVE, GOOD_MOVE = "best_move", "good_move"
LUCK, MOSTLY_LUCK = "luck", "mostly_luck"
QUIET = "quiet"  # there was nothing else to say

MOST_SHOWN = 3  # besides a verdict on luck


class Moment(Struct, frozen=True):
    """The `moves` could be made, one after another, on the board as it stood at `step` of the record."""

    step: int
    seat: int
    kind: str
    moves: tuple[Move, ...] = ()
    recipe: str = ""
    card: str = ""
    rival: int | None = None
    decisive: bool = False  # it would have finished the recipe, or won the game
    worth: float = 0  # how much of the winner's lead it could have made up
    weight: float = 0  # the heaviest are shown

    @property
    def is_praise(self) -> bool:
        return self.kind in (BEST_MOVE, GOOD_MOVE)

    @property
    def is_miss(self) -> bool:
        return bool(self.moves) and not self.is_praise


class Seen(NamedTuple, Generic[V]):
    """One step of the record as a seat saw it, and what happened next."""

    step: int
    view: V
    events: Sequence[Event]
    after: V
    auto: bool  # the clock or a stand-in made that move for this seat


class Reviewer(ABC, Generic[D, V]):
    """Reviews one seat's game, in one pass over it."""

    def __init__(self, deck: D, seat: int) -> None:
        self.deck = deck
        self.seat = seat

    def review(self, steps: Sequence[Seen[V]]) -> list[Moment]:
        """Every missed chance, the two best moves and any verdict, in the order of play. Never empty."""
        found = list(self._find(steps))
        misses = [moment for moment in found if moment.is_miss]
        praise = _heaviest([moment for moment in found if moment.is_praise])[:2]
        if praise:
            praise[0] = replace(praise[0], kind=BEST_MOVE)
        moments = sorted([*misses, *praise], key=lambda moment: moment.step)
        if verdict := self._verdict(steps, misses):
            moments.append(Moment(len(steps), self.seat, verdict))
        return moments or [Moment(len(steps), self.seat, QUIET)]

    def _verdict(self, steps: Sequence[Seen[V]], misses: Sequence[Moment]) -> str | None:
        outcome = steps[-1].after.outcome if steps else None
        if not (outcome and outcome.winners) or self.seat in outcome.winners:
            return None
        if any(step.auto for step in steps):  # those moves were not judged
            return None
        if not misses:
            return LUCK
        # Twice over, since what one player misses is often another's gain.
        at_stake = 2 * sum(moment.worth for moment in _heaviest(misses))
        return MOSTLY_LUCK if at_stake < self._behind(steps[-1].after) else None

    def tell(self, scene: Scene[D, V], moment: Moment) -> str:
        """One sentence, given this seat's scene at the moment's step."""
        if moment.kind == LUCK:
            return scene.tr_for(
                self.seat,
                "You missed no clear chance: this loss was the luck of the cards.",
                "{name} missed no clear chance: this loss was the luck of the cards.",
            )
        if moment.kind == MOSTLY_LUCK:
            return scene.tr_for(
                self.seat,
                "What you missed does not explain the gap: this loss was mostly the luck of the cards.",
                "What {name} missed does not explain the gap: this loss was mostly the luck of the cards.",
            )
        if moment.kind == QUIET:
            return scene.tr_for(
                self.seat, "Nothing stood out in your game.", "Nothing stood out in {name}'s game."
            )
        return self._tell(scene, moment)

    def point_out(self, view: V, moment: Moment, face_up: V) -> V:
        """The view with whatever helps to see the moment. `face_up` is the same step in a replay."""
        return view

    @abstractmethod
    def _find(self, steps: Sequence[Seen[V]]) -> Iterator[Moment]:
        """Every missed chance, and every GOOD_MOVE."""

    @abstractmethod
    def _behind(self, end: V) -> float:
        """The winner's lead, in the unit of a moment's `worth`."""

    @abstractmethod
    def _tell(self, scene: Scene[D, V], moment: Moment) -> str: ...


def highlights(moments: Sequence[Moment]) -> list[Moment]:
    """What one player is shown of their moments: the worst misses and then their best, with any verdict."""
    verdicts = [moment for moment in moments if not moment.moves]
    praise = _heaviest([moment for moment in moments if moment.is_praise])
    misses = _heaviest([moment for moment in moments if moment.is_miss])
    misses = misses[: MOST_SHOWN - 1 if praise else MOST_SHOWN]
    shown = [*misses, *reversed(praise[: MOST_SHOWN - len(misses)])]
    return [*shown, *verdicts] if misses else [*verdicts, *shown]  # why it was lost comes first


def _heaviest(moments: Sequence[Moment]) -> list[Moment]:
    """The heaviest first. The same chance often comes turn after turn, and counts once."""
    distinct: dict[tuple[str, str], Moment] = {}
    for moment in sorted(moments, key=lambda moment: -moment.weight):
        distinct.setdefault((moment.recipe, moment.card), moment)
    return list(distinct.values())
