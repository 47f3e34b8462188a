"""The guest's own terminal, as their process finds it."""

import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net.ssh import limits
from net.ssh.terminal import KeyFilter, clamp, environment


async def test_the_size_follows_the_window_up_to_a_cap(house):
    bob = await house.call(size=(100, 30))
    await bob.seated()
    await bob.sees("size 100x30")
    bob.resize(6000, 3000)
    await bob.sees("size 400x150")


def test_an_unknown_size_is_the_classic_one():
    assert clamp(0, 0) == (80, 24)


async def test_the_environment_holds_nothing_of_the_host_or_of_the_guests_choosing(house, home, monkeypatch):
    monkeypatch.setenv("HOST_SECRET", "1")
    bob = await house.call("bob", "-oSetEnv=TEXTUAL_LOG=log PYTHONHOME=x COLORTERM=24bit LANG=C")
    seen = (await bob.sees("environment (.*)\n"))[1]
    assert {"TERM=xterm-256color", "COLORTERM=truecolor", "LC_ALL=C"} <= set(seen.split())
    assert not any(word in seen for word in ("HOST_SECRET", "TEXTUAL_LOG", "PYTHONHOME=x", str(home)))


@pytest.mark.parametrize(
    ("term", "sent", "name", "value"),
    [
        ("toaster-9000", {}, "TERM", "toaster-9000"),
        ("../../etc/passwd", {}, "TERM", "xterm"),
        ("", {}, "TERM", "xterm"),
        ("unknown", {}, "TERM", "xterm"),
        ("xterm", {}, "COLORTERM", None),
        ("xterm-ghostty", {}, "COLORTERM", "truecolor"),
        ("xterm", {b"NO_COLOR": b"\xff"}, "NO_COLOR", "1"),
        ("xterm", {b"NO_COLOR": b""}, "NO_COLOR", None),
    ],
)
def test_what_is_believed_of_a_terminal(term, sent, name, value):
    assert environment(term, sent).get(name) == value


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
    assert environment("xterm", sent)["LC_ALL"].endswith("UTF-8") == utf8


@pytest.mark.parametrize(
    ("user", "term", "arguments"),
    [
        ("bob+plain", "xterm", "--name=bob --plain"),
        ("bob", "dumb", "--name=bob --plain"),
        ("Zoë", "xterm", "--name=Zoë"),
        ("+plain", "xterm", "--name=Guest --plain"),
    ],
)
async def test_the_name_and_the_line_mode(house, user, term, arguments):
    bob = await house.call(user, env={"TERM": term})
    assert (await bob.sees("ready (.*?)\r"))[1] == arguments


async def test_the_line_mode_edits_lines_and_has_no_key_that_stops_it(house):
    bob = await house.call("bob+plain")
    await bob.seated()
    bob.send("\x1a\x1c\x13\x15flié\x7fp\r")
    await bob.sees("heard 'flip'")
    assert "\x1b" not in bob.text


async def test_invalid_bytes_are_replaced(house):
    bob = await house.call()
    await bob.seated()
    bob.send(b"a\xff\x1b[48;3000;6000;0;0t\xc3\xa9\n")
    await bob.sees(r"heard 'a\\ufffd\\xe9'")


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


PIECES = [b"\x1b", b"[", b"48", b";", b"9", b"t", b"\xff", b"\xc3", b"\xa9", b"\x1b[48;", b"\x1b[48;9;9;0;0t"]


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.lists(st.sampled_from(PIECES)).map(b"".join)))
def test_no_split_gets_a_resize_or_a_bad_byte_through(packets):
    keys = KeyFilter()
    assert "\x1b[48;" not in "".join(keys.feed(packet).decode() for packet in packets)


def test_keys_and_the_mouse_pass_unchanged_and_at_once():
    keys = KeyFilter()
    for key in [b"\x1b", b"\x1b[A", b"\x1b[<0;48;12M", "寿".encode(), b"t"]:
        assert keys.feed(key) == key
