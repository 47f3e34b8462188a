"""A phone's own record, and nobody else's."""

import json
import time

import pytest

from tests.support.saved_games import played, save
from tests.web.tap_player import TapPlayer


@pytest.mark.timeout(300)
def test_a_phone_sees_its_own_games_and_none_of_a_namesakes(evening):
    save(played(people={"Bob": "hard", "Gran": "easy"}))
    evening.serve("--game", "rummy", "--set", "recipes=3", "--bots", "easy", "--bot-delay", 0)
    bob = evening.seat("Bob")
    bob.wait_for("short (")
    bob.choose("Your record")
    bob.wait_for("Finish a game, and your record starts.")
    bob.press("Close")

    bob.press("Start the game")
    player = TapPlayer(bob)
    deadline = time.monotonic() + 200
    while not player.finished:
        assert time.monotonic() < deadline, bob.text
        player.step()
    bob.choose("Your record")
    for words in "in 1 game", "Against easy bots", "Recipe Rummy: Bakery", "Wedding Cake":
        bob.wait_for(words)
    assert "Gran" not in json.dumps(bob.received)
