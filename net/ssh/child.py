"""A guest's process, on a pseudo-terminal of its own."""

import asyncio
import contextlib
import os
import signal
import sys
import termios
from collections.abc import Callable
from pathlib import Path

from net.ssh import limits, terminal

_IUTF8 = 0x4000  # erase whole characters; termios names it only from Python 3.13
_NOWHERE = "/dev/null/nowhere"  # no folder can be read or made here
_ENTER, _LEAVE = terminal.ENTER_FULL_SCREEN.encode(), terminal.LEAVE_FULL_SCREEN.encode()


class Child:
    def __init__(self, show: Callable[[bytes], None], *, plain: bool, erase: int | None) -> None:
        self.full_screen = False
        self._show = show
        self._loop = asyncio.get_running_loop()
        self._process: asyncio.subprocess.Process | None = None
        self._filter = terminal.KeyFilter()
        self._unread = bytearray()
        self._last_shown = b""
        self._drained = asyncio.Event()
        self._ours, self._theirs = os.openpty()
        os.set_blocking(self._ours, False)
        _set_modes(self._theirs, plain, erase)

    async def start(self, command: list[str], variables: dict[str, str], keep: int) -> None:
        try:
            self._process = await asyncio.create_subprocess_exec(
                *command,
                stdin=self._theirs,
                stdout=self._theirs,
                stderr=asyncio.subprocess.DEVNULL,  # no traceback can reach the guest
                pass_fds=[keep],
                env=variables | _own_variables(),
                cwd="/",
                start_new_session=True,
            )
        except BaseException:
            self._close()
            raise
        finally:
            os.close(self._theirs)
        self._loop.add_reader(self._ours, self._read)

    def type(self, data: bytes) -> None:
        if not self._drained.is_set() and len(self._unread) < limits.MAX_UNREAD_KEYS:
            self._unread += self._filter.feed(data)
            self._write()

    def resize(self, columns: int, rows: int) -> None:
        if not self._drained.is_set():
            columns, rows = terminal.clamp(columns, rows)
            termios.tcsetwinsize(self._ours, (rows, columns))

    async def wait(self) -> int:
        """Return the exit status, once all that the process wrote has been shown."""
        assert self._process
        await self._drained.wait()
        return await self._process.wait()

    async def kill(self) -> None:
        """It gets no time to tidy up, so it cannot tell the table that its guest has left."""
        assert self._process
        if self._process.returncode is None:
            with contextlib.suppress(ProcessLookupError, PermissionError):  # macOS, if it has just ended
                os.killpg(self._process.pid, signal.SIGKILL)
        await self.wait()

    def _read(self) -> None:
        try:
            data = os.read(self._ours, 64 * 1024)
        except BlockingIOError:
            return
        except OSError:  # how Linux says that the other end has closed
            data = b""
        if not data:
            self._close()
            return
        recent = self._last_shown + data
        if _ENTER in recent or _LEAVE in recent:
            self.full_screen = recent.rfind(_ENTER) > recent.rfind(_LEAVE)
        self._last_shown = recent[-len(_ENTER) :]
        self._show(data)

    def _write(self) -> None:
        try:
            del self._unread[: os.write(self._ours, self._unread)]
        except BlockingIOError:
            pass
        except OSError:
            self._unread.clear()
        if self._unread:
            self._loop.add_writer(self._ours, self._write)
        else:
            self._loop.remove_writer(self._ours)

    def _close(self) -> None:
        self._loop.remove_reader(self._ours)
        self._loop.remove_writer(self._ours)
        os.close(self._ours)
        self._drained.set()


def _set_modes(pty: int, plain: bool, erase: int | None) -> None:
    """The line mode keeps the terminal's own line editing. No key suspends, freezes or dumps core."""
    inputs, outputs, control, local, *speeds, keys = termios.tcgetattr(pty)
    inputs = inputs & ~termios.IXON | _IUTF8
    if not plain:
        local &= ~(termios.ECHO | termios.ICANON | termios.IEXTEN | termios.ISIG)
    keys[termios.VSUSP] = keys[termios.VQUIT] = bytes([os.fpathconf(pty, "PC_VDISABLE")])
    if erase == ord("\b"):
        keys[termios.VERASE] = b"\b"
    termios.tcsetattr(pty, termios.TCSANOW, [inputs, outputs, control, local, *speeds, keys])


def _own_variables() -> dict[str, str]:
    """Enough for this Python to find the same modules, and nothing of the host's account."""
    inherited = {name: os.environ[name] for name in ("LD_LIBRARY_PATH", "PYTHONHOME") if name in os.environ}
    return inherited | {
        "HOME": _NOWHERE,
        "KITCHEN_HOME": _NOWHERE,
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
        "PYTHONSAFEPATH": "1",
        "PYTHONIOENCODING": "utf-8:replace",
        # A dropped connection would leave the guest's shell in this keyboard mode, unable to type.
        "TEXTUAL_DISABLE_KITTY_KEY": "1",
        # Textual would otherwise ask for the resize sequences that KeyFilter takes out.
        "TEXTUAL_SMOOTH_SCROLL": "0",
    }
