"""Choosing a port and listening on it."""

import asyncio
import errno
import socket
from abc import ABC, abstractmethod
from typing import ClassVar, cast

from net.addresses import parse_bind
from net.errors import NetError
from net.words import tr

DEFAULT_PORT = 6742
DEFAULT_SSH_PORT = 6722
DEFAULT_WEB_PORT = 6780


class Listener(ABC):
    """The base of the game's port and of both doors."""

    DEFAULT_PORT: ClassVar[int]
    BACKLOG: ClassVar[int]
    _server: asyncio.Server

    async def listen(self, bind: str | None, port: int | None) -> int:
        """Start listening, and return the port. See `listening_socket` for how it is chosen."""
        sock = self._open_socket(bind, port)
        self._server = await asyncio.get_running_loop().create_server(
            lambda: _Newcomer(self), sock=sock, backlog=self.BACKLOG
        )
        return int(sock.getsockname()[1])

    def _open_socket(self, bind: str | None, port: int | None) -> socket.socket:
        return listening_socket(bind, port, self.DEFAULT_PORT)

    @abstractmethod
    def accept(self, transport: asyncio.Transport) -> asyncio.BaseProtocol | None:
        """The protocol that is to serve a new connection, or None after closing it."""


class _Newcomer(asyncio.Protocol):
    """Stands in for a connection's protocol until its address is known, which the limits depend on."""

    def __init__(self, listener: Listener) -> None:
        self._listener = listener

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        if protocol := self._listener.accept(cast(asyncio.Transport, transport)):
            transport.set_protocol(protocol)
            protocol.connection_made(transport)


def abort(transport: asyncio.WriteTransport) -> None:
    """Cut a connection that may have ended already.

    asyncio's own `abort` raises AttributeError on one that had to wait for a slow reader before it closed.
    """
    if transport.get_protocol() is not None:
        transport.abort()


def listening_socket(bind: str | None, port: int | None, default: int) -> socket.socket:
    """Listen on `port` (0 is any). With None, listen on `default`, or on any port if that is taken."""
    if port is None:
        try:
            return listening_socket(bind, default, default)
        except NetError:
            port = 0
    if not 0 <= port <= 65535:
        raise NetError(
            "bad_port", tr("{port} is not a port. Choose one from 1 to 65535, or 0 for any.", port=port)
        )
    try:
        return _listen(bind, port)
    except OSError as error:
        raise _explain(error, bind, port) from error


def _listen(bind: str | None, port: int) -> socket.socket:
    # create_server sets SO_REUSEADDR where that is safe, so a killed host's port is free at once.
    if bind in (None, "::"):
        if socket.has_dualstack_ipv6():
            return socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)
        return socket.create_server(("", port))
    family, _, _, _, address = socket.getaddrinfo(str(parse_bind(bind)), port, type=socket.SOCK_STREAM)[0]
    return socket.create_server(address, family=family)


def _explain(error: OSError, bind: str | None, port: int) -> NetError:
    if error.errno == errno.EADDRINUSE:
        return NetError(
            "port_in_use",
            tr("Port {port} is in use. Choose another, or leave the port out to get a free one.", port=port),
        )
    if error.errno == errno.EACCES:
        return NetError(
            "bad_port", tr("This account may not use port {port}. Choose another, above 1023.", port=port)
        )
    if bind and (error.errno in (errno.EADDRNOTAVAIL, errno.EINVAL) or isinstance(error, socket.gaierror)):
        return NetError(
            "bad_bind",
            tr(
                "{address} is not an address of this machine. "
                "Choose one that `kitchen doctor` lists, or leave out --bind and KITCHEN_BIND.",
                address=bind,
            ),
        )
    return NetError(
        "cannot_listen", tr("The table cannot listen ({cause}). Run `kitchen doctor`.", cause=error.strerror)
    )
