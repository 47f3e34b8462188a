"""Bots try a deck, at a small table and a larger one."""

from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from kitchen_tui.games.api import Deck
from kitchen_tui.games.game import SEATS, Game
from kitchen_tui.games.options import settle
from kitchen_tui.games.simulate import Summary, simulate

GAMES = 200  # at each table
_USUAL_SEATS = 4
_OFTEN = 0.1
_UNFAIR = 0.05
_FEW_ROUNDS = 3
_LONG_GAME = 200  # turns


class Capacity(NamedTuple):
    seats: list[int]  # how many can play
    comfortable: list[int]  # those of them that the rules have no warning about
    caution: str | None  # about the first of those who might not enjoy it


def capacity(game: Game, deck: Deck) -> Capacity:
    rules = game.rules(deck, settle(game.options, {}))
    seats = [count for count in SEATS if not rules.obstacle(count)]
    comfortable = [count for count in seats if not rules.warning(count)]
    return Capacity(seats, comfortable, next(filter(None, map(rules.warning, seats)), None))


def play_test(game: Game, deck: Deck, go_on: Callable[[float], bool]) -> dict[int, Summary]:
    """The results for each number of seats. After each round `go_on` is told what share is done."""
    seats = capacity(game, deck).seats
    tables = {count: Summary([0] * count, [0] * count) for count in (seats[0], min(_USUAL_SEATS, seats[-1]))}
    settings = settle(game.options, {})
    for number in range(GAMES):
        for count, summary in tables.items():
            simulate(game, deck, settings, ["normal"] * count, [0], f"check {number}", summary)
        if not go_on((number + 1) / GAMES):
            break
    return tables


def never_cooked(game: Game, deck: Deck, tables: dict[int, Summary]) -> list[str]:
    names = (card.name for card in game.preview(deck).recipes)
    return [name for name in names if not any(summary.cooked[name] for summary in tables.values())]


def findings(tables: dict[int, Summary]) -> list[str]:
    """What the games say against the deck."""
    found = []
    for count, summary in tables.items():
        at = f"With {count} players"
        if summary.stalled > summary.games * _OFTEN:
            found.append(
                f"{at}, {summary.stalled / summary.games:.0%} of games ended by a stall rule. "
                "More recipes, made of fewer different ingredients, would help."
            )
        if summary.median_turns > _LONG_GAME:
            found.append(
                f"{at}, a game of {summary.median_turns:.0f} turns is a long evening. "
                "The lobby's options can shorten it."
            )
        if summary.median_turns < _FEW_ROUNDS * count:
            found.append(
                f"{at}, a game is over in {summary.median_turns:.0f} turns. More recipes would help."
            )
        fair = sum(summary.wins_by_position) / count
        best = max(summary.wins_by_position)
        if best - fair > max(_UNFAIR * summary.games, 3 * sqrt(fair)):  # more than luck would explain
            seat = summary.wins_by_position.index(best) + 1
            found.append(f"{at}, seat {seat} won {best / summary.games:.0%} of games. Take turns to start.")
    return found
