"""What the television shows of any game: a headline, a place for each player, and a spotlight."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from functools import cached_property
from math import inf
from typing import Any, Generic, Literal, NamedTuple, TypeVar

from kitchen_tui.present.board import ending
from kitchen_tui.present.board.items import Food, Items, Score
from kitchen_tui.present.board.state import BURNED, SERVED, WON
from kitchen_tui.present.items import Role
from kitchen_tui.present.reactions import Reacted, Reaction
from kitchen_tui.text import retell, series, tr

ItemsT = TypeVar("ItemsT", bound=Items[Any, Any])


class Headline(NamedTuple):
    large: str  # for the whole room to read
    tone: Role | int  # a number is the seat whose colour is meant
    words: str


class Plate(NamedTuple):
    """A dish that someone has made."""

    name: str
    foods: tuple[Food, ...]


class Progress(NamedTuple):
    """How close a player is to what they are after."""

    have: int
    goal: int
    words: str


class Place(NamedTuple):
    score: Score
    is_lit: bool  # it is their turn, or they have won
    progress: Progress | None  # until the game is over
    rank: str  # once it is
    remark: str
    plates: Sequence[Plate]  # the newest first
    reaction: Reaction | None


class Spotlight(NamedTuple):
    """What has the stage: a dish or a Burn! for a moment, and the end of the game for good."""

    kind: Literal["served", "burned", "won", "stalled"]
    headline: Headline
    plates: Sequence[Plate]
    start: float  # minus infinity, if this screen did not see it happen
    end: float


class Television(ABC, Generic[ItemsT]):
    """One scene's, at the time `now`."""

    def __init__(self, items: ItemsT, now: float) -> None:
        self.items, self.now = items, now
        self.state, self.outcome = items.state, items.view.outcome

    # What each game says

    @abstractmethod
    def dishes(self, seat: int) -> list[str]:
        """Their ids, the oldest first."""

    @abstractmethod
    def foods_in(self, dish: str) -> list[Food]: ...

    @abstractmethod
    def progress(self, seat: int) -> Progress: ...

    @abstractmethod
    def facts(self) -> str:
        """What the game is played to, and what is left to play with."""

    @abstractmethod
    def how_to_play(self) -> list[str]:
        """For a latecomer to read, while the log has room."""

    def fanfare(self, dish: str) -> str:
        # Translators: in large letters, when a dish has been made: "Pizza!"
        return tr("{dish}!", dish=self.items.scene.label(dish))

    # What every television has

    def headline(self) -> Headline:
        status = self.items.status()
        if self.spotlight and not (self.state.pause or status.is_refusal):
            return self.spotlight.headline
        return Headline(status.badge, status.tone, status.words)

    def places(self) -> list[Place]:
        results = {result.seat: result for result in ending.results(self.items)} if self.outcome else {}
        reactions = {reacted.seat: reacted.reaction for reacted in self.reactions}
        places = []
        for score in self.items.scores():
            seat, result = score.seat, results.get(score.seat)
            place = Place(
                score,
                is_lit=result.won if result else seat == self.items.view.turn,
                progress=None if result else self.progress(seat),
                rank=result.place if result else "",
                remark=series(result.facts if result else score.news[:1]),
                plates=self._plates(seat),
                reaction=reactions.get(seat),
            )
            places.append(place)
        return places

    @cached_property
    def reactions(self) -> list[Reacted]:
        return self.state.reactions_at(self.now)

    @cached_property
    def spotlight(self) -> Spotlight | None:
        if self.outcome:
            return self._ending()
        moments = [(moment, name) for name, moment in self.state.moments.items() if name in (SERVED, BURNED)]
        if not moments:
            return None
        (start, seconds, (dish, words)), name = max(moments)
        if self.now >= (end := start + seconds):
            return None
        plates, words = [self._plate(dish)], retell(words)
        if name == BURNED:
            return Spotlight("burned", Headline(tr("Burn!"), "alarm", words), plates, start, end)
        return Spotlight("served", Headline(self.fanfare(dish), "good", words), plates, start, end)

    def changes_in(self) -> float:
        """The seconds until a spotlight or a reaction is over."""
        ends = [reacted.until for reacted in self.reactions]
        return min([*ends, self.spotlight.end if self.spotlight else inf]) - self.now

    def _ending(self) -> Spotlight:
        winners, won = self.outcome.winners, self.state.moments.get(WON)
        tone: Role | int = winners[0] if len(winners) == 1 else "accent"
        headline = Headline(
            ending.headline(self.items), tone, self.items.game.wording.status(self.items.scene)
        )
        plates = [plate for seat in winners for plate in self._plates(seat)]
        return Spotlight("won" if winners else "stalled", headline, plates, won.start if won else -inf, inf)

    def _plates(self, seat: int) -> list[Plate]:
        return [self._plate(dish) for dish in reversed(self.dishes(seat))]

    def _plate(self, dish: str) -> Plate:
        return Plate(self.items.scene.label(dish), tuple(self.foods_in(dish)))
