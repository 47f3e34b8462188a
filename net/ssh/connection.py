"""One SSH connection: its limits, its liveness, and the one login and channel that it may ask for."""

import asyncio
import contextlib
from collections.abc import Callable
from typing import NoReturn, cast

import asyncssh
from asyncssh.packet import SSHPacket

from net.addresses import peer_address
from net.guests import limits
from net.limits import HEARTBEAT_TIME, SILENT_HEARTBEATS
from net.ratelimit import Bucket

Session = asyncssh.SSHServerSession[bytes]
KEEPALIVE_TIME = 1.0
PROBE_TIME = 1.5  # for a connection to answer, when its owner seems to be back on another
MAX_BEING_REFUSED = 8  # over the limit of connections and waiting to be told so; any more are cut off


def server_options(key: asyncssh.SSHKey, login: Callable[[], "Login"]) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=login,
        server_host_keys=[key],
        server_version="Kitchen",
        kex_algs="^curve25519-sha256",  # Dropbear guesses this one, and asyncssh mishandles a wrong guess
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,  # or it looks up this machine's name, which can take seconds
        x509_trusted_certs=None,  # or it reads the host account's ~/.ssh
        compression_algs=["none"],  # a small packet could otherwise unpack to a huge one
        login_timeout=0,  # SshConnection keeps the time, up to the opening of a channel
        keepalive_interval=KEEPALIVE_TIME,
        keepalive_count_max=1000,  # SshConnection decides when silence has lasted too long
    )


class SshConnection(asyncssh.SSHServerConnection):
    """Slows a peer that floods us, and drops one that is silent or not reading."""

    _socket: asyncio.Transport

    def __init__(self, options: asyncssh.SSHServerConnectionOptions) -> None:
        super().__init__(asyncio.get_running_loop(), options)
        self.address = ""
        self.fingerprint: str | None = None  # of the key that the guest has proved, if any
        self.has_no_key = False
        self._allowance = Bucket(limits.BYTES_PER_SECOND, limits.BYTES_BURST)
        self._heard = asyncio.Event()
        self._silent_beats = 0
        too_slow = f"Logging in took over {limits.LOGIN_TIME:g} s. Connect again."
        self.login_deadline = asyncio.get_running_loop().call_later(  # until a channel is in use
            limits.LOGIN_TIME, self.disconnect, asyncssh.DISC_BY_APPLICATION, too_slow
        )

    async def answers(self) -> bool:
        """Find out, sooner than the heartbeat would, whether the other end is still there."""
        self._heard.clear()
        self.set_keepalive(0.05)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._heard.wait(), PROBE_TIME)
        self.set_keepalive(KEEPALIVE_TIME)
        return self._heard.is_set() or self._held_back

    async def drop_when_silent(self) -> None:
        # Count beats and not seconds: if our own process stalls, that is not the guest's fault.
        rekeying_beats = 0  # asyncssh holds back all our output, with no bound, until a change of keys ends
        while max(self._silent_beats, rekeying_beats) <= SILENT_HEARTBEATS:
            await asyncio.sleep(HEARTBEAT_TIME)
            self._silent_beats = 0 if self._held_back else self._silent_beats + 1
            rekeying_beats = 0 if self._kex_complete else rekeying_beats + 1
        self.abort()

    @property
    def _held_back(self) -> bool:
        return not self._socket.is_reading() and not self._socket.is_closing()

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._socket = cast(asyncio.Transport, transport)
        self._socket.set_write_buffer_limits(limits.MAX_UNSENT)
        self.address = peer_address(transport)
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

    async def _finish_userauth(self, begin_auth: bool, method: bytes, packet: SSHPacket) -> None:
        # Other clients try "none" before their keys, so it must fail for them. paramiko sends it only
        # when it has no key. asyncssh has no public hook that sees the method.
        self.has_no_key = method == b"none" and "paramiko" in self.get_extra_info("client_version")
        await super()._finish_userauth(begin_auth, method, packet)


class Login(asyncssh.SSHServer):
    """Answers a connection's requests: any key or none logs in, and then one channel may open.

    asyncssh refuses every kind of forwarding unless a method here allows it, and none does.
    """

    _connection: SshConnection
    _spare_connections: int  # how many more connections the limits allowed when this one came

    def __init__(
        self, connections: set[SshConnection], new_channel: Callable[[SshConnection], Session]
    ) -> None:
        self._connections = connections
        self._new_channel = new_channel
        self._offered: str | None = None
        self._has_channel = False

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = cast(SshConnection, conn)
        neighbours = sum(other.address == self._connection.address for other in self._connections)
        self._spare_connections = min(
            limits.MAX_CONNECTIONS - len(self._connections), limits.MAX_CONNECTIONS_PER_ADDRESS - neighbours
        )
        self._connections.add(self._connection)
        if self._spare_connections <= -MAX_BEING_REFUSED:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._connection.login_deadline.cancel()
        self._connections.discard(self._connection)

    def begin_auth(self, username: str) -> bool:
        if self._spare_connections <= 0:  # any sooner, ssh would still be writing and might miss the reason
            self._connection.disconnect(
                asyncssh.DISC_TOO_MANY_CONNECTIONS,
                "Too many people are connecting to this table. Try again in a minute.",
            )
            return True
        self._offered = None
        return not self._connection.has_no_key

    def public_key_auth_supported(self) -> bool:
        return True

    def validate_public_key(self, username: str, key: asyncssh.SSHKey) -> bool:
        self._offered = key.get_fingerprint()  # anyone can offer anyone's key: the signature comes later
        return True

    def kbdint_auth_supported(self) -> bool:
        return True

    def get_kbdint_challenge(self, username: str, lang: str, submethods: str) -> bool:
        """The way in for a guest with no key, which ssh tries after its keys. It asks nothing."""
        self._offered = None
        return True

    def auth_completed(self) -> None:
        self._connection.fingerprint = self._offered

    def session_requested(self) -> Session:
        if self._has_channel:
            _refuse("This table takes one session for each connection. Connect again for another player.")
        self._has_channel = True
        return self._new_channel(self._connection)

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> bool:
        _refuse("This is a Kitchen table, and it forwards nothing.")


def _refuse(sentence: str) -> NoReturn:
    raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, sentence)
