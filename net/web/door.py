"""The browser door's HTTP server. aiohttp is slow to import, so import this in a thread."""

import asyncio
import gzip
import socket
from collections.abc import Awaitable, Callable
from hashlib import sha256
from importlib.resources import files
from typing import NamedTuple

from aiohttp import web

from net.addresses import peer_address
from net.code import CurrentLock
from net.errors import Rejected
from net.guests import limits
from net.guests.guest import Guest, Identities
from net.guests.run import CANNOT_START, Ending, Guests
from net.limits import CLOSE_TIME
from net.ports import DEFAULT_WEB_PORT, Listener, abort
from net.text import clean
from net.web.connection import WebConnection
from net.web.handler import LimitedHandler
from net.web.ports import socket_for_browsers

WEB = "web:"  # an identity is this and the hash of a browser's token
CLOSED = Ending("closed", "The host has closed the table to browsers.")

_BUSY = (
    b"HTTP/1.1 503 Service Unavailable\r\nConnection: close\r\nContent-Type: text/plain\r\n\r\n"
    b"Too many people are connecting to this table. Try again in a minute."
)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; img-src data:; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
# Every file that is served. No path from a request ever reaches the disk.
_SOURCES = {
    "index.html": ("net.web", "page/index.html", "text/html"),
    "page.css": ("net.web", "page/page.css", "text/css"),
    "page.js": ("net.web", "page/page.js", "text/javascript"),
    "terminal.js": ("net.web", "page/terminal.js", "text/javascript"),
    "xterm.js": ("net.web", "page/xterm.js", "text/javascript"),
    "textual.js": ("textual_serve", "static/js/textual.js", "text/javascript"),
    "xterm.css": ("textual_serve", "static/css/xterm.css", "text/css"),
}


class WebDoor(Listener):
    """Serves the page, decides who gets in, and hands each admitted guest to `guests`.

    `lock` gives the lock on a private table's link, and `known` the identities that have a place there.
    """

    DEFAULT_PORT, BACKLOG = DEFAULT_WEB_PORT, limits.MAX_CONNECTIONS

    def __init__(self, table_id: str, guests: Guests, lock: CurrentLock, known: Identities) -> None:
        self._table_id = table_id
        self._guests = guests
        self._lock = lock
        self._known = known
        self._connections: dict[WebConnection, asyncio.Transport | None] = {}
        app = web.Application(middlewares=[_refuse_other_sites])
        app.router.add_get("/socket", self._serve_socket)
        app.router.add_get(r"/{name:\w+\.\w+}", _serve_file)
        app.router.add_get(r"/{secret:[\w-]*/?}", _serve_file)  # the page reads the secret from its address
        self._runner = web.AppRunner(app, shutdown_timeout=2 * CLOSE_TIME)

    async def listen(self, bind: str | None, port: int | None) -> int:
        await self._runner.setup()
        return await super().listen(bind, port)

    def _open_socket(self, bind: str | None, port: int | None) -> socket.socket:
        return socket_for_browsers(bind, port, self.DEFAULT_PORT)

    async def close(self) -> None:
        """End every guest's process, and tell their pages why."""
        self._server.close()
        connections = list(self._connections)
        for connection in connections:
            connection.run.end(CLOSED)
        for connection in connections:
            await connection.run.over.wait()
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
        connection = WebConnection(request)
        await connection.socket.prepare(request)
        self._connections[connection] = request.transport
        if not self._server.is_serving():
            connection.run.end(CLOSED)
        reading, writing = asyncio.create_task(connection.read()), asyncio.create_task(connection.write())
        ending = CANNOT_START
        try:
            ending = await self._guests.serve(connection.run, self._admit(connection))
        finally:
            del self._connections[connection]
            # Whoever words it, the page must know that this ending is one to wait out.
            connection.finish(ending if self._server.is_serving() else ending._replace(code=CLOSED.code))
            await asyncio.wait([writing], timeout=CLOSE_TIME)
            reading.cancel()
            writing.cancel()
        return connection.socket

    async def _admit(self, connection: WebConnection) -> Guest:
        try:
            hello = await asyncio.wait_for(connection.hello, limits.LOGIN_TIME)
        except TimeoutError:
            raise Rejected("too_slow", "Joining took too long.") from None
        identity = WEB + sha256(hello.token.encode()).hexdigest()
        if identity not in self._known():
            if hello.table == self._table_id:
                raise Rejected(
                    "unknown_token", "Your place at this table has gone: you were removed, or replaced."
                )
            if hello.table and hello.reconnecting:
                raise Rejected("wrong_table", "The host has opened a new table.")
            if (lock := self._lock()) and not (hello.secret and lock.check(connection.address, hello.secret)):
                raise Rejected(
                    "wrong_code",
                    "This table is private, and this link does not open it. Scan the code that the host "
                    "has on show now, or type the whole address.",
                )
        connection.tell_place(self._table_id, lambda: identity in self._known())
        return Guest(clean(hello.name, limits.MAX_NAME) or "Guest", connection.address, identity)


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


async def _serve_file(request: web.Request) -> web.Response:
    if not (file := FILES.get(request.match_info.get("name", "index.html"))):
        raise web.HTTPNotFound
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


def _load(package: str, path: str, content_type: str) -> File:
    body = files(package).joinpath(path).read_bytes()
    return File(content_type, body, gzip.compress(body, 6), f'"{sha256(body).hexdigest()[:16]}"')


FILES = {name: _load(*source) for name, source in _SOURCES.items()}
