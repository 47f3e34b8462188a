"""The client's end of a table: requests out, messages in, and the same seat after every drop."""

import asyncio
import socket
from collections.abc import AsyncGenerator, AsyncIterator, Awaitable, Callable
from contextlib import suppress
from typing import Any

from msgspec import to_builtins

from kitchen_tui.table.client.joining import Route, ask_to_join
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.protocol.messages import Message, Notice, Welcome
from net import limits
from net.errors import Closed, Refusal
from net.link import Link, open_link
from net.text import clean

Raw = dict[str, Any]
PARTING_TIME = 1.0


class Client:
    """Sends requests and yields messages. With a `route`, it reconnects whenever the link drops."""

    def __init__(
        self,
        link: Link,
        route: Route | None = None,
        keep_record: Callable[[Raw], Awaitable[Notice | None]] | None = None,
    ) -> None:
        self._link: Link | None = link
        self._route = route
        self._keep_record = keep_record
        self._in_game = False
        self._leaving = False
        self._has_reader = False
        self._unanswered: Raw | None = None  # the last move, which a dying connection may have swallowed
        self._unsent: list[Raw] = []
        self._chat = ChatTracker(route.welcome.name, route.welcome.chat_count) if route else ChatTracker()

    def send(self, request: requests.Request) -> None:
        self.send_raw(to_builtins(request))

    def send_raw(self, request: Raw) -> None:
        """What is sent while the table is out of reach goes out once it is back."""
        if self._route and request.get("type") in ("sit", "watch"):
            self._route.prefer_watching(request["type"] == "watch")
        if request.get("type") == "move":
            self._unanswered = request
        elif request.get("type") == "chat" and self._chat.is_valid(request.get("text")):
            self._chat.said(request["text"], sent=self._link is not None)
        elif self._link is None and len(self._unsent) < limits.MESSAGE_BURST:
            self._unsent.append(request)
        if self._link:
            self._link.send(request)

    async def messages(self) -> AsyncGenerator[Raw]:
        """Every message from the table, through any number of reconnections. The last is a `bye`."""
        self._has_reader = True
        try:
            async for raw in self._receive():
                yield raw
        finally:
            self._has_reader = False

    async def _receive(self) -> AsyncIterator[Raw]:
        while self._link:
            try:
                raw = await self._link.receive()
            except Closed as closed:
                self._link = None
                if self._leaving:
                    return
                if self._route is None or closed.code == "bad_frame":
                    raw = to_builtins(messages.Bye("lost", f"The table has gone. {closed}"))
                else:
                    yield to_builtins(Notice("reconnecting", "The table is out of reach. Reconnecting..."))
                    *news, raw = map(to_builtins, await self._reconnect(self._route))
                    for message in news:
                        yield message
            match raw.get("type"):
                case "bye":
                    self._end(raw)
                    for notice in self._chat.give_up():
                        yield to_builtins(notice)
                case "table":
                    self._follow_name(raw)
                case "chat":
                    self._chat.heard(raw)
                case "view":
                    self._in_game = raw.get("phase") == "playing"
                    if self._unanswered and self._unanswered.get("prompt") != raw.get("prompt"):
                        self._unanswered = None
                case "error":
                    self._unanswered = None
                case "record" if self._keep_record:
                    if trouble := await self._keep_record(raw):
                        yield to_builtins(trouble)
            if raw.get("type") != "welcome":
                yield raw

    def sharers(self) -> list[str]:
        """The names of those who last shared this terminal at this table."""
        return self._route.sharers() if self._route else []

    async def leave(self) -> None:
        """A seat in an unfinished game is kept, and joining again takes it back."""
        self._leaving = True
        if link := self._link:
            link.send(to_builtins(requests.Leave()))
            with suppress(TimeoutError):
                async with asyncio.timeout(PARTING_TIME):
                    if not self._has_reader:  # the `bye` says whether the token is still needed
                        async for _ in self._receive():
                            pass
                    await link.wait_closed()
            link.close()
        if self._route:
            self._route.end()

    async def _reconnect(self, route: Route) -> list[Message]:
        """What to tell the screens: any chat that was missed or lost, and then how it went."""
        try:
            self._link = await route.reconnect(in_game=self._in_game, chat_count=self._chat.count)
        except Refusal as refusal:
            return [messages.Bye(refusal.code, str(refusal))]
        news, chat = self._chat.catch_up(route.welcome)
        # If the move did arrive, its prompt is stale by now and the table refuses it.
        for request in [*filter(None, [self._unanswered]), *self._unsent, *chat]:
            self._link.send(request)
        self._unsent.clear()
        return [*news, Notice("reconnected", "You are back at the table.")]

    def _follow_name(self, table: Raw) -> None:
        with suppress(LookupError, TypeError):  # ClientState refuses such a message
            name = {person["id"]: person["name"] for person in table["people"]}[table["you"]]
            before, self._chat.name = self._chat.name, clean(str(name), requests.MAX_NAME)
            if self._route and self._chat.name != before:
                self._route.rename(self._chat.name)

    def _end(self, bye: Raw) -> None:
        if self._link:
            self._link.close()
        self._link = None
        if self._route:
            self._route.end(bye.get("code"), bye.get("token_opens"))


async def attach(sock: socket.socket, name: str, *, plain: bool = False) -> Client:
    """Join over a socket pair, as the host's own screen and an SSH guest's do."""
    link = await open_link(sock, host_side=False)
    await ask_to_join(link, requests.Join(name, plain=plain))
    return Client(link)


class ChatTracker:
    """Sees that a line of chat is delivered once, or that its sender is told.

    The table echoes each line to its sender, so a line with no echo yet may not have arrived.
    """

    def __init__(self, name: str = "", count: int | None = None) -> None:
        self.name = name
        self.count = count  # the table's number for the next line; the first release has none
        self._unconfirmed: list[str] = []
        self._unsent: list[str] = []

    @staticmethod
    def is_valid(text: object) -> bool:
        """Whether the table will echo it."""
        return isinstance(text, str) and len(text) <= requests.MAX_CHAT and bool(_cleaned(text))

    def said(self, text: str, *, sent: bool) -> None:
        (self._unconfirmed if sent else self._unsent).append(_cleaned(text))

    def heard(self, chat: dict[str, Any]) -> None:
        if self.count is not None:
            self.count += 1
        if chat.get("name") == self.name and self._unconfirmed:
            del self._unconfirmed[0]

    def catch_up(self, welcome: Welcome) -> tuple[list[Message], list[dict[str, Any]]]:
        """After a reconnection: the messages to pass on, and the requests to send again."""
        news: list[Message] = []
        if welcome.missed_chat is None:  # the table has restarted, and cannot say what it had heard
            news += [_lost("may not have been", text) for text in self._unconfirmed]
            self._unconfirmed = []
        for line in welcome.missed_chat or []:
            self.heard(to_builtins(line))
            news.append(line)
        self.name, self.count = welcome.name, welcome.chat_count
        self._unconfirmed, self._unsent = self._unconfirmed + self._unsent, []
        return news, [to_builtins(requests.Chat(text)) for text in self._unconfirmed]

    def give_up(self) -> list[Notice]:
        return [_lost("may not have been", text) for text in self._unconfirmed] + [
            _lost("was not", text) for text in self._unsent
        ]


def _cleaned(text: str) -> str:
    return clean(text, requests.MAX_CHAT)


def _lost(verdict: str, text: str) -> Notice:
    return Notice("chat_lost", f"This message {verdict} sent: {text}")
