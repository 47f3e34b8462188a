"""However a visit ends, the guest gets their terminal back and a reason."""

import os
import re
import signal

import pytest

from tests.ssh.openssh import is_running
from tests.support.terminal import ENTER

LOBBY = "On the menu"


def modes_left_on(output):
    modes = {"7": "h", "25": "h"}  # wrapping and the cursor are on to begin with, and the rest are off
    before = dict(modes)
    for numbers, state in re.findall(r"\x1b\[\?([\d;]+)([hl])", output.decode(errors="replace")):
        modes |= dict.fromkeys(numbers.split(";"), state)
    return {number for number, state in modes.items() if state != before.get(number, "l")}


def leave(evening, bob):
    bob.send("q")


def remove(evening, bob):
    table = evening.ann.expect("table", lambda table: len(table["people"]) == 2)
    evening.ann.send({"type": "remove", "person": table["people"][1]["id"]})


def quit_hosting(evening, bob):
    evening.host.process.terminate()


def crash(evening, bob):
    os.kill(evening.children()[0], signal.SIGKILL)


@pytest.mark.parametrize(
    ("end", "why"),
    [
        (leave, "You left the table."),
        (remove, "removed"),
        (quit_hosting, "The host has closed the table."),
        (crash, "Your screen stopped unexpectedly."),
    ],
)
def test_the_terminal_is_restored_and_a_line_says_why(evening, end, why):
    evening.serve()
    if end is remove:
        evening.ann = evening.join("ann")
    bob = evening.ssh("bob")
    bob.wait_for(LOBBY)
    (child,) = evening.children()
    assert {"1049", "1000"} <= modes_left_on(bob.output)
    end(evening, bob)
    bob.wait_for_exit()
    assert modes_left_on(bob.output) == set()
    assert why in bob.output.rpartition(b"\x1b[?1049l")[2].decode()
    assert not is_running(child)
    assert evening.host.kill() == ""


def test_no_process_outlives_a_killed_host_even_under_nohup(evening):
    evening.serve(wrap=lambda argv: ["nohup", *argv])
    guests = [evening.ssh("bob", key="bob"), evening.ssh("cy+plain", key="cy")]
    guests[0].wait_for(LOBBY)
    guests[1].wait_for("Seated")
    children = evening.children()
    assert len(children) == 2
    os.kill(children[0], signal.SIGSTOP)  # so that it cannot notice for itself
    evening.host.process.kill()
    guests[0].wait_for(lambda text: not any(map(is_running, children)))


def test_a_locked_table_says_so(evening):
    evening.serve()
    ann = evening.join("ann")
    ann.send({"type": "lock", "locked": True})
    ann.expect("table", locked=True)
    bob = evening.ssh("bob")
    bob.wait_for_exit()
    assert b"This table is locked." in bob.output.rpartition(b"\x1b[?1049l")[2]
    assert modes_left_on(bob.output) == set()


def test_a_private_table_starts_a_process_only_for_the_code(evening):
    host = evening.serve("--private", "--bots", "easy")
    bob = evening.ssh("bob+plain")
    bob.wait_for("Table code:")
    bob.send("no idea" + ENTER)
    bob.wait_for("That is not the code.")
    assert evening.children() == []
    assert "Cook-Off" not in bob.text
    bob.send(host.code.upper().replace("-", " ") + ENTER)
    bob.wait_for("You are the dealer.")
    bob.send("start" + ENTER)
    bob.wait_for("Playing Cook-Off")
    bob.send("\x03")
    assert bob.wait_for_exit() == 0
    assert "You left the table." in bob.text
