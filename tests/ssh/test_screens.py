"""The full screens, through the door, on the guest's own kind of terminal."""

import re
import string

import pytest

from kitchen_tui.text import PSEUDO, offered, pseudo
from tests.ssh.openssh import files_in
from tests.support.languages import said_in
from tests.support.terminal import DOWN, ENTER, LEFT, RIGHT, TAB, UP

LOBBY = "On the menu"
TRUE_COLOUR, MANY_COLOURS = b"38;2;", b"38;5;"


def click(guest, words):
    row = next(y for y, line in enumerate(guest.lines) if words in line)
    place = f"0;{guest.lines[row].index(words) + 2};{row + 1}"
    guest.choose(f"\x1b[<{place}M\x1b[<{place}m")


def settle(guest):
    guest.wait_for(lambda text: not guest.read(0.5))


def test_each_guest_gets_their_own_colours_and_characters(evening):
    evening.serve()
    bright = evening.ssh("ann", "-oSetEnv=COLORTERM=truecolor", key="ann")
    usual = evening.ssh("bob", key="bob")
    odd = evening.ssh("cy", "-oSetEnv=LANG=C", key="cy", env={"TERM": "toaster-9000"})
    for guest in bright, usual, odd:
        guest.wait_for(LOBBY)
    depths = [(TRUE_COLOUR in guest.output, MANY_COLOURS in guest.output) for guest in (bright, usual, odd)]
    assert depths == [(True, False), (False, True), (False, False)]
    assert (usual.output.isascii(), odd.output.isascii()) == (False, True)
    odd.send("/hello" + ENTER)
    usual.wait_for("cy: hello")


def test_the_mouse_the_window_and_bad_bytes(evening):
    evening.serve()
    bob = evening.ssh("bob")
    bob.wait_for("Add a bot")
    click(bob, "Add a bot")
    bob.wait_for("Hard")
    click(bob, "Hard")
    bob.wait_for("hard bot")
    bob.resize(120, 40)
    bob.wait_for(lambda text: "help" in bob.lines[39])
    bob.send(b"\xff\xfe\xc3\x1b[48;3000;6000;0;0t\x1a\x1c")
    settle(bob)
    bob.resize(80, 24)
    bob.wait_for(lambda text: "help" in bob.lines[23])
    assert bob.process.poll() is None


def test_a_long_paste_is_cut_and_presses_no_keys(evening):
    evening.serve()
    ann, bob = evening.join("Ann"), evening.ssh("bob")
    bob.wait_for(LOBBY)
    bob.send("/")
    settle(bob)
    bob.send("\x1b[200~hello" + " " * 9000 + "\rq\r\x1b[201~" + ENTER)
    assert ann.expect("chat")["text"] == "hello"


def test_no_key_reaches_the_hosts_files_or_another_screen(evening, home):
    home.mkdir()
    (home / "settings.json").write_text('{"name": "Hostess", "ascii": true}')
    evening.serve("--no-save")
    ann = evening.join("ann")
    before = files_in(home)
    bob = evening.ssh("bob", key="bob")
    bob.wait_for(LOBBY)
    assert not bob.output.isascii()

    bob.send("s")
    bob.wait_for("Theme")
    bob.send(ENTER + "q")
    bob.wait_for(lambda text: "Theme" not in text)
    control_keys = "".join(chr(code) for code in range(1, 27) if chr(code) not in "\x03\r\n")
    bob.send(control_keys + re.sub("[lnqst]", "", string.ascii_lowercase))
    settle(bob)
    bob.send("/done" + ENTER)
    ann.expect("chat", text="done")
    bob.send("q")
    assert bob.wait_for_exit() == 0
    assert files_in(home) == before
    assert not re.search(rb"Hostess|Host a table|Traceback|creenshot|" + bytes(home), bob.output)


SCREENS = {
    "lobby": ("", LOBBY, [RIGHT, UP, UP, TAB]),
    "cookoff": (
        "--game cookoff --set actions=off --set look_time=0 --start-at 2",
        "YOUR TURN",
        [RIGHT, DOWN, LEFT, UP, TAB],
    ),
    "rummy": ("--game rummy --start-at 2", "YOUR TURN", [TAB, TAB]),
}


def cursor_costs(evening, options, landmark, keys):
    """Wait until the screen is silent, then return the bytes that each key costs."""
    evening.serve(*options.split(), "--bots", "easy", "--bot-delay", 0)
    bob = evening.ssh("bob", "-oSetEnv=COLORTERM=truecolor")
    bob.wait_for(landmark)
    bob.wait_for(lambda text: not bob.read(1.5), timeout=20)  # longer than any blink or tick
    costs = []
    for key in keys:
        sent = len(bob.output)
        bob.send(key)
        bob.read(20)
        bob.wait_for(lambda text: not bob.read(0.15))
        costs.append(len(bob.output) - sent)
    return costs


@pytest.mark.parametrize("screen", SCREENS)
def test_an_idle_screen_sends_nothing_and_a_cursor_move_little(evening, screen):
    costs = cursor_costs(evening, *SCREENS[screen])
    assert all(0 < sent < 1500 for sent in costs), costs


def test_each_guest_reads_the_language_that_their_client_sends_and_not_the_hosts(evening, monkeypatch):
    monkeypatch.setenv("LANGUAGE", PSEUDO)
    evening.serve()
    ann = evening.ssh("ann", "-oSendEnv=LANG", key="ann", env={"LANG": f"{PSEUDO}_XX.UTF-8"})
    bob = evening.ssh("bob", "-oSendEnv=LANG", key="bob", env={"LANG": "tlh_US.UTF-8"})
    cy = evening.ssh("cy+plain", f"-oSetEnv=LANGUAGE=tlh:{PSEUDO}", key="cy")
    ann.wait_for(pseudo.translate(LOBBY))
    bob.wait_for(LOBBY)
    cy.wait_for(pseudo.translate("Cook-Off"))
    ann.choose("q")
    assert ann.wait_for_exit() == 0
    assert pseudo.translate("You left the table.") in ann.text


def test_a_guest_who_sends_german_switches_to_spanish_and_nobody_else_does(evening, home):
    evening.serve("--no-save")
    ann = evening.ssh("ann", "-oSendEnv=LANG", key="ann", env={"LANG": "de_AT.UTF-8"})
    bob = evening.ssh("bob", key="bob")
    ann.wait_for(said_in("de", LOBBY))
    before = files_in(home)
    ann.choose("l")
    ann.wait_for("Português")
    ann.choose(str(list(offered()).index("es") + 1))
    ann.wait_for(said_in("es", LOBBY))
    ann.choose("/hola" + ENTER)
    bob.wait_for("ann: hola")
    assert LOBBY in bob.text
    assert files_in(home) == before
