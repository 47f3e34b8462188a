"""Reading what a player typed, forgiving case, spacing, accents and abbreviation."""

import re
import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from kitchen_tui.games.phrases import listing

T = TypeVar("T")

MAX_CHOICES = 12  # a longer list is no help when it is read aloud


class Unclear(Exception):
    """Typed words that name no one thing. The text says what can be typed."""


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation: "Crêpes!" is "crepes", and "½" is "1/2"."""
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("\u2044", "/")
    kept = (char for char in letters if not unicodedata.combining(char) and char not in "'’")
    return " ".join("".join(" " if _separates(char) else char for char in kept).split())


def _separates(char: str) -> bool:
    return char != "/" and unicodedata.category(char)[0] in "PZC"


def matches(typed: str, names: Iterable[str]) -> list[str]:
    """The names that fit best: as written, then in full, then by their start, then word by word."""
    folded = {name: fold(name) for name in names}
    words = fold(typed).split()
    joined = "".join(words)
    if typed.strip() in folded:
        return [typed.strip()]
    if not joined:
        return []
    return (
        [name for name, text in folded.items() if text.replace(" ", "") == joined]
        or [name for name, text in folded.items() if text.replace(" ", "").startswith(joined)]
        or [name for name, text in folded.items() if _abbreviates(words, text.split())]
    )


def _abbreviates(words: Sequence[str], name: Sequence[str]) -> bool:
    """Each word begins a later word of the name. A number must be whole: 1 is not short for 1/2."""
    rest = iter(name)
    return all(
        any(full == word if word[-1].isdigit() else full.startswith(word) for full in rest) for word in words
    )


def pick(typed: str, what: str, likely: Iterable[str], others: Iterable[str] = ()) -> str:
    """The one name that was meant. An abbreviation is tried on the `likely` ones before the `others`."""
    near, far = list(dict.fromkeys(likely)), list(dict.fromkeys(others))
    in_full = [name for name in matches(typed, near + far) if fold(name) == fold(typed)]
    found = in_full or matches(typed, near) or matches(typed, far)
    if len(found) == 1:
        return found[0]
    if found:
        raise Unclear(f"Which {what}: {either(found)}?")
    opening = f"No {what} is called {quote(typed)}." if typed.strip() else f"Say which {what}."
    raise Unclear(f"{opening} Choose {either(near)}." if near else opening)


def command(typed: str, verbs: Mapping[str, T], *, short: bool = True) -> tuple[T, str] | None:
    """What the line's first words mean, and the rest as it was typed. `short` allows abbreviation."""
    words = typed.split()
    joined = {verb.replace(" ", ""): meaning for verb, meaning in verbs.items()}
    for size in range(min(len(words), 3), 0, -1):
        start = fold("".join(words[:size])).replace(" ", "")
        if start in joined and fold(words[size - 1]):  # "say :)" keeps its smile
            return joined[start], " ".join(words[size:])
    first = fold(words[0]) if words and short else ""
    found: dict[T, str] = {}
    for verb, meaning in verbs.items():
        if first and verb.startswith(first):
            found.setdefault(meaning, verb)
    if len(found) > 1:
        raise Unclear(f"Did you mean {either(list(found.values()))}?")
    return (next(iter(found)), " ".join(words[1:])) if found else None


def without(fillers: str, typed: str) -> str:
    """The line without its opening filler words, given as a pattern."""
    return re.sub(rf"^\s*(({fillers})\s+)+", "", typed, flags=re.IGNORECASE)


def quote(typed: str) -> str:
    return f'"{typed.strip()[:30]}"'


def either(items: Sequence[str]) -> str:
    return listing(items, "or", MAX_CHOICES)
