"""The main job: two real apps on pseudo-terminals, driven by keys alone."""

import re

import pytest

from tests.support.keyboard_player import play_out
from tests.support.lan import Lan
from tests.support.processes import QUICK_COOKOFF, QUICK_RUMMY, SEEDED_KITCHEN
from tests.support.terminal import ENTER, KITCHEN, Terminal


def rematch(host, guest):
    host.wait_for("play again")
    host.choose("r")
    for terminal in (host, guest):
        terminal.wait_for(lambda text: " GAME OVER " not in text)


def test_a_table_is_found_on_the_lan_joined_with_enter_and_played(tmp_path):
    with Lan(hosts=2) as lan:
        host = [*SEEDED_KITCHEN, "host", "--name", "Ann", *QUICK_COOKOFF]
        with (
            Terminal(lan.command(1, host), env={"KITCHEN_HOME": tmp_path / "ann"}) as ann,
            Terminal(lan.command(2, [*KITCHEN, "join", "--name", "Bob"])) as bob,
        ):
            ann.wait_for("10.77.0.1")
            bob.wait_for("Ann's table")
            bob.choose(ENTER)
            bob.wait_for("Waiting to start")
            ann.wait_for("Bob")
            ann.send("b")
            ann.wait_for("Hard")
            ann.send(ENTER)
            bob.wait_for("Basil")
            ann.wait_for("Press Enter to deal")
            ann.choose(ENTER)
            play_out(ann, bob)
            rematch(ann, bob)


@pytest.mark.parametrize("options", [QUICK_COOKOFF, QUICK_RUMMY], ids=["cookoff", "rummy"])
def test_two_terminals_of_one_account_play_a_whole_game(options):
    with Terminal([*SEEDED_KITCHEN, "host", "--name", "Ann", "--port", 0, "--start-at", 2, *options]) as host:
        address = host.wait_for(lambda text: re.search(r"127\.0\.0\.1:\d{5}", text))[0]
        with Terminal([*KITCHEN, "join", address, "--name", "Ann"]) as guest:
            host.wait_for("Ann 2")
            play_out(host, guest)
            rematch(host, guest)
            host.send("q")
            host.wait_for("Stop the table?")
            host.send("y")
            assert host.wait_for_exit() == 0
            guest.wait_for("The host has closed the table")
            assert b"Traceback" not in host.output + guest.output
