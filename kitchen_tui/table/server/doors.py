"""Opening and shutting a table's two doors for guests, SSH and browser."""

import asyncio
import importlib
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Literal

from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.server.connection import serve_connection
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.paths import home
from net.code import CurrentLock, lock_on
from net.errors import NetError
from net.guests.guest import Guest
from net.guests.run import Guests
from net.link import Link
from net.ports import Listener
from net.text import clean

if TYPE_CHECKING:
    from net.ssh.door import SshDoor
    from net.web.door import WebDoor


Door = Literal["ssh", "web"]


class GuestDoors:
    """Keeps the doors, the table's saved `Doors` and its invitation in step.

    `guest_command` is what a door runs for each guest. A door's library is imported only when it opens.
    """

    def __init__(
        self,
        table: Table,
        lock: CurrentLock,
        options: TableOptions,
        guest_command: Sequence[str],
        warn: Callable[[str], None],
    ) -> None:
        self._table = table
        self._lock = lock
        self._options = options
        self._warn = warn
        self._guests = Guests(guest_command, self._check, self._serve)
        self._open: dict[Door, SshDoor | WebDoor] = {}
        self._link_lock = lock_on(lambda: table.link_secret)
        self._last_ports = {"ssh": table.doors.ssh_port, "web": table.doors.web_port}  # guests wait there
        self._named_ports = {"ssh": options.ssh_port, "web": options.web_port}
        self._changing = asyncio.Lock()  # opening takes a while, and a key can be pressed twice

    async def open_at_start(self) -> None:
        """If a door cannot open, warn and go on, unless the host asked for that very port."""
        asked: dict[Door, bool] = {"ssh": self._options.ssh, "web": self._options.web}
        for name, wanted in asked.items():
            try:
                if wanted or self._last_ports[name]:
                    await self._open_door(name)
            except NetError as error:
                if self._named_ports[name] and error.code != "no_library":
                    raise
                self._warn(str(error))

    async def switch(self, name: Door, on: bool) -> None:
        async with self._changing:
            if on and name not in self._open:
                await self._open_door(name)
                self._table.changed()
            elif not on and (door := self._open.pop(name, None)):
                self._table.set_ports(**{f"{name}_port": None})
                self._table.changed()  # saved now, since closing takes a while
                await door.close()

    async def close(self) -> None:
        async with self._changing:
            await asyncio.gather(*(door.close() for door in self._open.values()))

    async def _open_door(self, name: Door) -> None:
        door = await (self._ssh_door() if name == "ssh" else self._web_door())
        port = await listen_again(
            door, self._table.doors.bind, self._named_ports[name], self._last_ports[name]
        )
        self._open[name], self._last_ports[name] = door, port
        self._table.set_ports(**{f"{name}_port": port})

    async def _ssh_door(self) -> "SshDoor":
        await _load("net.ssh.door", "SSH")
        from net.ssh.door import SshDoor

        door = SshDoor(home() / "keys", self._guests, self._lock, self._table.seated_identities)
        self._table.update_invite(ssh_fingerprint=door.fingerprint)
        if door.problem:
            self._warn(door.problem)
        return door

    async def _web_door(self) -> "WebDoor":
        await _load("net.web.door", "browser")
        from net.web.door import WebDoor

        return WebDoor(self._table.id, self._guests, self._link_lock, self._table.known_identities)

    def _check(self, guest: Guest) -> None:
        """The table would say the same, but only after a process had started."""
        self._table.check_lock(known=guest.identity in self._table.known_identities())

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
