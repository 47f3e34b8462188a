"""The fullest boards: six long names, 18 recipes on the counter, a long recipe and many spare cards."""

import sys

from tests.support.processes import WITH_SEEDS

RIVALS = ["Grandmother Margaret", "Grandmother Marianne", "Grandfather Wolfgang", "Alexander", "Alexandra"]

_RIGGING = """
import logging
from kitchen_tui.games.cookoff.rules import Rules as CookOff
from kitchen_tui.games.rummy.rules import Rules as Rummy
from kitchen_tui.games.rummy.view import Dish
logging.basicConfig()

def rig(rules, change):
    deal = rules.deal
    def rigged(self, seats, starter, seed):
        state = deal(self, seats, 0, seed)
        change(self.deck, state)
        return state
    rules.deal = rigged

def cookoff(deck, state):
    state.pantry |= dict(A1="Bread", A2="Egg")
    for chef in state.chefs:
        chef.hand, chef.takings = ["Burn!", "Extra Flip", "Extra Goodies"], 8
    state.chefs[0].hand = ["French Toast", "Paella", "To the Counter"]
    state.counter = [name for name in deck.recipe if name not in state.chefs[0].hand][:18]

def rummy(deck, state):
    recipes = sorted(deck.recipe, key=lambda name: -len(deck.recipe[name].cards))
    state.cooks[0].recipe = recipes[0]
    state.cooks[0].cards += [state.draw_pile.pop() for _ in range(8)]
    for cook, name in zip(state.cooks[1:], recipes[1:]):
        cook.dishes = [Dish(name, deck.recipe[name].cards[:1])]

rig(CookOff, cookoff)
rig(Rummy, rummy)
"""


def lobby(evening, game, profile):
    """Returns the phone of the dealer, who will go first."""
    evening.serve("--game", game, kitchen=[sys.executable, "-c", _RIGGING + WITH_SEEDS])
    phone = evening.phone("Bartholomew", profile=profile)
    phone.page.locator(".lobby").wait_for()
    for name in RIVALS:
        evening.join(name)
    phone.wait_for(RIVALS[-1])
    return phone
