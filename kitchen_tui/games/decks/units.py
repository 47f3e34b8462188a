"""Units of measure: their usual spellings, and which of them convert exactly."""

import unicodedata
from typing import NamedTuple

from kitchen_tui.games.decks.names import key, tidy
from kitchen_tui.games.decks.problems import BadValue, quote

# English units are rewritten to one spelling. Any other unit stays as it was typed.
METRIC = {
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
WORDS = (
    *("bag", "bar", "bottle", "bowl", "box", "bunch", "can", "clove", "cube", "cup", "dash", "drop", "glass"),
    *("handful", "head", "jar", "knob", "leaf", "loaf", "mug", "pack", "packet", "piece", "pinch", "pint"),
    *("pot", "quart", "rasher", "sachet", "scoop", "sheet", "slice", "spoon", "sprig", "stalk", "stick"),
    *("tin", "tub"),
)
_SPELLINGS = {key(word): word for word in WORDS} | {"c": "cup"}
_SPELLINGS |= {
    key(name): unit for unit, names in (METRIC | _SHORT).items() for name in [unit, *names.split(", ")]
}

# Each scale's units, by size. Cups and pints differ by country, so no scale joins them to millilitres.
_SCALES = {
    "metric weight": {
        1: "mg",
        1000: "g, Gramm, gramo, grammo, grammi, г, גרם, גר, غرام, جرام, غ, جم, グラム, 克",
        1_000_000: "kg, Kilogramm, кг, קילו, קילוגרם, קג, كيلو, كيلوغرام, كغ, كجم, キロ, 千克, 公斤",
    },
    "metric volume": {
        1: "ml, cc, мл, מל, مل, 毫升",
        10: "cl",
        100: "dl",
        1000: "l, litro, litri, л, ליטר, لتر, リットル",
    },
    "pounds": {1: "oz", 16: "lb"},
    "pints": {1: "pint", 2: "quart"},
    "American cups": {1: "tsp", 3: "tbsp", 6: "fl oz", 48: "cup"},
    "German spoons": {1: "TL, Teelöffel", 3: "EL, Esslöffel"},
    "French spoons": {1: "c. à café, cuillère à café", 3: "c. à soupe, cuillère à soupe"},
    "Spanish spoons": {1: "cucharadita", 3: "cucharada"},
    "Japanese spoons": {1: "小さじ", 3: "大さじ"},
    "Hebrew spoons": {1: "כפית, כפיות", 3: "כף, כפות"},
    "Arabic spoons": {1: "ملعقة صغيرة, ملاعق صغيرة", 3: "ملعقة كبيرة, ملاعق كبيرة"},
}
_UNCONVERTED = (  # each unit's singular and plural
    *("Tasse, Tassen", "Prise, Prisen", "Dose, Dosen", "Zehe, Zehen", "Scheibe, Scheiben"),
    *("Packung, Packungen", "כוס, כוסות", "חבילה, חבילות", "שן, שיני, שיניים", "كوب, أكواب", "حبة, حبات"),
    *("فص, فصوص", "カップ"),
)
_PUNCTUATION = ".'’\"׳״"  # of abbreviations


class Size(NamedTuple):
    """Two units convert exactly if they are on the same scale."""

    scale: str
    steps: int


def _unit_key(unit: str) -> str:
    return key("".join(char for char in unit if char not in _PUNCTUATION))


_SIZES = {
    _unit_key(unit): Size(scale, steps)
    for scale, sizes in (_SCALES | {forms: {1: forms} for forms in _UNCONVERTED}).items()
    for steps, units in sizes.items()
    for unit in units.split(", ")
}


def size_of(unit: str) -> Size:
    """A unit that is not known here is alone on its scale, and so is "", for things that are counted."""
    return _SIZES.get(_unit_key(unit)) or Size(f"only {key(unit)}", 1)


def is_metric(unit: str) -> bool:
    return size_of(unit).scale.startswith("metric")


def is_known(unit: str) -> bool:
    return unit in WORDS or _unit_key(unit) in _SIZES


def read_unit(value: object) -> str:
    typed = tidy(value).rstrip(".")
    if typed in ("t", "T"):
        raise BadValue(f'"{typed}" is ambiguous. Write "tsp" or "tbsp".')
    if known := _SPELLINGS.get(key(typed.replace(".", " "))):
        return known
    letters = [char for char in typed if char not in f"{_PUNCTUATION} -\u200c\u200d"]
    if not letters or not all(unicodedata.category(char)[0] in "LM" for char in letters):
        raise BadValue(f'{quote(typed)} is not a unit. A unit has only words, like "cups" or "heaped tsp".')
    return typed
