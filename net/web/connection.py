"""One page's WebSocket. The page sends JSON; it gets its screen in binary frames, and JSON about the rest."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Annotated

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web
from msgspec import Meta, Struct

from net.addresses import peer_address
from net.guests import limits
from net.guests.guest import Terminal
from net.guests.run import DROPPED, Ending, GuestRun
from net.limits import CLOSE_TIME
from net.ports import abort
from net.ratelimit import Bucket

MAX_MESSAGE = 16 * 1024
MESSAGE_COST = 128  # counted on top of a message's bytes, so that a flood of tiny ones is bounded too
PING_TIME = 5.0  # a browser answers these by itself, even from a tab whose timers are asleep

BAD_MESSAGE = Ending("bad_message", "The host could not read what this page sent. Reload the page.")
TOO_FAST = Ending("too_fast", "This page sent more than the table takes in a second.")
TOO_LARGE = Ending(
    "too_large", f"A window can have at most {limits.MAX_COLUMNS} columns and {limits.MAX_ROWS} rows."
)

Cells = Annotated[int, Meta(gt=0)]


class PageMessage(Struct, tag_field="type", tag=str.lower):
    pass


class Hello(PageMessage):
    """The first message: who is asking for a place."""

    token: Annotated[str, Meta(min_length=32, max_length=128)]  # made by the browser, and kept there
    name: str
    columns: Cells
    rows: Cells
    touch: bool = False
    settings: str = ""
    secret: str = ""  # from the link to a private table
    table: str | None = None  # where this browser last had a place
    reconnecting: bool = False  # nobody asked for this connection, so it must not end at another table


class Keys(PageMessage):
    text: str


class Resize(PageMessage):
    columns: Cells
    rows: Cells


class Ping(PageMessage):
    """A page cannot see the WebSocket's own pings, and must notice a dead network quickly."""


_DECODER = msgspec.json.Decoder(Hello | Keys | Resize | Ping)


class WebConnection:
    """Passes a page's messages to its guest's run, within the limits, and the screen back to the page."""

    def __init__(self, request: web.Request) -> None:
        assert request.transport
        self.address = peer_address(request.transport)
        self.run = GuestRun(Terminal(browser=True), self._show)
        self.hello: asyncio.Future[Hello] = asyncio.get_running_loop().create_future()
        # Browsers send no WebSocket pings. Answering them would let a flood of them get round the limits.
        self.socket = web.WebSocketResponse(
            timeout=CLOSE_TIME, heartbeat=PING_TIME, max_msg_size=MAX_MESSAGE, compress=False, autoping=False
        )
        self._transport = request.transport
        self._allowance = Bucket(limits.BYTES_PER_SECOND, limits.BYTES_BURST)
        self._outbox: asyncio.Queue[bytes | str | None] = asyncio.Queue()
        self._unsent = 0
        self._awaited_place: tuple[str, Callable[[], bool]] | None = None

    def tell_place(self, table: str, has_place: Callable[[], bool]) -> None:
        """Name the table to the page, with the first screen that is drawn once the guest has a place.

        Any sooner, a reload in between would look like the return of someone who was removed.
        """
        self._awaited_place = table, has_place

    def finish(self, ending: Ending) -> None:
        """Say why the run ended, and hang up."""
        self._tell("end", code=ending.code, sentence=ending.sentence)
        self._outbox.put_nowait(None)
        asyncio.get_running_loop().call_later(CLOSE_TIME, abort, self._transport)

    async def read(self) -> None:
        async for message in self.socket:
            if refusal := self._handle(message):
                self.run.end(refusal)
                return
        self.run.end(DROPPED)

    async def write(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._outbox.get()) is not None:
                await (self.socket.send_str(data) if isinstance(data, str) else self.socket.send_bytes(data))
                self._unsent -= len(data)
            await self.socket.close(code=WSCloseCode.OK)

    def _show(self, screen: bytes) -> None:
        if self._awaited_place:
            table, has_place = self._awaited_place
            if has_place():
                self._awaited_place = None
                self._tell("place", table=table)
        self._queue(screen)

    def _tell(self, kind: str, **fields: str) -> None:
        self._queue(json.dumps({"type": kind, **fields}))

    def _queue(self, data: bytes | str) -> None:
        self._unsent += len(data)
        if self._unsent <= limits.MAX_UNSENT:
            self._outbox.put_nowait(data)
        else:  # it is not reading, so it cannot be told; the page reconnects when it can
            abort(self._transport)
            self.run.end(DROPPED)

    def _handle(self, frame: WSMessage) -> Ending | None:
        if frame.type is WSMsgType.ERROR:  # aiohttp has hung up, with a code that the page puts into words
            return DROPPED
        self._allowance.spend(len(frame.data) + MESSAGE_COST)
        if self._allowance.delay():
            return TOO_FAST
        if frame.type in (WSMsgType.PING, WSMsgType.PONG):
            return None
        try:
            message = _DECODER.decode(frame.data)
        except (msgspec.DecodeError, RecursionError, UnicodeError):
            return BAD_MESSAGE
        if isinstance(message, Hello | Resize):
            if message.columns > limits.MAX_COLUMNS or message.rows > limits.MAX_ROWS:
                return TOO_LARGE
            self.run.resize(message.columns, message.rows)
        match message:
            case Hello() if not self.hello.done():
                self.run.terminal.touch, self.run.terminal.settings = message.touch, message.settings
                self.hello.set_result(message)
            case Keys(text):
                self.run.send(text.encode())
            case Ping():
                self._tell("pong")
        return None
