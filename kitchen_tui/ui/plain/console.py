"""Whole lines in and out, on a terminal, a pipe or a Windows console, in any encoding."""

import asyncio
import sys
import time
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from functools import cache
from threading import Thread
from typing import NamedTuple, TextIO

from kitchen_tui.ui.ascii import to_ascii
from net.text import clean

MAX_LINE = 1000
CHUNK = 128 * 1024  # also the most that is kept of a line that has not ended


class Typed(NamedTuple):
    text: str
    at: float  # when it arrived, on the monotonic clock
    raw: bytes


class Keyboard:
    """Reads in a daemon thread, since no event loop can wait on every kind of input."""

    def __init__(self, stream: TextIO | None) -> None:
        self._stream = stream
        self._lines: deque[Typed] = deque()
        self._partial = b""
        self._reading: Future[tuple[bytes, float]] | None = None
        self.ended = False

    async def line(self) -> Typed | None:
        """The next line, or None at the end of input. Cancelling this loses nothing."""
        while not self._lines and not self.ended:
            if self._reading is None:
                self._reading = Future()
                self._reading.set_running_or_notify_cancel()
                Thread(target=self._read, args=[self._reading], daemon=True).start()
            chunk, at = await asyncio.wrap_future(self._reading)
            self._reading = None
            self._split(chunk, at)
        return self._lines.popleft() if self._lines else None

    def _read(self, result: Future[tuple[bytes, float]]) -> None:
        chunk = b""
        with suppress(OSError, ValueError, AttributeError):  # closed, hung up or absent: the end of input
            # Below the buffer, whose lock a daemon thread must not hold when Python exits.
            while (read := self._stream.buffer.raw.read(CHUNK)) is None:  # type: ignore[union-attr]
                time.sleep(0.05)  # another program left the terminal non-blocking
            chunk = read
        result.set_result((chunk, time.monotonic()))

    def _split(self, chunk: bytes, at: float) -> None:
        *lines, rest = (self._partial + chunk).split(b"\n")
        self._partial, self.ended = rest[:CHUNK], not chunk
        if self.ended and rest:
            lines.append(rest)
        self._lines += [Typed(clean(self._decode(line), MAX_LINE), at, line) for line in lines]

    def _decode(self, line: bytes) -> str:
        try:
            return line.decode()
        except UnicodeDecodeError:
            return line.decode(getattr(self._stream, "encoding", "utf-8"), errors="replace")


_keyboard_of = cache(Keyboard)


def keyboard() -> Keyboard:
    """The one reader of standard input, so that no line is lost between questions."""
    return _keyboard_of(sys.stdin)


def say(*lines: str) -> None:
    _write("".join(f"{clean(line, MAX_LINE)}\n" for line in lines))


def ring() -> None:
    _write("\a")


async def ask(question: str) -> str:
    """The answer, which is empty at the end of input."""
    say(question)
    typed = await keyboard().line()
    return typed.text if typed else ""


def _write(text: str) -> None:
    with suppress(OSError):  # a reader that went away must not take the table with it
        encoding = sys.stdout.encoding or "utf-8"
        sys.stdout.write(
            "".join(char if char.encode(encoding, "ignore") else to_ascii(char) for char in text)
        )
        sys.stdout.flush()
