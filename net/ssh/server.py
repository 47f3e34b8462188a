"""The open door: it accepts connections, and sees each session through from start to finish."""

import asyncio
import socket
from collections.abc import Awaitable, Callable, Sequence
from pathlib import Path

from net.errors import Rejected
from net.link import Link
from net.ssh import limits
from net.ssh.connection import Connection
from net.ssh.guest import Guest
from net.ssh.hostkey import load_host_key
from net.ssh.login import Login, server_options
from net.ssh.reception import Reception
from net.ssh.session import Session
from net.ssh.visit import CANNOT_START, Visit

CLOSED = "The host has closed the table to SSH guests."
DROPPED = "Your connection was lost."


class Server:
    _listener: asyncio.Server

    def __init__(
        self,
        keys: Path,
        command: Sequence[str],
        on_guest: Callable[[Link, Guest], Awaitable[None]],
        reception: Reception,
    ) -> None:
        key, self.problem = load_host_key(keys)
        self.fingerprint = key.get_fingerprint()
        self._command = command
        self._on_guest = on_guest
        self._reception = reception
        self._connections: set[Connection] = set()
        self._visits: dict[Visit, asyncio.Task[None]] = {}
        self._options = server_options(key, lambda: Login(self._connections, self._begin))

    async def start(self, sock: socket.socket) -> None:
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: Connection(self._options), sock=sock, backlog=limits.MAX_CONNECTIONS
        )

    async def close(self) -> None:
        self._listener.close()
        for connection in self._connections - {visit.session.connection for visit in self._visits}:
            connection.close()
        for visit in self._visits:
            visit.end(CLOSED)
        await asyncio.gather(*self._visits.values())

    def _begin(self, session: Session) -> None:
        visit = Visit(session)
        self._visits[visit] = asyncio.create_task(self._see_through(visit))
        self._visits[visit].add_done_callback(lambda task: self._visits.pop(visit))

    async def _see_through(self, visit: Visit) -> None:
        session = visit.session
        heartbeat = asyncio.create_task(session.connection.drop_when_silent())
        gone = asyncio.create_task(session.gone.wait())
        gone.add_done_callback(lambda task: visit.end(DROPPED))
        why: str | None = CANNOT_START
        try:
            why = await self._receive(visit)
        except Rejected as refusal:
            why = str(refusal)
        finally:
            self._reception.release(visit)
            heartbeat.cancel()
            gone.cancel()
            await session.finish(why)

    async def _receive(self, visit: Visit) -> str | None:
        admission = asyncio.create_task(self._reception.admit(visit))
        await visit.wait_for(admission)
        if visit.ending.done():
            admission.cancel()
            await asyncio.gather(admission, return_exceptions=True)
            return visit.ending.result()
        guest = admission.result()
        if guest.rejoin_code and not visit.session.plain:
            # The screens show it too, but this line is still in the scroll-back after a drop.
            visit.session.say(f"If you are cut off, your rejoin code is {guest.rejoin_code}.")
        return await visit.play(guest, self._command, self._on_guest)
