"""The client's end of a table: requests out, messages in, and the same seat after every drop."""

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from kitchen_tui.table.client.joining import Route, ask_to_join
from kitchen_tui.table.protocol import messages, requests
from net import limits
from net.errors import Closed, Refusal
from net.link import Link, open_link

Raw = dict[str, Any]
PARTING_TIME = 1.0


class Client:
    """Sends requests and yields messages. With a `route`, it reconnects whenever the link drops."""

    def __init__(
        self,
        link: Link,
        route: Route | None = None,
        keep_record: Callable[[Raw], Awaitable[messages.Notice | None]] | None = None,
    ) -> None:
        self._link: Link | None = link
        self._route = route
        self._keep_record = keep_record
        self._in_game = False
        self._leaving = False
        self._unanswered: Raw | None = None  # the last move, which a dying connection may have swallowed
        self._unsent: list[Raw] = []

    def send(self, request: requests.Request) -> None:
        self.send_raw(to_builtins(request))

    def send_raw(self, request: Raw) -> None:
        """What is sent while the table is out of reach goes out once it is back."""
        if self._route and request.get("type") in ("sit", "watch"):
            self._route.prefer_watching(request["type"] == "watch")
        if request.get("type") == "move":
            self._unanswered = request
        elif self._link is None and len(self._unsent) < limits.MESSAGE_BURST:
            self._unsent.append(request)
        if self._link:
            self._link.send(request)

    async def messages(self) -> AsyncIterator[Raw]:
        """Every message from the table, through any number of reconnections. The last is a `bye`."""
        while self._link:
            try:
                raw = await self._link.receive()
            except Closed as closed:
                self._link = None
                if self._leaving:
                    return
                if self._route is None or closed.code == "bad_frame":
                    yield self._ended(_raw(messages.Bye("lost", f"The table has gone. {closed}")))
                    return
                yield _raw(messages.Notice("reconnecting", "The table is out of reach. Reconnecting..."))
                yield await self._reconnect(self._route)
                continue
            match raw.get("type"):
                case "bye":
                    yield self._ended(raw)
                    return
                case "view":
                    self._in_game = raw.get("phase") == "playing"
                    if self._unanswered and self._unanswered.get("prompt") != raw.get("prompt"):
                        self._unanswered = None
                case "error":
                    self._unanswered = None
                case "record" if self._keep_record:
                    if trouble := await self._keep_record(raw):
                        yield _raw(trouble)
            if raw.get("type") != "welcome":
                yield raw

    async def leave(self) -> None:
        """A seat in an unfinished game is kept, and joining again takes it back."""
        self._leaving = True
        if link := self._link:
            link.send(to_builtins(requests.Leave()))
            with suppress(TimeoutError):
                await asyncio.wait_for(link.wait_closed(), PARTING_TIME)
            link.close()
        if self._route:
            self._route.end()

    async def _reconnect(self, route: Route) -> Raw:
        try:
            self._link = await route.reconnect(in_game=self._in_game)
        except Refusal as refusal:
            return self._ended(_raw(messages.Bye(refusal.code, str(refusal))))
        # If the move did arrive, its prompt is stale by now and the table refuses it.
        for request in [*filter(None, [self._unanswered]), *self._unsent]:
            self._link.send(request)
        self._unsent.clear()
        return _raw(messages.Notice("reconnected", "You are back at the table."))

    def _ended(self, bye: Raw) -> Raw:
        if self._link:
            self._link.close()
        self._link = None
        if self._route:
            self._route.end(token_is_dead=bye.get("code") in ("removed", "unknown_token"))
        return bye


async def attach(sock: socket.socket, name: str, *, plain: bool = False) -> Client:
    """Join over a socket pair, as the host's own screen and an SSH guest's do."""
    link = await open_link(sock, host_side=False)
    await ask_to_join(link, requests.Join(name, plain=plain))
    return Client(link)


def _raw(message: messages.Message) -> Raw:
    raw: Raw = to_builtins(message)
    return raw
