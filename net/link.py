"""Sends and receives messages on one connection. A slow or silent peer is dropped, never waited for."""

import asyncio
import contextlib
import socket
import ssl
from typing import cast

from net import limits
from net.addresses import peer_address
from net.errors import BadPeer, Closed
from net.frames import FrameReader, Message, encode
from net.ratelimit import Bucket
from net.tls import TlsSession
from net.words import for_reader, mark

_PING = encode({"type": "ping"})
_PONG = encode({"type": "pong"})
_READ_SIZE = 32 * 1024
_FRAMES_PER_TURN = 64  # then the rest of the event loop gets to run, however much is waiting

_CLOSED = "closed", mark("The connection was closed.")
_SILENT = "silent", mark("The other side has stopped answering. Check the network.")
_NOT_READING = "not_reading", mark("The other side has stopped reading, so the connection was closed.")
_BAD_TLS = (
    "bad_tls",
    mark("The other side does not speak Kitchen's encryption. Check the address and the port."),
)


def _closed(code: str, sentence: str) -> Closed:
    return Closed(code, for_reader(sentence))


class Link(asyncio.BufferedProtocol):
    """One end of a connection. It has TLS and heartbeats over the network, and neither over a socket pair.

    A frame is decoded only when the one before it has been taken, so a fast sender's backlog stays
    in its own socket. One task at a time may wait in `receive`.
    """

    _transport: asyncio.Transport

    def __init__(self, *, host_side: bool, tls: TlsSession | None = None) -> None:
        self.address = ""
        self._loop = asyncio.get_running_loop()
        self._host_side = host_side
        self._tls = tls
        self._read_buffer = memoryview(bytearray(_READ_SIZE))
        self._reader = FrameReader(limits.TO_HOST if host_side else limits.TO_CLIENT)
        self._bucket = Bucket(limits.MESSAGES_PER_SECOND, limits.MESSAGE_BURST) if host_side else None
        self._next: Message | None = None
        self._frames_this_turn = 0
        self._silent_beats = 0
        self._close_reason: tuple[str, str] | None = None  # a code and a sentence
        self._closed_by_us = False  # if so, unread messages are dropped
        self._wake = asyncio.Event()
        self._lost = asyncio.Event()
        self._writable = asyncio.Event()
        self._writable.set()
        self._pause: asyncio.TimerHandle | None = None  # set while decoding waits for the rate limit
        self._timer: asyncio.TimerHandle | None = None  # the next heartbeat, or the deadline for closing

    def send(self, message: Message) -> None:
        self.send_frames(encode(message))

    def send_frames(self, data: bytes) -> None:
        """Queue encoded frames. This never waits, and does nothing once the link has ended."""
        if self._close_reason or self._transport.is_closing():
            return
        self._write(self._tls.encrypt(data) if self._tls else data)

    async def drain(self) -> None:
        """Wait until little is left unsent. Raise Closed if the link ends first."""
        await self._writable.wait()
        if self._close_reason or self._transport.is_closing():
            raise _closed(*self._close_reason or _CLOSED)

    async def receive(self) -> Message:
        """Return the next message. After the last one that arrived, raise Closed."""
        self._advance()
        while self._next is None:
            if self._close_reason and not self._pause:
                raise _closed(*self._close_reason)
            self._wake.clear()
            await self._wake.wait()
        message, self._next = self._next, None
        return message

    def charge(self, cost: float) -> None:
        """Add to what the last message cost its sender, or refund it with a negative cost."""
        if self._bucket:
            self._bucket.spend(cost)

    def close(self) -> None:
        """Send what is queued, then close. Messages that have not been received are dropped."""
        self._half_close()
        self._closed_by_us = True
        self._next = None
        if self._pause:
            self._pause.cancel()
            self._pause = None
        self._wake.set()

    def drop(self) -> None:
        """End at once, as a failing network does: nothing more is sent or received."""
        self._abort(_CLOSED)
        self.close()

    async def wait_closed(self) -> None:
        await self._lost.wait()

    def _write(self, data: bytes) -> None:
        self._transport.write(data)
        if self._transport.get_write_buffer_size() > limits.MAX_UNSENT:
            self._abort(_NOT_READING)

    # What asyncio calls

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if self._tls:
            self.address = peer_address(transport)
            with contextlib.suppress(OSError):
                transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._timer = self._loop.call_later(limits.HEARTBEAT_TIME, self._heartbeat)

    def get_buffer(self, sizehint: int) -> memoryview:
        return self._read_buffer

    def buffer_updated(self, nbytes: int) -> None:
        if self._close_reason:
            return
        data = self._read_buffer[:nbytes]
        if self._tls is None:
            self._reader.feed(data)
        else:
            try:
                self._reader.feed(self._tls.decrypt(data))
            except ssl.SSLError:
                self._abort(_BAD_TLS)
                return
            if reply := self._tls.outgoing():
                self._write(reply)
        self._advance()
        if self._tls and self._tls.ended:
            self._half_close()

    def pause_writing(self) -> None:
        if not self._close_reason:
            self._writable.clear()

    def resume_writing(self) -> None:
        self._writable.set()

    def eof_received(self) -> None:
        self._half_close()

    def connection_lost(self, exc: Exception | None) -> None:
        self._mark_closed(_CLOSED)
        self._lost.set()

    # Reading

    def _advance(self) -> None:
        """Decode up to the next message that is not a heartbeat, as fast as the sender is allowed."""
        while self._next is None and not self._pause and not self._closed_by_us:
            delay = self._bucket.delay() if self._bucket else 0.0
            if delay or self._frames_this_turn >= _FRAMES_PER_TURN:
                self._pause = self._loop.call_later(delay, self._resume)
                break
            try:
                message = self._reader.read()
            except BadPeer as fault:
                if self._host_side:
                    self.send({"type": "error", "code": fault.code, "message": str(fault)})
                self.close()
                self._close_reason = fault.code, str(fault)
                return
            if message is None:
                break
            self._take(message)
        if not self._close_reason:
            if self._reader.full:
                self._transport.pause_reading()
            else:
                self._transport.resume_reading()

    def _take(self, message: Message) -> None:
        self._silent_beats = 0
        self._frames_this_turn += 1
        self.charge(1)
        kind = message.get("type")
        if kind == "ping":
            self.send_frames(_PONG)
        elif kind != "pong":
            self._next = message
            self._wake.set()

    def _resume(self) -> None:
        self._pause = None
        self._frames_this_turn = 0
        self._advance()
        self._wake.set()

    def _heartbeat(self) -> None:
        # Count beats and not seconds: if our own process stalls, that is one beat and not the peer's fault.
        we_are_behind = self._next is not None or self._pause is not None
        self._silent_beats = 0 if we_are_behind else self._silent_beats + 1
        if self._silent_beats > limits.SILENT_HEARTBEATS:
            self._abort(_SILENT)
            return
        self._timer = self._loop.call_later(limits.HEARTBEAT_TIME, self._heartbeat)
        self.send_frames(_PING)
        self._advance()

    # Ending

    def _half_close(self) -> None:
        """Close our half, and read on until the peer closes its own or time is up.

        Closing a socket with bytes unread resets it, and the peer could lose our last messages.
        """
        if self._close_reason:
            return
        self._mark_closed(_CLOSED)
        self._timer = self._loop.call_later(limits.CLOSE_TIME, self._transport.abort)
        if self._transport.is_closing():
            return
        if self._tls:
            self._transport.write(self._tls.close_notify())
        with contextlib.suppress(OSError):
            self._transport.write_eof()
        self._transport.resume_reading()

    def _abort(self, reason: tuple[str, str]) -> None:
        self._mark_closed(reason)
        self._transport.abort()

    def _mark_closed(self, reason: tuple[str, str]) -> None:
        self._close_reason = self._close_reason or reason
        if self._timer:
            self._timer.cancel()
        self._writable.set()
        self._wake.set()


def socket_pair() -> tuple[socket.socket, socket.socket]:
    """Two connected sockets. On Windows they are TCP, which would hold small writes back for 40 ms."""
    pair = socket.socketpair()
    for end in pair:
        if end.family in (socket.AF_INET, socket.AF_INET6):
            end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return pair


async def open_link(sock: socket.socket, *, host_side: bool) -> Link:
    """Wrap one end of a socket pair."""
    _, link = await asyncio.get_running_loop().create_connection(lambda: Link(host_side=host_side), sock=sock)
    return link
