import asyncio
import socket
import time

import pytest

from net import limits
from net.errors import Closed
from net.frames import encode
from net.link import open_link, socket_pair
from tests.net.wire import connect

pytestmark = pytest.mark.usefixtures("nothing_logged")


@pytest.fixture
async def pair():
    ours, theirs = socket.socketpair()
    links = await open_link(ours, host_side=True), await open_link(theirs, host_side=False)
    yield links
    for link in links:
        link.close()
    for link in links:
        await link.wait_closed()


async def outlast_the_silence_limit():
    await asyncio.sleep(limits.HEARTBEAT_TIME * (limits.SILENT_HEARTBEATS + 4))


def test_silence_is_noticed_within_ten_seconds():
    assert limits.HEARTBEAT_TIME * (limits.SILENT_HEARTBEATS + 1) < 10


async def test_what_had_arrived_is_delivered_before_the_end(pair):
    host, client = pair
    for n in range(200):
        host.send({"n": n})
    host.close()
    host.send({"too": "late"})
    await client.wait_closed()
    assert [(await client.receive())["n"] for _ in range(200)] == list(range(200))
    with pytest.raises(Closed):
        await client.receive()
    assert host.address == ""


async def test_closing_wakes_our_own_receiver(pair):
    receiving = asyncio.create_task(pair[0].receive())
    await asyncio.sleep(0)
    pair[0].close()
    with pytest.raises(Closed):
        await receiving


async def test_a_cancelled_receive_loses_nothing(pair):
    host, client = pair
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(client.receive(), 0.01)
    host.send({"n": 1})
    assert await client.receive() == {"n": 1}


async def test_a_burst_reaches_a_peer_that_talks_while_we_close(table):
    client = (await table.dial()).link
    host = await table.links.get()
    for n in range(4):
        host.send({"n": n, "deck": "x" * 500_000})
    host.close()
    for n in range(4):
        client.send({"type": "chat"})
        assert (await client.receive())["n"] == n


async def test_a_fast_sender_is_slowed_and_loses_nothing(table):
    client = (await table.dial()).link
    count = limits.MESSAGE_BURST + 20
    started = time.monotonic()
    client.send_frames(b"".join(encode({"n": n}) for n in range(count)))
    assert [(await client.receive())["n"] for _ in range(count)] == list(range(count))
    assert time.monotonic() - started > 15 / limits.MESSAGES_PER_SECOND


async def test_refunded_messages_are_not_slowed_and_charged_ones_are(pair):
    host, client = pair
    count = 100 * limits.MESSAGES_PER_SECOND
    client.send_frames(encode({}) * (count + 1))
    async with asyncio.timeout(30):
        for _ in range(count):
            await host.receive()
            host.charge(-1)
    host.charge(100_000)
    with pytest.raises(TimeoutError):
        await asyncio.wait_for(host.receive(), 0.1)


async def test_a_backlog_does_not_starve_other_tasks(pair):
    host, client = pair
    host.send_frames(encode({}) * 1000)
    await client.receive()
    other = asyncio.create_task(asyncio.sleep(0))
    for _ in range(500):
        await client.receive()
    assert other.done()


@pytest.mark.usefixtures("quick_heartbeats")
class TestHeartbeats:
    async def test_idle_links_stay_up_and_show_no_heartbeat(self, table, pair):
        client = (await table.dial()).link
        await outlast_the_silence_limit()
        assert await table.serves(client)
        pair[0].send({"n": 1})
        assert await pair[1].receive() == {"n": 1}

    async def test_a_frozen_client_is_dropped(self, table):
        async with connect(table.port):
            assert await table.endings.get() == "silent"

    async def test_answering_pings_is_enough(self, table):
        async with connect(table.port) as wire:
            for _ in range(limits.SILENT_HEARTBEATS + 3):
                assert await wire.next_frame() == {"type": "ping"}
                wire.send({"type": "pong"})
            assert await wire.ask({"type": "ping"}) == {"type": "pong"}

    async def test_a_frame_that_never_ends_is_silence(self, table):
        async with connect(table.port) as wire:
            wire.writer.write((10_000).to_bytes(4, "big"))
            while table.endings.empty():
                wire.writer.write(b"x")
                await asyncio.sleep(0.05)
            assert await table.endings.get() == "silent"

    async def test_our_own_stall_is_not_the_peers_silence(self, table):
        client = (await table.dial()).link
        time.sleep(limits.HEARTBEAT_TIME * (limits.SILENT_HEARTBEATS + 2))  # noqa: ASYNC251
        await asyncio.sleep(limits.HEARTBEAT_TIME)
        assert await table.serves(client)

    async def test_neither_side_is_dropped_while_a_sender_is_held_back(self, table):
        client = (await table.dial()).link
        (await table.links.get()).charge(limits.MESSAGE_BURST + 0.7 * limits.MESSAGES_PER_SECOND)
        assert await table.serves(client)

    async def test_a_client_that_is_slow_to_receive_stays_connected(self, table):
        client = (await table.dial()).link
        client.send({"n": 1})
        await outlast_the_silence_limit()
        assert await client.receive() == {"n": 1}
        assert await table.serves(client)


def test_a_socket_pair_never_holds_a_small_write_back():
    ours, theirs = socket_pair()
    with ours, theirs:
        for end in (ours, theirs):
            is_tcp = end.family != getattr(socket, "AF_UNIX", None)
            assert not is_tcp or end.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        ours.send(b"a")
        assert theirs.recv(1) == b"a"
