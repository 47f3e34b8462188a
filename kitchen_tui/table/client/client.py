"""The client's end of a table: requests out, messages in, and the same seat after every drop."""

import asyncio
import socket
from collections import deque
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing, suppress
from typing import Any, NamedTuple

from msgspec import to_builtins
from msgspec.structs import replace

from kitchen_tui.table.client.chat import ChatTracker
from kitchen_tui.table.client.joining import Moved, Route, ask_to_join
from kitchen_tui.table.client.sent import SentRequests
from kitchen_tui.table.client.state import decode_message
from kitchen_tui.table.protocol import messages, records, requests, wording
from kitchen_tui.table.protocol.messages import Bye, Destination, Message, Notice, Person, Record, Welcome
from kitchen_tui.text import sentences, tr
from net import limits
from net.errors import Closed, Refusal
from net.link import Link, open_link
from net.text import clean

Raw = dict[str, Any]
PARTING_TIME = 1.0
RECORD_TIME = 15.0  # leaving waits this long for a record that is on its way
LONG_ABSENCE = 10.0  # seconds out of reach, after which it is more than a blip
HOP_TIME = 0.1  # between old hosts, who could send a client round in a circle
MAX_UNREAD = 2 * records.MAX_PARTS  # messages that are read ahead of the screens while leaving


class Received(NamedTuple):
    raw: Raw  # in English, for programs
    message: Message | None  # typed and safe to show; None for an unknown type, and most of a record's parts


