"""The game's port."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress

from net import handshake, limits
from net.addresses import peer_address
from net.code import CurrentLock
from net.deeds import Deed
from net.errors import Closed, NetError
from net.link import Link
from net.ports import DEFAULT_PORT, Listener
from net.tls import Identity, TlsSession
from net.words import error_message, tr


def new_server_loop() -> asyncio.AbstractEventLoop:
    """The event loop for anything that listens. It is the usual one, except on Windows.

    There the usual one closes a listener for good if a connection is reset before it is accepted (CPython
    gh-93821), and making a second one takes Ctrl+C away from the first.
    """
    return asyncio.SelectorEventLoop()


class Server(Listener):
    """Accepts connections within the limits, runs the handshake, and passes each link to `on_link`."""

    DEFAULT_PORT, BACKLOG = DEFAULT_PORT, limits.MAX_CONNECTIONS

    def __init__(
        self,
        identity: Identity,
        table_id: str,
        on_link: Callable[[Link], Awaitable[None]],
        lock: CurrentLock = lambda: None,
        knows_token: Callable[[str], bool] = lambda token: False,
        deeds: Sequence[Deed] = (),
    ) -> None:
        self._deeds = deeds
        self._identity = identity
        self._table_id = table_id
        self._on_link = on_link
        self._lock = lock  # the host may change it; those who are in stay in
        self._knows_token = knows_token
        self._tasks: dict[Link, asyncio.Task[None]] = {}

    async def close(self) -> None:
        """Stop listening, and close every link once what was sent on it has gone out."""
        self._server.close()
        tasks = dict(self._tasks)
        for link in tasks:
            link.close()
        for link in tasks:
            await link.wait_closed()
        for task in tasks.values():
            task.cancel()
        await asyncio.gather(*tasks.values(), return_exceptions=True)

    def accept(self, transport: asyncio.Transport) -> Link | None:
        address = peer_address(transport)
        if (
            not self._server.is_serving()
            or len(self._tasks) >= limits.MAX_CONNECTIONS
            or sum(link.address == address for link in self._tasks) >= limits.MAX_CONNECTIONS_PER_ADDRESS
        ):
            transport.abort()
            return None
        link = Link(host_side=True, tls=TlsSession(self._identity))
        self._tasks[link] = asyncio.create_task(self._serve(link))
        self._tasks[link].add_done_callback(lambda task: self._tasks.pop(link))
        return link

    async def _serve(self, link: Link) -> None:
        lock = self._lock()
        try:
            async with asyncio.timeout(limits.HANDSHAKE_TIME):
                await handshake.answer_greeting(link, self._table_id, private=bool(lock), deeds=self._deeds)
                if lock:
                    await handshake.admit(link, lock, self._knows_token, self._identity.fingerprint)
        except TimeoutError:
            link.send(error_message("too_slow", tr("Joining took too long. Try again.")))
        except NetError as error:
            link.send(error_message(error.code, str(error)))
        else:
            with suppress(Closed):
                await self._on_link(link)
        finally:
            link.close()
            await link.wait_closed()  # it counts against the limits for as long as it holds a socket
