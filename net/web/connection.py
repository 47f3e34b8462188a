"""One page's WebSocket, and the screen that runs for it. Both ways, the messages are JSON."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec
from aiohttp import WSCloseCode, WSMessage, WSMsgType, web

from net.addresses import peer_address
from net.errors import Refusal
from net.guests import limits
from net.guests.guest import Guest
from net.guests.run import CANNOT_START, CRASHED, DROPPED, Ending, Run, Sit
from net.limits import CLOSE_TIME
from net.link import open_link, socket_pair
from net.ports import abort
from net.ratelimit import Bucket
from net.web.messages import Hello, Input, Ping, Press, Text
from net.web.site import Site

MAX_MESSAGE = 16 * 1024
MESSAGE_COST = 2048  # counted on top of a message's bytes, since each may have the page drawn again
PING_TIME = 5.0  # a browser answers these by itself, even from a tab whose timers are asleep

BAD_MESSAGE = Ending("bad_message", "The host could not read what this page sent. Reload the page.")
TOO_FAST = Ending("too_fast", "This page sent more than the table takes in a second.")

_DECODER = msgspec.json.Decoder(Hello | Press | Text | Ping)
FAULTS = logging.getLogger("net.web.faults")
FAULTS.addHandler(logging.NullHandler())  # a traceback would land on the host's screen


class WebConnection(Run):
    """Passes a page's messages to its screen, within the limits. It is the `Page` that a site draws on."""

    def __init__(self, request: web.Request, site: Site, table_id: str) -> None:
        super().__init__()
        assert request.transport
        self.address = peer_address(request.transport)
        self.table_id, self.tab = table_id, ""
        self.may_see_names = False  # a private table's are only for those who have its link
        self.on_input: Callable[[Input], object] = lambda message: None
        self.hello: asyncio.Future[Hello] = asyncio.get_running_loop().create_future()
        # Browsers send no WebSocket pings. Answering them would let a flood of them get round the limits.
        self.socket = web.WebSocketResponse(
            timeout=CLOSE_TIME, heartbeat=PING_TIME, max_msg_size=MAX_MESSAGE, compress=False, autoping=False
        )
        self._site = site
        self._transport = request.transport
        self._allowance = Bucket(limits.BYTES_PER_SECOND, limits.BYTES_BURST)
        self._outbox: asyncio.Queue[bytes | None] = asyncio.Queue()
        self._unsent = 0

    async def play(self, guest: Guest, sit: Sit) -> Ending:
        """Whatever goes wrong in this guest's screen ends only this connection."""
        try:
            ours, theirs = socket_pair()
        except OSError:
            return CANNOT_START
        links = [await open_link(ours, host_side=True), await open_link(theirs, host_side=False)]
        table = asyncio.ensure_future(sit(links[0]))
        try:
            return await self.unless_ended(self._site.play(self, self.hello.result(), guest, links[1]))
        except Refusal:
            raise
        except Exception:
            FAULTS.exception("A guest's screen failed.")
            return CRASHED
        finally:
            links[1].close()
            await asyncio.wait([table], timeout=CLOSE_TIME)  # it may have a last message to read
            links[0].close()
            table.cancel()
            await asyncio.wait([table])

    def send(self, message: Mapping[str, Any]) -> None:
        data = msgspec.json.encode(message, enc_hook=str.__str__)  # it refuses a subclass of str
        self._unsent += len(data)
        if self._unsent <= limits.MAX_UNSENT:
            self._outbox.put_nowait(data)
        else:  # it is not reading, so it cannot be told; the page reconnects when it can
            abort(self._transport)
            self.end(DROPPED)

    def hang_up(self) -> None:
        """Once all that is queued has gone."""
        self._outbox.put_nowait(None)
        asyncio.get_running_loop().call_later(CLOSE_TIME, abort, self._transport)

    async def read(self) -> None:
        async for message in self.socket:
            if refusal := self._handle(message):
                self.end(refusal)
                return
        self.end(DROPPED)

    async def write(self) -> None:
        with suppress(ConnectionError):
            while (data := await self._outbox.get()) is not None:
                await self.socket.send_frame(data, WSMsgType.TEXT)
                self._unsent -= len(data)
            await self.socket.close(code=WSCloseCode.OK)

    def _handle(self, frame: WSMessage) -> Ending | None:
        if frame.type is WSMsgType.ERROR:  # aiohttp has hung up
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
        match message:
            case Hello() if not self.hello.done():
                self.tab = message.tab
                self.hello.set_result(message)
            case Press() | Text():
                self.on_input(message)
            case Ping():
                self.send({"type": "pong"})
        return None
