"""A Recipe Rummy deck laid out for its author."""

from kitchen_tui.games.decks.preview import Preview, PreviewCard, PreviewRow
from kitchen_tui.games.rummy.deck import WILDCARD, Deck, Recipe


def preview(deck: Deck) -> Preview:
    cards = [PreviewRow(card.icon, card.face, f"x{card.count}") for card in deck.cards]
    total = sum(card.count for card in deck.cards) + deck.wildcards
    return Preview(
        [_card(deck, recipe) for recipe in deck.recipes],
        {f"{total:,} ingredient cards": [*cards, PreviewRow("🌟", WILDCARD, f"x{deck.wildcards}")]},
    )


def _card(deck: Deck, recipe: Recipe) -> PreviewCard:
    rows = [
        PreviewRow(deck.card[line.cards[0]].icon, line.text, f"({len(line.cards)})") for line in recipe.lines
    ]
    needs = [f"{row.text} {row.figure}" for row in rows]
    return PreviewCard(recipe.name, str(recipe.corner), rows, {"corner": recipe.corner, "needs": needs})
