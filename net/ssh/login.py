"""What a connection may ask for: to log in, with any key or none, and then one session."""

import asyncio
from collections.abc import Callable
from typing import NoReturn, cast

import asyncssh

from net.ssh import limits
from net.ssh.connection import KEEPALIVE_TIME, Connection
from net.ssh.session import Session


def server_options(key: asyncssh.SSHKey, login: Callable[[], "Login"]) -> asyncssh.SSHServerConnectionOptions:
    return asyncssh.SSHServerConnectionOptions(
        server_factory=login,
        server_host_keys=[key],
        server_version="Kitchen",
        encoding=None,
        line_editor=False,
        agent_forwarding=False,
        x11_forwarding=False,
        gss_host=None,  # or it looks up this machine's name, which can take seconds
        x509_trusted_certs=None,  # or it reads the host account's ~/.ssh
        compression_algs=["none"],  # a small packet could otherwise unpack to a huge one
        login_timeout=0,  # Login keeps the time, up to the start of a session
        keepalive_interval=KEEPALIVE_TIME,
        keepalive_count_max=1000,  # Connection decides when silence has lasted too long
    )


class Login(asyncssh.SSHServer):
    """Every kind of forwarding is refused unless a method here allows it, and none does."""

    _connection: Connection
    _room: int  # how many more connections the limits allowed when this one came

    def __init__(self, connections: set[Connection], on_session: Callable[[Session], None]) -> None:
        self._connections = connections
        self._on_session = on_session
        self._offered: str | None = None
        self._proven: str | None = None
        self._session: Session | None = None
        self._deadline = asyncio.get_running_loop().call_later(limits.LOGIN_TIME, self._too_slow)

    def connection_made(self, conn: asyncssh.SSHServerConnection) -> None:
        self._connection = cast(Connection, conn)
        neighbours = sum(other.address == self._connection.address for other in self._connections)
        self._room = min(
            limits.MAX_CONNECTIONS - len(self._connections), limits.MAX_CONNECTIONS_PER_ADDRESS - neighbours
        )
        self._connections.add(self._connection)
        if self._room <= -limits.MAX_BEING_REFUSED:
            conn.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self._deadline.cancel()
        self._connections.discard(self._connection)

    def begin_auth(self, username: str) -> bool:
        if self._room <= 0:  # any sooner, ssh would still be writing and might miss the reason
            self._connection.disconnect(
                asyncssh.DISC_TOO_MANY_CONNECTIONS,
                "Too many people are connecting to this table. Try again in a minute.",
            )
        return True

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
        self._proven = self._offered

    def session_requested(self) -> Session:
        if self._session:
            _refuse("This table takes one session for each connection. Connect again for another player.")
        self._session = Session(self._connection, self._proven, self._started)
        return self._session

    def connection_requested(self, dest_host: str, dest_port: int, orig_host: str, orig_port: int) -> bool:
        _refuse("This is a Kitchen table, and it forwards nothing.")

    def _started(self, session: Session) -> None:
        self._deadline.cancel()
        self._on_session(session)

    def _too_slow(self) -> None:
        self._connection.disconnect(
            asyncssh.DISC_BY_APPLICATION, f"Logging in took over {limits.LOGIN_TIME:g} s. Connect again."
        )


def _refuse(sentence: str) -> NoReturn:
    raise asyncssh.ChannelOpenError(asyncssh.OPEN_ADMINISTRATIVELY_PROHIBITED, sentence)
