"""What is wrong with a deck, in words that are safe to print."""

import unicodedata
from collections.abc import Iterable

from kitchen_tui.games.phrases import listing

MAX_BYTES = 256 * 1024
MAX_RECIPES = 200
MAX_CARDS = 1000


class BadDeck(Exception):
    """A deck that cannot be played. Each problem is a sentence that starts with where it is."""

    def __init__(self, *problems: str) -> None:
        super().__init__("\n".join(problems))
        self.problems = problems


class BadValue(Exception):
    """One value that cannot be read. The catcher adds where in the file it is."""


def printable(text: str) -> str:
    """The text with whatever a terminal might obey or hide spelt out."""
    unseen = ("Cc", "Cf", "Cs", "Zl", "Zp")
    return "".join(f"<U+{ord(c):04X}>" if unicodedata.category(c) in unseen else c for c in text)


def quote(value: object, limit: int = 48) -> str:
    """A value from the file, for use in a sentence."""
    match value:
        case str():
            more = "..." if len(value) > limit else ""
            return f'"{printable(value[:limit])}{more}"'
        case list():
            return "a list in [ ]"
        case dict():
            return "a group in { }"
        case int() if abs(value) >= 10**limit:
            return "so large a number"
    return str(value).lower()


def short_list(words: Iterable[str], joiner: str = "and") -> str:
    return listing(words, joiner, limit=8)
