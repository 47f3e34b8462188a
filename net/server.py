"""The game's port."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable
from typing import cast

from net import handshake, limits
from net.code import CodeLock
from net.errors import Closed, NetError
from net.link import Link
from net.ports import DEFAULT_PORT, listening_socket
from net.tls import Identity, TlsSession


def new_server_loop() -> asyncio.AbstractEventLoop:
    """The event loop for anything that listens. It is the usual one, except on Windows.

    There the usual one closes a listener for good if a connection is reset before it is accepted (CPython
    gh-93821), and making a second one takes Ctrl+C away from the first.
    """
    return asyncio.SelectorEventLoop()


class Server:
    """Accepts connections within the limits, runs the handshake, and passes each link to `on_link`."""

    def __init__(
        self,
        identity: Identity,
        table_id: str,
        on_link: Callable[[Link], Awaitable[None]],
        lock: CodeLock | None = None,
        knows_token: Callable[[str], bool] = lambda token: False,
    ) -> None:
        self._identity = identity
        self._table_id = table_id
        self._on_link = on_link
        self.lock = lock  # the host may change it; those who are in stay in
        self._knows_token = knows_token
        self._listener: asyncio.Server | None = None
        self._tasks: dict[Link, asyncio.Task[None]] = {}
        self._per_address: Counter[str] = Counter()

    async def listen(self, bind: str | None, port: int | None) -> int:
        """Start listening, and return the port. See `listening_socket` for how it is chosen."""
        sock = listening_socket(bind, port, DEFAULT_PORT)
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: _Acceptor(self._accept), sock=sock, backlog=limits.MAX_CONNECTIONS
        )
        return int(sock.getsockname()[1])

    async def close(self) -> None:
        """Stop listening, and close every link once what was sent on it has gone out."""
        if self._listener:
            self._listener.close()
            self._listener = None
        tasks = dict(self._tasks)
        for link in tasks:
            link.close()
        for link in tasks:
            await link.wait_closed()
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)

    def _accept(self, transport: asyncio.Transport) -> None:
        link = Link(host_side=True, tls=TlsSession(self._identity))
        transport.set_protocol(link)
        link.connection_made(transport)
        if (
            self._listener is None
            or len(self._tasks) >= limits.MAX_CONNECTIONS
            or self._per_address[link.address] >= limits.MAX_CONNECTIONS_PER_ADDRESS
        ):
            transport.abort()
            return
        self._per_address[link.address] += 1
        self._tasks[link] = asyncio.create_task(self._serve(link))
        self._tasks[link].add_done_callback(lambda task: self._forget(link))

    async def _serve(self, link: Link) -> None:
        try:
            if await self._shake_hands(link):
                await self._on_link(link)
        except Closed:
            pass
        finally:
            link.close()
            await link.wait_closed()  # it counts against the limits for as long as it holds a socket

    async def _shake_hands(self, link: Link) -> bool:
        lock = self.lock
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                await handshake.answer_greeting(link, handshake.Greeting(self._table_id, private=bool(lock)))
                if lock:
                    await handshake.admit(link, lock, self._knows_token, self._identity.fingerprint)
        except TimeoutError:
            link.send({"type": "error", "code": "too_slow", "message": "Joining took too long. Try again."})
        except NetError as error:
            link.send({"type": "error", "code": error.code, "message": str(error)})
        else:
            return True
        return False

    def _forget(self, link: Link) -> None:
        del self._tasks[link]
        self._per_address -= Counter([link.address])  # subtracting this way drops a count of zero


class _Acceptor(asyncio.Protocol):
    """Passes a new transport to the server, which replaces this protocol with a Link."""

    def __init__(self, accept: Callable[[asyncio.Transport], None]) -> None:
        self._accept = accept

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._accept(cast(asyncio.Transport, transport))
