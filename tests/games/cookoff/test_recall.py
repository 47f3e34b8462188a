from types import SimpleNamespace

import pytest

from kitchen_tui.games.cookoff import events
from kitchen_tui.games.cookoff.recall import recall
from tests.support.play import rules_of

RULES = rules_of("cookoff")
OMELETTE = RULES.deck.recipe["Omelette"]


def chances_of_ann(*, shown=OMELETTE.needs, where="hand", gone=False, auto=False, then=()):
    """Bob shows some tiles. Then Ann has a turn, in which she flips one and `then` happens."""
    state = RULES.deal(2, 0, "1")
    state.chef.hand = [OMELETTE.name] if where == "hand" else []
    state.counter = [OMELETTE.name] if where == "counter" else []
    state.pantry = {f"A{number}": name for number, name in enumerate(OMELETTE.needs, 1)}
    flips = [events.Flipped(1, at, name) for at, name in state.pantry.items() if name in shown]
    if gone:
        del state.pantry["A1"]
    moves = [(flips, False), ([events.TurnBegan(0, 0)], False), ([events.Flipped(0, "F7", "Egg")], auto)]
    steps = [SimpleNamespace(events=it, state=state, auto=by_bot) for it, by_bot in [*moves, (then, False)]]
    ann, bob = recall(RULES.deck, steps, 2)
    assert bob == (0, 0)
    return ann


CLAIM = events.Claimed(0, "Omelette", 0)


@pytest.mark.parametrize(
    ("turn", "taken_and_chances"),
    [
        ({}, (0, 1)),
        ({"where": "counter"}, (0, 1)),
        ({"then": [CLAIM]}, (1, 1)),
        ({"then": [CLAIM, events.Burned(1, 0, "Omelette")]}, (1, 1)),
        ({"then": [CLAIM, CLAIM]}, (1, 1)),
        ({"then": [CLAIM], "shown": OMELETTE.needs[:1]}, (0, 0)),  # luck
        ({"then": [CLAIM], "auto": True}, (0, 0)),
        ({"where": "elsewhere"}, (0, 0)),
        ({"gone": True}, (0, 0)),
    ],
)
def test_what_counts_as_a_chance_and_as_taking_it(turn, taken_and_chances):
    assert chances_of_ann(**turn) == taken_and_chances
