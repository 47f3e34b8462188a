"""What earlier versions stored and said. Add files here, and never regenerate one to make a test pass."""

import asyncio
import json
import shutil
import ssl
from pathlib import Path

import msgpack
import pytest

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.client.tokens import find_tokens
from kitchen_tui.table.storage.preferences import Preferences
from tests.support.tables import Tables, until

HERE = Path(__file__).parent


@pytest.fixture
async def tables(home):
    shutil.copytree(HERE / "format1", home)
    tables = Tables()
    yield tables
    await tables.close()


def includes(actual, recorded):
    """Whether `actual` has all that was recorded. It may have gained fields."""
    if isinstance(recorded, dict):
        return isinstance(actual, dict) and all(
            k in actual and includes(actual[k], v) for k, v in recorded.items()
        )
    if isinstance(recorded, list):
        return (
            isinstance(actual, list) and len(actual) == len(recorded) and all(map(includes, actual, recorded))
        )
    return actual == recorded


class OldClient:
    """Shares no code with Kitchen."""

    async def connect(self, port):
        context = ssl.create_default_context()
        context.check_hostname, context.verify_mode = False, ssl.CERT_NONE
        self.reader, self.writer = await asyncio.open_connection("127.0.0.1", port, ssl=context)

    def send(self, message):
        body = msgpack.packb(message)
        self.writer.write(len(body).to_bytes(4, "big") + body)

    async def receive(self):
        size = int.from_bytes(await asyncio.wait_for(self.reader.readexactly(4), 30), "big")
        return msgpack.unpackb(await self.reader.readexactly(size))


@pytest.mark.parametrize("path", sorted(HERE.glob("*.jsonl")), ids=lambda path: path.stem)
async def test_a_recorded_conversation_is_still_understood(tables, path):
    """Each file has a table's options, then what was sent and received, less sentences and what is random."""
    options, *lines = map(json.loads, path.read_text(encoding="utf-8").splitlines())
    table = await tables.open(**options)
    client = OldClient()
    await client.connect(table.invite.port)
    for line in lines:
        if "send" in line:
            client.send(line["send"])
            continue
        while (message := await client.receive())["type"] != line["receive"]["type"]:
            assert message["type"] != "error", message
        assert includes(message, line["receive"]), (message, line)
    client.writer.close()


@pytest.mark.parametrize("game", ["cookoff", "rummy"])
async def test_a_saved_game_resumes_and_can_be_finished(tables, game):
    (saved,) = [saved for saved in LocalServices().saved_games() if saved.game == game and not saved.finished]
    table = await tables.open(resume=saved.id, turn_time=0.001)
    table.carry_on()
    table.changed()
    await until(lambda: table.phase == "over")
    assert LocalServices().replay(saved.id).names == ["Ann", "Basil"]


async def test_records_settings_and_tokens_still_open(tables):
    finished = [saved for saved in LocalServices().saved_games() if saved.finished]
    assert sorted(saved.game for saved in finished) == ["cookoff", "rummy"]
    for saved in finished:
        replay = LocalServices().replay(saved.id)
        winners = replay.scene(len(replay) - 1, None).view.outcome.winners
        assert [replay.names[seat] for seat in winners] == saved.winners
    assert Preferences.load() == Preferences(
        name="Ann", theme="light", ascii=True, motion=False, bell=True, game="rummy"
    )
    place = json.loads(next((HERE / "format1/seats").iterdir()).read_text())
    (token,) = find_tokens(place["table"], place["fingerprint"])
    token.release()
    assert (token.saved.token, token.saved.name) == (place["token"], "Ann")
