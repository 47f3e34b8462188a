"""A connection's one channel: the guest's terminal, as the door sees it."""

import asyncio
import contextlib
import re
from collections.abc import Callable, Mapping

import asyncssh

from net.errors import Rejected
from net.limits import CLOSE_TIME
from net.ssh import limits, terminal
from net.ssh.child import Child
from net.ssh.connection import Connection
from net.text import clean

_PLAIN = "+plain"
_SEQUENCE = re.compile(rb"\x1b(\[[0-?]*[ -/]*[@-~]|O.)?")  # an arrow key, a paste mark, a mouse report
_ENTER, _ERASE, _QUIT = b"\r\n", b"\x08\x7f", b"\x03\x04"


class Session(asyncssh.SSHServerSession[bytes]):
    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(
        self, connection: Connection, fingerprint: str | None, on_start: Callable[["Session"], None]
    ) -> None:
        user: str = connection.get_extra_info("username")
        self.connection = connection
        self.fingerprint = fingerprint
        self.plain = user.lower().endswith(_PLAIN)
        self.name = clean(user[: -len(_PLAIN)] if self.plain else user, limits.MAX_NAME) or "Guest"
        self.gone = asyncio.Event()
        self._on_start = on_start
        self._child: Child | None = None
        self._typed: asyncio.Queue[int] = asyncio.Queue(limits.MAX_ANSWER_KEYS)

    def check_request(self) -> None:
        """Raise Rejected unless the guest asked for a terminal and for nothing else."""
        if self._channel.get_command() is not None:
            raise Rejected("no_commands", "This is a Kitchen table, and it runs no commands. Leave it out.")
        if self._channel.get_terminal_type() is None:
            raise Rejected("no_terminal", "Kitchen needs a terminal. Connect again with ssh -tt.")

    async def start(self, command: list[str], keep: int) -> Child:
        """Run `command` on this terminal, with the file descriptor `keep` left open for it."""
        child = Child(
            self.write, plain=self.plain, erase=self._channel.get_terminal_mode(asyncssh.PTY_VERASE)
        )
        self._child = child
        child.resize(*self._channel.get_terminal_size()[:2])
        term = self._channel.get_terminal_type() or ""
        await child.start(command, terminal.environment(term, self._channel.get_environment_bytes()), keep)
        return child

    def write(self, data: bytes) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._channel.write(data)

    def say(self, line: str) -> None:
        self.write(f"{line}\r\n".encode())

    async def ask(self, question: str) -> str:
        """Read one line of ASCII, which is all that a code needs."""
        modes = "" if self.plain else terminal.MODES_OFF  # a dropped connection leaves them on
        self.write(f"{modes}{question} ".encode())
        answer = bytearray()
        try:
            for _ in range(limits.MAX_ANSWER_KEYS):
                async with asyncio.timeout(limits.LOGIN_TIME):
                    key = await self._typed.get()
                if key in _ENTER:
                    return answer.decode()
                if key in _QUIT:
                    raise Rejected("gave_up", "You did not join the table.")
                if key in _ERASE and answer:
                    answer.pop()
                    self.write(b"\b \b")
                elif 0x20 <= key < 0x7F:
                    answer.append(key)
                    self.write(bytes([key]))
        except TimeoutError:
            raise Rejected(
                "too_slow", f"No answer came for {limits.LOGIN_TIME:g} s. Connect again."
            ) from None
        finally:
            self.say("")
        raise Rejected("too_long", "That is too long for a code. Connect again.")

    async def finish(self, why: str | None) -> None:
        """Restore the terminal and hang up. `why` is None if the guest's process has said goodbye."""
        if self._child and self._child.full_screen:
            # Only then: on the ordinary screen, this would move the cursor back over what is there.
            self.write((terminal.LEAVE_FULL_SCREEN + terminal.MODES_OFF).encode())
        if why and self._channel.get_terminal_type() is not None:
            self.say(why)
        elif why:
            with contextlib.suppress(BrokenPipeError):
                self._channel.write_stderr(f"{why}\n".encode())
        self._channel.exit(1 if why else 0)
        with contextlib.suppress(TimeoutError):  # ssh complains if we hang up before it does
            await asyncio.wait_for(self.connection.wait_closed(), CLOSE_TIME)
        self.connection.close()

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.MAX_UNSENT)

    def pty_requested(
        self, term_type: str, term_size: tuple[int, int, int, int], term_modes: Mapping[int, int]
    ) -> bool:
        self.plain = self.plain or term_type == "dumb"
        return True

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only so that `check_request` can refuse it in words

    def session_started(self) -> None:
        self._on_start(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self._child:
            self._child.type(data)
            return
        with contextlib.suppress(asyncio.QueueFull):
            for key in _SEQUENCE.sub(b"", data).replace(b"\r\n", b"\r"):
                self._typed.put_nowait(key)

    def eof_received(self) -> bool:
        return True  # a guest whose keys have ended can still watch

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        if self._child:
            self._child.resize(width, height)

    def pause_writing(self) -> None:
        self.connection.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.gone.set()
