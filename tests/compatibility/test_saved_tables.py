"""Two saved games of one private table, as the first release and its successor stored them.

Ann and Eve put a game aside. Cy watched three times and sat down. Eve was removed while away, the table was
locked, and Ann and Cy began a second game. The first release gave Cy a token for each visit.
"""

import json
import shutil

import pytest

from kitchen_tui.cli.services import LocalServices
from net.errors import Refusal
from net.tls import Identity
from tests.compatibility.test_released import HERE, OldClient
from tests.support.tables import Tables


@pytest.fixture
async def tables():
    tables = Tables()
    yield tables
    await tables.close()


@pytest.fixture(params=["format1_two_games", "format1_instances"])
def games(request, home):
    """Their ids, oldest first. The samples hold no private key, so their tokens are pointed at a new one."""
    shutil.copytree(HERE / request.param, home)
    fingerprint = Identity.load(home / "keys").fingerprint
    for path in (home / "seats").iterdir():
        path.write_text(
            json.dumps(json.loads(path.read_bytes()) | {"fingerprint": fingerprint}), encoding="utf-8"
        )
    return [game.id for game in reversed(LocalServices().saved_games())]


async def test_the_older_game_is_as_shut_as_the_table_was_left(tables, games):
    table = await tables.open(resume=games[0])
    assert (table.locked, bool(table.code)) == (True, True)
    ann = await tables.join("Ann")
    assert (ann.view["seat"], ann.person("Eve")["stand_in"]) == (0, True)
    with pytest.raises(Refusal, match="private"):
        await tables.join("Eve")


@pytest.mark.parametrize("order", [(0, 1), (1, 0, 1)])
async def test_everyone_keeps_their_seats_whichever_game_is_resumed_first(tables, games, order):
    for number in order:
        await tables.open(resume=games[number])
        ann, cy = await tables.join("Ann"), await tables.join("Cy")
        assert (ann.view["seat"], cy.view["seat"]) == (0, 1 if number else None)
        await tables.listeners.close()
        await ann.bye(), await cy.bye()


async def old_join(table, **fields):
    client = OldClient()
    await client.connect(table.invite.port)
    client.send({"type": "hello", "versions": [1]})
    client.send({"type": "join", "name": "Bob", **fields})
    while (answer := await client.receive())["type"] not in ("welcome", "bye"):
        pass
    client.writer.close()
    return answer


async def test_an_old_client_that_finds_the_wrong_instance_is_told_so_and_keeps_its_token(tables):
    first = await tables.open()
    ann = await tables.join("Ann")
    token = (await old_join(first))["token"]
    for request in ("start", "to_lobby", "start"):
        assert await ann.ask(request) is None
    second = await tables.open(resume="")
    assert (await old_join(second, token=token))["code"] == "elsewhere"
    assert (await old_join(first, token=token))["type"] == "welcome"
