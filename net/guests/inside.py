"""The guest's process, from the inside: the other half of `process`."""

import base64
import io
import json
import os
import queue
import socket
import sys
import threading
from contextlib import suppress
from typing import Any, NamedTuple, NoReturn

from net.guests.confine import confine
from net.guests.guest import END_OF_INPUT, Terminal

_CHUNK = 1024
_CHUNKS = 1024  # waiting to be read; any more are dropped


class Attachment(NamedTuple):
    """What the host gave this process: the guest's name and terminal, and a socket to the table."""

    name: str
    terminal: Terminal
    link: socket.socket
    stream: "_Stream"

    def exit(self, parting: str) -> NoReturn:
        """End with a sentence for the door to show. Any other way of ending counts as a crash."""
        sys.stdout.flush()
        os.write(1, parting.encode())
        self.stream.finish()


def attach() -> Attachment:
    """Make the guest's terminal this process's standard input and output, and confine the process.

    From here on it exits as soon as the host's end of that terminal closes, even by `kill -9`.
    """
    os.write(1, b"%d\n" % os.getpid())
    given = json.load(sys.stdin.buffer)
    link, sock = map(_take, given["sockets"])
    terminal = Terminal(**given["terminal"])
    stream = _Stream(sock, terminal.plain)
    sys.stdin = io.TextIOWrapper(io.BufferedReader(stream), "utf-8", "replace")
    sys.stdout = io.TextIOWrapper(io.BufferedWriter(stream), "utf-8", "replace", newline="\r\n")
    sys.__stdin__, sys.__stdout__ = sys.stdin, sys.stdout  # type: ignore[misc]
    confine()
    return Attachment(given["name"], terminal, link, stream)


def _take(shared: Any) -> socket.socket:
    if sys.platform == "win32":
        return socket.fromshare(base64.b64decode(shared))
    return socket.socket(fileno=shared)


class _Stream(io.RawIOBase):
    """The terminal's socket as a file. A thread always reads it, so that its end is never missed."""

    def __init__(self, sock: socket.socket, plain: bool) -> None:
        self._socket = sock
        self._plain = plain
        self._unread: queue.Queue[bytes] = queue.Queue(_CHUNKS)
        self._rest = b""
        self._reader = threading.Thread(target=self._read_to_the_end, daemon=True)
        self._reader.start()

    def readable(self) -> bool:
        return True

    def writable(self) -> bool:
        return True

    def readinto(self, buffer: Any) -> int:
        data = self._rest or self._unread.get()
        size = min(len(buffer), len(data.partition(END_OF_INPUT)[0] if self._plain else data))
        buffer[:size], self._rest = data[:size], data[size:]
        return size

    def write(self, data: Any) -> int:
        self._socket.sendall(data)
        return len(data)

    def finish(self) -> NoReturn:
        """Let the host close first: on Windows an exit would throw away what it has not read yet."""
        self._socket.shutdown(socket.SHUT_WR)
        self._reader.join()
        os._exit(0)

    def _read_to_the_end(self) -> None:
        with suppress(OSError):
            while data := self._socket.recv(_CHUNK):
                with suppress(queue.Full):
                    self._unread.put_nowait(data)
        os._exit(0)
