"""A recipe as it was written, and why a file gave none."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from kitchen_tui.text import tr
from net.text import clean

MAX_RECIPES = 1000
MAX_LINES = 100
MAX_TEXT = 300  # characters in a title or a line


class Recipe(NamedTuple):
    title: str
    lines: tuple[str, ...]  # its ingredients
    optional: frozenset[str] = frozenset()  # those of the lines that stood under a heading which says so
    source: str = ""


class Skipped(NamedTuple):
    source: str
    reason: str


class Unusable(Exception):
    """A file that gives no recipe. Its one argument is a sentence that says why."""

    @property
    def reason(self) -> str:
        reason: str = self.args[0]
        return reason


def recipe_of(title: str, lines: Iterable[str], optional: Iterable[str] = ()) -> Recipe:
    """Every reader's text comes in through here, and loses whatever a terminal might obey."""
    return Recipe(clean(without_colours(title), MAX_TEXT), _cleaned(lines), frozenset(_cleaned(optional)))


def without_colours(text: str) -> str:
    """Text that was copied from a terminal has codes, which would leave "[32m" behind."""
    return re.sub(r"\x1b\[[\d;]{0,20}m", "", text)


def _cleaned(lines: Iterable[str]) -> tuple[str, ...]:
    kept = []
    for line in lines:
        if text := clean(without_colours(line), MAX_TEXT):
            kept.append(text)
        if len(kept) > MAX_LINES:
            break
    return tuple(kept)


def no_recipe() -> Unusable:
    return Unusable(tr("No list of ingredients was found in it."))


def damaged() -> Unusable:
    return Unusable(tr("It is damaged, or locked with a password."))


def too_deep(limit: int) -> Unusable:
    return Unusable(tr("It is nested more than {limit} deep.", limit=limit))


def too_many(limit: int) -> Unusable:
    return Unusable(tr("It has more than {limit} parts.", limit=limit))


def too_large(limit: int) -> Unusable:
    return Unusable(tr("It holds more than {limit} MB.", limit=limit // 2**20))
