"""What a Cook-Off deck gets where its author says nothing."""

from collections.abc import Sequence

from kitchen_tui.games.cookoff.deck import MIN_FLIPS

TARGET = 10
MAX_PRICE = 9  # a card has room for one digit

_MENU_WORTH = 3 * TARGET  # four chefs have taken about this much between them when one wins
_RECIPES_PER_ACTION = 12


def prices(given: Sequence[int | None], sizes: Sequence[int]) -> tuple[list[int], int]:
    """Every price, and the bonus on top of $1 an ingredient that makes a short menu worth cooking."""
    for bonus in range(4):
        menu = [
            price or min(max(size, MIN_FLIPS) + bonus, MAX_PRICE)
            for price, size in zip(given, sizes, strict=True)
        ]
        if sum(menu) >= _MENU_WORTH:
            break
    return menu, bonus


def tiles(room: int, least: Sequence[int], uses: Sequence[int]) -> list[int]:
    """Give each ingredient the least that it needs, then share the rest by use (Sainte-Laguë's method)."""
    shares = list(least)
    for _ in range(room - sum(shares) if shares else 0):
        shares[max(range(len(shares)), key=lambda n: (uses[n] + 1) / (shares[n] + 0.5))] += 1
    return shares


def action_cards(recipes: int) -> int:
    """How many of each kind."""
    return max(1, round(recipes / _RECIPES_PER_ACTION))
