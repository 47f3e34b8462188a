"""Checking that what a table sent fits its deck, so that no screen looks up a piece that is not there."""

from collections.abc import Sequence

from kitchen_tui.games.api import Event
from kitchen_tui.games.cookoff.deck import ACTIONS, POSITIONS, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.scene import Scene, named


def fits_deck(scene: Scene[Deck, View], events: Sequence[Event]) -> bool:
    deck, view, others = scene.deck, scene.view, [*scene.legal, *events]
    claims = [*view.burned, *filter(None, [view.claim])]
    dishes = [dish for chef in view.chefs for dish in chef.dishes]
    tiles = view.face_up | (view.revealed or {})
    recipes = {*view.counter, *named([*claims, *dishes, *others], "recipe")}
    cards = {*(view.hand or []), *view.discard_pile, *named(others, "card")}
    ingredients = {*tiles.values(), *named([*claims, *dishes], "goodies"), *named(events, "ingredient")}
    ingredients |= {*view.face_up.values(), *named(deck.recipes, "needs")}
    positions = {*tiles, *view.holes, *named(others, "at"), *named([*claims, *scene.legal], "tiles")}
    return (
        recipes <= deck.recipe.keys()
        and cards - set(ACTIONS) <= deck.recipe.keys()
        and ingredients <= deck.ingredient.keys()
        and positions <= set(POSITIONS)
        and len(view.chefs) == len(scene.names)
        and {view.asked, *named(others, "seat")} <= {None, *range(len(scene.names))}
    )
