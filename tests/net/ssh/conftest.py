import asyncio
import os
import re
import signal

import pytest

from net.ssh.door import SshDoor
from tests.net.guests.table import SCREEN, StubTable, until
from tests.ssh.openssh import OpenSSH

try:
    import termios
except ImportError:
    termios = None


class Caller:
    """One run of ssh on a pseudo-terminal, read without blocking the door's event loop."""

    def __init__(self, process, pty):
        self.process = process
        self.pty = pty
        self.output = b""
        self.ended = False
        asyncio.get_running_loop().add_reader(pty, self._read)

    @property
    def text(self):
        return self.output.decode(errors="replace")

    def _read(self):
        try:
            data = os.read(self.pty, 65536)
        except OSError:
            data = b""
        self.output += data
        if not data:
            self.ended = True
            self.stop_reading()

    def stop_reading(self):
        asyncio.get_running_loop().remove_reader(self.pty)

    def send(self, keys):
        os.write(self.pty, keys if isinstance(keys, bytes) else keys.encode())

    def resize(self, columns, rows):
        termios.tcsetwinsize(self.pty, (rows, columns))
        self.process.send_signal(signal.SIGWINCH)

    def freeze(self):
        """To the door, this is a connection that has died without a word."""
        self.process.send_signal(signal.SIGSTOP)

    async def sees(self, pattern):
        await until(lambda: re.search(pattern, self.text) or self.ended, lambda: self.text)
        match = re.search(pattern, self.text)
        assert match, self.text
        return match

    async def seated(self):
        """Return the id of this guest's process."""
        return int((await self.sees(r"pid (\d+) ready"))[1])

    async def status(self):
        await until(lambda: self.ended, lambda: self.text)
        return await self.process.wait()


class House(StubTable):
    """An SSH door, and those who call at it."""

    def __init__(self, folder):
        super().__init__()
        self.keys = folder / "keys"
        self.ssh = OpenSSH(folder / "ssh")
        self.callers = []

    async def open(self, command=SCREEN):
        self.door = SshDoor(self.keys, self.runner(command), lambda: self.lock, self.identities)
        self.port = await self.door.listen("127.0.0.1", 0)

    async def call(self, user="bob", *flags, key=None, run=(), env=None, size=(80, 24)):
        return await self.run(self.ssh.command(self.port, user, *flags, key=key, run=run), env, size)

    async def run(self, argv, env=None, size=(80, 24)):
        ours, theirs = os.openpty()
        termios.tcsetwinsize(ours, size[::-1])
        process = await asyncio.create_subprocess_exec(
            *argv,
            stdin=theirs,
            stdout=theirs,
            stderr=theirs,
            env={"PATH": os.environ["PATH"], "TERM": "xterm-256color"} | (env or {}),
            start_new_session=True,
        )
        os.close(theirs)
        self.callers.append(Caller(process, ours))
        return self.callers[-1]

    async def close(self):
        for caller in self.callers:
            if caller.process.returncode is None:
                caller.process.kill()
            await caller.process.wait()
            caller.stop_reading()
            os.close(caller.pty)
        await self.door.close()


@pytest.fixture
async def house(tmp_path):
    if not termios:
        pytest.skip("these clients run on a pseudo-terminal")
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
    house = House(tmp_path)
    await house.open()
    yield house
    await house.close()
    assert not faults
