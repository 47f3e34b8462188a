"""Names as people type them: when two are the same, what was meant, and what a screen can show."""

import re
import unicodedata
from collections.abc import Callable, Iterable
from difflib import SequenceMatcher, get_close_matches
from functools import lru_cache
from itertools import takewhile

from kitchen_tui.games.decks.problems import BadValue, quote
from kitchen_tui.games.phrases import IRREGULAR_PLURALS
from kitchen_tui.games.words import fold

_JOINERS = "\u200c\u200d"  # Persian and Indic scripts need these two
_SINGULAR = {many: one for one, many in IRREGULAR_PLURALS.items()}
_A_SLIP_APART = 0.79  # "Suger" and "Sugar" are 0.8 alike


def spelling(name: str) -> str:
    """A tidy name without its case. Names with one spelling are certainly the same."""
    return name.lower().replace("’", "'")


@lru_cache(maxsize=4096)
def key(name: str) -> str:
    """What is left of a name without its case, spacing, Unicode form and English plural."""
    folded = unicodedata.normalize("NFKC", name[:100]).casefold().replace("’", "'")
    return " ".join(_stem(word) for word in re.split(r"[\s_!-]+", folded) if word) or folded


def _stem(word: str) -> str:
    """Not a word, but equal for both numbers: "berri" for berry and berries, "cooki" for cookie(s)."""
    word = re.sub(r"(?<=\w[^s])s$", "", _SINGULAR.get(word, word))
    word = re.sub(r"(i|o|x|z|ch|sh|ss|us)e$", r"\1", word)
    return re.sub(r"y$", "i", re.sub(r"(?<=\wu)s$", "", word))


def look_alike(one: str, other: str, is_word: Callable[[str], bool]) -> bool:
    """Whether two names differ only by accents, or in one word by a slip or an ending, as Ei and Eier do."""
    words, others = _bare_words(one), _bare_words(other)
    if "".join(words) == "".join(others):
        return bool(words)
    differing = [pair for pair in zip(words, others, strict=False) if pair[0] != pair[1]]
    if len(words) != len(others) or len(differing) != 1:
        return False
    short, long = sorted(differing[0], key=len)
    if re.search(r"\d", short + long) or (is_word(short) and is_word(long)):  # as Pea and Pear are
        return False
    stem = len(list(takewhile(lambda pair: pair[0] == pair[1], zip(short, long, strict=False))))
    by_ending = stem >= (2 if stem == len(short) else max(3, len(short) - 1)) and len(long) - stem <= 2
    return by_ending or SequenceMatcher(None, short, long).ratio() >= _A_SLIP_APART


@lru_cache(maxsize=256)
def _bare_words(name: str) -> list[str]:
    return fold(name[:100]).split()


def nearest(typed: str, known: Iterable[str]) -> str | None:
    by_key = {key(name): name for name in known}
    found = get_close_matches(key(typed), by_key, n=1, cutoff=0.65)
    return by_key[found[0]] if found else None


def tidy(value: object) -> str:
    """One line of text in the form that every screen will keep."""
    if not isinstance(value, str):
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
