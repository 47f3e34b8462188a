import contextlib

import psutil
import pytest

from tests.ssh.openssh import OpenSSH
from tests.support.processes import Join, Serve
from tests.support.terminal import Terminal


class Evening:
    """A real table with its door open, and whoever comes to it."""

    def __init__(self, folder, stack):
        self.folder = folder
        self.client = OpenSSH(folder / "ssh")
        self.keep = stack.enter_context

    def serve(self, *options, **popen):
        self.host = self.keep(Serve("--ssh", "--ssh-port", 0, *options, **popen))
        return self.host

    def ssh(self, user, *flags, key=None, **terminal):
        return self.keep(Terminal(self.client.command(self.host.ssh_port, user, *flags, key=key), **terminal))

    def join(self, name, *options):
        player = self.keep(Join(self.host.address, name, *options, home=self.folder / name))
        player.expect("view")
        return player

    def children(self):
        return sorted(child.pid for child in psutil.Process(self.host.process.pid).children())


@pytest.fixture
def evening(tmp_path):
    with contextlib.ExitStack() as stack:
        yield Evening(tmp_path, stack)
