"""What only a real terminal shows: the bytes written, and how the process ends."""

import os
import re
import socket
import sys

import pytest

from tests.support.terminal import DOWN, KITCHEN, RIGHT, TAB, UP, Terminal

CURSOR_BUDGET = 1500
COLOURS = {b"%d" % (base + n) for base in (30, 40, 90, 100) for n in range(9)}
LEAVE_SCREEN = b"\x1b[?1049l"
CRASHING = """
from kitchen_tui.cli import main
from kitchen_tui.ui.terminal.home.screen import HomeScreen
async def crash(self, choice):
    the_deal = "secret"
    raise RuntimeError(the_deal)
HomeScreen.perform = crash
main()
"""


def written_for(terminal, keys):
    """The bytes that follow a key, up to a quiet spell."""
    while terminal.read(0.15):
        pass
    terminal.send(keys)
    written = terminal.read(20)
    while more := terminal.read(0.1):
        written += more
    return len(written)


def test_cursor_moves_are_cheap_and_an_idle_screen_is_silent():
    with Terminal(KITCHEN) as terminal:
        terminal.wait_for("KITCHEN_BIND")
        costs = [written_for(terminal, key) for key in (DOWN, UP, TAB, TAB)]
        terminal.send("h")
        terminal.wait_for("call you")
        terminal.send("A")
        terminal.wait_for(lambda text: "│ A " in text and not terminal.read(0.5))
        assert terminal.read(1.2) == b""
        terminal.send("nn\r")
        terminal.wait_for("Start the game")
        for bots in range(1, 5):
            terminal.send("b\r")  # typed ahead of the dialog
            terminal.wait_for(lambda text, bots=bots: text.count("normal bot") == bots)
        terminal.wait_for(lambda text: "Normal" not in text)
        costs += [written_for(terminal, key) for key in (RIGHT, UP, UP, UP, DOWN, DOWN, DOWN, RIGHT, RIGHT)]
        assert 0 < min(costs) <= max(costs) < CURSOR_BUDGET, costs
        terminal.send("\x03")
        terminal.wait_for("Host a table")
        terminal.send("\x03")
        assert terminal.wait_for_exit() == 0


@pytest.mark.parametrize(
    ("env", "absent"),
    [
        ({"LANG": "C", "LC_CTYPE": None, "TERM": "xterm", "COLORTERM": None}, {b"38", b"48"}),
        ({"LC_ALL": "C", "NO_COLOR": "1"}, COLOURS),
    ],
    ids=["16 colours", "no colour"],
)
def test_a_modest_terminal_is_sent_only_what_it_can_show(env, absent):
    with Terminal([*KITCHEN, "host", "--port", "0", "--bots", "easy"], env=env) as terminal:
        terminal.wait_for("easy bot")
        terminal.send("/")
        terminal.wait_for("Say:")
    styles = {
        code for style in re.findall(rb"\x1b\[([\d;]*)m", terminal.output) for code in style.split(b";")
    }
    assert terminal.output.isascii()
    assert not styles & absent


def test_a_failed_opening_is_a_sentence_on_the_restored_terminal():
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        with Terminal([*KITCHEN, "host", "--port", port]) as terminal:
            assert terminal.wait_for_exit() == 1
    assert str(port).encode() in terminal.output.split(LEAVE_SCREEN)[-1]


def test_a_crash_shows_no_traceback_and_no_variables():
    with Terminal([sys.executable, "-c", CRASHING], env={"KITCHEN_DEBUG": None}) as terminal:
        terminal.wait_for("Settings")
        terminal.send("s")
        assert terminal.wait_for_exit() == 1
    assert b"a fault of its own" in terminal.output.split(LEAVE_SCREEN)[-1]
    assert b"secret" not in terminal.output
    assert b"Traceback" not in terminal.output


@pytest.mark.parametrize("how", ["told to end", "window closed"])
def test_guests_hear_why_when_the_hosts_app_is_ended_from_outside(how):
    with Terminal([*KITCHEN, "host", "--port", "0"]) as host:
        address = host.wait_for(lambda text: re.search(r"127\.0\.0\.1:\d{5}", text))[0]
        with Terminal([*KITCHEN, "join", address, "--name", "Bob", "--plain"]) as guest:
            host.wait_for("Bob sat down")
            if how == "told to end":
                host.process.terminate()
                host.wait_for_exit()
                assert LEAVE_SCREEN in host.output
            else:
                os.close(host.fd)
                host.fd = None
                host.process.wait(40)
            guest.wait_for("The host has closed the table")


@pytest.mark.parametrize("command", [[], ["host", "--port", "0"]], ids=["at home", "at a table"])
def test_being_told_to_end_while_keys_are_queued_is_no_crash(command):
    with Terminal([*KITCHEN, *command]) as terminal:
        terminal.wait_for("? help")
        terminal.send("?" * 400)
        terminal.wait_for("Keys")
        terminal.process.terminate()
        assert terminal.wait_for_exit() == 0, terminal.text
