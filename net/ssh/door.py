"""The SSH door as the table sees it. Importing this is cheap, and works on any system."""

import asyncio
import importlib
import os
import warnings
from collections.abc import Awaitable, Callable, Collection, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from net.code import CodeLock
from net.errors import NetError
from net.link import Link
from net.ports import DEFAULT_SSH_PORT, listening_socket
from net.ssh.guest import Guest

if TYPE_CHECKING:
    from net.ssh.server import Server


class Door:
    """Runs `command --fd N --name=NAME [--plain]` for each guest, and hands the table its link.

    The command must call `net.ssh.confine.confine` first, and exit with status 0 only after telling
    the guest why. `lock` gives a private table's lock, and `kept` the identities that hold a seat.
    """

    def __init__(
        self,
        keys: Path,
        command: Sequence[str],
        on_guest: Callable[[Link, Guest], Awaitable[None]],
        lock: Callable[[], CodeLock | None],
        kept: Callable[[], Collection[str]],
    ) -> None:
        self.fingerprint = ""  # of the host key, once `listen` has returned
        self.problem: str | None = None  # for the host to read, if that key cannot be kept
        self._keys = keys
        self._command = command
        self._on_guest = on_guest
        self._lock = lock
        self._kept = kept
        self._server: Server | None = None

    async def listen(self, bind: str | None, port: int | None) -> int:
        """Start listening, and return the port. See `listening_socket` for how it is chosen."""
        _require_pseudo_terminals()
        # asyncssh takes a third of a second to import, and the table must not stand still for that.
        warnings.filterwarnings("ignore", module=r"asyncssh\.")  # it touches deprecated ciphers
        await asyncio.to_thread(importlib.import_module, "net.ssh.server")
        from net.ssh.reception import Reception
        from net.ssh.server import Server

        server = Server(self._keys, self._command, self._on_guest, Reception(self._lock, self._kept))
        sock = listening_socket(bind, port, DEFAULT_SSH_PORT)
        await server.start(sock)
        self._server, self.fingerprint, self.problem = server, server.fingerprint, server.problem
        return int(sock.getsockname()[1])

    async def close(self) -> None:
        """End every guest's process, restore their terminals and tell them why."""
        server, self._server = self._server, None
        if server:
            await server.close()


def _require_pseudo_terminals() -> None:
    try:
        for end in os.openpty():
            os.close(end)
    except (AttributeError, OSError):
        raise NetError(
            "no_pty",
            "This machine has no pseudo-terminals, so it cannot take SSH guests. They can join with "
            "kitchen, or someone on Linux or macOS can host.",
        ) from None
