"""aiohttp's side of one connection, made safe to offer to strangers."""

import asyncio
import logging

from aiohttp import web

from net.guests import limits
from net.ports import abort
from net.ratelimit import Bucket

# aiohttp logs a traceback for each malformed request, which would land on the host's screen.
_SILENT = logging.Logger("net.web", logging.CRITICAL)


class LimitedHandler(web.RequestHandler):
    """Cuts off a flood before it is parsed, whether it is of headers, a body or WebSocket frames.

    It allows twice a guest's rate, so that a page that is merely too fast can be told so in words.
    """

    def __init__(self, server: web.Server) -> None:
        super().__init__(
            server,
            loop=asyncio.get_running_loop(),
            logger=_SILENT,
            access_log=_SILENT,
            auto_decompress=False,  # a small body could otherwise unpack to a huge one
        )
        self._allowance = Bucket(2 * limits.BYTES_PER_SECOND, 2 * limits.BYTES_BURST)

    def data_received(self, data: bytes) -> None:
        self._allowance.spend(len(data))
        if not self._allowance.delay():
            super().data_received(data)
        elif self.transport:
            abort(self.transport)