class Client:
    """Sends requests and yields messages. With a `route`, it reconnects whenever the link drops.

    A dying link can swallow what was sent on it. So the last move, the last choice to sit or watch, and
    any chat are kept until the table shows that it has them, and are sent again after a reconnection.

    One that `waits_for_host` also outlasts a table that is closed with a game left to resume. It yields a
    `stopped` notice in place of the `bye`, and reconnects when the game is resumed. One that has a route,
    or can get one, follows a table that is handed over, and yields a `moving` notice in place of that `bye`.
    It sends the new host whatever the old one had not dealt with.
    """

    def __init__(
        self,
        link: Link,
        route: Route | None = None,
        keep_record: Callable[[Raw], Awaitable[Notice | None]] | None = None,
    ) -> None:
        self.link: Link | None = link  # None while the table is out of reach, and after the end
        self.route = route
        self.waits_for_host = False
        self.person: int | None = None  # its id at the table
        self.route_as_guest: Callable[[], Route] | None = None  # for the host's own, if the table moves
        self.on_handover: Callable[[Message], Awaitable[Notice | None]] | None = None  # for an heir's
        self.may_reconnect = asyncio.Event()  # cleared by `drop_link`
        self.may_reconnect.set()
        self.sent = SentRequests()  # on this link
        self.record: bytes | None = None  # that of the game just played here, until the next is dealt
        self._record_parts = records.Assembler()
        self._keep_record = keep_record
        self._in_game = False
        self._record_due = False
        self._leaving = False
        self._absence: Notice | None = None  # why the table is out of reach, once that has been said
        self._reading = asyncio.Lock()  # `leave` reads too, since the screens may have stopped
        self._unread: deque[Received] = deque()
        self._last_move: Raw | None = None
        self._last_wish: Raw | None = None  # `sit` or `watch`
        self._share: Raw | None = None
        self._unsent: list[Raw] = []
        self._chat = ChatTracker(route.welcome.name, route.welcome.chat_count) if route else ChatTracker()

    def send(self, request: requests.Request) -> None:
        self.send_raw(to_builtins(request))

    def send_raw(self, request: Raw) -> None:
        """What is sent while the table is out of reach goes out once it is back."""
        is_ordinary = False  # nothing else would send it again
        match request.get("type"):
            case "move":
                self._last_move = request
            case "sit" | "watch":
                self._last_wish = request
                if self.route:
                    self.route.prefer_watching(request["type"] == "watch")
            case "share":
                self._share = request
            case "chat" if self._chat.is_valid(request.get("text")):
                self._chat.said(request["text"], sent=self.link is not None)
            case "accept_table" | "decline_table" | "parcel_kept" | "table_opened":
                pass  # an offer ends with the link that it was made on
            case _:
                is_ordinary = True
        if self.link:
            self._send_on(self.link, request, is_ordinary=is_ordinary)
        elif is_ordinary and len(self._unsent) < limits.MESSAGE_BURST:
            self._unsent.append(request)

    def _send_on(self, link: Link, request: Raw, *, is_ordinary: bool) -> None:
        self.sent.note(request, keep=is_ordinary)
        link.send(request)

    async def received(self) -> AsyncGenerator[Received]:
        """Every message from the table, through any number of reconnections. The last is a `bye`."""
        while self._unread or self.link or (self._absence and not self._leaving):
            if self._unread:
                yield self._unread.popleft()
            elif self._absence and self.route:
                await self._reconnect(self.route)
            elif await self._read(while_=lambda: not self._unread) or self._leaving:
                continue
            elif self.route and not self._absence:
                self._lose_table(Notice("reconnecting", tr("The table is out of reach. Reconnecting...")))

    async def messages(self) -> AsyncGenerator[Raw]:
        """The same as `received`, in the form that docs/protocol.md describes."""
        async with aclosing(self.received()) as news:
            async for each in news:
                yield each.raw

    @property
    def chat_count(self) -> int | None:
        """How far the chat has got."""
        return self._chat.count

    def start_from(self, welcome: Welcome) -> None:
        """For a client with no route, which would have had the welcome."""
        missed, _ = self._chat.catch_up(welcome)
        self._unread += map(_own, missed)

    def sharers(self) -> list[str]:
        """The names of those who last shared this terminal at this table."""
        return self.route.sharers() if self.route else []

    def move_to(self, hosts: Sequence[str], port: int, host_name: str) -> None:
        """Hang up, and look for the table at that address."""
        if self.route is None and self.route_as_guest:
            from kitchen_tui.table.client.replay import RecordKeeper

            self.route, self._keep_record, self.waits_for_host = self.route_as_guest(), RecordKeeper(), True
        assert self.route
        self.route.move_to(hosts, port)
        self._lose_table(Notice("moving", tr("The table is moving to {name}'s computer.", name=host_name)))

    def drop_link(self, *, stay_away: bool = False) -> None:
        """Lose the connection as a bad network would. With `stay_away`, until `may_reconnect` is set."""
        if stay_away:
            self.may_reconnect.clear()
        if self.link:
            self.link.drop()

    async def leave(self) -> None:
        """A seat in an unfinished game is kept, and joining again takes it back."""
        self._leaving = True
        with suppress(TimeoutError, Refusal):
            async with asyncio.timeout(RECORD_TIME):
                await self._read(while_=lambda: self._record_due)
        if link := self.link:
            link.send(to_builtins(requests.Leave()))
            with suppress(TimeoutError, Refusal):
                async with asyncio.timeout(PARTING_TIME):
                    await self._read(while_=lambda: True)  # the `bye` says whether the token is still needed
                    await link.wait_closed()
            link.close()
        if self.route:
            self.route.end()
        self.may_reconnect.set()

    async def _read(self, while_: Callable[[], bool]) -> bool:
        """Move messages from the link to `_unread`. Returns False if the link drops and may be mended."""
        while self.link and while_() and len(self._unread) < MAX_UNREAD:
            async with self._reading:
                if not (self.link and while_()):  # another task has read meanwhile
                    break
                try:
                    raw = await self.link.receive()
                except Closed as closed:
                    self.link = None
                    if self._leaving or (self.route and closed.code != "bad_frame"):
                        return False
                    self._take(_own(Bye("lost", sentences(tr("The table has gone."), str(closed)))))
                else:
                    if raw.get("type") == "record":
                        await self._take_record(raw)
                        self._take(Received(raw, self._hold_record(raw)))
                    elif raw.get("type") != "welcome":
                        await self._sort(Received(wording.without_wording(raw), decode_message(raw)))
        return True

    async def _sort(self, received: Received) -> None:
        """A hand-over's own messages are not for the screens."""
        match message := received.message:
            case messages.ParcelPart() | messages.ParcelKey():
                await self._tell_heir(message)
            case Bye("moved", to=Destination() as to) if (
                self.route or self.route_as_guest
            ) and not self._leaving:
                self.sent.handled = to.handled
                self.move_to(to.addresses, to.port, to.name)
                if to.key:
                    await self._tell_heir(messages.ParcelKey(to.key))
            case Bye("moved", words, to=Destination() as to):
                self.sent.handled = to.handled
                if self.sent.unhandled():
                    too_late = tr("The table moved before the last request was carried out.")
                    received = _own(replace(message, message=sentences(too_late, words)))
                self._take(received)
            case _:
                self._take(received)
                if isinstance(message, messages.TableInfo):
                    await self._tell_heir(message)

    async def _tell_heir(self, message: Message) -> None:
        if self.on_handover and not self._leaving and (trouble := await self.on_handover(message)):
            self._unread.append(_own(trouble))

    def _take(self, received: Received) -> None:
        match message := received.message:
            case Bye("closed", _, opens) if opens != "nothing" and self._can_wait():
                self._lose_table(Notice("stopped", tr("The host has closed the table.")))
                return
            case Bye():
                self._end(message)
                self._unread += map(_own, self._chat.give_up())
            case messages.TableInfo() if me := message.person(message.you):
                self._follow(me)
            case messages.Chat():
                self._chat.heard(message)
            case messages.View():
                if self._in_game and message.phase == "over" and message.seat is not None:
                    self._record_due = self._keep_record is not None
                self._in_game = message.phase == "playing"
                if self._in_game:
                    self.record = None
                if self._last_move and self._last_move.get("prompt") != message.prompt:
                    self._last_move = None
            case messages.Error("game_on"):
                self._last_wish = None
            case messages.Error("paused" | "not_your_turn" | "illegal_move" | "bad_move" | "not_playing"):
                self._last_move = None
        self._unread.append(received)

    def _can_wait(self) -> bool:
        return self.waits_for_host and self.route is not None and not self._leaving

    def _lose_table(self, why: Notice) -> None:
        """`received` tells the screens why, and then reconnects."""
        if self.link:
            self.link.close()
        self._unsent[:0], self.sent = self.sent.unhandled(), SentRequests()
        if why != self._absence:
            self._unread.append(_own(why))
        self.link, self._absence = None, why

    async def _take_record(self, part: Raw) -> None:
        if self._keep_record:
            self._record_due = True
            try:
                trouble = await self._keep_record(part)
            finally:
                self._record_due = part.get("part") != part.get("parts")
            if trouble:
                self._record_due = False
                self._unread.append(_own(trouble))

    def _hold_record(self, part: Raw) -> Record | None:
        """Once it is whole, the screens hear of it. One that comes during the next game is too late."""
        with suppress(ValueError, Refusal):
            if not self._in_game and (data := self._record_parts.take(part)):
                self.record = data
                return Record(id="", part=1, parts=1, data="")
        return None

    async def _reconnect(self, route: Route) -> None:
        """The screens then get any chat that was missed or lost, and how it went."""
        is_unexplained = self._absence is not None and self._absence.code != "stopped"
        try:
            async with asyncio.timeout(LONG_ABSENCE if is_unexplained and self._can_wait() else None):
                await self.may_reconnect.wait()
                link = await route.reconnect(in_game=self._in_game, chat_count=self._chat.count)
        except TimeoutError:
            gone = tr("The host's computer does not answer. It has stopped, or the network is down.")
            self._lose_table(Notice("stopped", gone))
            return
        except Moved as moved:
            await self._sort(_own(moved.bye))
            await asyncio.sleep(HOP_TIME)
            return
        except Refusal as refusal:
            self._take(_own(Bye(refusal.code, str(refusal))))
            return
        self.link, self._absence = link, None
        news, chat = self._chat.catch_up(route.welcome)
        # If the move did arrive, its prompt is stale by now and the table refuses it.
        kept = filter(None, [self._share, self._last_wish, self._last_move])
        for request in [*kept, *self._unsent, *map(to_builtins, chat)]:
            self._send_on(link, request, is_ordinary=request in self._unsent)
        self._unsent.clear()
        self._unread += map(_own, [*news, Notice("reconnected", tr("You are back at the table."))])

    def _follow(self, me: Person) -> None:
        self.person = me.id
        if self._last_wish and me.wants_seat == (self._last_wish["type"] == "sit"):
            self._last_wish = None
        before, self._chat.name = self._chat.name, clean(me.name, requests.MAX_NAME)
        if self.route and self._chat.name != before:
            self.route.rename(self._chat.name)

    def _end(self, bye: Bye) -> None:
        if self.link:
            self.link.close()
        self.link = self._absence = None
        if self.route:
            self.route.end(bye.code, bye.token_opens)


async def attach(sock: socket.socket, name: str, *, plain: bool = False) -> Client:
    """Join over a socket pair, as the host's own screen and an SSH guest's do."""
    link = await open_link(sock, host_side=False)
    await ask_to_join(link, requests.Join(name, plain=plain))
    return Client(link)


async def join_on(link: Link, name: str, earlier: Client | None) -> Client:
    """Join as a browser's screen does. The client first yields the chat that its `earlier` one missed."""
    welcome = await ask_to_join(link, requests.Join(name, chat_count=earlier.chat_count if earlier else None))
    client = Client(link)
    client.start_from(welcome)
    client.record = earlier.record if earlier else None
    return client


def _own(message: Message) -> Received:
    """A message from the client itself."""
    return Received(wording.for_programs(message), message)
