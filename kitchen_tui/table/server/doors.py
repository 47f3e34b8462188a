"""Opening and shutting a table's two doors for guests, SSH and browser."""

import asyncio
import importlib
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.server.connection import serve_connection
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.paths import home
from net.code import CodeLock
from net.errors import NetError, Refusal
from net.guests.guest import Guest
from net.guests.run import Guests
from net.link import Link
from net.ports import Listener
from net.server import Server
from net.text import clean

if TYPE_CHECKING:
    from net.ssh.door import SshDoor
    from net.web.door import WebDoor


class GuestDoors:
    """Keeps the doors, the table's saved `Doors` and its invitation in step.

    `guest_command` is what a door runs for each guest. A door's library is imported only when it opens.
    """

    def __init__(
        self,
        table: Table,
        server: Server,
        options: TableOptions,
        guest_command: Sequence[str],
        warn: Callable[[str], None],
    ) -> None:
        self._table = table
        self._server = server
        self._options = options
        self._warn = warn
        self._guests = Guests(guest_command, self._check, self._serve)
        self._ssh: SshDoor | None = None
        self._web: WebDoor | None = None
        self._link_lock: CodeLock | None = None
        self._last_web_port = table.doors.web_port  # where pages wait while the door is shut
        self._changing = asyncio.Lock()  # opening takes a while, and a key can be pressed twice

    async def open_at_start(self) -> None:
        """If a door cannot open, warn and go on, unless the host asked for that very port."""
        options, saved = self._options, self._table.doors
        for wanted, named_port, open_door in (
            (options.ssh or saved.ssh_port, options.ssh_port, self._open_ssh),
            (options.web or saved.web_port, options.web_port, self._open_web),
        ):
            try:
                if wanted:
                    await open_door()
            except NetError as error:
                if named_port and error.code != "no_library":
                    raise
                self._warn(str(error))

    async def set_ssh(self, on: bool) -> None:
        async with self._changing:
            if on and not self._ssh:
                await self._open_ssh()
                self._table.changed()
            elif (door := self._ssh) and not on:
                self._ssh = None
                self._table.update_doors(ssh_port=None)
                self._table.update_invite(ssh_port=None, ssh_fingerprint=None)
                self._table.changed()  # saved now, since closing takes a while
                await door.close()

    async def set_web(self, on: bool) -> None:
        async with self._changing:
            if on and not self._web:
                await self._open_web()
                self._table.changed()
            elif (door := self._web) and not on:
                self._web = None
                self._table.update_doors(web_port=None)
                self._table.update_invite(web_port=None)
                self._table.changed()
                await door.close()

    async def close(self) -> None:
        async with self._changing:
            await asyncio.gather(*(door.close() for door in (self._ssh, self._web) if door))

    async def _open_ssh(self) -> None:
        await _load("net.ssh.door", "SSH")
        from net.ssh.door import SshDoor

        table = self._table
        door = SshDoor(home() / "keys", self._guests, lambda: self._server.lock, table.seated_identities)
        port = await listen_again(door, table.doors.bind, self._options.ssh_port, table.doors.ssh_port)
        table.update_doors(ssh_port=port)
        table.update_invite(ssh_port=port, ssh_fingerprint=door.fingerprint)
        self._ssh = door
        if door.problem:
            self._warn(door.problem)

    async def _open_web(self) -> None:
        await _load("net.web.door", "browser")
        from net.web.door import WebDoor

        table = self._table
        door = WebDoor(table.id, self._guests, self._lock_on_link, table.known_identities)
        port = await listen_again(door, table.doors.bind, self._options.web_port, self._last_web_port)
        self._last_web_port = port
        table.update_doors(web_port=port, web_key=table.doors.web_key or secrets.token_hex(32))
        table.update_invite(web_port=port)
        self._web = door

    def _lock_on_link(self) -> CodeLock | None:
        secret = self._table.link_secret
        if secret != (self._link_lock and self._link_lock.code):
            self._link_lock = CodeLock(secret) if secret else None
        return self._link_lock

    def _check(self, guest: Guest) -> None:
        """The table would say the same, but only after a process had started."""
        if self._table.locked and guest.identity not in self._table.known_identities():
            raise Refusal("locked", "This table is locked. Ask its host to unlock it.")

    async def _serve(self, link: Link, guest: Guest) -> None:
        await serve_connection(self._table, link, guest.identity, guest.rejoin_code)


async def listen_again(listener: Listener, bind: str | None, named: int | None, old: int | None) -> int:
    """A resumed table goes back to its old port if it can, since its members are reconnecting there."""
    if not named and old:
        with suppress(NetError):
            return await listener.listen(bind, old)
    return await listener.listen(bind, named)


async def _load(module: str, door: str) -> None:
    """Import a door in a thread, so that the table plays on. Its library may be broken where ours work."""
    try:
        await asyncio.to_thread(importlib.import_module, module)
    except ImportError as error:
        raise NetError(
            "no_library",
            f"The {door} door cannot open, because a library did not load ({clean(str(error), 150)}). "
            "Everything else works. Reinstall Kitchen to mend it.",
        ) from error
