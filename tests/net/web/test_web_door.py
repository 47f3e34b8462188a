"""The browser door's guards, tried with a plain WebSocket client and a small guest process."""

import asyncio
import json
import re
import socket
from contextlib import AsyncExitStack

import aiohttp
import psutil
import pytest

from net.code import CodeLock
from net.guests import limits
from net.ports import listening_socket
from net.web import ports
from net.web.door import FILES, WebDoor
from tests.net.guests.table import StubTable, until


class Tab:
    def __init__(self, socket):
        self.socket = socket
        self.text = ""

    async def sees(self, pattern):
        while not (found := re.search(pattern, self.text)):
            frame = await self.socket.receive(30)
            assert isinstance(frame.data, str | bytes), (frame, self.text)
            self.text += frame.data if isinstance(frame.data, str) else frame.data.decode()
        return found

    async def seated(self):
        return psutil.Process(int((await self.sees(r"pid (\d+) ready"))[1]))

    async def ending(self):
        ending = json.loads((await self.sees(r'\{"type": "end".*\}'))[0])
        await self.socket.close()
        assert ending["sentence"].endswith(".")
        return ending["code"]

    async def type(self, text):
        await self.socket.send_json({"type": "keys", "text": text})


class House(StubTable):
    async def open(self, http):
        self.http = http
        self.tabs = []  # or one that a test forgets would close
        self.door = WebDoor("table", self.runner(), lambda: self.lock, self.identities)
        self.port = await self.door.listen("127.0.0.1", 0)
        self.url = f"http://127.0.0.1:{self.port}"

    async def connect(self, **options):
        self.tabs.append(Tab(await self.http.ws_connect(f"{self.url}/socket", **options)))
        return self.tabs[-1]

    async def call(self, who="bob", **fields):
        tab = await self.connect(origin=self.url)
        hello = {"type": "hello", "token": who.ljust(32, "x"), "name": who, "columns": 44, "rows": 34}
        await tab.socket.send_json(hello | fields)
        return tab


@pytest.fixture
async def house():
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
    house = House()
    async with aiohttp.ClientSession() as http:
        await house.open(http)
        yield house
    await house.door.close()
    assert not faults


async def test_a_guest_types_resizes_and_leaves(house):
    bob = await house.call("\x1b[31m<b>ob", touch=True)
    process = await bob.seated()
    await bob.sees(r"(?s)columns=44, rows=34.*browser=True, touch=True.*ready as \[31m<b>ob")
    await bob.socket.send_json({"type": "resize", "columns": 90, "rows": 24})
    await bob.type("寿\n")
    await bob.sees(r"(?s)size 90x24.*heard '\\u5bff'")
    await bob.type("quit\n")
    assert await bob.ending() == "finished"
    assert not process.is_running()


async def test_the_table_learns_only_a_hash_of_the_token(house):
    await (await house.call(token="s3cret" * 6)).seated()
    assert re.fullmatch("web:[0-9a-f]{64}", house.guests[0].identity)


async def test_a_newer_tab_takes_over_and_a_name_does_not(house):
    old = await house.call()
    process = await old.seated()
    await (await house.call(token="y" * 32)).seated()
    await (await house.call(table="table")).seated()
    assert await old.ending() == "replaced"
    assert house.log == ["bob came", "bob came", "bob went", "bob came"]
    assert house.guests[0] == house.guests[2] != house.guests[1]
    assert not process.is_running()


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"table": "table"}, "unknown_token"),
        ({"table": "yesterday's", "reconnecting": True}, "wrong_table"),
        ({"token": "short"}, "bad_message"),
        ({"columns": 0}, "bad_message"),
        ({"name": 7}, "bad_message"),
        ({"columns": 6000}, "too_large"),
        ({"rows": 151}, "too_large"),
    ],
)
async def test_a_refusal_starts_no_process(house, fields, code):
    assert await (await house.call(**fields)).ending() == code
    assert house.guests == []


async def test_a_private_table_needs_its_secret_once_and_limits_guesses(house):
    house.lock = CodeLock("k7m4px")
    await (await house.call(secret="K7M4PX")).seated()
    for guess in ["", "", "a", "b", "c", "d", "e"]:  # an address with no secret is not a guess
        assert await (await house.call("eve", secret=guess)).ending() == "wrong_code"
    assert await (await house.call("eve", secret="k7m4px")).ending() == "too_many_tries"
    house.lock = CodeLock("another")
    await (await house.call(secret="k7m4px")).seated()
    assert {guest.name for guest in house.guests} == {"bob"}


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"Origin": "http://recipes.example"}, 403),
        ({"Origin": "http://127.0.0.1:1"}, 403),
        ({"Origin": "null"}, 403),
        ({"Host": "recipes.example:{port}", "Origin": "http://recipes.example:{port}"}, 421),
        ({"Host": "127.0.0.1.example:{port}"}, 421),
        ({"Host": "127.0.0.1"}, 421),
    ],
)
async def test_another_site_gets_neither_the_page_nor_a_socket(house, headers, status):
    headers = {name: value.format(port=house.port) for name, value in headers.items()}
    assert (await house.http.get(house.url, headers=headers)).status == status
    with pytest.raises(aiohttp.WSServerHandshakeError, match=str(status)):
        await house.connect(headers=headers)


