"""Real processes, driven only by what they print."""

import asyncio
import signal

import pytest

from tests.support.processes import KITCHEN
from tests.support.terminal import Terminal
from tests.ui.plain.listener import Baker, Chef


@pytest.mark.parametrize(
    ("game", "choices", "player"),
    [("cook", ["set target $5", "set look 0", "set burn off"], Chef), ("rummy", ["set recipes to 3"], Baker)],
)
async def test_a_whole_game_between_a_host_and_a_guest(start, game, choices, player):
    ann = await start("host", "--name", "Ann", "--port", "0")
    address = (await ann.hear(r"Friends type: kitchen join (\S+)"))[1]
    bo = await start("join", address, "--name", "Bo")
    await bo.hear("Also in the line mode, which remembers flips: Ann")
    await ann.ask(f"game {game}", "Type start")
    for line in [*choices, "start"]:
        ann.type(line)
    await ann.hear("Playing")
    await bo.hear("Playing")

    endings = await asyncio.gather(ann.play(player()), bo.play(player()))

    assert sum("You win" in ending for ending in endings) == 1 or all("share" in e for e in endings)
    await ann.hear("Type again, lobby or quit")
    await ann.ask("quit", "leaving stops the table for Bo")
    ann.type("quit")
    await bo.hear("The host has closed the table")
    assert [await ann.process.wait(), await bo.process.wait()] == [0, 0]
    assert all(line.isprintable() and max(line) < "\u0250" for line in ann.heard + bo.heard)


async def test_any_bytes_in_and_an_ascii_terminal_out(start):
    zoe = await start(
        "host", "--name", "Zoë美", "--port", "0", PYTHONIOENCODING="ascii", PYTHONPROFILEIMPORTTIME="1"
    )
    await zoe.hear(r"Seated: ZoeMei \(you, ")
    zoe.process.stdin.write(b"\xff\xfe\x00\x1b[2J\r\n" + b"x" * 100_000 + b"\nsay caf\xc3\xa9 [/]\r\n")
    await zoe.hear(r"ZoeMei says: cafe \[/\]$")
    assert sum("means nothing here" in line for line in zoe.heard) == 2
    assert all(line.isprintable() for line in zoe.heard)
    assert any(line.endswith(" msgspec") for line in zoe.heard)
    assert not any("textual" in line for line in zoe.heard)
    zoe.process.stdin.close()
    assert await zoe.process.wait() == 0


def test_on_a_terminal_it_sends_no_escape_and_leaves_at_an_interrupt():
    with Terminal([*KITCHEN, "host", "--plain", "--port", "0"]) as terminal:
        terminal.wait_for("type bot")
        terminal.send("bot\r")
        terminal.wait_for("Type start")
        terminal.process.send_signal(signal.SIGINT)
        assert terminal.wait_for_exit() == 0
        assert b"\x1b" not in terminal.output
        assert b"Traceback" not in terminal.output
