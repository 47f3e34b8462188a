"""The browser door's limits on guests, connections, time and bytes."""

import asyncio
import gzip
import socket
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest

from net.guests import limits
from net.web import connection
from tests.net.web.house import HELLO, PRESS, TEXT
from tests.support.tables import until


async def test_guests_are_limited_but_one_can_come_back(house, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 1)
    await house.seat()
    assert await house.refusal("cy") == "full"
    await house.seat()


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_CONNECTIONS_PER_ADDRESS"])
async def test_connections_are_limited(house, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    tab = await house.connect()
    reader, writer = await asyncio.open_connection("127.0.0.1", house.port)
    assert b"Too many people" in await reader.read()
    writer.close()
    await tab.close()


async def test_pages_that_have_loaded_leave_room_for_every_guest(house):
    async with AsyncExitStack() as stack:
        for _ in range(limits.MAX_GUESTS):
            browser = await stack.enter_async_context(aiohttp.ClientSession())
            for answer in await asyncio.gather(*(browser.get(f"{house.url}/{name}") for name in house.files)):
                assert answer.status == 200
                await answer.read()
            await browser.ws_connect(f"{house.url}/socket")


async def test_a_connection_that_asks_for_nothing_is_ended_and_a_guest_is_not(house, monkeypatch, capfd):
    monkeypatch.setattr(limits, "LOGIN_TIME", 0.5)
    bob = await house.call()
    for opening in b"GET / HT", b"\x16\x03\x01 not HTTP\r\n\r\n":
        reader, writer = await asyncio.open_connection("127.0.0.1", house.port)
        writer.write(opening)
        await asyncio.gather(reader.read(), return_exceptions=True)
        writer.close()
    assert await (await house.connect()).ending() == "too_slow"
    await house.plays_on(bob)
    assert capfd.readouterr().err == ""


async def test_a_slow_download_is_no_fault_when_its_time_runs_out(house, monkeypatch):
    """These buffers make the door hang up with bytes still unsent, as it does over Wi-Fi."""
    deadlines, loop = [], asyncio.get_running_loop()

    def note_deadline(transport):
        transport.set_write_buffer_limits(limits.MAX_UNSENT)
        deadlines.append(loop.time() + limits.LOGIN_TIME)

    monkeypatch.setattr(limits, "LOGIN_TIME", 3)
    house.use_small_buffers(monkeypatch, note_deadline)
    body = bytes(500_000)
    house.files["large.js"] = house.files["page.js"]._replace(body=body, gzipped=gzip.compress(body, 0))
    async with house.http.get(f"{house.url}/large.js") as answer:
        assert await answer.read() == body
    await until(lambda: loop.time() > deadlines[0] + 0.1)  # the fixture then looks for faults


async def test_a_message_too_large_is_refused(house):
    bob = await house.seat()
    await bob.type("x" * 17_000)
    await bob.ending()
    assert bob.socket.close_code == 1009
    await until(lambda: house.here == [])
    assert house.ann.all("chat") == []


@pytest.mark.parametrize("message", [{"type": "ping"}, PRESS, TEXT, HELLO, "a WebSocket ping"], ids=str)
async def test_a_flood_of_any_message_is_refused(house, monkeypatch, message):
    cy = await house.seat("cy")
    monkeypatch.setattr(limits, "BYTES_PER_SECOND", 10)
    bob = await house.seat()
    for _ in range(limits.BYTES_BURST // connection.MESSAGE_COST + 1):
        with suppress(ConnectionError):
            await (bob.socket.ping() if isinstance(message, str) else bob.socket.send_json(message))
    assert await bob.ending() == "too_fast"
    await house.plays_on(cy)


async def test_a_guest_who_stops_reading_disturbs_nobody(house, monkeypatch):
    monkeypatch.setattr(connection, "PING_TIME", 1000)  # so that it is the unread bytes that count
    cy = await house.seat("cy")
    house.use_small_buffers(monkeypatch)
    bob = await house.seat()
    bob.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    bob.stop_reading()
    for number in range(300):
        await house.ann.ask("chat", text=f"{number} {'🍕' * 190}")
        await cy.sees(f"{number} 🍕")
        if house.here == ["cy"]:
            break
    assert house.here == ["cy"]
    await house.plays_on(cy)


async def test_a_page_that_answers_no_ping_is_shown_as_away(house, monkeypatch):
    monkeypatch.setattr(connection, "PING_TIME", 1)
    (await house.seat()).stop_reading()
    await house.ann.until(lambda: house.ann.notices("away"))
