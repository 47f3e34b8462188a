"""The dishes of Kitchen's own decks, which top up a deck that has too few."""

from functools import cache

import tomli

from kitchen_tui import builtin, games
from kitchen_tui.games.decks.foods import ENGLISH
from kitchen_tui.games.labels import translate_card
from kitchen_tui.importing.dishes import lines
from kitchen_tui.importing.dishes.dish import Dish, Use
from kitchen_tui.importing.recipe import Recipe
from kitchen_tui.text import Reader, reading


@cache
def dishes(language: str) -> list[Dish]:
    """With their titles in that language. Of two with one title, the one with amounts is kept."""
    found = {}
    for game in games.NAMES:
        for data in builtin.decks(game).values():
            deck = tomli.loads(data.decode())
            units = {each["name"]: each.get("unit", "") for each in deck.get("ingredient", [])}
            for recipe in deck["recipe"]:
                needs = recipe["needs"]
                amounts = needs if isinstance(needs, dict) else dict.fromkeys(needs, "")
                written = [f"{amount} {units.get(name, '')} {name}" for name, amount in amounts.items()]
                with reading(Reader(language)):
                    title = str(translate_card(recipe["name"]))
                found[title] = Dish(Recipe(title, ()), language, dict(map(_use, written)), built_in=True)
    return list(found.values())


def _use(line: str) -> tuple[str, Use]:
    (mention,), amount = lines.foods_in(line, ENGLISH), lines.amount_in(line, ENGLISH)
    return mention.id, Use(mention, amount and amount.grams(mention.food))
