"""Make other people's text safe to put on a terminal."""

import unicodedata

MAX_MARKS = 3  # enough for any script; more of them spill into the lines above and below

_JOINERS = "\u200c\u200d"  # Persian, Indic scripts and family emoji need these two
_UNSEEN = {"Cc", "Cf", "Cs"}  # controls, format characters (bidi overrides among them), surrogates
_MARKS = {"Mn", "Me"}


def clean(text: str, limit: int) -> str:
    """Return one line of plain text, of at most `limit` characters."""
    # Normalising a long run of marks takes quadratic time, so cut far past the limit first.
    text = text[: 4 * limit + 256]
    seen = "".join(c for c in text if c.isspace() or c in _JOINERS or unicodedata.category(c) not in _UNSEEN)
    words = (_tidy(word) for word in unicodedata.normalize("NFC", seen).split())
    return " ".join(filter(None, words))[:limit].rstrip(" " + _JOINERS)


def _tidy(word: str) -> str:
    """Keep a mark or a joiner only close behind a character that it can belong to."""
    kept = []
    marks = MAX_MARKS
    for char in word:
        marks = marks + 1 if char in _JOINERS or unicodedata.category(char) in _MARKS else 0
        if marks <= MAX_MARKS:
            kept.append(char)
    return "".join(kept).rstrip(_JOINERS)
