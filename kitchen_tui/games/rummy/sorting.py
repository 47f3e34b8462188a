"""The automatic sort into needed cards and the spare pile (R5)."""

from collections.abc import Sequence
from typing import NamedTuple

from kitchen_tui.games.rummy.deck import WILDCARD, Recipe


class SortedCards(NamedTuple):
    filled: list[str | None]
    spare: list[str]


def sort_cards(recipe: Recipe, cards: Sequence[str]) -> SortedCards:
    """Real cards fill lines first, wildcards fill what is left, and the rest stays in the order drawn."""
    spare = list(cards)
    filled: list[str | None] = []
    for card in recipe.cards:
        if card in spare:
            spare.remove(card)
            filled.append(card)
        else:
            filled.append(None)
    while WILDCARD in spare and None in filled:
        spare.remove(WILDCARD)
        filled[filled.index(None)] = WILDCARD
    return SortedCards(filled, spare)
