"""Amounts as cooks write them, read exactly."""

import re
import unicodedata
from fractions import Fraction
from typing import NamedTuple

from kitchen_tui.games.decks.problems import BadValue, quote
from kitchen_tui.games.decks.units import METRIC, WORDS, is_known, read_unit
from kitchen_tui.games.phrases import plural

_UNIT = r"[^\W\d][^\d,/+]*"
# The unit stands before the number or after it. Japanese writes 1 1/2 as 1と1/2.
_AMOUNT = re.compile(
    rf"(?P<before>{_UNIT}?)?? ?"
    r"(?:(?:(?P<whole>\d{1,6})(?: ?と ?| ))?(?P<over>\d{1,3}) ?/ ?(?P<under>\d{1,3})"
    r"|(?P<decimal>\d{0,6}[.,]?\d{1,6}))"
    rf"(?(before)| ?(?P<after>{_UNIT})?)"
)
_SIGNS = str.maketrans({"⁄": "/", "∕": "/", "\u066b": "."})  # the last is the Arabic decimal point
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
    unit = found["before"] or found["after"]
    if found["before"] and re.match(r"\D*[.,-]\d", found[0]):
        raise BadValue(f"{quote(value)} is ambiguous. Write the number first, and then the unit.")  # "tsp.5"
    return Amount(number, read_unit(unit) if unit else "")


def is_doubtful(typed: object, unit: str) -> bool:
    """Whether words were taken for a unit that may be none, as in "about 2" or "1 and a half"."""
    return bool(unit) and not is_known(unit) and (" " in unit or _plain(str(typed))[0].isalpha())


def _plain(typed: str) -> str:
    # Normalising alone would turn 1½ into 11/2, so each small fraction gets a space first.
    spaced = re.sub(r"[¼-¾⅐-⅞]|[⁰¹²³⁴-⁹]+", r" \g<0>", typed[:100])
    text = unicodedata.normalize("NFKC", spaced).translate(_SIGNS)
    return " ".join(re.sub(r"\d", lambda digit: str(int(digit[0])), text).split())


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


def check_fineness(number: Fraction, unit: str) -> None:
    """Refuse 0.33 cups: taken exactly, it would never add up with thirds."""
    if unit not in METRIC and number.denominator > _FINEST:
        meant = write_number(number.limit_denominator(8) or Fraction(1, _FINEST), unit)
        raise BadValue(f'{float(number):g} is not a kitchen fraction. Did you mean "{meant}"?')


def write_number(number: Fraction, unit: str) -> str:
    whole, part = divmod(number, 1)
    if not part:
        return str(whole)
    if unit in METRIC and 10**6 % number.denominator == 0:
        return f"{float(number):.6f}".rstrip("0")
    return f"{whole} {part}" if whole else str(part)


def write_amount(number: Fraction, unit: str) -> str:
    word = plural(unit) if number > 1 and unit in WORDS else unit
    return f"{write_number(number, unit)} {word}".rstrip()
