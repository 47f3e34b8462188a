"""Reads a deck file's entries into Cook-Off's pieces."""

import re

from kitchen_tui.games import phrases
from kitchen_tui.games.cookoff import checks, defaults
from kitchen_tui.games.cookoff.deck import ACTIONS, MAX_FLIPS, MIN_FLIPS, POSITIONS, Deck, Ingredient, Recipe
from kitchen_tui.games.decks.draft import Draft, Entry
from kitchen_tui.games.decks.ingredients import DraftIngredient, IngredientList
from kitchen_tui.games.decks.problems import MAX_CARDS, quote, short_list
from kitchen_tui.games.decks.pruning import what_to_leave_out

RECIPE_CELLS = 20
_EXAMPLE = 'needs = ["Bread", "Cheese"]'


def build_deck(draft: Draft) -> Deck:
    """Raises BadDeck, with every problem."""
    top = draft.open(["actions"])
    ingredients = IngredientList(draft, ["tiles"])
    entries = draft.recipes(["price"], RECIPE_CELLS, reserved=ACTIONS)
    needs = [_needs(entry, ingredients) for _, entry in entries]
    ingredients.close()
    _query_amounts(draft, ingredients)
    prices = _prices(draft, [entry for _, entry in entries], needs)
    deck = Deck(
        draft.name,
        _tiles(draft, ingredients, {name: items for (name, _), items in zip(entries, needs, strict=True)}),
        tuple(
            Recipe(name, price, tuple(item.name for item in items))
            for (name, _), price, items in zip(entries, prices, needs, strict=True)
        ),
        _actions(draft, top, len(entries)),
    )
    checks.check(draft, deck)
    draft.finish()
    return deck


def _needs(recipe: Entry, ingredients: IngredientList) -> list[DraftIngredient]:
    typed = recipe.values.get("needs")
    if not isinstance(typed, list):
        recipe.complain(f"List its ingredients, with no amounts, like this: {_EXAMPLE}.")
        return []
    if not MIN_FLIPS <= len(typed) <= MAX_FLIPS:
        recipe.complain(
            f"It has {phrases.count(len(typed), 'ingredient')}. "
            f"A recipe has {MIN_FLIPS} to {MAX_FLIPS}, as a turn flips that many tiles."
        )
    return [item for name in typed[: 3 * MAX_FLIPS] if (item := ingredients.find(recipe, name))]


def _query_amounts(draft: Draft, ingredients: IngredientList) -> None:
    numbered = [item.name for item in ingredients.items if re.search(r"[\d¼-¾⅐-⅞]", item.name)]
    if numbered and not ingredients.declared:
        draft.advice.append(
            f"Amounts do not go in a Cook-Off list: {short_list(map(quote, numbered))} will be on tiles, "
            'number and all. For two of something, name it twice: needs = ["Egg", "Egg"].'
        )


def _prices(draft: Draft, recipes: list[Entry], needs: list[list[DraftIngredient]]) -> list[int]:
    given = [recipe.whole("price", 1, defaults.MAX_PRICE) for recipe in recipes]
    prices, bonus = defaults.prices(given, [len(items) for items in needs])
    if missing := given.count(None):
        extra = f" and ${bonus} more, as the menu is short" if bonus else ""
        whose = "every recipe" if missing == len(given) else phrases.count(missing, "recipe")
        draft.chosen.append(f"Prices for {whose}: $1 an ingredient{extra}.")
    return prices


def _tiles(
    draft: Draft, ingredients: IngredientList, needs: dict[str, list[DraftIngredient]]
) -> tuple[Ingredient, ...]:
    given = {item: item.entry.whole("tiles", 1, len(POSITIONS)) for item in ingredients.items}
    tiles = {item: count for item, count in given.items() if count}
    open_items = [item for item in ingredients.items if item not in tiles]
    shares = defaults.tiles(
        len(POSITIONS) - sum(tiles.values()),
        least=[max(1, *(items.count(item) for items in needs.values())) for item in open_items],
        uses=[len(item.used_in) for item in open_items],
    )
    tiles.update(zip(open_items, shares, strict=True))
    ingredients.note("Tile counts", open_items, ", by how often each is needed")
    total = sum(tiles.values())
    if open_items and total > len(POSITIONS):
        names = {recipe: [item.name for item in items] for recipe, items in needs.items()}
        draft.complain(
            "The pantry",
            f"These {len(tiles)} ingredients need at least {total} tiles, and it holds exactly "
            f"{len(POSITIONS)}. Use fewer ingredients, or fewer tiles of some. "
            + what_to_leave_out(names, checks.MANY_INGREDIENTS, "ingredients"),
        )
    elif tiles and total != len(POSITIONS):
        change = f"{'Add' if total < len(POSITIONS) else 'Take out'} {abs(len(POSITIONS) - total)}"
        draft.complain(
            "The pantry",
            f"The tiles add up to {total}, and must be exactly {len(POSITIONS)}. "
            f"{change}, or leave the counts out to have them worked out.",
        )
    return tuple(Ingredient(item.name, item.icon, tiles[item], item.picture) for item in ingredients.items)


def _actions(draft: Draft, top: Entry, recipes: int) -> dict[str, int]:
    keys = {face: face.lower().rstrip("!").replace(" ", "_") for face in ACTIONS}
    table = top.values.get("actions", {})
    if not isinstance(table, dict):
        top.complain(f"Write actions = {{ extra_flip = 3, burn = 0 }}, not {quote(table)}.", "actions")
        table = {}
    entry = Entry(draft, f"{top.where('actions')}, actions", table, list(keys.values()))
    given = {face: entry.whole(name, 0, MAX_CARDS) for face, name in keys.items()}
    each = defaults.action_cards(recipes)
    if missing := [face for face, count in given.items() if count is None]:
        draft.chosen.append(f"Action cards ({short_list(missing)}): {each} of each.")
    return {face: each if count is None else count for face, count in given.items()}
