"""The foods of seeds/foods.toml, and which of them an ingredient's name means."""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import msgspec
import tomli

from kitchen_tui import builtin
from kitchen_tui.games.decks.names import key, nearest, tidy
from kitchen_tui.games.decks.problems import BadValue, quote
from kitchen_tui.games.words import fold

ENGLISH = "en"

_NOUN_FIRST = ("es", "fr", "pt")  # "caldo de pollo" is stock, and so is "chicken stock"
_SHORTEST_ENDING = {"de": 4, "zh": 1}  # these join words, as in Weizenmehl and 鲈鱼
_MOST_WORDS = 4  # in one name of the list


class Food(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    icons: str  # the best first; the next serves when a deck has given that one away
    names: dict[str, tuple[str, ...]]  # by language; each is "singular/plural" or one form alone
    picture: str = ""
    vague: bool = False  # the rest of a name says more, as in "Lemon juice"

    def is_usually(self, name: str) -> bool:
        """Whether this is its usual name in some language, and not a synonym or a variety."""
        return any(fold(name) == fold(form) for names in self.names.values() for form in names[0].split("/"))


class Match(NamedTuple):
    food: Food
    whole: bool  # "Onions" is all a food's name, and "Red onion" only in part


@cache
def foods() -> dict[str, Food]:
    # tomli is compiled, and takes a third of the time of the tomllib that msgspec would call.
    return msgspec.convert(tomli.loads(builtin.foods().decode()), dict[str, Food])


def languages() -> list[str]:
    """English comes first."""
    return list(next(iter(foods().values())).names)


def language_of(names: Sequence[str]) -> str:
    """The language that has most of these names. It settles whether a Paprika is a spice or a vegetable."""
    known: dict[str, int] = {}
    for language in languages():
        known[language] = sum(1 for name in names if _called(name, language))
        if known[language] == len(names):
            break  # which saves reading the other languages' names
    return max(known, key=lambda language: known[language])


def find(name: str, language: str = ENGLISH) -> Match | None:
    """The food with this name, in that language or else in another. Failing that, one that it mentions."""
    for each in (language, *languages()):
        if food := _called(name, each):
            return Match(food, whole=True)
    mentioned = [food for each in dict.fromkeys((language, ENGLISH)) for food in _mentioned(name, each)]
    if not mentioned:
        return None
    return Match(min(mentioned, key=lambda food: food.vague), whole=False)


def read_picture(value: object) -> str:
    """A drawing's name, from that or from any name of a food that has it."""
    typed = tidy(value)
    match = find(typed)
    if match and match.whole and match.food.picture:
        return match.food.picture
    pictures = sorted({food.picture for food in foods().values() if food.picture})
    meant = nearest(typed, pictures)
    advice = f'Did you mean "{meant}"? ' if meant else ""
    raise BadValue(
        f"There is no picture called {quote(typed)}. {advice}The pictures are: {', '.join(pictures)}."
    )


def is_food(word: str) -> bool:
    """Whether this is a food's name in English."""
    return key(word) in _english_by_key()


def one_and_many(name: str) -> tuple[str, str] | None:
    """("Red onion", "Red onions") from either, if the last word is an English food that is counted."""
    last = name.split()[-1]
    forms = _english_plurals().get(key(last))
    if not forms or not last.isalpha():
        return None
    start = name[: len(name) - len(last) + 1]
    one, many = (form[1:].upper() if last.isupper() else form[1:] for form in forms)
    return start + one, start + many


def _called(name: str, language: str) -> Food | None:
    food = _by_name(language).get(fold(name))
    if food is None and language == ENGLISH:
        return _english_by_key().get(key(name))
    return food


def _mentioned(name: str, language: str) -> Iterator[Food]:
    """The foods whose names are part of this one, starting where the language puts its main noun."""
    words = fold(name).split()
    ends = range(len(words) + 1)
    spans = [(start, end) for end in ends for start in range(max(0, end - _MOST_WORDS), end)]
    if language in _NOUN_FIRST:
        spans.sort(key=lambda span: (span[0], -span[1]))
    else:
        spans.sort(key=lambda span: (-span[1], span[0]))
    parts = [" ".join(words[start:end]) for start, end in spans]
    if shortest := _SHORTEST_ENDING.get(language):
        parts += [word[cut:] for word in reversed(words) for cut in range(1, len(word) - shortest + 1)]
    for part in parts:
        if food := _called(part, language):
            yield food


def _forms(language: str) -> Iterator[tuple[list[str], Food]]:
    for food in foods().values():
        for name in food.names[language]:
            yield name.split("/"), food


@cache
def _by_name(language: str) -> dict[str, Food]:
    found: dict[str, Food] = {}
    for forms, food in _forms(language):
        for form in forms:
            found.setdefault(fold(form), food)
    return found


@cache
def _english_by_key() -> dict[str, Food]:
    """Finds the plurals that the list leaves out. It would take the German Eis for more than one Ei."""
    return {key(forms[0]): food for forms, food in _forms(ENGLISH)}


@cache
def _english_plurals() -> dict[str, list[str]]:
    return {key(forms[0]): forms for forms, _ in _forms(ENGLISH) if len(forms) == 2}
