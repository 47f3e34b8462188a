"""Where each part of the Recipe Rummy board goes in a window of a given size."""

from functools import lru_cache
from typing import NamedTuple

from rich.cells import cell_len
from textual.geometry import Region, Size, clamp

from kitchen_tui.games.rummy.deck import Deck

RECIPE_ROWS = 9  # a title, seven lines and a foot


class Layout(NamedTuple):
    recipe: Region
    side: Region
    cards: Region  # the two piles and the spare cards, under a row of headings
    card: Size
    reason: Region  # why a card is spare; without `dishes` its second row is the log's until needed
    dishes: Region | None  # finished recipes, where the window has room to keep them in sight

    @property
    def bottom(self) -> int:
        return self.dishes.bottom if self.dishes else self.reason.y + 1


@lru_cache(256)
def _on_two_lines(label: str) -> int:
    """The fewest cells that hold it with no word broken."""
    words = label.split()
    halves = ((" ".join(words[:cut]), " ".join(words[cut:])) for cut in range(len(words)))
    return min(max(map(cell_len, pair)) for pair in halves)


def lay_out(room: Region, deck: Deck) -> Layout:
    with_dishes = room.height >= 30
    extra = room.height - (29 if with_dishes else 18)
    roomy = extra >= 4
    widest = max(max(cell_len(card.measure), _on_two_lines(card.label)) for card in deck.cards)
    card = Size(max(widest + 2, clamp(room.width // 9, 11, 17)), 5 + 2 * (extra >= 2))
    inner = room.shrink((roomy, 1, 0, 1))
    recipe = Region(inner.x, inner.y, inner.width * 4 // 7, RECIPE_ROWS + 1 + clamp(extra - 5, 0, 4))
    side = Region(recipe.right + 2, recipe.y, inner.right - recipe.right - 2, recipe.height)
    cards = Region(inner.x, side.bottom + 1, inner.width, card.height)
    reason = Region(inner.x, cards.bottom, inner.width, 2)
    dishes = Region(inner.x, reason.bottom, inner.width, 1 + RECIPE_ROWS) if with_dishes else None
    return Layout(recipe, side, cards, card, reason, dishes)
