"""The words and weights of seeds/recipe_words.toml."""

import re
from collections.abc import Iterable
from functools import cache
from typing import Any, NamedTuple

import tomli

from kitchen_tui import builtin
from kitchen_tui.games.words import fold

NOUN_FIRST = ("es", "fr", "pt")
UNSPACED = "zh"
USUAL_WEIGHT = 2.0

_START, _END = "(?<![a-z])", "(?![a-z])"  # not \b, which would never part two Chinese characters


class Unit(NamedTuple):
    grams: float
    shows: str


def plain(text: str) -> str:
    """As `fold`, but "d'ail" and "beef/pork" are two words each."""
    return fold(re.sub(r"(?i)(?<=\b[dl])['’]|/", " ", text))


def any_of(phrases: Iterable[str]) -> str:
    """A pattern for the longest of them."""
    return "|".join(map(re.escape, sorted(phrases, key=lambda it: (-len(it), it)))) or "(?!)"


@cache
def words(kind: str, language: str | None = None) -> tuple[str, ...]:
    """One of the lists, in a language or in all of them."""
    tables = _file()["words"]
    chosen = [tables[language]] if language else tables.values()
    return tuple(plain(word) for table in chosen for word in _items(table[kind]))


@cache
def pattern(kind: str, language: str | None = None) -> re.Pattern[str]:
    """Finds the words of a list in `plain` text."""
    return re.compile(f"{_START}(?:{any_of(words(kind, language))}){_END}")


@cache
def implied_foods(language: str) -> dict[str, list[str]]:
    """The foods that a word of a title promises, as "omelette" does eggs."""
    implied: dict[str, list[str]] = {}
    for food, names in _file()["words"][language].get("implies", {}).items():
        for name in _items(names):
            implied.setdefault(plain(name), []).append(food)
    return implied


@cache
def units() -> dict[str, Unit]:
    return {
        plain(name): Unit(unit["grams"], unit.get("shows", ""))
        for unit in _file()["unit"]
        for name in _items(unit["names"])
    }


@cache
def foods_that_are(kind: str) -> frozenset[str]:
    return frozenset(_items(_file()["foods"][kind]))


def kinds_of(food: str) -> list[str]:
    return _items(_file()["kinds"].get(food, ""))


def weight_of(food: str) -> float:
    return _weights().get(food, USUAL_WEIGHT)


def is_meat(food: str) -> bool:
    """Or anything else that a meal is built round."""
    return weight_of(food) >= 3


def is_counted(food: str) -> bool:
    return food in _file()["counted"]


def grams_in_one(food: str) -> float:
    grams: float | None = _file()["counted"].get(food) or _file()["pieces"].get(food)
    return grams or (5 if weight_of(food) < 1 else 150)


@cache
def _weights() -> dict[str, float]:
    return {food: role["weight"] for role in _file()["role"] for food in _items(role["foods"])}


def _items(text: str) -> list[str]:
    return [item.strip() for item in text.split(",") if item]


@cache
def _file() -> dict[str, Any]:
    return tomli.loads(builtin.recipe_words().decode())
