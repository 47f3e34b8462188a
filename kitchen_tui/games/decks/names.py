"""Names as people type them: when two are the same, what was meant, and what a screen can show."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import lru_cache

from rich.cells import cell_len

from kitchen_tui.games.decks.problems import BadValue, quote
from kitchen_tui.games.phrases import IRREGULAR_PLURALS

_JOINERS = "\u200c\u200d"  # Persian and Indic scripts need these two
_SINGULAR = {many: one for one, many in IRREGULAR_PLURALS.items()}


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What is left of a name without its case, spacing, Unicode form and plural."""
    folded = unicodedata.normalize("NFKC", name[:100]).casefold().replace("’", "'")
    return " ".join(_stem(word) for word in re.split(r"[\s_!-]+", folded) if word) or folded


def _stem(word: str) -> str:
    """Not a word, but equal for both numbers: "berri" for berry and berries, "cooki" for cookie(s)."""
    word = re.sub(r"(?<=\w[^s])s$", "", _SINGULAR.get(word, word))
    word = re.sub(r"(i|o|x|z|ch|sh|ss|us)e$", r"\1", word)
    return re.sub(r"y$", "i", re.sub(r"(?<=\wu)s$", "", word))


def nearest(typed: str, known: Iterable[str], cutoff: float = 0.65) -> str | None:
    by_key = {key(name): name for name in known}
    found = get_close_matches(key(typed), by_key, n=1, cutoff=cutoff)
    return by_key[found[0]] if found else None


def tidy(value: object) -> str:
    """One line of text in the form that every screen will keep."""
    if isinstance(value, bool) or not isinstance(value, str):
        raise BadValue(f"Write words in quotes here, not {quote(value)}.")
    text = " ".join(unicodedata.normalize("NFC", value[:1000]).split())
    if not text:
        raise BadValue("There is nothing between the quotes.")
    kinds = "".join(map(_kind, text))
    if "!" in kinds:
        raise BadValue(f"{quote(text)} has a control character in it. Type it again without.")
    if re.search(r"(^| )[mj]|[mj]{4}|j( |$)", kinds):
        raise BadValue(f"{quote(text)} has an accent or a joiner that belongs to no letter. Type it again.")
    if _garbled(text):
        raise BadValue(f"{quote(text)} was garbled by saving in a wrong encoding. Type it again.")
    return text


def _kind(char: str) -> str:
    if char in _JOINERS:
        return "j"
    kinds = {"Cc": "!", "Cf": "!", "Cs": "!", "Mn": "m", "Me": "m", "Zs": " "}
    return kinds.get(unicodedata.category(char), "a")


def _garbled(text: str) -> bool:
    """Whether this is UTF-8 that an editor once took for Windows-1252, like "CrÃªpes"."""
    return "\ufffd" in text or bool(re.search("[ÂÃ][\u00a1-\u00bf]|â€|ðŸ", text))


def too_wide(text: str, cells: int) -> str | None:
    """Why the text does not fit that many cells of a screen."""
    width = max(cell_len(text), (len(text) + 1) // 2)  # accents take no cells, but they do take bytes
    if width <= cells:
        return None
    return f"{quote(text)} is too long for the screen: it takes {width} letters' room, and {cells} fit."
