"""The guest's own terminal, as their process finds it."""

import time

import pytest

from net.guests import limits
from net.guests.guest import clamp
from net.ssh.terminal import LineEditor, colours, is_utf8


async def test_the_size_follows_the_window_up_to_a_cap(house):
    bob = await house.call(size=(100, 30))
    await bob.seated()
    await bob.sees("columns=100, rows=30")
    bob.resize(6000, 3000)
    (run,) = house.door._guests.running
    await house.until(lambda: run.terminal.columns != 100)
    bob.send("\n")
    await bob.sees("size 400x150")


def test_an_unknown_size_is_the_classic_one():
    assert clamp(0, 0) == (80, 24)


async def test_the_environment_holds_nothing_of_the_host_or_of_the_guests_choosing(house, home, monkeypatch):
    monkeypatch.setenv("HOST_SECRET", "1")
    bob = await house.call("bob", "-oSetEnv=TEXTUAL_LOG=log PYTHONHOME=x COLORTERM=24bit LANG=C")
    seen = (await bob.sees("environment (.*)\n"))[1]
    assert "colours='truecolor', ascii=True" in bob.text
    assert not any(word in seen for word in ("HOST_SECRET", "TEXTUAL_LOG", "PYTHONHOME=x", str(home)))


@pytest.mark.parametrize(
    ("sent", "utf8"),
    [
        ({}, True),
        ({b"LANG": b"de_DE.utf8"}, True),
        ({b"LC_CTYPE": b"UTF-8", b"LANG": b"C"}, True),
        ({b"LANG": b"de_DE.ISO-8859-1"}, False),
        ({b"LC_ALL": b"C", b"LANG": b"en_GB.UTF-8"}, False),
    ],
)
def test_utf8_is_assumed_unless_the_locale_denies_it(sent, utf8):
    assert is_utf8(sent) == utf8


async def test_the_line_mode_edits_lines_and_has_no_key_that_stops_it(house):
    bob = await house.call("bob+plain")
    await bob.seated()
    bob.send("\x1a\x1c\x13\x15flié\x7fp\r")
    await bob.sees("heard 'flip'")
    assert "\x1b" not in bob.text
    bob.send("\x04")
    await bob.sees("Goodbye.")


async def test_a_fast_sender_is_slowed_and_not_dropped(house, monkeypatch):
    monkeypatch.setattr(limits, "BYTES_BURST", 8000)
    monkeypatch.setattr(limits, "BYTES_PER_SECOND", 20_000)
    bob = await house.call()
    await bob.seated()
    began = time.monotonic()
    for line in range(10):
        bob.send("x" * 2000 + f"{line}\n")
        await bob.sees(f"x{line}'")
    assert time.monotonic() - began > 0.5


@pytest.mark.parametrize(
    ("term", "sent", "believed"),
    [
        ("toaster-9000", {}, "standard"),
        ("", {}, "standard"),
        ("screen-256color", {}, "256"),
        ("xterm-ghostty", {}, "truecolor"),
        ("xterm", {b"COLORTERM": b"24bit"}, "truecolor"),
        ("xterm-kitty", {b"NO_COLOR": b"\xff"}, "none"),
        ("xterm", {b"NO_COLOR": b""}, "standard"),
    ],
)
def test_the_colours_that_a_terminal_is_believed_to_have(term, sent, believed):
    assert colours(term, sent) == believed


@pytest.mark.parametrize(
    ("user", "term", "name", "plain"),
    [("bob+plain", "xterm", "bob", True), ("bob", "dumb", "bob", True), ("Zoë", "xterm", "Zoë", False)],
)
async def test_the_name_and_the_line_mode(house, user, term, name, plain):
    bob = await house.call(user, env={"TERM": term})
    await bob.sees(f"(?s)plain={plain}.*ready as {name}[.]")


@pytest.mark.parametrize(
    ("packets", "lines", "echo"),
    [
        ([b"a\r", b"\nb\n"], ["a", "b"], "a\r\nb\r\n"),
        ([b"\xe5", b"\xaf\xbf\x7f\x08\r"], [""], "寿\b \b\b \b\r\n"),
        ([b"a b \x17c\x1b[A\xff\r"], ["a c\ufffd"], "a b \b \b\b \bc\ufffd\r\n"),
        ([b"a\x04\x15\x04"], [None], "a\b \b\r\n"),
    ],
)
def test_editing_a_line(packets, lines, echo):
    heard, echoed = [], []
    editor = LineEditor(echoed.append, heard.append)
    for packet in packets:
        editor.feed(packet)
    assert (heard, "".join(echoed)) == (lines, echo)
