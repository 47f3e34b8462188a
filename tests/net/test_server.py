"""Each kind of bad peer costs only its own connection."""

import asyncio
import contextlib
import hashlib
import ssl
import tracemalloc

import pytest

from net import limits
from net.errors import Closed, Unreachable
from net.handshake import version_mismatch
from tests.net.wire import GREETING, HELLO, client_context, connect, frame

pytestmark = pytest.mark.usefixtures("nothing_logged")


@pytest.fixture
async def table(table):
    """With a player at it, who must still be served when the test is over."""
    player = (await table.dial()).link
    await table.links.get()
    yield table
    assert await table.serves(player)


async def test_the_greeting_picks_the_highest_common_version_over_tls_1_3(table, identity):
    async with connect(table.port, hello=False) as wire:
        assert await wire.ask({"type": "hello", "versions": [99, 1, "x"], "later": True}) == GREETING
        tls = wire.writer.get_extra_info("ssl_object")
        assert tls.version() == "TLSv1.3"
        assert hashlib.sha256(tls.getpeercert(binary_form=True)).hexdigest() == identity.fingerprint
        assert (await table.links.get()).address == "127.0.0.1"


@pytest.mark.parametrize(
    ("hello", "code"),
    [
        ({"type": "hello", "versions": [99]}, "no_common_version"),
        ({"type": "hello", "versions": [True, [1]]}, "no_common_version"),
        ({"type": "hello", "versions": 1}, "bad_handshake"),
        ({"type": ["join"]}, "bad_handshake"),
    ],
)
async def test_a_bad_greeting_never_reaches_the_table(table, hello, code):
    async with connect(table.port, hello=False) as wire:
        wire.send(hello)
        assert await wire.last_words() == [code]
    assert table.links.empty()


async def test_older_tls_is_refused(table):
    context = client_context()
    context.maximum_version = ssl.TLSVersion.TLSv1_2
    with pytest.raises((ssl.SSLError, ConnectionError)):
        await asyncio.open_connection("127.0.0.1", table.port, ssl=context)


@pytest.mark.parametrize("data", [b"GET / HTTP/1.1\r\n\r\n", frame(HELLO)])
async def test_plain_text_is_hung_up_on(table, data):
    async with connect(table.port, tls=False) as wire:
        wire.writer.write(data)
        assert await wire.last_words() == []
    assert table.links.empty()


@pytest.mark.parametrize("data", [b"\0\0\0\1\xc1", b"\xff\xff\xff\xff", frame({"a": b"binary"})])
async def test_a_bad_frame_is_answered_and_nothing_after_it_is_read(table, data):
    async with connect(table.port) as wire:
        wire.writer.write(data + frame({"code": "echoed"}))
        assert await wire.last_words() == ["bad_frame"]
    assert await table.endings.get() == "bad_frame"


async def test_a_peer_that_goes_in_the_middle_of_a_frame(table):
    async with connect(table.port) as wire:
        wire.writer.write(frame({"type": "move"})[:-1])
    assert await table.endings.get() == "closed"


@pytest.mark.parametrize("tls", [False, True])
async def test_a_handshake_that_never_ends_is_cut_off(table, monkeypatch, tls):
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 0.5 if tls else 0.05)
    async with connect(table.port, tls=tls, hello=False) as wire:
        assert await wire.last_words() == (["too_slow"] if tls else [])


async def test_a_peer_that_never_reads_is_dropped(table):
    async with connect(table.port) as wire:
        wire.writer.transport.pause_reading()
        link = await table.links.get()
        for _ in range(50):  # more than the kernel and the cap hold together
            link.send({"deck": "x" * 1_000_000})
        assert await table.endings.get() == "not_reading"


async def test_closing_does_not_wait_for_a_peer_that_never_hangs_up(open_table, monkeypatch):
    monkeypatch.setattr(limits, "CLOSE_TIME", 0.05)
    table = await open_table()
    async with connect(table.port) as wire, connect(table.port, tls=False):
        wire.writer.transport.pause_reading()
        await asyncio.wait_for(table.server.close(), 5)
    with pytest.raises(Unreachable):
        await table.dial()


@pytest.mark.parametrize("message", [{"type": "ping"}, {"type": "chat"}])
async def test_a_flood_stays_in_the_senders_socket(table, message):
    flood = frame(message) * 4000
    async with connect(table.port) as wire:
        tracemalloc.start()
        try:
            with pytest.raises(TimeoutError):  # noqa: PT012
                for _ in range(1000):
                    wire.writer.write(flood)
                    await asyncio.wait_for(wire.writer.drain(), 0.2)
            held = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/net/frames.py")])
        finally:
            tracemalloc.stop()
        assert 0 < sum(trace.size for trace in held.traces) < 200_000
        assert table.endings.empty()


async def test_a_full_table_and_all_its_watchers_fit_one_address(table):
    crowd = [await table.dial() for _ in range(6 + 50)]
    assert all([await table.serves(greeted.link) for greeted in crowd])


@pytest.mark.usefixtures("many_loopbacks")
async def test_connections_are_limited_for_each_address_and_in_all(table, monkeypatch):
    assert 2 * limits.MAX_CONNECTIONS_PER_ADDRESS < limits.MAX_CONNECTIONS
    monkeypatch.setattr(limits, "MAX_CONNECTIONS_PER_ADDRESS", 2)
    monkeypatch.setattr(limits, "MAX_CONNECTIONS", 4)
    async with contextlib.AsyncExitStack() as held:

        async def gets_in(source):
            try:
                await held.enter_async_context(connect(table.port, source=source))
            except OSError:
                return False
            return True

        async with connect(table.port, tls=False, source="127.0.0.2"):  # it counts before it says a word
            assert [await gets_in(f"127.0.0.{n}") for n in (2, 2, 3, 4)] == [True, False, True, False]
        while not await gets_in("127.0.0.2"):  # noqa: ASYNC110 (trying is the only way to know)
            await asyncio.sleep(0.01)


async def test_closing_the_server_delivers_its_last_words(open_table):
    table = await open_table()
    client = (await table.dial()).link
    (await table.links.get()).send({"type": "bye"})
    await table.server.close()
    assert await client.receive() == {"type": "bye"}
    with pytest.raises(Closed):
        await client.receive()


@pytest.mark.parametrize(
    ("table", "player", "advice"),
    [
        ((1,), [2, 3], "version 1 of the protocol, and you speak version 3. Ask its host to update"),
        ((2,), [1], "version 2 of the protocol, and you speak version 1. Update your"),
        ((1,), [], "Update Kitchen on both machines"),
        ((), [2], "Update Kitchen on both machines"),
    ],
)
def test_a_version_mismatch_says_who_should_update(table, player, advice):
    assert advice in version_mismatch(table=table, player=player)
