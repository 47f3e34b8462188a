"""Whatever a peer sends, the table and its guests' processes stay small, and the others play on."""

import asyncio
import base64
import gc
import gzip
import sys
import tracemalloc
import weakref

import psutil
import pytest
from textual.widgets import Footer

from kitchen_tui.table.client.replay import RecordKeeper
from kitchen_tui.table.protocol import records
from tests.support import floods
from tests.support.floods import MB
from tests.support.processes import Join, Serve
from tests.support.tables import until
from tests.ui.user import hosting, short_game

CAP = 700 * MB  # so that a failure here cannot take the machine with it
FLOOD_TIME = 3


@pytest.fixture
def table():
    """The host's process and its ports. Afterwards Ann, who was there all along, must still be heard."""
    if sys.platform != "linux":
        pytest.skip("only Linux can cap another process's memory")
    with Serve("--ssh-port", 0, "--web-port", 0) as host, Join(host.address, "Ann") as ann:
        process = psutil.Process(host.process.pid)
        process.rlimit(psutil.RLIMIT_DATA, (CAP, CAP))  # its guests' processes inherit this
        ann.expect("view")
        yield process, floods.Ports(host.port, host.ssh_port, host.seen[0]["web_port"])
        ann.send({"type": "chat", "text": "Still here"})
        ann.expect("chat", text="Still here")
        assert host.kill() == ""


@pytest.mark.parametrize(
    ("user", "first", "keys", "megabytes"),
    [
        pytest.param("bob", b"", b"x", 10, id="letters"),
        pytest.param("bob", b"/", b"x", 25, id="into the chat line"),
        pytest.param("bob", b"", b"\x1b[<35;5;5M\x1b[<35;9;9M", 10, id="the mouse"),
        pytest.param("bob", b"\x1b[200~", "寿".encode(), 4, id="a paste that never ends"),
        pytest.param("bob+plain", b"", b"help\n", 4, id="lines"),
        pytest.param("bob+plain", b"", b"x", 4, id="a line that never ends"),
    ],
)
async def test_an_ssh_guest_types_as_fast_as_the_door_allows(table, user, first, keys, megabytes):
    host, ports = table
    async with floods.ssh_guest(ports, user) as channel:
        typing = floods.type_fast(channel, keys, first)
        assert await floods.growth([host, *host.children()], typing, FLOOD_TIME) < megabytes


async def test_a_dialog_that_has_closed_is_freed():
    """Otherwise a guest who keeps opening the menu grows without end."""
    dialogs = weakref.WeakSet()
    async with hosting(short_game()) as ann:
        await ann.see("Start the game")
        for _ in range(5):
            await ann.press("t")
            await ann.until(lambda: ann.app.screen.is_modal)
            dialogs.add(ann.app.screen)
            await ann.press("escape")
            await ann.until(lambda: not ann.app.screen.is_modal)
        gc.collect()
        assert len(dialogs) <= 2  # Textual may still have the latest in hand


async def test_the_key_bar_frees_its_old_keys():
    """It makes new ones at every resize."""
    keys = weakref.WeakSet()
    async with hosting(short_game()) as ann:
        await ann.see("Start the game")
        bar = ann.app.screen.query_one(Footer)
        for _ in range(10):
            bar.refresh(recompose=True)
            await ann.until(lambda: bar.children and bar.children[0] not in keys)
            keys.update(bar.children)
        await ann.pilot.pause()
        gc.collect()
        assert 0 < len(keys) <= 3 * len(bar.children)


async def test_a_change_of_keys_that_never_ends_is_cut_off(table):
    """Meanwhile the guest's screen would pile up in the host's process."""
    host, ports = table
    async with floods.ssh_guest(ports) as channel, floods.running(floods.never_finish_changing_keys(channel)):
        await until(lambda: not host.children())


@pytest.mark.parametrize(
    ("flood", "megabytes"),
    [
        (floods.ssh_endless_packets, 20),
        (floods.largest_frames, 350),  # each of 200 connections holds one, which decodes to over 1 MB
        (floods.endless_frames, 20),
        (floods.unread_pongs, 30),
        (floods.unread_chat, 30),
        (floods.coming_and_going, 20),
        (floods.endless_headers, 100),
        (floods.endless_bodies, 20),
        (floods.compressed_bodies, 20),
        (floods.unread_downloads, 20),
        (floods.empty_websocket_pings, 120),
        (floods.endless_websocket_messages, 20),
    ],
)
async def test_a_crowd_presses_on_a_limit(table, flood, megabytes):
    host, ports = table
    assert await floods.growth([host], flood(ports), FLOOD_TIME) < megabytes


@pytest.mark.parametrize(
    "flood",
    [
        floods.phones_chatting,
        floods.phones_opening_the_rules,
        floods.phones_starting_lessons,
        floods.phones_coming_and_going,
    ],
)
async def test_a_roomful_of_phones_presses_on_a_limit(table, flood):
    """Their screens run in the host's own process. A player at a terminal is heard in the thick of it."""
    host, ports = table
    with Join(f"127.0.0.1:{ports.game}", "Cy") as cy:  # first, since those who drop keep their places a while
        cy.expect("view")
        async with floods.running(flood(ports)):
            assert await floods.growth([host], asyncio.Event().wait(), 2 * FLOOD_TIME) < 48
            cy.send({"type": "chat", "text": "What a crowd"})
            await asyncio.to_thread(cy.expect, "chat", text="What a crowd")


def record_part(data, part=1, parts=1):
    return {
        "type": "record",
        "id": "a" * 8,
        "part": part,
        "parts": parts,
        "data": base64.b64encode(data).decode(),
    }


@pytest.mark.parametrize("piece", [b"ab\n", b"{},"], ids=["tiny lines", "one long line"])
def test_a_made_up_record_is_refused_before_it_is_read(piece):
    part = record_part(gzip.compress(b"{}\n[" + piece * 5 * MB, 1))
    tracemalloc.start()
    try:
        notice = asyncio.run(RecordKeeper()(part))
        _, peak = tracemalloc.get_traced_memory()
    finally:
        tracemalloc.stop()
    assert "too large" in notice.message
    assert peak < 120 * MB


async def test_a_record_in_oversized_parts_is_refused_on_the_way():
    keeper, part = RecordKeeper(), record_part(bytes(750_000), parts=records.MAX_PARTS)
    notices = [await keeper(part | {"part": number}) for number in range(1, 100)]
    assert "too large" in next(filter(None, notices)).message
