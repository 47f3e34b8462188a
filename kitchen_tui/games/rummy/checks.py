"""Whether a Recipe Rummy deck's cards make a game, and fit the screen."""

from collections import Counter

from kitchen_tui.games import phrases
from kitchen_tui.games.decks.draft import Draft
from kitchen_tui.games.decks.ingredients import NAME_CELLS
from kitchen_tui.games.decks.problems import MAX_CARDS, quote, short_list
from kitchen_tui.games.decks.pruning import what_to_leave_out
from kitchen_tui.games.decks.widths import too_wide
from kitchen_tui.games.rummy.deck import SPARE_CARDS, Deck

MAX_LINES = 7
MAX_CORNER = 10
MEASURE_CELLS = 18
LINE_CELLS = 26
_MANY_KINDS = 30


def check(draft: Draft, deck: Deck) -> None:
    _check_faces(draft, deck)
    _check_recipes(draft, deck)
    _check_supply(draft, deck)


def _check_faces(draft: Draft, deck: Deck) -> None:
    faces = Counter(card.face for card in deck.cards)
    for card in deck.cards:
        where = f"Ingredient {quote(card.ingredient)}"
        if reason := too_wide(card.measure, MEASURE_CELLS):
            draft.complain(where, f"The measure {reason} Use a shorter unit.")
        if not too_wide(card.ingredient, NAME_CELLS) and (reason := too_wide(card.label, NAME_CELLS)):
            draft.complain(where, f"{reason} Shorten it.")
        if faces[card.face] > 1 or card.face in deck.recipe:
            draft.complain(where, f"Another card also reads {quote(card.face)}. Rename one.")
    if len(faces) > _MANY_KINDS:
        needs = {recipe.name: recipe.cards for recipe in deck.recipes}
        draft.flaws.append(
            f"There are {len(faces)} kinds of card, so most draws are of no use. "
            f"{what_to_leave_out(needs, _MANY_KINDS, 'kinds')} Rounding the amounts alike helps too."
        )


def _check_recipes(draft: Draft, deck: Deck) -> None:
    if len(deck.recipes) < 3:
        draft.complain(
            "The deck",
            f"It has {phrases.count(len(deck.recipes), 'recipe')}. Two cooks need at least 3, "
            "and each further cook one more. Add recipes.",
        )
    for recipe in deck.recipes:
        where = f"Recipe {quote(recipe.name)}"
        if recipe.corner > MAX_CORNER:
            draft.complain(
                where,
                f"It takes {recipe.corner} cards, and {MAX_CORNER} fit the screen. "
                "Use smaller amounts, larger measures or fewer ingredients.",
            )
        for line in recipe.lines:
            named_well = not too_wide(deck.card[line.cards[0]].ingredient, NAME_CELLS)
            if named_well and (reason := too_wide(line.text, LINE_CELLS)):
                draft.complain(where, f"{reason} Shorten the name or the unit.")


def _check_supply(draft: Draft, deck: Deck) -> None:
    needed = Counter(face for recipe in deck.recipes for face in recipe.cards)
    for card in deck.cards:
        if card.count < needed[card.face]:
            draft.complain(
                f"Ingredient {quote(card.ingredient)}",
                f"The recipes together need {needed[card.face]} cards of {quote(card.face)}, "
                f"and the deck has {card.count}. Laid cards never return, so there must be enough for all.",
            )
    cards = sum(card.count for card in deck.cards) + deck.wildcards
    least = needed.total() + SPARE_CARDS
    if max(cards, least) > MAX_CARDS:
        draft.complain(
            "The deck",
            f"It takes {max(cards, least):,} cards, and the limit is {MAX_CARDS:,}. "
            "Use fewer cards or recipes.",
        )
    elif cards < least and needed:
        draft.complain(
            "The deck",
            f"It has {cards} cards and the recipes take {needed.total()}, so the draw pile could run dry. "
            f"Add at least {phrases.count(least - cards, 'card')} or wildcards.",
        )
    if idle := [card.face for card in deck.cards if not needed[card.face]]:
        draft.advice.append(f"No recipe takes the card {short_list(map(quote, idle), 'or')}.")
