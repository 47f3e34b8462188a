"""The browser door's HTTP server. aiohttp is slow to import, so import this in a thread."""

import asyncio
import gzip
import socket
from collections.abc import Awaitable, Callable
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from aiohttp import web

from net.addresses import peer_address
from net.code import CurrentLock
from net.errors import Rejected
from net.guests import limits
from net.guests.guest import Guest
from net.guests.run import CANNOT_START, Ending, Guests
from net.limits import CLOSE_TIME
from net.ports import DEFAULT_WEB_PORT, Listener, abort
from net.web.admission import admit, check_hello
from net.web.connection import WebConnection
from net.web.handler import LimitedHandler
from net.web.ports import socket_for_browsers
from net.web.site import Reception, Site

CLOSED = Ending("closed", "The host has closed the table to browsers.")

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
    b"Too many people are connecting to this table. Try again in a minute."
)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}


class WebDoor(Listener):
    """Serves the page, decides who gets in, and hands each admitted guest to `guests`.

    `lock` gives the lock on a private table's link.
    """

    DEFAULT_PORT, BACKLOG = DEFAULT_WEB_PORT, limits.MAX_CONNECTIONS

    def __init__(self, site: Site, reception: Reception, guests: Guests, lock: CurrentLock) -> None:
        self._site = site
        self._reception = reception
        self._guests = guests
        self._lock = lock
        # Every file that is served. No path from a request ever reaches the disk.
        self._files = {name: _prepare(name, body) for name, body in site.files.items()}
        self._connections: dict[WebConnection, asyncio.Transport | None] = {}
        app = web.Application(middlewares=[_refuse_other_sites])
        app.router.add_get("/socket", self._serve_socket)
        app.router.add_get(r"/{name:\w+\.\w+}", self._serve_file)
        # The page reads the secret from its address. A link in a message may take in the full stop after it.
        app.router.add_get(r"/{secret:[\w-]*\W*}", self._serve_file)
        self._runner = web.AppRunner(app, shutdown_timeout=2 * CLOSE_TIME)

    async def listen(self, bind: str | None, port: int | None) -> int:
        await self._runner.setup()
        return await super().listen(bind, port)

    def _open_socket(self, bind: str | None, port: int | None) -> socket.socket:
        return socket_for_browsers(bind, port, self.DEFAULT_PORT)

    async def close(self) -> None:
        """End every guest's screen, and tell their pages why."""
        self._server.close()
        connections = list(self._connections)
        for connection in connections:
            connection.end(CLOSED)
        for connection in connections:
            await connection.over.wait()
        await self._site.close()
        await self._runner.cleanup()

    def accept(self, transport: asyncio.Transport) -> asyncio.BaseProtocol | None:
        """aiohttp limits neither the number of connections nor the time that a request may take."""
        server = self._runner.server
        if server is None or not self._server.is_serving():
            transport.abort()
            return None
        peers = [peer_address(handler.transport) for handler in server.connections if handler.transport]
        if (
            len(peers) >= limits.MAX_CONNECTIONS
            or peers.count(peer_address(transport)) >= limits.MAX_CONNECTIONS_PER_ADDRESS
        ):
            transport.write(_BUSY)
            transport.close()
            return None
        asyncio.get_running_loop().call_later(limits.LOGIN_TIME, self._drop_unless_guest, transport)
        return LimitedHandler(server)

    def _drop_unless_guest(self, transport: asyncio.Transport) -> None:
        if transport not in self._connections.values():
            abort(transport)

    async def _serve_socket(self, request: web.Request) -> web.StreamResponse:
        connection = WebConnection(request, self._site, self._reception.table_id)
        await connection.socket.prepare(request)
        self._connections[connection] = request.transport
        if not self._server.is_serving():
            connection.end(CLOSED)
        reading, writing = asyncio.create_task(connection.read()), asyncio.create_task(connection.write())
        ending = CANNOT_START
        try:
            ending = await self._guests.serve(connection, self._admit(connection), connection.play)
        finally:
            del self._connections[connection]
            hello = connection.hello.result() if connection.hello.done() else None
            # Whoever words it, the page must know that this ending is one to wait out.
            ending = ending if self._server.is_serving() else CLOSED
            missing = self._reception.missing() if connection.may_see_names else []
            self._site.show_ending(connection, hello, ending, missing)
            connection.hang_up()
            await asyncio.wait([writing], timeout=CLOSE_TIME)
            reading.cancel()
            writing.cancel()
        return connection.socket

    async def _admit(self, connection: WebConnection) -> Guest:
        await asyncio.wait([connection.hello], timeout=limits.LOGIN_TIME)
        if not connection.hello.done():
            raise Rejected("too_slow", "Joining took too long.")
        hello = connection.hello.result()
        check_hello(hello, connection.address, self._reception, self._lock())
        connection.may_see_names = True
        on_asking = partial(self._site.show_asking, connection, hello)
        return await admit(hello, connection.address, self._reception, on_asking)

    async def _serve_file(self, request: web.Request) -> web.Response:
        if not (file := self._files.get(request.match_info.get("name", "index.html"))):
            raise web.HTTPNotFound
        return _response(request, file)


@web.middleware
async def _refuse_other_sites(
    request: web.Request, handler: Callable[[web.Request], Awaitable[web.StreamResponse]]
) -> web.StreamResponse:
    """A web site can aim a visitor's browser at this port, from its own origin or under its own name."""
    address, port = request.get_extra_info("sockname", ("", 0))[:2]
    address = address.removeprefix("::ffff:").partition("%")[0]
    machine = socket.gethostname().lower().partition(".")[0]
    names = [f"[{address}]" if ":" in address else address, "localhost", machine, f"{machine}.local"]
    host = request.headers.get("Host", "").lower()
    if host not in [name if port == 80 else f"{name}:{port}" for name in names]:
        raise web.HTTPMisdirectedRequest(text="Open this table by the address that its host has on show.")
    if request.headers.get("Origin", f"http://{host}").lower() != f"http://{host}":
        raise web.HTTPForbidden(text="Only the table's own page may connect to it.")
    answer = await handler(request)
    answer.force_close()  # a browser would keep six connections, and a roomful of phones would fill the door
    return answer


def _response(request: web.Request, file: "File") -> web.Response:
    headers = {
        "Cache-Control": "no-cache",
        "Content-Security-Policy": _POLICY.format(host=request.host),
        "Content-Type": f"{file.content_type}; charset=utf-8",
        "ETag": file.etag,
        "Referrer-Policy": "same-origin",
        "Vary": "Accept-Encoding",
        "X-Content-Type-Options": "nosniff",
    }
    if request.headers.get("If-None-Match") == file.etag:
        return web.Response(status=304, headers=headers)
    if "gzip" in request.headers.get("Accept-Encoding", ""):
        return web.Response(body=file.gzipped, headers=headers | {"Content-Encoding": "gzip"})
    return web.Response(body=file.body, headers=headers)


class File(NamedTuple):
    content_type: str
    body: bytes
    gzipped: bytes
    etag: str


def _prepare(name: str, body: bytes) -> File:
    content_type = _TYPES[name.rpartition(".")[2]]
    return File(content_type, body, gzip.compress(body, 6), f'"{sha256(body).hexdigest()[:16]}"')
