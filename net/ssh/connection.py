"""One SSH connection, watched from below: is it alive, is it flooding us, is it reading?"""

import asyncio
import contextlib
from typing import cast

import asyncssh

from net.limits import HEARTBEAT_TIME, SILENT_HEARTBEATS
from net.ratelimit import Bucket
from net.ssh import limits

KEEPALIVE_TIME = 1.0


class Connection(asyncssh.SSHServerConnection):
    """asyncssh's connection is an asyncio protocol. This adds to those methods and to no others."""

    _socket: asyncio.Transport

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.address = ""
        self._allowance = Bucket(limits.BYTES_PER_SECOND, limits.BYTES_BURST)
        self._heard = asyncio.Event()
        self._silent_beats = 0

    async def answers(self) -> bool:
        """Find out, sooner than the heartbeat would, whether the other end is still there."""
        self._heard.clear()
        self.set_keepalive(0.05)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._heard.wait(), limits.PROBE_TIME)
        self.set_keepalive(KEEPALIVE_TIME)
        return self._heard.is_set() or self._held_back

    async def drop_when_silent(self) -> None:
        # Count beats and not seconds: if our own process stalls, that is not the guest's fault.
        while self._silent_beats <= SILENT_HEARTBEATS:
            await asyncio.sleep(HEARTBEAT_TIME)
            self._silent_beats = 0 if self._held_back else self._silent_beats + 1
        self.abort()

    @property
    def _held_back(self) -> bool:
        return not self._socket.is_reading() and not self._socket.is_closing()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._socket.set_write_buffer_limits(limits.MAX_UNSENT)
        peer = transport.get_extra_info("peername") or ("unknown",)  # it may have gone already
        self.address = peer[0].removeprefix("::ffff:")
        super().connection_made(transport)

    def data_received(self, data: bytes, datatype: int | None = None) -> None:
        self._silent_beats = 0
        self._heard.set()
        self._allowance.spend(len(data))
        if delay := self._allowance.delay():
            self._socket.pause_reading()
            asyncio.get_running_loop().call_later(delay, self._socket.resume_reading)
        super().data_received(data, datatype)

    def pause_writing(self) -> None:
        self.abort()
