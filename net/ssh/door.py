"""The SSH door's listener. asyncssh takes a third of a second to import, so import this in a thread."""

import asyncio
from functools import partial
from pathlib import Path

import asyncssh

from net.code import CurrentLock
from net.errors import NetError
from net.files import write_once
from net.guests import limits
from net.guests.guest import Identities
from net.guests.run import CANNOT_START, Ending, Guests
from net.ports import DEFAULT_SSH_PORT, Listener
from net.ssh.admission import SshAdmission
from net.ssh.channel import Channel
from net.ssh.connection import Login, SshConnection, server_options
from net.words import mark, tr

CLOSED = Ending("closed", mark("The host has closed the table to SSH guests."))


class SshDoor(Listener):
    """Accepts SSH connections, and hands each admitted guest to `guests`. See `SshAdmission` for the rest."""

    DEFAULT_PORT, BACKLOG = DEFAULT_SSH_PORT, limits.MAX_CONNECTIONS

    def __init__(self, keys: Path, guests: Guests, lock: CurrentLock, seated: Identities) -> None:
        key, self.problem = _load_host_key(keys)  # the problem is for the host to read
        self.fingerprint = key.get_fingerprint()
        self._guests = guests
        self._connections: set[SshConnection] = set()
        self._channels: dict[Channel, asyncio.Task[None]] = {}
        self._admission = SshAdmission(guests, self._channels, lock, seated)
        new_channel = partial(Channel, on_start=self._start)
        self._options = server_options(key, partial(Login, self._connections, new_channel))

    def accept(self, transport: asyncio.Transport) -> SshConnection:
        return SshConnection(self._options)  # `Login` applies the limits, so that ssh can say why

    async def close(self) -> None:
        """End every guest's process, restore their terminals and tell them why."""
        self._server.close()
        for connection in self._connections - {channel.connection for channel in self._channels}:
            connection.close()
        for channel in self._channels:
            channel.run.end(CLOSED)
        await asyncio.gather(*self._channels.values())

    def _start(self, channel: Channel) -> None:
        self._channels[channel] = asyncio.create_task(self._serve(channel))
        self._channels[channel].add_done_callback(lambda task: self._channels.pop(channel))

    async def _serve(self, channel: Channel) -> None:
        heartbeat = asyncio.create_task(channel.connection.drop_when_silent())
        ending = CANNOT_START
        try:
            play = partial(channel.run.play, self._guests.command)
            ending = await self._guests.serve(channel.run, self._admission.admit(channel), play)
        finally:
            heartbeat.cancel()
            await channel.finish(ending)


def _load_host_key(folder: Path) -> tuple[asyncssh.SSHKey, str | None]:
    """Read the key, making it on first use. If it cannot be kept, say so and make one for this run."""
    path = folder / "ssh_host_key"
    try:
        write_once(path, lambda: _new_key().export_private_key())
        return asyncssh.import_private_key(path.read_bytes()), None
    except ValueError as error:
        raise NetError(
            "bad_host_key",
            tr(
                "The SSH key {path} is damaged. Put back a copy, or delete it to get a new one, "
                "about which ssh will warn returning guests.",
                path=path,
            ),
        ) from error
    except OSError as error:
        return _new_key(), (
            tr(
                "{path} cannot be used ({cause}), so ssh will warn returning guests of a new key. "
                "Check the folder and the free space.",
                path=path,
                cause=error.strerror,
            )
        )


def _new_key() -> asyncssh.SSHKey:
    return asyncssh.generate_private_key("ssh-ed25519")
