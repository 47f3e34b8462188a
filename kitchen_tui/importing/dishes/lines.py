"""One line of a recipe's list: which food it is, and roughly how much."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from kitchen_tui.games.decks.foods import ENGLISH
from kitchen_tui.importing import vocabulary
from kitchen_tui.importing.dishes.mentions import Mention, find_all
from kitchen_tui.importing.vocabulary import NOUN_FIRST, Unit, any_of, plain

COUNT = "count"  # the unit of "2 eggs"

_ASIDE = re.compile(r"[(（\[][^()（）\[\]]*[)）\]]")
_COMMA = re.compile(r",(?!\d)|[;，、；]| [-–] ")
_NUMBER = re.compile(r"(?:(\d{1,3}) +)?(\d{1,2}) ?/ ?([1-9]\d?)|(\d{1,6}(?:[.,]\d{1,3})?)")
_MOST_COUNTED = 30  # a larger number with no unit is grams


class Amount(NamedTuple):
    number: float
    unit: Unit | None  # None for things that are counted

    def grams(self, food: str) -> float:
        if self.unit:
            return self.number * self.unit.grams
        return self.number * vocabulary.grams_in_one(food) if self.number <= _MOST_COUNTED else self.number

    @property
    def shows(self) -> str:
        return self.unit.shows if self.unit else COUNT


def foods_in(line: str, language: str) -> list[Mention]:
    """The food that the line asks for. A line with no amount may list several."""
    parts = _COMMA.split(_ASIDE.sub(" ", line))
    if not _NUMBER.search(_with_plain_fractions(line)):
        listed = [it for part in parts for it in _split_at_and(part, language)]
        found = [food for it in listed if (food := _main_food(it, language))]
        if found and all(len(it.split()) <= 3 for it in listed):
            return found
    for each in dict.fromkeys((language, ENGLISH)):
        for texts in (parts, [line]):
            if found := [food for text in texts if (food := _main_food(text, each))]:
                return [min(found, key=lambda it: it.is_vague and vocabulary.weight_of(it.food) > 1)]
    return []


def amount_in(line: str, language: str) -> Amount | None:
    """The first amount that has a unit, or else the first number."""
    amounts = list(_amounts(_with_plain_fractions(line)))
    if measured := next((it for it in amounts if it.unit), None):
        return measured
    words = vocabulary.pattern("with", language).split(plain(_COMMA.split(_ASIDE.sub(" ", line))[0]))[0]
    if not amounts and (spelt := vocabulary.pattern("numbers", language).match(words)):
        amounts = [Amount(vocabulary.words("numbers", language).index(spelt[0]) + 1, None)]
    # As in "a pinch of mace" and "2 thin slices of ham". A shorter one might be the Spanish "el".
    if unit := next((it for it in _unit_pattern().findall(words) if len(it) > 2), None):
        return Amount(amounts[0].number if amounts else 1, vocabulary.units()[unit])
    return amounts[0] if amounts else None


def name_in(line: str) -> str:
    """What a line calls its food, without the amount and the remarks."""
    words = _COMMA.split(_ASIDE.sub(" ", _with_plain_fractions(line)))[0]
    kept = [
        it for it in _NUMBER.sub(" ", words).split() if plain(it) and not _unit_pattern().fullmatch(plain(it))
    ]
    while kept and plain(kept[0]) in vocabulary.words("links"):
        del kept[0]
    return " ".join(kept[:5]).strip(".:") or line


def _split_at_and(text: str, language: str) -> list[str]:
    whole = find_all(text, language)
    return vocabulary.pattern("and", language).split(plain(text)) if len(whole) > 1 else [text]


def _main_food(text: str, language: str) -> Mention | None:
    """The noun of the first choice on offer: "chicken stock" is stock, and so is "caldo de pollo"."""
    # There is no coffee in a "cuillère à café", but a clove may be a spice.
    text = _unit_pattern().sub(lambda unit: " " if " " in unit[1] else unit[0], plain(text))
    found = find_all(text, language)
    if len(found) < 2:
        return found[0] if found else None
    for clause in vocabulary.pattern("with", language).split(text):
        if not (found := find_all(clause, language)):
            continue
        if found[-1].food not in vocabulary.foods_that_are("made_from"):
            choices = (find_all(it, language) for it in vocabulary.pattern("or", language).split(clause))
            found = next((it for it in choices if not all(food.is_vague for food in it)), found)
        noun, *others = found if language in NOUN_FIRST else reversed(found)
        # Lemon juice is lemon, but steak sauce is not steak.
        is_flavour = noun.food in vocabulary.foods_that_are("flavours")
        telling = [
            it for it in others if not it.is_vague and not (is_flavour and vocabulary.is_meat(it.food))
        ]
        return telling[0] if noun.is_vague and telling else noun
    return None


def _amounts(line: str) -> Iterator[Amount]:
    for found in _NUMBER.finditer(line):
        whole, over, under, decimal = found.groups()
        after = line[found.end() :]
        if after.lstrip().startswith("%"):
            continue
        named = _unit_pattern().match(plain(after[:40])) if re.match(r"[ -]?[^\W\d]", after) else None
        unit = vocabulary.units()[named[1]] if named else None
        if not decimal:
            number = int(whole or 0) + int(over) / int(under)
        elif re.fullmatch(r"[1-9]\d?[.,]\d{3}", decimal) and unit and unit.grams == 1:
            number = float(re.sub("[.,]", "", decimal))  # nobody weighs 1.250 g of flour to the milligram
        else:
            number = float(decimal.replace(",", "."))
        if number:
            yield Amount(number, unit)


def _with_plain_fractions(line: str) -> str:
    # Normalising alone would turn 1½ into 11/2.
    return unicodedata.normalize("NFKC", re.sub(r"[¼-¾⅐-⅞]", r" \g<0>", line)).replace("⁄", "/")


@cache
def _unit_pattern() -> re.Pattern[str]:
    return re.compile(f"(?<![a-z])({any_of(vocabulary.units())})(?:e?s)?(?![a-z])")
