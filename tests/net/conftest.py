import asyncio
import sys

import pytest

from net import limits
from net.client import dial
from net.errors import Closed
from net.server import Server
from net.tls import Identity
from tests.support.tools import require


@pytest.fixture(scope="session")
def identity(tmp_path_factory):
    return Identity.load(tmp_path_factory.mktemp("identity"))


@pytest.fixture
def quick_heartbeats(monkeypatch):
    monkeypatch.setattr(limits, "HEARTBEAT_TIME", 0.1)


@pytest.fixture
def many_loopbacks():
    require(sys.platform != "darwin", "needs loopback addresses besides 127.0.0.1")


class EchoTable:
    """A real server on loopback, which sends every message back."""

    def __init__(self, identity, **options):
        self.links = asyncio.Queue()
        self.endings = asyncio.Queue()
        self.server = Server(identity, "t1", self._echo, **options)
        self._dialled = []

    async def _echo(self, link):
        self.links.put_nowait(link)
        try:
            while True:
                link.send(await link.receive())
        except Closed as closed:
            self.endings.put_nowait(closed.code)

    async def dial(self):
        greeted = await dial(["127.0.0.1"], self.port)
        self._dialled.append(greeted.link)
        return greeted

    async def serves(self, link=None):
        link = link or (await self.dial()).link
        link.send({"type": "echo"})
        return await link.receive() == {"type": "echo"}

    async def close(self):
        for link in self._dialled:
            link.close()
        await self.server.close()


@pytest.fixture
async def open_table(identity):
    tables = []

    async def start(**options):
        table = EchoTable(identity, **options)
        table.port = await table.server.listen("127.0.0.1", 0)
        tables.append(table)
        return table

    yield start
    for table in tables:
        await table.close()


@pytest.fixture
async def table(open_table):
    return await open_table()


@pytest.fixture
async def nothing_logged(caplog):
    """asyncio logs what a callback raised, where a player would see a traceback."""
    yield
    assert [record.getMessage() for record in caplog.get_records("call")] == []
