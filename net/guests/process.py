"""The host's handle on one guest's process.

The process gets two sockets: a link to the table, and a byte stream that stands for the guest's terminal.
Windows has no pseudo-terminals, and its selector loop can wait for sockets only.
"""

import asyncio
import base64
import json
import os
import socket
import subprocess
import sys
from collections.abc import Callable, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import Any

from net.guests import limits
from net.guests.guest import Terminal
from net.link import socket_pair
from net.ports import abort

_NOWHERE = f"{os.devnull}/nowhere"  # no folder can be read or made here
_NEEDED = ["LD_LIBRARY_PATH", "PYTHONHOME", *(["PATH", "SYSTEMROOT"] if sys.platform == "win32" else [])]


class GuestProcess(asyncio.Protocol):
    """Starts the process, passes it keys, hands what it draws to `show`, and collects its last words."""

    _popen: subprocess.Popen[bytes]
    _stream: asyncio.Transport

    def __init__(self, show: Callable[[bytes], None]) -> None:
        self._show = show
        self.finished: asyncio.Future[None] = asyncio.get_running_loop().create_future()

    async def start(self, command: Sequence[str], name: str, terminal: Terminal, link: socket.socket) -> None:
        """Run `command`, which must call `net.guests.inside.attach` first. Raises OSError."""
        ours, theirs = socket_pair()
        self._stream, _ = await asyncio.get_running_loop().create_connection(lambda: self, sock=ours)
        with theirs:
            self._popen = _spawn(command, terminal, [link, theirs])
            try:
                await asyncio.to_thread(self._hand_over, name, terminal, [link, theirs])
            except BaseException:
                await self.stop()
                raise

    def send(self, keys: bytes) -> None:
        if not self._stream.is_closing() and self._stream.get_write_buffer_size() < limits.MAX_UNREAD_KEYS:
            self._stream.write(keys)

    async def stop(self) -> str:
        """Kill the process, and return its parting sentence, which is empty unless it had finished.

        It gets no time to tidy up, so it cannot tell the table that a guest who only dropped has left.
        """
        self._popen.kill()
        abort(self._stream)
        return await asyncio.to_thread(self._collect)

    def data_received(self, data: bytes) -> None:
        self._show(data)

    def connection_lost(self, exc: Exception | None) -> None:
        self.finished.set_result(None)

    def _hand_over(self, name: str, terminal: Terminal, sockets: list[socket.socket]) -> None:
        assert self._popen.stdin
        assert self._popen.stdout
        # The process says its own id: in a Windows virtual environment, ours is only a launcher's.
        if not (pid := self._popen.stdout.readline().strip()).isdigit():
            raise OSError("The guest's process did not start.")
        shared = [_share(sock, int(pid)) for sock in sockets]
        with self._popen.stdin as pipe:
            pipe.write(json.dumps({"name": name, "terminal": asdict(terminal), "sockets": shared}).encode())

    def _collect(self) -> str:
        assert self._popen.stdout
        with self._popen:
            return self._popen.stdout.read().decode(errors="replace")


def _spawn(
    command: Sequence[str], terminal: Terminal, sockets: list[socket.socket]
) -> subprocess.Popen[bytes]:
    # In a group of its own it misses the host's Ctrl+C, and POSIX ends it with the host even if stopped.
    apart: dict[str, Any]
    if sys.platform == "win32":
        apart = {"creationflags": subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.CREATE_NO_WINDOW}
    else:
        apart = {"process_group": 0, "pass_fds": [sock.fileno() for sock in sockets]}
    return subprocess.Popen(
        command,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.DEVNULL,  # a traceback could show the guest more than their view
        env=_environment(terminal),
        cwd=Path(sys.executable).anchor,
        **apart,
    )


def _share(sock: socket.socket, pid: int) -> int | str:
    if sys.platform == "win32":
        return base64.b64encode(sock.share(pid)).decode()
    return sock.fileno()


def _environment(terminal: Terminal) -> dict[str, str]:
    """Enough for this Python to find the same modules. Nothing else of the host's, or a guest's."""
    colours = {"NO_COLOR": "1"} if terminal.colours == "none" else {"TEXTUAL_COLOR_SYSTEM": terminal.colours}
    return {
        **{name: os.environ[name] for name in _NEEDED if name in os.environ},
        **dict.fromkeys(["HOME", "USERPROFILE", "KITCHEN_HOME"], _NOWHERE),
        **colours,
        "COLUMNS": str(terminal.columns),
        "LINES": str(terminal.rows),
        "LC_ALL": "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8",
        "PYTHONPATH": os.pathsep.join(str(Path(entry).absolute()) for entry in sys.path),
        "PYTHONSAFEPATH": "1",
    }
