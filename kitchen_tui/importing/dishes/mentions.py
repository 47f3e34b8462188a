"""Finds the foods of seeds/foods.toml in a line or a title."""

import re
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from kitchen_tui.games.decks import foods
from kitchen_tui.importing import vocabulary
from kitchen_tui.importing.vocabulary import UNSPACED, any_of, plain

_SHORTEST_IN_COMPOUND = 4  # or German would have an Ei in every Scheibe


class Mention(NamedTuple):
    """A food, under one of its names."""

    food: str  # its key in the list; empty for a food that the list lacks
    forms: tuple[str, ...]  # the name's singular, and any plural
    written: str  # the one of those that was used
    language: str

    @property
    def id(self) -> str:
        """Equal for the mentions that are one ingredient of a deck."""
        if not self.food:
            return f":{plain(self.forms[0])}"
        is_usual = "/".join(self.forms) == foods.foods()[self.food].names[self.language][0]
        if self.food in vocabulary.foods_that_are("varied") and not is_usual:
            return f"{self.food}:{plain(self.forms[0])}"
        return self.food

    @property
    def is_vague(self) -> bool:
        """Whether another food in its line would say more."""
        is_general = plain(self.forms[0]) in vocabulary.words("general", self.language)
        return is_general or (bool(self.food) and foods.foods()[self.food].vague)

    @property
    def is_made(self) -> bool:
        """Whether a title means the dish by it, as with soup, and not something that goes in."""
        return self.food in vocabulary.foods_that_are("made")


def find_all(text: str, language: str, *, in_compounds: bool = False) -> list[Mention]:
    """In the order that they stand. German compounds are searched if no whole word is a food, or if asked."""
    words = plain(text)
    names = _whole_words(language).findall(words)
    if language == "de" and (in_compounds or not names):
        names = _parts_of_words().findall(words)
    return [_by_name(language)[name] for name in names]


def mentions_a_food(text: str) -> bool:
    words = plain(text)
    return any(_whole_words(it).search(words) for it in foods.languages()) or any(
        found.end() == len(words) for found in _parts_of_words().finditer(words)
    )


def language_of(lines: Iterable[str]) -> str:
    """The language whose foods take up most of these lines."""
    words = " , ".join(map(plain, lines))
    return max(
        foods.languages(), key=lambda it: sum(len(name) + 3 for name in _whole_words(it).findall(words))
    )


@cache
def _by_name(language: str) -> dict[str, Mention]:
    found: dict[str, Mention] = {}
    for key, food in foods.foods().items():
        for name in food.names[language]:
            for form in name.split("/"):
                found.setdefault(plain(form), Mention(key, tuple(name.split("/")), form, language))
    return found


@cache
def _whole_words(language: str) -> re.Pattern[str]:
    names = any_of(_by_name(language))
    if language == UNSPACED:
        return re.compile(f"({names})")
    plural = "n?" if language == "de" else "(?:e?s|e(?<=oe))?"
    return re.compile(f"(?<![a-z])({names}){plural}(?![a-z])")


@cache
def _parts_of_words() -> re.Pattern[str]:
    return re.compile(any_of(name for name in _by_name("de") if len(name) >= _SHORTEST_IN_COMPOUND))
