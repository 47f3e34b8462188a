"""One table, and each person reads it in their own language."""

import asyncio
import json
import re

import pytest

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.client.state import decode_message
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.storage.database import saved_games
from kitchen_tui.text import ENGLISH, PSEUDO, Reader, catalogue, pseudo, reading, retell, saying
from net.errors import Refusal
from tests.support.processes import Join, Serve
from tests.support.tables import until
from tests.text import source


def in_pseudo(message, **arguments):
    return pseudo.translate(message).format(**arguments)


class Person:
    """Keeps what their screens would be given, and what a program would."""

    def __init__(self, client):
        self.client, self.read, self.lines = client, [], []
        self.listening = asyncio.create_task(self._listen())

    async def _listen(self):
        async for line, message in self.client.received():
            self.lines.append(line)
            self.read.append(message)

    def all(self, kind):
        return [message for message in self.read if isinstance(message, kind)]

    async def hears(self, code):
        said = messages.Notice | messages.Error | messages.Bye
        return (await until(lambda: [it for it in self.all(said) if it.code == code]))[-1].message


@pytest.fixture
async def sit(tables):
    people = []

    async def sit(name, language, **options):
        with reading(Reader(language)):
            people.append(person := Person(await LocalServices().join(tables.address, name, **options)))
        await until(lambda: person.all(messages.View))
        return person

    catalogue.load.cache_clear()
    saying._constant.cache_clear()
    yield sit
    for person in people:
        await person.client.leave()
        await person.listening
    assert catalogue.load(PSEUDO).asked - source.kitchen().messages.keys() == set()


async def test_notices_refusals_and_farewells_are_in_each_readers_language(tables, sit):
    await tables.open()
    ann, bob, mei = await sit("Ann", ENGLISH), await sit("Bob", PSEUDO), await sit("Mei", ENGLISH)
    assert await ann.hears("joined") in ("Bob sat down.", "Mei sat down.")
    assert await bob.hears("joined") == in_pseudo("{name} sat down.", name="Mei")

    for person in (bob, mei):
        person.client.send(requests.Start())
    assert await mei.hears("not_allowed") == "Only the dealer can do that. Ask Ann."
    assert await bob.hears("not_allowed") == in_pseudo("Only the dealer can do that. Ask {name}.", name="Ann")

    ann.client.send(requests.Configure(deck="sweets", pace="brisk", turn_time=30))
    assert await mei.hears("options") == "Deck: Sweet Shop; Bots' pace: brisk; Turn clock: 30 s (set by Ann)."
    assert re.findall("[A-Za-z]+", await bob.hears("options")) == ["Ann"]

    await tables.listeners.close()
    assert await mei.hears("closed") == "The host has closed the table."
    assert await bob.hears("closed") == in_pseudo("The host has closed the table.")
    assert [it for it in bob.lines if it["type"] in ("error", "bye")] == [
        it for it in mei.lines if it["type"] in ("error", "bye")
    ]


async def test_a_games_refusal_of_a_move_is_translated(tables, sit):
    await tables.open()
    ann, bob = await sit("Ann", ENGLISH), await sit("Bob", PSEUDO)
    ann.client.send(requests.Configure(starter=ann.all(messages.TableInfo)[-1].you))
    ann.client.send(requests.Start())
    await until(lambda: all(it.all(messages.View)[-1].phase == "playing" for it in (ann, bob)))
    bob.client.send(requests.Move(bob.all(messages.View)[-1].prompt, ann.all(messages.View)[-1].legal[0]))
    assert re.findall("[A-Za-z]+", await bob.hears("not_your_turn")) == ["Ann"]


async def test_what_was_heard_in_english_can_be_retold_after_a_switch(tables, sit):
    await tables.open()
    ann = await sit("Ann", ENGLISH)
    obstacle = ann.all(messages.TableInfo)[-1].obstacle
    await sit("Bob", ENGLISH)
    notice = await ann.hears("joined")
    with reading(Reader(PSEUDO)):
        assert retell(notice) == in_pseudo("{name} sat down.", name="Bob")
        assert re.findall("[A-Za-z0-9]+", retell(obstacle)) == ["2"]


