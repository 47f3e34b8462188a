"""Dialling, and each kind of bad host."""

import asyncio
import socket

import pytest

from net import limits
from net.client import dial
from net.errors import BadPeer, Closed, NetError, Rejected, Unreachable
from tests.net.wire import GREETING, fake_host, frame

pytestmark = pytest.mark.usefixtures("nothing_logged")


def says(data):
    async def behave(wire):
        await wire.reader.read(1)
        wire.writer.write(data)

    return behave


async def failure(port, **options):
    with pytest.raises(NetError) as caught:
        await dial(["127.0.0.1"], port, **options)
    return caught.value


@pytest.mark.usefixtures("many_loopbacks")
async def test_a_dead_first_address_is_not_waited_for(table, identity, monkeypatch):
    monkeypatch.setattr(limits, "DIAL_TIME", 3600)
    async with fake_host(says(b""), address="127.0.0.2", port=table.port):
        greeted = await dial(["127.0.0.2", "127.0.0.1"], table.port, table="t1")
    assert (greeted.hostname, greeted.table, greeted.private) == ("127.0.0.1", "t1", False)
    assert greeted.fingerprint == identity.fingerprint
    assert await table.serves(greeted.link)
    greeted.link.close()


async def test_another_table_at_the_address_does_not_count(table):
    assert (await failure(table.port, table="t2")).code == "wrong_table"
    assert await table.endings.get() == "closed"


async def test_nobody_is_listening():
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        error = await failure(unused.getsockname()[1])
    assert (type(error), error.code) == (Unreachable, "no_table")


@pytest.mark.parametrize(("hosts", "code"), [(["a..b"], "unknown_host"), ([], "no_answer")])
async def test_there_is_nothing_to_dial(hosts, code):
    with pytest.raises(Unreachable) as caught:
        await dial(hosts, 6742)
    assert caught.value.code == code


async def test_a_host_that_never_greets(identity, monkeypatch):
    monkeypatch.setattr(limits, "DIAL_TIME", 0.2)
    async with fake_host(says(b""), identity) as port:
        assert "kitchen doctor" in str(await failure(port))


async def test_a_cancelled_dial_leaves_no_connection(identity):
    wires = asyncio.Queue()
    async with fake_host(wires.put, identity) as port:
        dialling = asyncio.create_task(dial(["127.0.0.1"], port))
        wire = await wires.get()
        await wire.receive()
        dialling.cancel()
        assert await asyncio.wait_for(wire.last_words(), limits.DIAL_TIME - 1) == []


async def test_another_kind_of_server():
    async with fake_host(says(b"SSH-2.0-OpenSSH_9.2\r\n")) as port:
        assert (await failure(port)).code == "not_a_table"


@pytest.mark.parametrize(
    "data",
    [
        b"\xff\xff\xff\xff",
        frame(GREETING | {"version": 2}),
        frame(GREETING | {"table": "../../tokens"}),
        frame(GREETING | {"table": None}),
        frame({"type": "confirm"}),
        frame({"type": "error", "code": 1, "message": []}),
    ],
)
async def test_a_bad_greeting_is_the_hosts_fault(identity, data):
    async with fake_host(says(data), identity) as port:
        assert isinstance(await failure(port), BadPeer)


async def test_a_refusal_is_cleaned(identity):
    refusal = {"type": "error", "code": "\x1b", "message": "No\x1b[2J\nway" + "!" * 5000}
    async with fake_host(says(frame(refusal)), identity) as port:
        error = await failure(port)
    assert (type(error), error.code) == (Rejected, "refused")
    assert str(error) == "No[2J way".ljust(limits.MAX_ERROR_TEXT, "!")


@pytest.mark.usefixtures("quick_heartbeats")
@pytest.mark.parametrize(("then", "code"), [(b"", "silent"), (frame({"a": b"binary"}), "bad_frame")])
async def test_a_host_that_goes_bad_after_its_greeting(identity, then, code):
    opening = frame({"type": "from a later version"}) + frame(GREETING) + frame({"n": 1})
    async with fake_host(says(opening + then), identity) as port:
        link = (await dial(["127.0.0.1"], port)).link
        assert await link.receive() == {"n": 1}
        with pytest.raises(Closed) as caught:
            await link.receive()
        assert caught.value.code == code
