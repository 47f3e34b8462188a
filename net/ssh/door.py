"""The SSH door's listener. asyncssh takes a third of a second to import, so import this in a thread."""

import asyncio
from collections.abc import Callable, Collection
from pathlib import Path

import asyncssh

from net.code import CodeLock
from net.guests import limits
from net.guests.run import CANNOT_START, Ending, Guests
from net.ports import DEFAULT_SSH_PORT, listening_socket
from net.ssh.admission import SshAdmission
from net.ssh.channel import Channel
from net.ssh.connection import Login, SshConnection, server_options
from net.ssh.hostkey import load_host_key

CLOSED = Ending("closed", "The host has closed the table to SSH guests.")


class SshDoor:
    """Accepts SSH connections, and hands each admitted guest to `guests`. See `SshAdmission` for the rest."""

    _listener: asyncio.Server

    def __init__(
        self,
        keys: Path,
        guests: Guests,
        lock: Callable[[], CodeLock | None],
        seated: Callable[[], Collection[str]],
    ) -> None:
        key, self.problem = load_host_key(keys)  # the problem is for the host to read
        self.fingerprint = key.get_fingerprint()
        self._guests = guests
        self._connections: set[SshConnection] = set()
        self._channels: dict[Channel, asyncio.Task[None]] = {}
        self._admission = SshAdmission(guests, self._channels, lock, seated)
        self._options = server_options(key, lambda: Login(self._connections, self._new_channel))

    async def listen(self, bind: str | None, port: int | None) -> int:
        """Start listening, and return the port. See `listening_socket` for how it is chosen."""
        sock = listening_socket(bind, port, DEFAULT_SSH_PORT)
        self._listener = await asyncio.get_running_loop().create_server(
            lambda: SshConnection(self._options), sock=sock, backlog=limits.MAX_CONNECTIONS
        )
        return int(sock.getsockname()[1])

    async def close(self) -> None:
        """End every guest's process, restore their terminals and tell them why."""
        self._listener.close()
        for connection in self._connections - {channel.connection for channel in self._channels}:
            connection.close()
        for channel in self._channels:
            channel.run.end(CLOSED)
        await asyncio.gather(*self._channels.values())

    def _new_channel(
        self, connection: SshConnection, on_start: Callable[[], None]
    ) -> asyncssh.SSHServerSession[bytes]:
        def start(channel: Channel) -> None:
            on_start()
            self._channels[channel] = asyncio.create_task(self._serve(channel))
            self._channels[channel].add_done_callback(lambda task: self._channels.pop(channel))

        return Channel(connection, start)

    async def _serve(self, channel: Channel) -> None:
        heartbeat = asyncio.create_task(channel.connection.drop_when_silent())
        ending = CANNOT_START
        try:
            ending = await self._guests.serve(channel.run, self._admission.admit(channel))
        finally:
            heartbeat.cancel()
            await channel.finish(ending)
