"""Amounts and units as cooks write them, read exactly."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from kitchen_tui.games.decks.names import key, tidy
from kitchen_tui.games.decks.problems import BadValue, quote
from kitchen_tui.games.phrases import plural

_METRIC = {
    "g": "gram, gramme, gr, gm",
    "kg": "kilogram, kilogramme, kilo",
    "ml": "millilitre, milliliter",
    "cl": "centilitre, centiliter",
    "dl": "decilitre, deciliter",
    "l": "litre, liter",
}
_SHORT = {
    "tsp": "teaspoon",
    "tbsp": "tablespoon, tbs, tbl",
    "oz": "ounce",
    "fl oz": "fluid ounce, floz",
    "lb": "pound",
}
_WORDS = (
    *("bag", "bar", "bottle", "bowl", "box", "bunch", "can", "clove", "cube", "cup", "dash", "drop", "glass"),
    *("handful", "head", "jar", "knob", "leaf", "loaf", "mug", "pack", "packet", "piece", "pinch", "pint"),
    *("pot", "quart", "rasher", "sachet", "scoop", "sheet", "slice", "spoon", "sprig", "stalk", "stick"),
    *("tin", "tub"),
)
_UNITS = {key(word): word for word in _WORDS} | {"c": "cup"}
_UNITS |= {
    key(name): unit for unit, names in (_METRIC | _SHORT).items() for name in [unit, *names.split(", ")]
}

_AMOUNT = re.compile(
    r"(?:(?:(?P<whole>\d{1,6}) )?(?P<over>\d{1,3}) ?/ ?(?P<under>\d{1,3})|(?P<decimal>\d{0,6}[.,]?\d{1,6}))"
    r" ?(?P<unit>[^\W\d][^\d,/+]*)?"
)
_FINEST = 16  # no spoon or cup is divided finer


class Amount(NamedTuple):
    number: Fraction
    unit: str  # "" when none was written


def read_amount(value: object) -> Amount:
    typed = quote(value) if type(value) is int else value
    found = _AMOUNT.fullmatch(_plain(typed)) if isinstance(typed, str) else None
    if not found:
        raise BadValue(f'Cannot read {quote(value)} as an amount. Write one like 2, "1 1/2 cups" or "250 g".')
    number = _decimal(found["decimal"]) if found["decimal"] else _fraction(found)
    if not number:
        raise BadValue("An amount must be more than 0.")
    return Amount(number, read_unit(found["unit"]) if found["unit"] else "")


def _plain(typed: str) -> str:
    # Normalising alone would turn 1½ into 11/2, so each small fraction gets a space first.
    spaced = re.sub(r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+", r" \g<0>", typed[:100])
    return " ".join(re.sub("[⁄∕]", "/", unicodedata.normalize("NFKC", spaced)).split())


def _fraction(found: re.Match[str]) -> Fraction:
    over, under = int(found["over"]), int(found["under"])
    if not under or (found["whole"] and over >= under):
        raise BadValue(f'Cannot read {quote(found[0])} as a fraction. Write one like "1/2" or "1 1/2".')
    if over > 10 and 0 < over % 10 < under < 10:
        meant = f"{over // 10} {over % 10}/{under}"
        raise BadValue(f'{quote(found[0])} is ambiguous. If you mean "{meant}", write it with the space.')
    return int(found["whole"] or 0) + Fraction(over, under)


def _decimal(typed: str) -> Fraction:
    number = Fraction(typed.replace(",", "."))
    if re.fullmatch(r"[1-9]\d{0,2}(,\d{3}|\.(?![16]25|[38]75)\d{3})", typed):
        large = re.sub("[.,]", "", typed)
        small = write_number(number, "")
        raise BadValue(
            f'"{typed}" is ambiguous: some countries read it as {large} and some as {small}. '
            f'Write "{large}" or "{small}".'
        )
    return number


def read_unit(value: object) -> str:
    """A unit's usual spelling. One that is not known here, in any language, is kept as typed."""
    typed = tidy(value).rstrip(".")
    if typed in ("t", "T"):
        raise BadValue(f'"{typed}" is ambiguous. Write "tsp" or "tbsp".')
    if known := _UNITS.get(key(typed.replace(".", " "))):
        return known
    if not typed or not all(unicodedata.category(char)[0] in "LM" for char in typed):
        raise BadValue(f'{quote(typed)} is not a unit. A unit is one word, like "cups" or "g".')
    return typed


def check_fineness(number: Fraction, unit: str) -> None:
    """Refuse 0.33 cups: taken exactly, it would never add up with thirds."""
    if unit not in _METRIC and number.denominator > _FINEST:
        meant = write_number(number.limit_denominator(8) or Fraction(1, _FINEST), unit)
        raise BadValue(f'{float(number):g} is not a kitchen fraction. Did you mean "{meant}"?')


def write_number(number: Fraction, unit: str) -> str:
    whole, part = divmod(number, 1)
    if not part:
        return str(whole)
    if unit in _METRIC and 10**6 % number.denominator == 0:
        return f"{float(number):.6f}".rstrip("0")
    return f"{whole} {part}" if whole else str(part)


def write_amount(number: Fraction, unit: str) -> str:
    word = plural(unit) if number > 1 and unit in _WORDS else unit
    return f"{write_number(number, unit)} {word}".rstrip()
