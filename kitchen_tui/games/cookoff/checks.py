"""Whether a Cook-Off deck's pieces make a game."""

from collections import Counter
from heapq import nlargest

from kitchen_tui.games import phrases
from kitchen_tui.games.cookoff.deck import HAND_SIZE, POSITIONS, Deck
from kitchen_tui.games.cookoff.defaults import TARGET
from kitchen_tui.games.decks.draft import Draft
from kitchen_tui.games.decks.problems import MAX_CARDS, quote
from kitchen_tui.games.decks.pruning import what_to_leave_out
from kitchen_tui.games.decks.widths import room_for, start_of

TILE_CELLS = 7
_MENUS_KEPT = 100
MANY_INGREDIENTS = 18


def check(draft: Draft, deck: Deck) -> None:
    _check_tiles(draft, deck)
    _check_supply(draft, deck)
    _check_cards(draft, deck)
    if (takings := _best_takings(deck)) < TARGET:
        draft.complain(
            "The deck",
            f"The target of ${TARGET} cannot be reached: with the pantry to themselves a chef could take "
            f"${takings}. Add recipes, raise prices, or add tiles of what most recipes need.",
        )


def on_a_tile(name: str) -> str:
    """If a name has to be cut, a mark takes the last cell."""
    return start_of(name, TILE_CELLS - 1) + "..." if room_for(name) > TILE_CELLS else name


def _check_tiles(draft: Draft, deck: Deck) -> None:
    seen: dict[str, str] = {}
    for ingredient in deck.ingredients:
        shown = on_a_tile(ingredient.name)
        other = seen.setdefault(shown.casefold(), ingredient.name)
        if other != ingredient.name:
            draft.complain(
                f"Ingredient {quote(ingredient.name)}",
                f"A tile has room for {TILE_CELLS} letters, so this and {quote(other)} would both read "
                f"{quote(shown)}. Rename one.",
            )
    if len(deck.ingredients) > MANY_INGREDIENTS:
        needs = {recipe.name: recipe.needs for recipe in deck.recipes}
        draft.flaws.append(
            f"{len(deck.ingredients)} ingredients share {len(POSITIONS)} tiles, so each is hard to find. "
            + what_to_leave_out(needs, MANY_INGREDIENTS, "ingredients")
        )


def _check_supply(draft: Draft, deck: Deck) -> None:
    for recipe in deck.recipes:
        for name, count in Counter(recipe.needs).items():
            if count > (tiles := deck.ingredient[name].tiles):
                draft.complain(
                    f"Recipe {quote(recipe.name)}",
                    f"It needs {quote(name)} {count} times, but the pantry holds {tiles}. Add tiles.",
                )


def _check_cards(draft: Draft, deck: Deck) -> None:
    cards = len(deck.recipes) + sum(deck.actions.values())
    if cards < 2 * HAND_SIZE:
        draft.complain(
            "The deck",
            f"It has {phrases.count(cards, 'card')}, and two chefs are dealt {2 * HAND_SIZE}. Add recipes.",
        )
    if cards > MAX_CARDS:
        draft.complain(
            "The deck", f"It has {cards:,} cards, and the limit is {MAX_CARDS:,}. Use fewer actions."
        )


def _best_takings(deck: Deck) -> int:
    """What one chef could take with no rival, counted as far as the target."""
    menus = [(0, Counter({ingredient.name: ingredient.tiles for ingredient in deck.ingredients}))]
    for recipe in sorted(deck.recipes, key=lambda recipe: len(recipe.needs) / recipe.price):
        needs = Counter(recipe.needs)
        menus += [(takings + recipe.price, left - needs) for takings, left in menus if needs <= left]
        menus = nlargest(_MENUS_KEPT, menus, key=lambda menu: menu[0])
        if menus[0][0] >= TARGET:
            break
    return menus[0][0]
