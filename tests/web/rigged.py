"""A game of Cook-Off whose deal is known: Bob on a phone, who starts, and Ann, who is a script."""

import sys

from tests.support.processes import WITH_SEEDS

_RIGGING = """
import logging
from kitchen_tui.games.cookoff.rules import Rules
logging.basicConfig()
deal = Rules.deal
def rigged(rules, seats, starter, seed):
    state = deal(rules, seats, 0, seed)
    state.pantry |= dict(A1="Bread", A2="Egg", B1="Cheese", B2="Egg", C1="Fish", C2="Rice")
    state.chefs[0].hand = ["French Toast", "Burn!", "To the Counter"]
    state.chefs[1].hand = ["Omelette", "Ramen", "To the Counter"]
    return state
Rules.deal = rigged
"""


def serve(evening, *options):
    """Bob can cook French Toast from A1 and A2, and Ann an Omelette from B1 and B2."""
    kitchen = [sys.executable, "-c", _RIGGING + WITH_SEEDS]
    settings = ["--set", "look_time=0", "--set", "burn_window=off"]
    evening.serve("--game", "cookoff", *settings, *options, kitchen=kitchen)


def deal(evening, *options, **phone):
    serve(evening, "--start-at", 2, *options)
    bob, ann = evening.seat("Bob", **phone), evening.join("Ann")
    bob.wait_for("YOUR TURN")
    return bob, ann


def move(player, do, **fields):
    """Make a script's move, as soon as it is legal."""
    wanted = {"do": do, **fields}

    def find(view):
        return next((move for move in view["legal"] if wanted.items() <= move.items()), None)

    if not find(player.view):
        player.expect("view", find)
    prompt = player.view["prompt"]
    player.move(find(player.view))
    player.expect("view", lambda view: view["prompt"] != prompt or not view["legal"])


def waste_a_turn(bob):
    for name in "C1", "C2", "End turn":
        bob.press(name)


def claim_omelette(ann):
    move(ann, "flip", at="B1")
    move(ann, "flip", at="B2")
    move(ann, "cook", recipe="Omelette")
