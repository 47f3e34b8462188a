"""Whole games by taps alone, beside a terminal and an SSH guest, with nobody's secrets sent to the phone."""

import time

import pytest
from msgspec import to_builtins

from tests.support.keyboard_player import KeyboardPlayer
from tests.support.play import default_deck
from tests.support.processes import QUICK_COOKOFF, SEEDED_KITCHEN, eager_move
from tests.support.terminal import KITCHEN, Terminal
from tests.web.phone import LARGE, SMALL
from tests.web.tap_player import TapPlayer

RUMMY = ["--game", "rummy", "--set", "recipes=5"]


def recipes_held(game, view):
    hand = view["game"]["hand"]
    names = {hand["recipe"]} if game == "rummy" and hand else set(hand or ())
    return names & set(default_deck(game).recipe)


def was_sent(name, phone):
    """A card may cut a name short, so look for its start."""
    return name[:8].encode() in phone.received


@pytest.mark.parametrize(
    ("options", "device"), [(QUICK_COOKOFF, SMALL), (RUMMY, LARGE)], ids=["cookoff", "rummy"]
)
def test_a_phone_plays_a_whole_game_and_sees_no_other_hand(evening, options, device):
    game, host = options[1], evening.serve(*options, "--ssh-port", 0, kitchen=SEEDED_KITCHEN)
    bob = evening.phone("Bob", device)
    bob.wait_for("Start the game")
    ann = evening.keep(Terminal([*KITCHEN, "join", host.address, "--name", "Ann"]))
    cy, dee = evening.ssh("Cy"), evening.join("Dee")  # Dee is a script, so that we know her hand
    bob.wait_for(lambda text: all(name in text for name in ("Ann", "Cy", "Dee")))
    bob.tap("Start the game")
    secrets = recipes_held(game, dee.expect("view", phase="playing"))
    others = [name for name in default_deck(game).recipe if name not in secrets]
    deck = str(to_builtins(default_deck(game)))
    secrets = {name for name in secrets if name[:8].strip() not in deck.replace(name, "")}

    players = [TapPlayer(bob), KeyboardPlayer(ann), KeyboardPlayer(cy)]
    deadline, answered = time.monotonic() + 140, None
    while not all(player.finished for player in players):
        assert time.monotonic() < deadline, f"the game never ended:\n{bob.text}\n{ann.text}\n{cy.text}"
        for player in players:
            player.step()
        while dee.next(0):
            pass
        if dee.view["legal"] and dee.view["prompt"] != answered:
            # Only a move of her own can show a card of hers, so this is the last moment to look.
            secrets &= recipes_held(game, dee.view)
            assert not [name for name in secrets if was_sent(name, bob)]
            answered, move = dee.view["prompt"], eager_move(dee.view)
            secrets -= {move.get("recipe")}
            dee.move(move)

    assert players[0].taps["tile" if game == "cookoff" else "Discard"] >= 1
    assert any(was_sent(name, bob) for name in others)  # names can be found in what it was sent
    bob.wait_for("Play again")
    assert bob.shows_nothing_stale
    assert host.kill() == ""
