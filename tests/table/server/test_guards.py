"""Bad guests at a real table, and a real client at a bad table. tests/net has the transport's own."""

import asyncio
import copy
import socket
import ssl
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.table.client.replay import RecordKeeper
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.protocol import requests, tagged
from kitchen_tui.table.server import roster
from kitchen_tui.table.storage.database import saved_games
from net import limits
from net.client import dial
from net.errors import Closed, Refusal
from net.frames import encode
from tests.support.tables import play, until

JUNK = [
    None,
    True,
    -1,
    0,
    1,
    2,
    7,
    2**62,
    1.5,
    "",
    "A1",
    "rummy",
    "\x1b[2J\x00",
    [],
    [1],
    {},
    {"do": 1},
    {"": []},
]
FIELDS = [
    "prompt",
    "move",
    "text",
    "game",
    "deck",
    "settings",
    "starter",
    "turn_time",
    "level",
    "person",
    "to",
]


def raw_socket(port):
    context = ssl.create_default_context()
    context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
    sock = context.wrap_socket(socket.create_connection(("127.0.0.1", port), timeout=30))
    sock.sendall(
        encode({"type": "hello", "versions": [1]}) + encode({"type": "join", "name": "Mal", "watch": True})
    )
    return sock


@pytest.mark.parametrize("seed", range(4))
async def test_no_request_breaks_the_table(tables, seed, caplog):
    ann, bob = await tables.deal("Ann", "Bob", game=games.NAMES[seed % 2], bot_delay=60)
    rng = Random(seed)
    kinds = sorted(tagged.kinds(requests.AnyRequest).keys() - {"leave", "remove", "watch"})
    for _ in range(400):
        fields = {field: rng.choice(JUNK) for field in rng.sample(FIELDS, rng.randrange(4))}
        ann.client.send_raw({"type": rng.choice([*kinds, *kinds, *JUNK]), **fields})
    await ann.catch_up()
    await bob.catch_up()
    assert not [notice for notice in ann.all("notice") if notice["code"] == "reconnecting"]
    assert all(error["message"].isprintable() for error in ann.all("error"))
    assert caplog.records == []


async def test_a_fast_sender_is_slowed_and_not_dropped_while_the_game_goes_on(tables, monkeypatch):
    players = await tables.deal("Ann", "Bob")
    monkeypatch.setattr(limits, "MESSAGE_BURST", 100)
    eve = await tables.join("Eve", watch=True)
    for number in range(2000):
        eve.send("chat", text=str(number))
    await play(players)
    await eve.until(lambda: len(eve.all("chat")) > 12)
    heard = [chat["text"] for chat in eve.all("chat")]
    assert heard == [str(number) for number in range(len(heard))]
    assert len(heard) < 2000


@pytest.mark.parametrize("garbage", [b"\xff" * 64, b"\x00\x00\x00\x03abc", b"\x00\x00\x00\x01\x01"])
async def test_garbage_costs_only_its_sender(tables, garbage):
    ann, _ = players = await tables.deal("Ann", "Bob")
    with await asyncio.to_thread(raw_socket, tables.table.invite.port) as sock:
        await ann.until(lambda: len(ann.table["people"]) == 3)
        sock.sendall(garbage)
        await ann.until(lambda: len(ann.table["people"]) == 2)
    await play(players)


async def test_a_peer_that_greets_and_never_joins_is_let_go(tables, monkeypatch):
    await tables.open()
    greeted = await dial(["127.0.0.1"], tables.table.invite.port)
    monkeypatch.setattr(limits, "HANDSHAKE_TIME", 0.2)
    idler = await dial(["127.0.0.1"], tables.table.invite.port)
    with pytest.raises(Closed):
        await idler.link.receive()
    greeted.link.send({"type": "chat", "text": "hi"})
    assert (await greeted.link.receive())["code"] == "bad_request"


async def test_the_fifty_first_watcher_is_refused_and_a_player_is_not(tables):
    await tables.open()
    watchers = [await tables.join("Fan", watch=True) for _ in range(50)]
    with pytest.raises(Refusal, match="50 watchers"):
        await tables.join("Fan", watch=True)
    ann = await tables.join("Ann")
    assert (ann.view["seat"], len({person["name"] for person in ann.table["people"]})) == (0, 51)
    await watchers[0].until(lambda: watchers[0].view["names"] == ["Ann"])


async def test_passers_by_do_not_pile_up(tables, monkeypatch):
    monkeypatch.setattr(roster, "MAX_REMEMBERED", 3)
    await tables.open()
    for number in range(8):
        await (await tables.join(f"Fan {number}", watch=True)).client.leave()
    await until(lambda: not tables.table.roster.connected)
    assert len(tables.table.roster.members) == 4


def spoiled(message, rng):
    """A copy with one value, at any depth, replaced by junk."""
    message = holder = copy.deepcopy(message)
    while True:
        key = rng.choice(list(holder) if isinstance(holder, dict) else range(len(holder)))
        if not (isinstance(holder[key], dict | list) and holder[key] and rng.random() < 0.8):
            holder[key] = rng.choice(JUNK)
            return message
        holder = holder[key]


@pytest.mark.parametrize("game", games.NAMES)
async def test_whatever_a_host_sends_is_either_refused_or_safe_to_put_into_words(tables, game):
    ann, _ = players = await tables.deal("Ann", "Bob", game=game)
    await play(players)
    rng, refused = Random(1), 0
    state = ClientState()
    for message in ann.seen:
        for _ in range(8):
            trial = copy.copy(state)
            trial._new_events = list(state._new_events)
            try:
                taken = trial.take(spoiled(message, rng))
            except Refusal:
                refused += 1
                continue
            words = [repr(taken).replace("\\x1b", "\x1b")]
            if scene := trial.scene:
                wording = trial.game.wording
                words += [wording.status(scene), *(str(wording.tell(scene, event)) for event in trial.events)]
            assert "\x1b" not in "".join(words)
        state.take(message)
    assert refused > 100


@pytest.mark.parametrize(
    "fields", [{"data": "!"}, {"data": "aGVsbG8="}, {"part": 2}, {"parts": 10**6}, {"data": None}]
)
async def test_a_bad_record_is_reported_and_not_kept(fields):
    part = {"type": "record", "id": "abcd1234", "part": 1, "parts": 1, "data": "aGVsbG8=", **fields}
    assert (await RecordKeeper()(part)).code == "record_lost"
    assert saved_games() == []


async def test_a_lost_record_is_explained_in_whole_sentences():
    notice = await RecordKeeper()({"type": "record", "id": "abcd1234", "part": 2, "parts": 2, "data": ""})
    assert notice.message == "This game's replay was not kept. A part of it came out of order."
