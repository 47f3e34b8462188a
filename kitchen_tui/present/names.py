"""Cutting names short without making two people read the same."""

import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from itertools import takewhile

CUT = "…"


@lru_cache(64)
def shortened(names: tuple[str, ...], room: int) -> tuple[str, ...]:
    """Each name in `room` letters, where a wide letter counts as two."""
    short = [_start(name, room) for name in names]
    ways: list[Callable[[str, Sequence[str], int], str]] = [_with_initials, _last_word, _from_difference]
    for alike in {cut for cut in short if short.count(cut) > 1}:
        places = [place for place, cut in enumerate(short) if cut == alike]
        twins = [names[place] for place in places]
        others = [cut for cut in short if cut != alike]
        tries = ([way(name, twins, room) for name in twins] for way in ways)
        numbered = [_start(f"{place + 1} {names[place]}", room) for place in places]
        apart = next((cuts for cuts in tries if _are_apart(cuts, others)), numbered)
        for place, cut in zip(places, apart, strict=True):
            short[place] = cut
    if len(set(short)) < len(set(names)):  # a name reads as another one's number
        return tuple(_start(f"{place + 1} {name}", room) for place, name in enumerate(names))
    return tuple(short)


def _are_apart(cuts: Sequence[str], others: Sequence[str]) -> bool:
    """None is the same as another, or could be the start of one."""
    if len({*cuts} - {*others}) < len(cuts):
        return False
    stems = [cut.removesuffix(CUT) for cut in cuts if cut.endswith(CUT)]
    return all(sum(cut.startswith(stem) for cut in cuts) == 1 for stem in stems)


def _with_initials(name: str, _twins: Sequence[str], room: int) -> str:
    """Grandma Josephine becomes G. Josephine."""
    *first, last = name.split() or [name]
    return _start(" ".join([*(f"{word[0]}." for word in first), last]), room)


def _last_word(name: str, _twins: Sequence[str], room: int) -> str:
    return _start(name.rpartition(" ")[-1], room)


def _from_difference(name: str, twins: Sequence[str], room: int) -> str:
    """Alexandra, beside Alexander, becomes Al…ra."""
    shared = max((_shared_start(name, twin) for twin in twins if twin != name), default=0)
    tail = _letters(name[min(shared, len(name) - 1) :].lstrip(), max(room // 2, 1))
    return _letters(name, room - 1 - _width(tail)) + CUT + tail


def _shared_start(one: str, other: str) -> int:
    return len(list(takewhile(lambda pair: pair[0] == pair[1], zip(one, other, strict=False))))


def _start(name: str, room: int) -> str:
    return name if _width(name) <= room else _letters(name, room - 1).rstrip() + CUT


def _letters(text: str, room: int) -> str:
    while text and _width(text) > room:
        text = text[:-1]
    return text


def _width(text: str) -> int:
    letters = (letter for letter in text if not unicodedata.combining(letter))
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in letters)
