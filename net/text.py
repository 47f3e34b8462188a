"""Make other people's text safe to put on a terminal."""

import unicodedata
from functools import lru_cache
from typing import Any

MAX_TEXT = 500  # characters in any one string from a host
MAX_MARKS = 3  # enough for any script; more of them spill into the lines above and below

JOINERS = "\u200c\u200d"  # Persian, Indic scripts and family emoji need these two
_UNSEEN = {"Cc", "Cf", "Cs"}  # controls, format characters (bidi overrides among them), surrogates
_MARKS = {"Mn", "Me"}


def clean(text: str, limit: int) -> str:
    """Return one line of plain text, of at most `limit` characters."""
    # Normalising a long run of marks takes quadratic time, so cut far past the limit first.
    text = text[: 4 * limit + 256]
    seen = "".join(c for c in text if c.isspace() or c in JOINERS or unicodedata.category(c) not in _UNSEEN)
    words = (_tidy(word) for word in unicodedata.normalize("NFC", seen).split())
    return " ".join(filter(None, words))[:limit].rstrip(" " + JOINERS)


_cleaned = lru_cache(maxsize=4096)(clean)  # every view repeats the names in the deck


def scrub(value: Any) -> Any:
    """No string from a host reaches a terminal with its control characters."""
    if isinstance(value, str):
        plain = len(value) <= MAX_TEXT and value.isascii() and value.isprintable()
        return value if plain else _cleaned(value[: 2 * MAX_TEXT], MAX_TEXT)
    if isinstance(value, list):
        return [scrub(item) for item in value]
    if isinstance(value, dict):
        return {scrub(key): scrub(item) for key, item in value.items()}
    return value


def _tidy(word: str) -> str:
    """Keep a mark or a joiner only close behind a character that it can belong to."""
    kept = []
    marks = MAX_MARKS
    for char in word:
        marks = marks + 1 if char in JOINERS or unicodedata.category(char) in _MARKS else 0
        if marks <= MAX_MARKS:
            kept.append(char)
    return "".join(kept).rstrip(JOINERS)
