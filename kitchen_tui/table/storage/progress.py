"""What a person's finished games add up to: their scores, cookbook, memory and next opponents."""

from collections import Counter
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from kitchen_tui import builtin, games
from kitchen_tui.table.storage.database import look
from kitchen_tui.table.storage.preferences import MAX_OPPONENTS
from kitchen_tui.table.storage.results import RecipeList, Wanted, finished_games
from kitchen_tui.table.storage.stats import Played, Stats, by_person

RECENT = 10  # games
GLANCED_AT = RECENT * len(games.NAMES)
LEAST_WINS = 2  # one may be luck
OPPOSITION = (*games.LEVELS, "bots", "people")  # all that `Played.strongest` can be


class Score(NamedTuple):
    """Every game is exactly one of the three."""

    won: int
    lost: int
    drawn: int  # nobody won

    @classmethod
    def of(cls, played: list[Played]) -> "Score":
        won, drawn = sum(it.won for it in played), sum(not it.result.winners for it in played)
        return cls(won, len(played) - won - drawn, drawn)

    @property
    def games(self) -> int:
        return sum(self)


class Chapter(NamedTuple):
    """One deck in a cookbook."""

    deck: RecipeList
    cooked: dict[str, int]  # how many times, the most first
    to_cook: list[str]


class Remembered(NamedTuple):
    """One game's `Recall`."""

    id: str
    started: float
    taken: int
    chances: int


class StepUp(NamedTuple):
    """A level that a person has lately beaten more often than not."""

    game: str
    beaten: str
    score: Score
    level: str | None  # the next one, if there is one
    bots: list[str]  # their latest opponents at the level beaten, with the strongest of them a level up


class Glance(NamedTuple):
    stats: Stats
    steps_up: list[StepUp]


@dataclass
class Progress:
    """Each part but `stats` is worked out when it is asked for."""

    played: list[Played]  # oldest first, and never empty

    def __post_init__(self) -> None:
        self.stats = Stats.of(self.played)

    def scores(self) -> dict[str, dict[str, Score]]:
        """By game, and then by the strongest opponent. So each game counts once."""
        groups: dict[str, dict[str, list[Played]]] = {}
        for played in self.played:
            groups.setdefault(played.result.game, {}).setdefault(played.strongest, []).append(played)
        return {
            game: {kind: Score.of(groups[game][kind]) for kind in OPPOSITION if kind in groups[game]}
            for game in sorted(groups)
        }

    def cookbook(self) -> list[Chapter]:
        """The decks that they have played, the latest first, and then the other built-in ones.

        A deck that its author has changed is one chapter. What is still to cook comes from its latest form.
        """
        chapters: dict[tuple[str, str, bool], tuple[RecipeList, Counter[str]]] = {}

        def cooked_from(deck: RecipeList) -> Counter[str]:
            return chapters.setdefault((deck.game, deck.deck, deck.built_in), (deck, Counter()))[1]

        for result, seat, _ in reversed(self.played):
            if result.deck and seat < len(result.facts.dishes):
                cooked_from(result.deck).update(result.facts.dishes[seat])
        for deck in _built_in_decks():
            cooked_from(deck)
        return [
            Chapter(deck, dict(cooked.most_common()), [it for it in deck.recipes if it not in cooked])
            for deck, cooked in chapters.values()
            if deck.recipes  # a record comes from its host, who may be anyone
        ]

    def memory(self) -> list[Remembered]:
        """The latest games that put their memory to the test, oldest first."""
        found = [
            Remembered(result.id, result.started, *result.facts.recall[seat])
            for result, seat, _ in self.played
            if seat < len(result.facts.recall) and result.facts.recall[seat].chances
        ]
        return found[-RECENT:]

    def steps_up(self) -> list[StepUp]:
        """At most one for each game, the game played last first."""
        recent: dict[str, list[Played]] = {}
        for played in reversed(self.played):
            same_game = recent.setdefault(played.result.game, [])
            if len(same_game) < RECENT and played.strongest in games.LEVELS:
                same_game.append(played)
        return [step for game in recent if game in games.NAMES and (step := _step_up(game, recent[game]))]


def of_everyone(you: str, wanted: Wanted | None = None) -> list[Progress]:
    return [Progress(played) for played in by_person(finished_games(wanted), you)]


def at_a_glance(you: str) -> Glance | None:
    """Wins need no record unpacked, and the next opponent needs only the latest."""
    people = by_person(finished_games(lambda _, newer: newer < GLANCED_AT), you)
    if not people:
        return None
    first = Progress(people[0])
    is_yours = first.stats.name.casefold() == you.casefold()
    return Glance(first.stats, first.steps_up() if is_yours else [])


def of_guest(identity: str, name: str) -> Progress | None:
    """Anyone can type a name, so only this identity's seats count. A family may share a browser, too."""
    if not (seats := dict(look(lambda store: store.seats_of_guest(identity)))):
        return None
    results = [it for it in finished_games(lambda game_id, _: game_id in seats) if it.id in seats]
    own = [
        played
        for person in by_person(results, name)
        for played in person
        if played.seat == seats[played.result.id] and played.name.casefold() == name.casefold()
    ]
    return Progress(own) if own else None


def _step_up(game: str, latest_first: list[Played]) -> StepUp | None:
    above: str | None = None
    for level in reversed(games.LEVELS):
        met = [played for played in latest_first if played.strongest == level]
        score = Score.of(met)
        if score.won >= LEAST_WINS and 2 * score.won > score.games:
            levels = [it for it in met[0].bots.values() if it in games.LEVELS][:MAX_OPPONENTS]
            bots = [above if it == level else it for it in levels] if above else []
            return StepUp(game, level, score, above, bots)
        above = level
    return None


@cache
def _built_in_decks() -> list[RecipeList]:
    from kitchen_tui.table.storage import decks

    return [
        RecipeList.of(game, decks.read(game, name).deck)
        for game in games.NAMES
        for name in builtin.decks(game)
    ]
