"""Whole games through the door, beside someone who joined with `kitchen`."""

import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.support.keyboard_player import play_out
from tests.support.processes import QUICK_COOKOFF, QUICK_RUMMY, SEEDED_KITCHEN, play
from tests.support.terminal import ENTER, KITCHEN, Terminal


@pytest.mark.parametrize("game", [QUICK_COOKOFF, QUICK_RUMMY], ids=["cookoff", "rummy"])
def test_the_first_guest_starts_a_game_and_plays_it_to_the_end(evening, game):
    host = evening.serve(*game, kitchen=SEEDED_KITCHEN)
    bob = evening.ssh("bob")
    bob.wait_for("Start the game")
    ann = evening.join("ann")
    bob.wait_for("Press Enter to deal")
    bob.choose(ENTER)
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(play, [ann])
        (player,) = play_out(bob)
        playing.result()
    assert (ann.view["phase"], ann.view["names"]) == ("over", ["bob", "ann"])
    assert player.presses > 3
    bob.wait_for("Review (Y)")
    bob.choose("y")
    bob.wait_for("Review for bob, 1 of")
    bob.choose("u")
    bob.wait_for("everything face up")
    assert host.kill() == ""


def test_one_key_in_the_hosts_lobby_opens_the_door(evening):
    ann = evening.keep(Terminal([*KITCHEN, "host", "--name", "ann", "--port", 0]))
    ann.wait_for("SSH door")
    ann.send("o")
    port = ann.wait_for(lambda text: re.search(r"ssh -p (\d+) \w+@127.0.0.1", text))[1]
    fingerprint = ann.wait_for(lambda text: re.search(r"SHA256:\S{43}", text))[0]

    log = evening.folder / "ssh.log"
    bob = evening.keep(Terminal(evening.client.command(port, "bob", "-v", "-E", log)))
    bob.wait_for("Waiting to start")
    ann.wait_for("bob")
    assert f"Server host key: ssh-ed25519 {fingerprint}" in log.read_text()

    ann.send("q")
    ann.wait_for("Stop the table?")
    ann.send("y")
    bob.wait_for("The host has closed the table.")
    assert (ann.wait_for_exit(), bob.wait_for_exit()) == (0, 0)
    assert b"Warning" not in ann.output
