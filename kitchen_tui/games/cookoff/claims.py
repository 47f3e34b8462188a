"""Which face-up tiles can go into which recipe (C7, C13, C14)."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import combinations

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff.deck import EXTRA_GOODIES, Deck, Recipe
from kitchen_tui.games.cookoff.moves import Cook
from kitchen_tui.games.cookoff.view import Claim
from kitchen_tui.games.piles import remainder


def missing(recipe: Recipe, ingredients: Iterable[str]) -> list[str]:
    """What the recipe still needs, given one tile for each of these ingredients."""
    return remainder(recipe.needs, ingredients)


def usable_tiles(face_up: Mapping[str, str], burned: Sequence[Claim]) -> dict[str, str]:
    spoiled = {at for claim in burned for at in claim.tiles}
    return {at: ingredient for at, ingredient in face_up.items() if at not in spoiled}


def usable_goodies(hand: Sequence[str], burned: Sequence[Claim]) -> int:
    return hand.count(EXTRA_GOODIES) - sum(len(claim.goodies) for claim in burned)


def ways_to_cook(recipe: Recipe, tiles: Mapping[str, str], goodies: int) -> Iterator[Cook]:
    """Every claim of a recipe. The first is the default: the fewest Extra Goodies and the earliest tiles."""
    size = len(recipe.needs)
    useful = [at for at, ingredient in tiles.items() if ingredient in recipe.needs]
    for count in range(min(size, len(useful)), max(size - goodies, 0) - 1, -1):
        for chosen in combinations(useful, count):
            if len(missing(recipe, [tiles[at] for at in chosen])) == size - count:
                yield Cook(recipe.name, chosen)


def goodies_spent(deck: Deck, claim: Cook) -> int:
    return len(deck.recipe[claim.recipe].needs) - len(claim.tiles)


def best_claim(deck: Deck, legal: Iterable[Move]) -> Cook | None:
    """The dearest of the dishes that spend the fewest Extra Goodies."""

    def cost(claim: Cook) -> tuple[int, int]:
        return goodies_spent(deck, claim), -deck.recipe[claim.recipe].price

    return min((move for move in legal if isinstance(move, Cook)), key=cost, default=None)
