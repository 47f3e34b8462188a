"""A table on a thread of its own, so that a repaint and a disk write never hold each other up."""

import asyncio
import contextvars
import threading
from collections.abc import Coroutine, Iterator
from functools import partial
from typing import Any, TypeVar

from kitchen_tui.table.client.client import Client, attach
from kitchen_tui.table.client.joining import Route
from kitchen_tui.table.client.services import Switch, TableOptions
from kitchen_tui.table.protocol.messages import Invite, Welcome
from kitchen_tui.table.protocol.requests import Join
from kitchen_tui.table.server.listeners import Listeners
from kitchen_tui.table.server.roster import HOST, is_sharer
from kitchen_tui.table.server.screens import GuestScreens
from net.server import new_server_loop

T = TypeVar("T")


class TableThread:
    """The host's handle on a table that runs on another thread. It implements `Machine`."""

    client: Client
    _listeners: Listeners

    def __init__(self, options: TableOptions, *, plain: bool) -> None:
        self.options, self._plain = options, plain
        self._loop = new_server_loop()
        self._thread = threading.Thread(target=self._loop.run_forever, name="table", daemon=True)
        self._closed = False

    async def open(self, name: str, screens: GuestScreens, seeds: Iterator[str] | None) -> None:
        """Open the table, and seat its host."""
        self._thread.start()
        try:
            await self._on_table(self._set_up(name, screens, seeds))
            if self.options.seats_host:
                self.client = await self._seat(name, sharer=None)
        except BaseException:
            await self.close()
            raise

    @property
    def code(self) -> str | None:
        return self._listeners.table.code

    @property
    def invite(self) -> Invite:
        return self._listeners.table.invitation()

    @property
    def has_moved(self) -> bool:
        return self._listeners.table.transit.farewell is not None

    @property
    def sharers(self) -> list[str]:
        return [member.name for member in self._listeners.table.roster.seats if is_sharer(member.identity)]

    async def seat_sharer(self, name: str) -> Client:
        return await self._seat(name, sharer=name)

    async def switch(self, what: Switch, on: bool) -> None:
        await self._on_table(self._listeners.switch(what, on))

    async def prefer_address(self, address: str) -> None:
        await self._on_table(self._listeners.prefer_address(address))

    async def offer(self, person: int, *, leaving: bool = False) -> None:
        await self._on_table(self._listeners.offer(person, leaving=leaving))

    async def withdraw_offer(self) -> None:
        await self._on_table(self._listeners.withdraw_offer())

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

    async def _set_up(self, name: str, screens: GuestScreens, seeds: Iterator[str] | None) -> None:
        listeners = Listeners(self.options, name, screens, seeds)
        await listeners.open()
        self._listeners = listeners

    async def _seat(self, name: str, sharer: str | None) -> Client:
        client = await attach(
            await self._on_table(self._listeners.seat_host(sharer)), name, plain=self._plain
        )
        client.route_as_guest = partial(self._route_as_guest, client)
        return client

    def _route_as_guest(self, client: Client) -> Route:
        """For someone at this terminal, once the table has gone and no longer changes."""
        table, giver = self._listeners.table, self._listeners.giver
        assert giver
        assert client.person is not None
        member = table.roster.members[client.person]
        token = giver.tokens[member.key]
        join = Join(member.name, plain=self._plain, can_host=member.identity == HOST)
        return Route([], 0, join, token, Welcome(token.saved.token, member.name, table.instance))

    async def _on_table(self, work: Coroutine[Any, Any, T]) -> T:
        # In an empty context the table has no reader, and so speaks English whatever its host reads.
        future = contextvars.Context().run(asyncio.run_coroutine_threadsafe, work, self._loop)
        return await asyncio.wrap_future(future)