async def test_the_clients_own_notices_are_translated_but_not_for_programs(tables, sit):
    await tables.open()
    bob = await sit("Bob", PSEUDO)
    bob.client.drop_link()
    assert await bob.hears("reconnected") == in_pseudo("You are back at the table.")
    assert {"type": "notice", "code": "reconnected", "message": "You are back at the table."} in bob.lines


async def test_a_tables_usual_title_is_translated_but_saved_in_english(tables, sit):
    with reading(Reader(PSEUDO)):
        host, ann = await tables.host("Ann")
    assert host._listeners._advert().named_after == "Ann"
    bob = await sit("Bob", PSEUDO)
    assert bob.all(messages.TableInfo)[-1].title == in_pseudo("{name}'s table", name="Ann")
    await ann.ask("start")
    assert [game.title for game in saved_games()] == [ann.table["title"]] == ["Ann's table"]
    with reading(Reader(PSEUDO)):
        assert saved_games()[0].shown_title == in_pseudo("{name}'s table", name="Ann")


async def test_refusals_on_the_way_in_are_translated(tables, sit):
    table = await tables.open(private=True)
    table.admission.set_locked(True)
    for code, sentence in [
        ("wrong", "That is not this table's code. Ask the host to say it again."),
        (table.code, "This table is locked. Ask its host to unlock it."),
        (None, "This table is private. Ask its host for the code, and give it with --code."),
    ]:
        with pytest.raises(Refusal) as refused:
            await sit("Bob", PSEUDO, code=code)
        assert str(refused.value) == in_pseudo(sentence)


async def test_a_failure_to_dial_is_translated(tables, sit):
    await tables.open()
    await tables.listeners.close()
    with pytest.raises(Refusal) as refused:
        await sit("Bob", PSEUDO)
    sentence = "There is no table at {address}. Check the address and port in the host's lobby."
    assert str(refused.value) == in_pseudo(sentence, address=tables.address)


@pytest.mark.parametrize(
    ("wording", "shown"),
    [
        (
            {"id": "{name} left.", "arguments": {"name": "\x1b[2JAnn"}},
            in_pseudo("{name} left.", name="[2JAnn"),
        ),
        ({"id": "{name} left.", "arguments": {"name": "{a.b}"}}, in_pseudo("{name} left.", name="{a.b}")),
        ({"id": "{name.__class__}", "arguments": {"name": "Ann"}}, "Ann left."),
        ({"id": "{name:>100000}", "arguments": {"name": "Ann"}}, "Ann left."),
        ({"list": "series", "items": ["x" * 200] * 100}, "Ann left."),
        (7, "Ann left."),
    ],
)
def test_a_hosts_wording_is_only_text(wording, shown):
    raw = {"type": "notice", "code": "left", "message": "Ann left.", "wording": {"message": wording}}
    with reading(Reader(PSEUDO)):
        assert decode_message(raw).message == shown


def test_json_lines_are_the_same_in_any_language(monkeypatch):
    def lines(language):
        for name in ("LANGUAGE", "LC_ALL", "LANG"):
            monkeypatch.setenv(name, language)
        with Serve() as table, Join(table.address, "Ann") as ann:
            obstacle = ann.expect("table")["obstacle"]
            ann.send({"type": "start"})
            ann.send({"type": "rename", "name": "Bob"})
            said = [obstacle, ann.expect("error"), ann.expect("notice")]
            assert "wording" not in json.dumps(ann.seen)
            return said

    obstacle = "A game needs 2 players. Wait for a friend, or add a bot."
    expected = [
        obstacle,
        {"type": "error", "code": "cannot_start", "message": obstacle},
        {"type": "notice", "code": "renamed", "message": "Ann is now Bob."},
    ]
    assert lines("C.UTF-8") == lines(f"{PSEUDO}.UTF-8") == expected
