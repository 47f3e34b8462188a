"""The sentences that every game shares, and plurals and lists for the reports that stay in English."""

import re
from collections.abc import Iterable, Sequence

from kitchen_tui.games.api import Event, Outcome
from kitchen_tui.games.scene import AnyScene, named
from kitchen_tui.games.words import either, mark_words, word
from kitchen_tui.text import all_of, mark, tr

GAME_OVER = mark("The game is over.")
WATCHING = mark("You are watching this game. You can take a seat for the next one.")
NO_CARDS = mark("You are watching, so you hold no cards.")
NOT_NOW = mark("That can't be done just now.")
# Translators: shows the cards of someone who shares the computer.
LOOK = mark_words("look")
# Translators: ignored, as in "draw from the deck" and "cook the Pizza".
FILLERS = mark_words("from, the, a")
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


def result(scene: AnyScene, outcome: Outcome, score: str, tiebreak: str) -> str:
    """Who won, and with what `score`. The `tiebreak` is named if it decided."""
    if not outcome.winners:
        return tr("Nobody wins.")
    losers = outcome.ranking[len(outcome.winners) :]
    if losers and losers[0].score == outcome.ranking[0].score:
        score = all_of([score, tiebreak])
    if len(outcome.winners) == 1:
        # Translators: {score} is like "$10", "3 recipes" or "$10 and more dishes".
        return scene.tr_for(
            outcome.winners[0], "You win with {score}!", "{name} wins with {score}!", score=score
        )
    names = all_of(scene.names[seat] for seat in outcome.winners if seat != scene.you)
    if scene.you in outcome.winners:
        return tr("You and {names} share the win with {score}!", names=names, score=score)
    return tr("{names} share the win with {score}!", names=names, score=score)


def moved_for(scene: AnyScene, events: Sequence[Event]) -> str:
    """What to say before events that the clock or a stand-in brought about. Usually nothing."""
    auto = scene.auto
    if auto is None or auto.seat not in named(events, "seat"):  # a pass has no event, and stays a secret
        return ""
    if auto.by == "clock":
        return scene.tr_for(auto.seat, "The clock moved for you.", "The clock moved for {name}.")
    return scene.tr_for(auto.seat, "A bot moved for you.", "A bot moved for {name}.")


def whose_turn(scene: AnyScene, seat: int) -> str:
    return scene.tr_for(seat, "Your turn.", "{name}'s turn.")


def wait_for_turn(scene: AnyScene) -> str:
    return tr("Wait until {name} has finished.", name=scene.names[scene.view.turn])


def face_down() -> str:
    return tr("The cards are face down. Type {look}.", look=word(LOOK))


def entry(heading: str, details: str) -> str:
    """A line of the line mode that describes one thing."""
    # Translators: such as "Pizza, $3: Bread, Tomato, Cheese." or "Counter: empty."
    return tr("{heading}: {details}.", heading=heading, details=details)


def type_one_of(choices: Sequence[str]) -> str:
    # Translators: {choices} are things to type, such as "burn or pass".
    return tr("Type {choices}.", choices=either(choices))
