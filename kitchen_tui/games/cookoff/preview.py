"""A Cook-Off deck laid out for its author."""

from kitchen_tui.games.cookoff.deck import POSITIONS, Deck, Recipe
from kitchen_tui.games.decks.preview import Preview, PreviewCard, PreviewRow


def preview(deck: Deck) -> Preview:
    tiles = [PreviewRow(each.icon, each.name, f"x{each.tiles}") for each in deck.ingredients]
    actions = [PreviewRow("", face, f"x{count}") for face, count in deck.actions.items()]
    return Preview(
        [_card(deck, recipe) for recipe in deck.recipes],
        {f"{len(POSITIONS)} tiles": tiles, f"{sum(deck.actions.values())} action cards": actions},
    )


def _card(deck: Deck, recipe: Recipe) -> PreviewCard:
    rows = [PreviewRow(deck.ingredient[name].icon, name, "") for name in recipe.needs]
    return PreviewCard(recipe.name, f"${recipe.price}", rows, {"price": recipe.price, "needs": recipe.needs})
