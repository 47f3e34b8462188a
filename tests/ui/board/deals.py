"""Positions worth looking at."""

import msgspec

from kitchen_tui.games.cookoff.view import Dish
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.view import Dish as Laid
from tests.support.play import rules_of

TILES = {"A3": "Bread", "C4": "Cheese", "E2": "Tomato", "B6": "Tomato", "D5": "Chicken"}


def cookoff(*hands, face_up=(), counter=(), turn=0):
    state = rules_of("cookoff").deal(len(hands), turn, "boards")
    state.pantry.update(TILES)
    for chef, hand in zip(state.chefs, hands, strict=True):
        chef.hand = list(hand)
    state.face_up, state.counter = list(face_up), list(counter)
    return state


def cookoff_midgame():
    state = cookoff(
        ["Pizza", "Paella", "Burn!"],
        ["Ramen", "Burn!"],
        ["Omelette", "Gnocchi", "Extra Flip"],
        face_up=["A3", "C4", "E2"],
        counter=["Nigiri", "Caprese", "Club Sandwich", "Fish Cakes"],
    )
    state.holes = ["A6", "B2", "D6", "F1", "F5"]
    for at in state.holes:
        del state.pantry[at]
    state.chefs[0].dishes, state.chefs[0].takings = [Dish("Arancini", ())], 3
    state.chefs[1].dishes, state.chefs[1].takings = [Dish("Hash Browns", ())], 2
    state.discard_pile = ["Extra Flip"]
    return state


def cookoff_crowded():
    hand = ["Extra Flip", "To the Counter", "Extra Goodies", "Burn!", "Extra Goodies", "Extra Flip"]
    return cookoff(hand, *[["Burn!"]] * 5, counter=rules_of("cookoff").deck.recipe, face_up=["A3", "C4"])


def rummy(recipe, cards, *, seats=3, step="draw", top="1 cup Chocolate"):
    rules = rules_of("rummy")
    state = rules.deal(seats, 0, "boards")
    state.cooks[0].recipe, state.cooks[0].cards = recipe, list(cards)
    state.cooks[0].spare_shown = len(sort_cards(rules.deck.recipe[recipe], cards).spare)
    state.step, state.discard_pile = step, [top]
    return state


def rummy_midgame():
    cards = ["2 cups Flour", "Wildcard", "1 cup Milk", "1/2 cup Butter", "1 Egg", "1 Egg"]
    state = rummy("Berry Muffins", cards)
    state.cooks[0].dishes = [Laid("Brioche", ("1 cup Butter",))]
    state.cooks[1].dishes = [Laid("Scones", ("1 Egg",)), Laid("Wedding Cake", ())]
    state.draw_pile.append("1 cup Sugar")
    return state


def rummy_last_recipe():
    cards = ["1 cup Milk", "1 cup Milk", "Wildcard", "1/2 cup Sugar", "1 Egg"]
    state = rummy_midgame()
    state.cooks[0].recipe, state.cooks[0].cards = "Custard", cards
    state.cooks[0].dishes.append(Laid("Truffles", ()))
    state.cooks[1].dishes[0] = Laid("Scones", ())
    state.step, state.recipe_pile = "discard", []
    return state


def rummy_crowded():
    """Six cooks, eleven spare cards, and eight wildcards that the first cook can swap for."""
    spare = ["1 Egg"] * 4 + ["1 cup Chocolate", "1 cup Berries", "1/2 cup Sugar"] * 2 + ["Wildcard"]
    state = rummy("Wedding Cake", [*spare, "2 cups Flour", "1 cup Milk"], seats=6, step="discard")
    laid = {
        "Scones": ("1 Egg", "2 cups Flour"),
        "Custard": ("1 cup Milk", "1/2 cup Sugar"),
        "Truffles": ("1 cup Chocolate", "1/2 cup Sugar"),
        "Berry Pie": ("1 cup Berries", "2 cups Flour"),
    }
    for cook, (recipe, wildcards) in zip(state.cooks[2:], laid.items(), strict=True):
        cook.dishes = [Laid(recipe, wildcards)]
    return state


LONG_NAMES = {
    "Tomato": "Sun-dried tomato",
    "Fish": "鮭と鱈と鯖と鰯魚",
    "Rice": "[/] [b]Rice",
    "Milk": "Dark brown sugar",
    "Sugar": "[/] [b]Sugar",
}


def stretched(name):
    """The built-in deck with names as long as a deck file may have them."""
    rules = rules_of(name)
    words = msgspec.json.encode(rules.deck).decode()
    for recipe in rules.deck.recipes:
        long = f"[/]{recipe.name}".ljust(20 if name == "cookoff" else 24, "r")
        words = words.replace(f'"{recipe.name}"', f'"{long}"')
    for short, long in LONG_NAMES.items():
        words = words.replace(f'{short}"', f'{long}"')
    words = words.replace('"measure":"1/2 cup"', '"measure":"1/2 heaped teacup"')
    return rules_of(name, msgspec.json.decode(words, type=type(rules.deck)))
