"""Plurals, lists and the sentences that every game shares."""

import re
from collections.abc import Callable, Iterable

from kitchen_tui.games.api import Outcome
from kitchen_tui.games.scene import AnyScene

GAME_OVER = "The game is over."
FACE_DOWN = "The cards are face down. Type look."
WATCHING = "You are watching this game. You can take a seat for the next one."
IRREGULAR_PLURALS = {
    "leaf": "leaves",
    "loaf": "loaves",
    "half": "halves",
    "goose": "geese",
    "chilli": "chillies",
}


def plural(word: str) -> str:
    """The English plural of a word in lower case."""
    if word in IRREGULAR_PLURALS:
        return IRREGULAR_PLURALS[word]
    if re.search(r"(s|x|ch|sh|ato|ngo)$", word):
        return word + "es"
    return re.sub(r"(?<=[^aeiou])y$", "ie", word) + "s"


def count(number: int, noun: str) -> str:
    return f"{number} {noun if number == 1 else plural(noun)}"


def listing(items: Iterable[str], joiner: str = "and", limit: int | None = None) -> str:
    """The items as "A, B and C". Those past the limit are counted: "A, B and 3 more"."""
    shown = list(items)
    if limit and len(shown) > limit:
        shown[limit:] = [f"{len(shown) - limit} more"]
    return f"{', '.join(shown[:-1])} {joiner} {shown[-1]}" if len(shown) > 1 else "".join(shown)


def winners(scene: AnyScene, outcome: Outcome) -> str:
    """The start of a sentence: "You win", "Ann wins", "You and Ann share the win" or "Nobody wins"."""
    seats = sorted(outcome.winners, key=lambda seat: seat != scene.you)
    if not seats:
        return "Nobody wins"
    if len(seats) > 1:
        return f"{listing([scene.who(seat) for seat in seats])} share the win"
    return "You win" if seats == [scene.you] else f"{scene.who(seats[0])} wins"


def result(scene: AnyScene, outcome: Outcome, score: Callable[[int], str], tiebreak: str) -> str:
    """Who won, and with what: "Ann wins with $10 and more dishes!" names the `tiebreak` if it decided."""
    if not outcome.winners:
        return f"{winners(scene, outcome)}."
    best, losers = outcome.ranking[0].score, outcome.ranking[len(outcome.winners) :]
    edge = f" and {tiebreak}" if losers and losers[0].score == best else ""
    return f"{winners(scene, outcome)} with {score(best)}{edge}!"