async def test_only_the_listed_files_are_served(house):
    for path in ["", "k7m4px", "K7M-4PX/", *FILES]:
        answer = await house.http.get(f"{house.url}/{path}", headers={"Host": f"localhost:{house.port}"})
        assert await answer.read() == FILES.get(path, FILES["index.html"]).body
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
        again = await house.http.get(f"{house.url}/{path}", headers={"If-None-Match": answer.headers["ETag"]})
        assert again.status == 304
    for path in ["door.py", "static/js/textual.js", "page/page.js", "..%2fdoor.py", "download/1"]:
        assert (await house.http.get(f"{house.url}/{path}")).status == 404
    assert sum(len(file.gzipped) for file in FILES.values()) < 200_000


async def test_guests_are_limited_but_one_can_come_back(house, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 1)
    await (await house.call()).seated()
    assert await (await house.call("cy")).ending() == "full"
    await (await house.call()).seated()


@pytest.mark.parametrize("limit", ["MAX_CONNECTIONS", "MAX_CONNECTIONS_PER_ADDRESS"])
async def test_connections_are_limited(house, monkeypatch, limit):
    monkeypatch.setattr(limits, limit, 1)
    tab = await house.connect()
    reader, writer = await asyncio.open_connection("127.0.0.1", house.port)
    assert b"Too many people" in await reader.read()
    writer.close()
    await tab.socket.close()


async def test_pages_that_have_loaded_leave_room_for_every_guest(house):
    async with AsyncExitStack() as stack:
        for _ in range(limits.MAX_GUESTS):
            browser = await stack.enter_async_context(aiohttp.ClientSession())
            for answer in await asyncio.gather(*(browser.get(f"{house.url}/{name}") for name in FILES)):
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
    await bob.seated()
    assert capfd.readouterr().err == ""


async def test_a_slow_download_is_no_fault_when_its_time_runs_out(house, monkeypatch):
    """These buffers make the door hang up with bytes still unsent, as it does over Wi-Fi."""
    deadlines = []
    accept, loop = house.door.accept, asyncio.get_running_loop()

    def accept_with_a_small_buffer(transport):
        transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
        transport.set_write_buffer_limits(limits.MAX_UNSENT)
        deadlines.append(loop.time() + limits.LOGIN_TIME)
        return accept(transport)

    monkeypatch.setattr(limits, "LOGIN_TIME", 3)
    monkeypatch.setattr(house.door, "accept", accept_with_a_small_buffer)
    name = max(FILES, key=lambda name: len(FILES[name].body))
    async with house.http.get(f"{house.url}/{name}") as answer:
        assert await answer.read() == FILES[name].body
    await until(lambda: loop.time() > deadlines[0] + 0.1)  # the fixture then looks for faults


def test_a_blocked_port_is_never_chosen(monkeypatch):
    offered = [listening_socket("127.0.0.1", 0, 0) for _ in range(3)]
    monkeypatch.setattr(ports, "BLOCKED_PORTS", {sock.getsockname()[1] for sock in offered[:2]})
    offers = iter(offered)
    monkeypatch.setattr(ports, "listening_socket", lambda *_: next(offers))
    with ports.socket_for_browsers("127.0.0.1", 0, 0) as chosen:
        assert chosen is offered[2]
    assert [sock.fileno() for sock in offered] == [-1, -1, -1]


async def test_a_message_too_large_or_a_flood_is_refused(house, monkeypatch):
    bob = await house.call()
    await bob.seated()
    await bob.type("x" * 17_000)
    async for _ in bob.socket:
        pass
    assert bob.socket.close_code == 1009

    monkeypatch.setattr(limits, "BYTES_BURST", 3000)
    monkeypatch.setattr(limits, "BYTES_PER_SECOND", 10)
    cy = await house.call("cy")
    for _ in range(30):
        await cy.socket.send_json({"type": "ping"})
    assert await cy.ending() == "too_fast"


async def test_a_guest_who_stops_reading_disturbs_nobody(house):
    ann, bob = await house.call("ann"), await house.call()
    await ann.seated()
    process = await bob.seated()
    bob.socket.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    await bob.type("pour\n")
    await until(lambda: "bob went" in house.log and not process.is_running())
    await ann.type("still here\n")
    await ann.sees("heard 'still here'")


async def test_no_process_outlives_its_tab_its_crash_or_the_door(house):
    tabs = [await house.call(name) for name in ("ann", "bob", "cy")]
    processes = [await tab.seated() for tab in tabs]
    await tabs[0].socket.close()
    await tabs[1].type("crash\n")
    assert await tabs[1].ending() == "crashed"
    assert "secret" not in tabs[1].text
    _, code = await asyncio.gather(house.door.close(), tabs[2].ending())
    assert code == "closed"
    assert not any(process.is_running() for process in processes)
