"""Both doors of a real host, with clients that need no pseudo-terminal, so that this runs on every system."""

import asyncio
import contextlib
import re
import subprocess
import sys
import tempfile

import paramiko
import psutil
import pyte
import pytest

from tests.net.guests.table import until
from tests.support.page import Pages
from tests.support.processes import Join, Serve


class SshGuest:
    def __init__(self, transport, user):
        self._screen = pyte.Screen(80, 24)
        self._stream = pyte.ByteStream(self._screen)
        transport.start_client()
        transport.auth_publickey(user, paramiko.ECDSAKey.generate())
        self._channel = transport.open_session()
        self._channel.get_pty("xterm-256color")
        self._channel.invoke_shell()

    @property
    def text(self):
        rows = self._screen.buffer
        return "\n".join("".join(rows[y][x].data for x in range(80)) for y in range(24))

    async def sees(self, words, *, gone=False):
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(90):
                while (words in self.text) == gone:
                    self._stream.feed(await self._read())
        assert (words in self.text) != gone, self.text

    async def type(self, keys):
        self._channel.send(keys.encode())

    async def _read(self):
        await asyncio.sleep(0.01)
        return self._channel.recv(65536) if self._channel.recv_ready() else b""


@pytest.fixture
def host():
    with Serve("--game", "rummy", "--ssh-port", 0, "--web-port", 0, "--start-at", 3) as host:
        yield host


async def test_guests_of_both_doors_share_a_game_and_no_process_outlives_the_host(host):
    async with contextlib.AsyncExitStack() as stack:

        def ssh(user):
            return SshGuest(stack.enter_context(paramiko.Transport(("127.0.0.1", host.ssh_port))), user)

        ann = ssh("ann")
        await ann.sees("ann")
        pages = await stack.enter_async_context(Pages())
        zoe = await pages.join(host.seen[0]["web_url"], "Zoë")
        await zoe.sees("ann")
        await ann.sees("Zoë")

        await zoe.type("bon appétit")
        await ann.sees("Zoë: bon appétit")
        await ann.type("?")
        await ann.sees("bon appétit", gone=True)
        await ann.type("\x1b")
        await ann.sees("bon appétit")

        cy = ssh("cy+plain")
        await cy.sees("Playing Recipe Rummy")
        await zoe.until(lambda: "discard pile" in zoe.text.lower())
        guests = psutil.Process(host.process.pid).children(recursive=True)
        await cy.type("quit\r")
        await cy.sees("You left the table.")

        assert len(guests) >= 2
        host.process.kill()
        await zoe.ending()
        await until(lambda: not any(map(is_alive, guests)))


def is_alive(process):
    with contextlib.suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


def test_someone_removed_from_a_private_table_is_never_told_its_new_link(tmp_path):
    def links(player):
        return {message["invite"]["web_url"] for message in player.seen if message["type"] == "table"}

    with Serve("--private", "--web-port", 0) as host, Join(host.address, "Ann", "--code", host.code) as ann:
        ann.expect("table")
        with Join(host.address, "Eve", "--code", host.code, home=tmp_path / "eve") as eve:
            ann.send({"type": "remove", "person": eve.expect("table")["you"]})
            eve.expect("bye", code="removed")
        old = host.seen[0]["web_url"]
        ann.expect("table", lambda table: table["invite"]["web_url"] != old)
    assert links(eve) == {old}
    assert not any(word in link for link in links(ann) for word in [host.code, host.code.replace("-", "")])


def test_a_shut_door_costs_no_import():
    command = [sys.executable, "-X", "importtime", "-m", "kitchen_tui"]
    with tempfile.TemporaryFile() as log:
        process = subprocess.Popen([*command, "serve", "--port=0"], stdout=subprocess.PIPE, stderr=log)
        with process:
            assert b"is open" in process.stdout.readline()
            process.kill()
        log.seek(0)
        imported = set(re.findall(r"\| +([\w.]+)", log.read().decode()))
    assert "kitchen_tui.table.server.listeners" in imported
    assert not imported & {"aiohttp", "asyncssh", "segno", "net.web", "net.ssh", "kitchen_tui.ui.web"}
