"""Each person's games, wins and streaks, worked out from the finished games on this machine."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import NamedTuple

from kitchen_tui import games
from kitchen_tui.text import mark, tr, trn

AGAINST = {
    "easy": mark("Against easy bots"),
    "normal": mark("Against normal bots"),
    "hard": mark("Against hard bots"),
}


class Result(NamedTuple):
    """A finished game."""

    game: str
    names: list[str]
    winners: list[str]
    levels: list[str | None] | None  # each seat's, for a bot; the first release did not keep them


@dataclass
class Tally:
    games: int = 0
    wins: int = 0

    def __str__(self) -> str:
        wins = trn("{count} win", "{count} wins", self.wins)
        # Translators: {wins} is like "3 wins".
        return trn("{wins} in {count} game", "{wins} in {count} games", self.games, wins=wins)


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

    def summary(self) -> str:
        tally = str(Tally(self.games, self.wins))
        if self.streak < 2:
            return tally
        # Translators: {tally} is like "3 wins in 5 games", and {streak} counts wins.
        return tr("{tally}, {streak} in a row", tally=tally, streak=self.streak)

    def details(self) -> list[tuple[str, str]]:
        """Labels and values."""
        levels = [level for level in games.LEVELS if level in self.bots]
        rows = [(games.title(game), str(tally)) for game, tally in sorted(self.by_game.items())]
        rows.append(
            (
                tr("Wins in a row"),
                tr("{streak} now, {best} at best", streak=self.streak, best=self.best_streak),
            )
        )
        for bot in [*levels, *sorted(self.bots.keys() - levels)]:
            it = self.bots[bot]
            label = tr(AGAINST[bot]) if bot in levels else tr("Against {name}", name=bot)
            rows.append(
                (
                    label,
                    tr(
                        "won {wins}, lost {losses} of {games}", wins=it.wins, losses=it.losses, games=it.games
                    ),
                )
            )
        return rows


def work_out(results: Iterable[Result], you: str) -> list[Stats]:
    """From the oldest game to the newest. `you` come first, and then those who have played most."""
    people: dict[str, Stats] = {}
    for result in results:
        bots = _bots(result, you)
        players = [name for name in result.names if name not in bots]
        for name in players:
            _add(people.setdefault(name.casefold(), Stats(name)), result, name in result.winners, bots)
    return sorted(people.values(), key=lambda it: (it.name.casefold() != you.casefold(), -it.games, it.name))


def _bots(result: Result, you: str) -> dict[str, str]:
    """The name of each bot, and what it is counted under."""
    if result.levels is None:
        return {name: name for name in result.names if name in games.BOT_NAMES and name != you}
    seats = zip(result.names, result.levels, strict=False)
    return {name: level if level in games.LEVELS else name for name, level in seats if level}


def _add(stats: Stats, result: Result, won: bool, bots: dict[str, str]) -> None:
    stats.streak = stats.streak + 1 if won else 0
    stats.best_streak = max(stats.best_streak, stats.streak)
    tallies: list[Stats | Tally] = [stats, stats.by_game.setdefault(result.game, Tally())]
    for kind in dict.fromkeys(bots.values()):
        tallies.append(versus := stats.bots.setdefault(kind, Versus()))
        versus.losses += not won and any(bots.get(winner) == kind for winner in result.winners)
    for tally in tallies:
        tally.games += 1
        tally.wins += won
