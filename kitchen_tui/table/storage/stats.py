"""Each person's games, wins and streaks, worked out from the finished games on this machine."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kitchen_tui import games
from kitchen_tui.table.storage.results import Result


class Played(NamedTuple):
    """One person's part in a finished game."""

    result: Result
    seat: int
    bots: dict[str, str]  # the name of each bot, and what it is counted under

    @property
    def name(self) -> str:
        return self.result.names[self.seat]

    @property
    def won(self) -> bool:
        return self.name in self.result.winners

    @property
    def strongest(self) -> str:
        """The level of the strongest bot; "bots" if that was not saved, or "people" if there was none."""
        kinds = self.bots.values()
        return next((it for it in games.LEVELS[::-1] if it in kinds), "bots" if kinds else "people")


@dataclass
class Tally:
    games: int = 0
    wins: int = 0


@dataclass
class Versus(Tally):
    """The games with a bot at the table. Those that are neither wins nor losses went to a third player."""

    losses: int = 0


@dataclass
class Stats:
    """One person's. `kitchen stats --json` prints these fields, so they are public."""

    name: str
    games: int = 0
    wins: int = 0
    streak: int = 0  # wins in a row, up to the latest game
    best_streak: int = 0
    by_game: dict[str, Tally] = field(default_factory=dict)
    bots: dict[str, Versus] = field(default_factory=dict)  # by level, or by name where that is not known

    @classmethod
    def of(cls, games_played: list[Played]) -> "Stats":
        stats = cls(games_played[0].name)
        for played in games_played:
            stats._add(played)
        return stats

    def _add(self, played: Played) -> None:
        result, won, bots = played.result, played.won, played.bots
        self.streak = self.streak + 1 if won else 0
        self.best_streak = max(self.best_streak, self.streak)
        tallies: list[Stats | Tally] = [self, self.by_game.setdefault(result.game, Tally())]
        beaten_by = [] if won else [bots.get(winner) for winner in result.winners]
        for kind in dict.fromkeys(bots.values()):
            tallies.append(versus := self.bots.setdefault(kind, Versus()))
            versus.losses += kind in beaten_by
        for tally in tallies:
            tally.games += 1
            tally.wins += won


def by_person(results: Iterable[Result], you: str) -> list[list[Played]]:
    """Each person's games, in the order given. `you` come first, and then those who have played most."""
    people: dict[str, list[Played]] = {}
    for result in results:
        bots = _bots(result, you)
        for seat, name in enumerate(result.names):
            if name not in bots:
                people.setdefault(name.casefold(), []).append(Played(result, seat, bots))
    own = people.get(you.casefold())
    return sorted(people.values(), key=lambda played: (played is not own, -len(played), played[0].name))


def _bots(result: Result, you: str) -> dict[str, str]:
    if result.facts.levels is None:
        return {name: name for name in result.names if name in games.BOT_NAMES and name != you}
    seats = zip(result.names, result.facts.levels, strict=False)
    return {name: level if level in games.LEVELS else name for name, level in seats if level}
