"""The browser door's guards and limits, at a real table, tried with a page that has no browser."""

import asyncio
import gzip
import json
import re
import socket
import threading
from contextlib import AsyncExitStack, suppress

import aiohttp
import pytest

from kitchen_tui.present.presses import SEEN
from kitchen_tui.present.table import TablePresenter
from kitchen_tui.ui.web import screen
from net import limits as wire_limits
from net.guests import limits
from net.ports import listening_socket
from net.web import connection, ports
from tests.support.page import Pages, token_of
from tests.support.tables import Tables, until

HELLO = {"type": "hello", "token": token_of("bob"), "name": "bob"}
PRESS = {"type": "press", "number": 1, "key": "menu", "version": 1, "age": 1}
TEXT = {"type": "text", "number": 1, "key": "say", "text": "hello"}


class House:
    """A table with its door open, and Ann at a terminal."""

    async def open(self, tables, pages):
        self.table = await tables.open(web=True, web_port=0)
        self.listeners, self.pages, self.http = tables.listeners, pages, pages.http
        self.ann = await tables.join("Ann")
        self.door, self.port = self.listeners._doors["web"], self.table.invite.web_port
        self.files = self.door._files
        self.url = f"http://127.0.0.1:{self.port}"

    @property
    def here(self):
        return sorted(member.name for member in self.table.roster.connected if member.name != "Ann")

    async def connect(self, **options):
        return await self.pages.connect(self.url, **options)

    async def call(self, who="bob", **fields):
        return await self.pages.open(self.url, who, **{"is_new": True} | fields)

    async def seat(self, who="bob", **fields):
        return await (await self.call(who, **fields)).seated()

    async def refusal(self, who="bob", **fields):
        return await (await self.call(who, **fields)).ending()

    async def plays_on(self, page):
        await self.ann.ask("chat", text="Still here")
        await page.sees("Still here")

    def use_small_buffers(self, monkeypatch, on_accept=lambda transport: None):
        """Loopback would hold megabytes that Wi-Fi does not."""
        accept = self.door.accept

        def accept_with_a_small_buffer(transport):
            transport.get_extra_info("socket").setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 4096)
            on_accept(transport)
            return accept(transport)

        monkeypatch.setattr(self.door, "accept", accept_with_a_small_buffer)


@pytest.fixture
async def house(monkeypatch):
    monkeypatch.setattr(wire_limits, "MESSAGE_BURST", 1_000_000)  # Ann asks a lot
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
    house, tables = House(), Tables()
    async with Pages() as pages:
        await house.open(tables, pages)
        yield house
    await tables.close()
    assert not faults


async def test_a_guest_types_presses_and_leaves(house):
    bob = await house.seat("\x1b[31m<b>ob")
    assert house.here == ["[31m<b>ob"]
    await bob.type("寿 <i>\x07")
    await house.ann.until(lambda: [chat["text"] for chat in house.ann.all("chat")] == ["寿 <i>"])
    await bob.press("Menu")
    await bob.press("Leave the table")
    assert await bob.ending() == "left"
    assert (house.here, house.listeners.guests.running) == ([], {})
    assert await house.refusal("\x1b[31m<b>ob", left=bob.kept["left"]) == "left"


async def test_a_tap_does_not_land_on_a_row_that_may_have_just_slid_under_the_finger(house):
    bob = await house.seat()
    await bob.press("Menu")
    await bob.sees("Leave the table")
    await asyncio.sleep(SEEN)  # so that the row itself has been seen
    await house.ann.ask("rename", name="Ann Elizabeth")
    await bob.until(lambda: "Ann Elizabeth" in bob.text)
    (leave,) = (key for key, name in bob.buttons.items() if name.startswith("Leave the table"))
    assert not await bob.press_key(leave, age=0.01)


async def test_the_table_learns_only_a_hash_of_the_token(house):
    await house.seat(token="s3cret" * 6)
    assert re.fullmatch("web:[0-9a-f]{64}", house.table.roster.seats[1].identity)


async def test_a_newer_tab_takes_over_and_a_name_does_not(house):
    old = await house.seat()
    await house.seat(token="y" * 32)
    assert old.end is None
    new = await house.seat(table=house.table.id)
    assert await old.ending() == "replaced"
    assert await house.refusal(elsewhere=True) == "replaced"
    assert house.here == ["bob", "bob 2"]
    await house.plays_on(new)


