"""A connection's one channel, which carries the guest's terminal."""

import asyncio
import contextlib
from collections.abc import Callable

import asyncssh

from net.errors import Rejected
from net.guests import limits
from net.guests.guest import END_OF_INPUT, ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN, MODES_OFF, Terminal
from net.guests.run import DROPPED, FINISHED, Ending, ProcessRun
from net.limits import CLOSE_TIME
from net.ssh import terminal
from net.ssh.connection import SshConnection
from net.text import clean
from net.words import for_guest, tr

QUESTION_TIME = 120.0  # long enough to ask across the room, or to hear it read out
MAX_TYPED_AHEAD = 8  # answers to questions that have not been asked yet

_PLAIN = "+plain"
_ENTER, _LEAVE = ENTER_FULL_SCREEN.encode(), LEAVE_FULL_SCREEN.encode()


class Channel(asyncssh.SSHServerSession[bytes]):
    """Takes the answers to the door's questions, then passes keys to the guest's process and its screen back.

    However the run ends, `finish` restores the guest's terminal and says why.
    """

    _channel: asyncssh.SSHServerChannel[bytes]

    def __init__(self, connection: SshConnection, on_start: Callable[["Channel"], None]) -> None:
        user: str = connection.get_extra_info("username")
        plain = user.lower().endswith(_PLAIN)
        self.connection = connection
        self.user = clean(user[: -len(_PLAIN)] if plain else user, limits.MAX_NAME)
        self.run = ProcessRun(Terminal(plain=plain), self._show)
        self.admitted = False
        self._on_start = on_start
        self._editor = terminal.LineEditor(self._write_text, self._on_line)
        self._answers: asyncio.Queue[str | None] = asyncio.Queue(MAX_TYPED_AHEAD)
        self._full_screen = False
        self._last_shown = b""

    def check_request(self) -> None:
        """Raise Rejected unless the guest asked for a terminal and for nothing else."""
        if self._channel.get_command() is not None:
            raise Rejected(
                "no_commands", tr("This is a Kitchen table, and it runs no commands. Leave it out.")
            )
        if self._channel.get_terminal_type() is None:
            raise Rejected("no_terminal", tr("Kitchen needs a terminal. Connect again with ssh -tt."))

    def say(self, line: str) -> None:
        self._write_text(f"{self._worded(line)}\r\n")

    async def ask(self, question: str) -> str:
        modes = "" if self.run.terminal.plain else MODES_OFF  # a dropped connection leaves them on
        self._write_text(f"{modes}{self._worded(question)} ")
        try:
            async with asyncio.timeout(QUESTION_TIME):
                answer = await self._answers.get()
        except TimeoutError:
            self.say("")
            raise Rejected(
                "too_slow", tr("No answer came for {seconds} s. Connect again.", seconds=f"{QUESTION_TIME:g}")
            ) from None
        if answer is None:
            raise Rejected("gave_up", tr("You did not join the table."))
        return answer

    async def finish(self, ending: Ending) -> None:
        if self._full_screen:
            # Only then: on the ordinary screen, this would move the cursor back over what is there.
            self._write_text(LEAVE_FULL_SCREEN + MODES_OFF)
        if self._channel.get_terminal_type() is not None:
            self.say(ending.sentence)
        else:
            with contextlib.suppress(BrokenPipeError):
                self._channel.write_stderr(f"{self._worded(ending.sentence)}\n".encode())
        self._channel.exit(0 if ending.code == FINISHED else 1)
        with contextlib.suppress(TimeoutError):  # ssh complains if we hang up before it does
            await asyncio.wait_for(self.connection.wait_closed(), CLOSE_TIME)
        self.connection.close()

    def _worded(self, words: str) -> str:
        """In the guest's language, unless their terminal could not show its letters."""
        if self.run.terminal.ascii:
            return words
        sent = self._channel.get_environment_bytes().items()
        return for_guest(words, {name.decode("latin-1"): value.decode("latin-1") for name, value in sent})

    def _show(self, data: bytes) -> None:
        recent = self._last_shown + data
        if _ENTER in recent or _LEAVE in recent:
            self._full_screen = recent.rfind(_ENTER) > recent.rfind(_LEAVE)
        self._last_shown = recent[-len(_ENTER) :]
        self._write(data)

    def _write(self, data: bytes) -> None:
        with contextlib.suppress(BrokenPipeError):
            self._channel.write(data)

    def _write_text(self, text: str) -> None:
        self._write(text.encode())

    def _on_line(self, line: str | None) -> None:
        if not self.admitted:
            with contextlib.suppress(asyncio.QueueFull):
                self._answers.put_nowait(line)
        elif line is None:
            self.run.send(END_OF_INPUT)
        else:
            self.run.send(f"{line}\n".encode())

    # What asyncssh calls

    def connection_made(self, chan: asyncssh.SSHServerChannel[bytes]) -> None:
        self._channel = chan
        chan.set_write_buffer_limits(limits.MAX_UNSENT)

    def shell_requested(self) -> bool:
        return True

    def exec_requested(self, command: str) -> bool:
        return True  # only so that `check_request` can refuse it in words

    def session_started(self) -> None:
        term, sent = self._channel.get_terminal_type() or "", self._channel.get_environment_bytes()
        described = self.run.terminal
        described.plain |= term == "dumb"
        described.colours, described.ascii = terminal.colours(term, sent), not terminal.is_utf8(sent)
        described.locale = terminal.locale(sent)
        self.run.resize(*self._channel.get_terminal_size()[:2])
        self.connection.login_deadline.cancel()
        self._on_start(self)

    def data_received(self, data: bytes, datatype: int | None) -> None:
        if self.admitted and not self.run.terminal.plain:
            self.run.send(data)
        else:
            self._editor.feed(data)

    def eof_received(self) -> bool:
        return True  # a guest whose keys have ended can still watch

    def terminal_size_changed(self, width: int, height: int, pixwidth: int, pixheight: int) -> None:
        self.run.resize(width, height)

    def pause_writing(self) -> None:
        self.connection.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.run.end(DROPPED)
