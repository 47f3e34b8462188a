"""Turns of phrase that every game's wording shares."""

from collections.abc import Sequence
from typing import Any

from kitchen_tui.games.api import Outcome
from kitchen_tui.games.scene import Scene

GAME_OVER = "The game is over."
WATCHING = "You are watching this game. You can take a seat for the next one."


def count(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listing(items: Sequence[str], joiner: str = "and") -> str:
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def winners(scene: Scene[Any, Any], outcome: Outcome) -> str:
    """The start of a sentence: "You win", "Ann wins", "You and Ann share the win" or "Nobody wins"."""
    seats = sorted(outcome.winners, key=lambda seat: seat != scene.seat)
    if not seats:
        return "Nobody wins"
    if len(seats) > 1:
        return f"{listing([scene.who(seat) for seat in seats])} share the win"
    return "You win" if seats == [scene.seat] else f"{scene.who(seats[0])} wins"


def won_on_tiebreak(outcome: Outcome) -> bool:
    losers = outcome.ranking[len(outcome.winners) :]
    return bool(outcome.winners and losers) and losers[0].score == outcome.ranking[0].score