async def test_an_input_that_is_sent_again_after_a_drop_is_taken_once(house):
    for text in "once", "twice":
        bob = await house.seat(tab="the same")
        await bob.socket.send_json(TEXT | {"text": text})
        await bob.sees("once")
    await bob.socket.send_json(TEXT | {"number": 2, "text": "more"})
    await house.ann.until(lambda: len(house.ann.all("chat")) > 1)
    assert [chat["text"] for chat in house.ann.all("chat")] == ["once", "more"]


@pytest.mark.parametrize(
    ("fields", "code"),
    [
        ({"table": "yesterday's", "reconnecting": True}, "wrong_table"),
        ({"name": " \x07"}, "name_needed"),
        ({"token": "short"}, "bad_message"),
        ({"token": "x" * 129}, "bad_message"),
        ({"name": 7}, "bad_message"),
        ({"name": "x" * 201}, "bad_message"),
        ({"name": "\ud800"}, "bad_message"),
        ({"settings": "x" * 2001}, "bad_message"),
        ({"languages": ["en"] * 21}, "bad_message"),
        ({"languages": "en"}, "bad_message"),
        ({"claim": -1}, "bad_message"),
        ({"code": ["x"]}, "bad_message"),
    ],
)
async def test_a_refused_page_never_reaches_the_table(house, fields, code):
    assert await house.refusal(**fields) == code
    assert len(house.table.roster.members) == 1


async def test_a_page_whose_place_has_gone_does_not_sit_down_again_by_itself(house):
    assert await house.refusal(table=house.table.id) == "unknown_token"
    assert len(house.table.roster.members) == 1


@pytest.mark.parametrize(
    "fields",
    [
        {"settings": "[" * 2000},
        {"settings": '{"x": ' + "[" * 1990},
        {"settings": '{"theme": 7}'},
        {"settings": '{"theme": "<b>", "language": "../../x", "opponents": "?"}'},
        {"languages": ["", ";q=nan", ",,", "\x00", "../../x"], "language": "../../x"},
        {"columns": 80, "from a later page": {}},
    ],
)
async def test_whatever_a_browser_has_kept_does_no_harm(house, fields):
    first = json.loads((await house.seat(**fields)).received[0])
    assert (first["language"], first["looks"]) == ("en", "dark")


@pytest.mark.parametrize(
    "message",
    [
        "",
        "[]",
        "{}",
        b"\xff\xfe",
        '{"type": "keys", "text": "q"}',
        '{"type": "move", "prompt": 1, "move": {}}',
        pytest.param("[" * 16_000, id="nested"),
        pytest.param('{"type": "ping", "x": ' + "[" * 16_000, id="nested in a field"),
        PRESS | {"key": 7},
        PRESS | {"key": "k" * 501},
        PRESS | {"number": 2**53},
        PRESS | {"version": -1},
        PRESS | {"age": -1},
        PRESS | {"age": float("nan")},
        PRESS | {"age": None},
        TEXT | {"text": ["x"]},
        TEXT | {"text": "\ud800"},
    ],
)
async def test_a_malformed_message_ends_only_its_own_connection(house, message):
    bob, cy = await house.seat(), await house.seat("cy")
    if isinstance(message, bytes):
        await bob.socket.send_bytes(message)
    else:
        await bob.socket.send_str(message if isinstance(message, str) else json.dumps(message))
    assert await bob.ending() == "bad_message"
    await house.plays_on(cy)
    await house.seat(table=house.table.id)


async def test_a_message_that_means_nothing_now_does_nothing(house):
    bob = await house.connect()
    for message in PRESS, TEXT, HELLO:
        await bob.socket.send_json(message)
    await bob.seated()
    await bob.socket.send_json(HELLO | {"token": token_of("eve"), "name": "eve"})
    await bob.socket.send_json(PRESS | {"number": 0, "version": 2**53 - 1, "age": 1e308})
    for key in "lobby/start", "root", "":  # the first is on the dealer's page
        assert not await bob.press_key(key)
        await bob.type("hello", key)
    await house.plays_on(bob)
    assert (house.here, house.table.phase, len(house.ann.all("chat"))) == (["bob"], "lobby", 1)


async def test_a_long_line_is_cut(house):
    bob = await house.seat()
    await bob.type("x" * 16_000)
    await bob.type("end")
    await house.ann.until(lambda: house.ann.last.get("chat", {}).get("text") == "end")
    assert [len(chat["text"]) for chat in house.ann.all("chat")] == [200] * 8 + [3]


