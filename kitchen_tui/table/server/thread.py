"""A table on a thread of its own, so that a repaint and a disk write never hold each other up."""

import asyncio
import socket
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from kitchen_tui.table.client.client import Client, attach
from kitchen_tui.table.client.services import Switch
from kitchen_tui.table.server.listeners import Listeners
from kitchen_tui.table.server.roster import is_sharer
from net.link import socket_pair
from net.server import new_server_loop

T = TypeVar("T")


class TableThread:
    """The host's handle on a table that runs on another thread. It implements `MachineControls`."""

    client: Client
    _listeners: Listeners
    _plain: bool

    def __init__(self) -> None:
        self._loop = new_server_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="table", daemon=True)
        self._closed = False

    @classmethod
    async def open(cls, make: Callable[[], Listeners], name: str, *, plain: bool) -> "TableThread":
        thread = cls()
        thread._plain = plain
        thread._thread.start()
        ours, theirs = socket_pair()
        try:
            await thread._on_table(thread._set_up(make, theirs))
            thread.client = await attach(ours, name, plain=plain)
        except BaseException:
            await thread.close()
            ours.close()
            theirs.close()
            raise
        return thread

    @property
    def code(self) -> str | None:
        return self._listeners.table.code

    @property
    def sharers(self) -> list[str]:
        return [member.name for member in self._listeners.table.roster.seats if is_sharer(member.identity)]

    async def seat_sharer(self, name: str) -> Client:
        ours, theirs = socket_pair()
        await self._on_table(self._listeners.seat_host(theirs, name))
        return await attach(ours, name, plain=self._plain)

    async def switch(self, what: Switch, on: bool) -> None:
        await self._on_table(self._listeners.switch(what, on))

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            if hasattr(self, "_listeners"):
                await self._on_table(self._listeners.close())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _set_up(self, make: Callable[[], Listeners], sock: socket.socket) -> None:
        listeners = make()
        await listeners.open()
        self._listeners = listeners
        await listeners.seat_host(sock)

    async def _on_table(self, work: Coroutine[Any, Any, T]) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))
