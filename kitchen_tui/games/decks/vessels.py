"""A measure as so many cups, spoons or weights, which a child can count and compare."""

import re
from fractions import Fraction
from typing import Literal, NamedTuple

from kitchen_tui.games.decks.names import key
from kitchen_tui.games.decks.units import size_of

Vessel = Literal[
    "piece",
    "cup",
    "small spoon",
    "large spoon",
    "small weight",
    "weight",
    "large weight",
    "small glass",
    "glass",
    "jug",
    "packet",
]

MOST_DRAWN = 6  # more than these cannot be counted at a glance

# A measure as `write_amount` spells it.
_MEASURE = re.compile(r"(?:(\d{1,9}) )?(\d{1,9}/[1-9]\d{0,8}|\d{1,13}(?:\.\d{1,6})?)(?: (\D+))?", re.ASCII)
# Units of one scale have different vessels, since one ingredient's cards may be in several of them.
_UNITS: dict[Vessel, str] = {
    "cup": "cup, mug, bowl, taza, Tasse, Becher, xícara, chávena, 杯, 碗, カップ, כוס, كوب",
    "small spoon": (
        "tsp, TL, c. à café, cucharadita, colher de chá, colheres de chá, "
        "茶匙, 小勺, 小さじ, כפית, ملعقة صغيرة"
    ),
    "large spoon": (
        "tbsp, spoon, EL, c. à soupe, cucharada, colher de sopa, colheres de sopa, "
        "汤匙, 大勺, 勺, 大さじ, כף, ملعقة كبيرة"
    ),
    "small weight": "oz",
    "large weight": "lb",
    "small glass": "fl oz",
    "glass": "pint, glass, vaso, Glas, verre, copo",
    "jug": "quart",
}
_VESSELS = {size_of(unit): vessel for vessel, units in _UNITS.items() for unit in units.split(", ")}


class Portion(NamedTuple):
    vessel: Vessel
    amount: Fraction  # of full vessels

    @property
    def levels(self) -> list[Fraction]:
        """How full each vessel is."""
        full, rest = divmod(self.amount, 1)
        levels = [Fraction(1)] * full
        if rest:
            levels.append(rest)
        return levels


def portion(measure: str) -> Portion | None:
    """What to draw for a card's measure, such as "1 1/2 cups", "250 g" or "2". None if it is no measure."""
    found = _MEASURE.fullmatch(measure)
    if not found:
        return None
    whole, rest, unit = found.groups()
    number = int(whole or 0) + Fraction(rest)
    if not number:
        return None
    if not unit:
        return Portion("piece", number)
    size = size_of(unit)
    if size.scale == "metric weight":
        grams = number * size.steps / size_of("g").steps
        return _metric(grams, "small weight", "weight", "large weight")
    if size.scale == "metric volume":
        return _metric(number * size.steps, "small glass", "glass", "jug")
    last_word = key(unit).rpartition(" ")[2]  # as in "heaped tbsp"
    return Portion(_VESSELS.get(size) or _VESSELS.get(size_of(last_word), "packet"), number)


def _metric(number: Fraction, fives: Vessel, hundreds: Vessel, thousands: Vessel) -> Portion:
    """Grams or millilitres, in the vessel that makes them few enough to count."""
    if number < 25:
        return Portion(fives, number / 5)
    if number <= 100 * MOST_DRAWN:
        return Portion(hundreds, number / 100)
    return Portion(thousands, number / 1000)
