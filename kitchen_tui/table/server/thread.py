"""A table on a thread of its own, so that a repaint and a disk write never hold each other up."""

import asyncio
import socket
import threading
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from kitchen_tui.table.client.client import Client, attach
from kitchen_tui.table.server.listeners import Listeners

T = TypeVar("T")


class TableThread:
    """The screen's handle on its table. It implements `desk.Host`."""

    client: Client
    _venue: Listeners

    def __init__(self) -> None:
        self._loop = asyncio.new_event_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="table", daemon=True)
        self._closed = False

    @classmethod
    async def open(cls, make: Callable[[], Listeners], name: str, *, plain: bool) -> "TableThread":
        host = cls()
        host._thread.start()
        ours, theirs = socket.socketpair()
        try:
            await host._on_table(host._set_up(make, theirs))
            host.client = await attach(ours, name, plain=plain)
        except BaseException:
            await host.close()
            ours.close()
            theirs.close()
            raise
        return host

    @property
    def code(self) -> str | None:
        return self._venue.table.code

    async def set_ssh(self, on: bool) -> None:
        await self._on_table(self._venue.set_ssh(on))

    async def set_private(self, on: bool) -> None:
        await self._on_table(self._venue.set_private(on))

    async def close(self) -> None:
        if self._closed:
            return
        self._closed = True
        try:
            if hasattr(self, "_venue"):
                await self._on_table(self._venue.close())
        finally:
            self._loop.call_soon_threadsafe(self._loop.stop)
            self._thread.join()
            self._loop.close()

    async def _set_up(self, make: Callable[[], Listeners], sock: socket.socket) -> None:
        venue = make()
        await venue.open()
        self._venue = venue
        await venue.seat_host(sock)

    async def _on_table(self, work: Coroutine[Any, Any, T]) -> T:
        return await asyncio.wrap_future(asyncio.run_coroutine_threadsafe(work, self._loop))
