"""Whom and what the browser door lets in, tried with a page that has no browser."""

import asyncio
import json
import re

import aiohttp
import pytest

from kitchen_tui.present.presses import SEEN
from net.ports import listening_socket
from net.web import ports
from tests.net.web.house import HELLO, PRESS, TEXT
from tests.support.page import token_of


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


def test_a_blocked_port_is_never_chosen(monkeypatch):
    offered = [listening_socket("127.0.0.1", 0, 0) for _ in range(3)]
    monkeypatch.setattr(ports, "BLOCKED_PORTS", {sock.getsockname()[1] for sock in offered[:2]})
    offers = iter(offered)
    monkeypatch.setattr(ports, "listening_socket", lambda *_: next(offers))
    with ports.socket_for_browsers("127.0.0.1", 0, 0) as chosen:
        assert chosen is offered[2]
    assert [sock.fileno() for sock in offered] == [-1, -1, -1]