async def test_a_private_table_needs_its_secret_once_and_limits_guesses(house):
    await house.listeners.switch("private", True)
    secret = house.table.link_secret
    await house.seat(secret=secret.upper())
    for _ in range(7):  # an address with no secret is not a guess
        assert await house.refusal("eve", name="") == "link_needed"
    for guess in "abcde":
        assert await house.refusal("eve", secret=guess) == "wrong_code"
    assert await house.refusal("eve", secret=secret) == "too_many_tries"
    house.table.admission.shut_after_removal()
    assert house.table.link_secret != secret
    await house.seat(secret=secret)
    assert house.here == ["bob"]


async def test_a_locked_table_lets_in_only_those_who_were_there(house):
    await house.seat()
    await house.ann.ask("lock", locked=True)
    assert await house.refusal("eve") == "locked"
    await house.seat()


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
    for path in ["", "k7m4px", "K7M-4PX/", "k7m4px.", *house.files]:
        answer = await house.http.get(f"{house.url}/{path}", headers={"Host": f"localhost:{house.port}"})
        assert await answer.read() == house.files.get(path, house.files["index.html"]).body
        assert "frame-ancestors 'none'" in answer.headers["Content-Security-Policy"]
        again = await house.http.get(f"{house.url}/{path}", headers={"If-None-Match": answer.headers["ETag"]})
        assert again.status == 304
    for path in ["door.py", "site.py", "page/page.js", "..%2fdoor.py", "download/1"]:
        assert (await house.http.get(f"{house.url}/{path}")).status == 404
    assert sum(len(file.gzipped) for file in house.files.values()) < 30_000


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


def test_a_blocked_port_is_never_chosen(monkeypatch):
    offered = [listening_socket("127.0.0.1", 0, 0) for _ in range(3)]
    monkeypatch.setattr(ports, "BLOCKED_PORTS", {sock.getsockname()[1] for sock in offered[:2]})
    offers = iter(offered)
    monkeypatch.setattr(ports, "listening_socket", lambda *_: next(offers))
    with ports.socket_for_browsers("127.0.0.1", 0, 0) as chosen:
        assert chosen is offered[2]
    assert [sock.fileno() for sock in offered] == [-1, -1, -1]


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


@pytest.mark.parametrize(
    ("owner", "step"), [(screen, "draw"), (TablePresenter, "perform"), (TablePresenter, "_note")]
)
async def test_a_fault_in_one_screen_ends_only_its_connection(house, monkeypatch, capfd, owner, step):
    """Whether it comes in drawing, in acting on the page's input, or in following the table."""
    bob, cy = await house.seat(), await house.seat("cy")
    works = getattr(owner, step)

    def fails_for_bob(*arguments):
        (presenter,) = [it for it in arguments if isinstance(it, TablePresenter)]
        if presenter.session.device.name == "bob":
            raise RuntimeError("a secret")
        return works(*arguments)

    with monkeypatch.context() as patch:
        patch.setattr(owner, step, fails_for_bob)
        await bob.press("Menu")
        await house.plays_on(cy)
        assert await bob.ending() == "crashed"
    assert "a secret" not in "".join(bob.received)
    await house.seat(table=house.table.id)
    assert house.here == ["bob", "cy"]
    assert capfd.readouterr().err == ""


async def test_a_fault_in_a_lesson_ends_only_its_connection(house, monkeypatch):
    bob, cy = await house.seat(), await house.seat("cy")
    monkeypatch.setattr(TablePresenter, "_replace_board", lambda presenter: 1 / 0)
    await bob.press("Try a lesson")
    assert await bob.ending() == "crashed"
    await house.plays_on(cy)


async def test_a_lesson_waits_for_its_page_and_nothing_outlives_the_door(house):
    def lessons():
        return [thread for thread in threading.enumerate() if thread.name == "table"]

    pages = [await house.seat(name) for name in ("bob", "cy")]
    for page in pages:
        await page.press("Try a lesson")
        await page.until(lambda page=page: "Stop" in page.buttons.values())
    assert len(lessons()) == 2
    await pages[0].close()
    await until(lambda: house.here == ["cy"])
    assert len(lessons()) == 2
    _, code = await asyncio.gather(house.listeners.switch("web", False), pages[1].ending())
    assert code == "closed"
    assert (lessons(), house.here, house.listeners.guests.running) == ([], [], {})
