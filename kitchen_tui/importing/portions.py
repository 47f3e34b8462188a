"""Rounds amounts for play: each food has one measure, and a dish takes one, two or three of it."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from math import log
from statistics import median_low
from typing import NamedTuple

from kitchen_tui.games.decks.amounts import write_amount
from kitchen_tui.games.decks.foods import ENGLISH
from kitchen_tui.importing import vocabulary
from kitchen_tui.importing.dishes.dish import Use
from kitchen_tui.importing.dishes.lines import COUNT

MOST_OF_ONE = 3
MOST_CARDS = 6  # for one dish

_OUNCES = 16  # in a pound
_STEPS = {
    "g": (5, 10, 25, 50, 100, 200, 250, 500),
    "oz": (1, 2, 4, 8, 16),
    "cup": (Fraction(1, 4), Fraction(1, 2), 1, 2),
    "tbsp": (1, 2),
    "clove": (1, 2),
    COUNT: (1, 2, 3),
}


class Measure(NamedTuple):
    number: Fraction
    unit: str  # "" for things that are counted
    grams: float

    def times(self, count: int) -> str:
        return write_amount(self.number * count, self.unit)


def measure_for(uses: Sequence[Use], language: str) -> Measure:
    """In the unit that most of its recipes use, and near the amount of a modest one."""
    food = uses[0].mention.food
    allowed = {"g", *(("oz", "cup", "tbsp") if language == ENGLISH else ())}
    if vocabulary.is_counted(food):
        allowed = {COUNT}
    elif food == "garlic" and language == ENGLISH:
        allowed = {"clove"}
    votes = Counter(use.shows for use in uses if use.shows in allowed)
    unit = max(sorted(allowed), key=lambda it: (votes[it], it == "g"))
    one = vocabulary.grams_in_one(food) if unit == COUNT else vocabulary.units()[unit].grams
    own = [use for use in uses if use.shows]  # a built-in dish's amounts have no say, unless it is alone
    stated = [use.grams for use in own or uses if use.grams]
    usual = median_low(stated) if stated else vocabulary.grams_in_one(food)
    step = min(_STEPS[unit], key=lambda step: abs(log(step * one * 1.3 / usual)))
    if unit == "oz" and step >= _OUNCES / 2:
        return Measure(Fraction(step) / _OUNCES, "lb", float(step * one))
    shown = "ml" if unit == "g" and food in vocabulary.foods_that_are("liquid") else unit
    return Measure(Fraction(step), "" if unit == COUNT else shown, float(step * one))


def portions(uses: Mapping[str, Use], measures: Mapping[str, Measure]) -> dict[str, str]:
    """One dish's amounts, as a deck writes them."""
    counts = {
        food: min(max(round((use.grams or 0) / measures[food].grams), 1), MOST_OF_ONE)
        for food, use in uses.items()
    }
    while sum(counts.values()) > MOST_CARDS:
        counts[max(reversed(counts), key=lambda food: counts[food])] -= 1
    return {food: measures[food].times(count) for food, count in counts.items()}
