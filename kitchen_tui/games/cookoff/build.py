"""From a deck file's draft to Cook-Off's pieces."""

from kitchen_tui.games.cookoff.deck import ACTIONS, Deck, Ingredient, Recipe
from kitchen_tui.games.decks.draft import Draft


def build_deck(draft: Draft) -> Deck:
    table = draft.table
    return Deck(
        table["name"],
        tuple(Ingredient(**entry) for entry in table["ingredient"]),
        tuple(Recipe(entry["name"], entry["price"], tuple(entry["needs"])) for entry in table["recipe"]),
        {face: table["actions"][face.lower().rstrip("!").replace(" ", "_")] for face in ACTIONS},
    )
