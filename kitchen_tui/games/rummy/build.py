"""From a deck file's draft to Recipe Rummy's cards."""

from fractions import Fraction
from typing import Any

from kitchen_tui.games.decks.draft import Draft
from kitchen_tui.games.rummy.deck import Card, Deck, Line, Recipe


def build_deck(draft: Draft) -> Deck:
    table = draft.table
    listed = {entry["name"]: entry for entry in table["ingredient"]}
    cards = tuple(
        Card(" ".join(_words(entry, size)), *_words(entry, size), name, entry["icon"], count)
        for name, entry in listed.items()
        for size, count in entry["cards"].items()
    )
    recipes = tuple(
        Recipe(entry["name"], tuple(_line(listed[name], typed) for name, typed in entry["needs"].items()))
        for entry in table["recipe"]
    )
    return Deck(table["name"], cards, table["wildcards"], recipes)


def _number(typed: str) -> Fraction:
    return sum(map(Fraction, typed.split()), Fraction())


def _words(entry: dict[str, Any], typed: str) -> tuple[str, str]:
    many = _number(typed) > 1
    if "unit" in entry:
        return f"{typed} {entry['unit']}{'s' * many}", entry["name"]
    return typed, entry["plural" if many else "name"]


def _line(entry: dict[str, Any], typed: str) -> Line:
    left, cards = _number(typed), []
    for size in sorted(entry["cards"], key=_number, reverse=True):
        count, left = divmod(left, _number(size))
        cards += [" ".join(_words(entry, size))] * count
    return Line(" ".join(_words(entry, typed)), tuple(cards))
