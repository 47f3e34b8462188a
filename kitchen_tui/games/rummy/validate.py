"""Checking that what a table sent fits its deck, so that no screen looks up a card that is not there."""

from collections.abc import Sequence

from kitchen_tui.games.api import Event
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.games.scene import Scene, named


def fits_deck(scene: Scene[Deck, View], events: Sequence[Event]) -> bool:
    deck, view, hand, others = scene.deck, scene.view, scene.view.hand, [*scene.legal, *events]
    dishes = [*(dish for cook in view.cooks for dish in cook.dishes), *named(events, "dish")]
    recipes = {dish.recipe for dish in dishes} | named([hand, *others], "recipe")
    faces = {face for dish in dishes for face in dish.wildcards}
    cards = {view.discard_top, *named(others, "card")}
    if hand and hand.recipe in deck.recipe:
        if len(hand.filled) != deck.recipe[hand.recipe].corner:
            return False
        faces |= {*deck.recipe[hand.recipe].cards}
        cards |= {*hand.filled, *hand.spare, hand.drawn}
    return (
        recipes <= deck.recipe.keys()
        and faces | (cards - {None, WILDCARD}) <= deck.card.keys()
        and len(view.cooks) == len(scene.names)
    )
