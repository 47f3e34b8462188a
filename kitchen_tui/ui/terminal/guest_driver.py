"""Textual's driver for a guest, whose terminal is a byte stream on standard input and output.

The stock drivers need a real terminal. Textual's web driver does not, but on Windows it never reports the
Escape key, and one invalid byte or a window of any size goes straight through it.
"""

import asyncio
import codecs
import shutil
import sys
import threading
from collections.abc import Iterable

from textual import constants, events
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from kitchen_tui.ui.terminal.textual_internals import XTermParser
from net.guests.guest import ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN, MODES_OFF, clamp

# The mouse and bracketed paste on, the cursor and wrapping off, and "can you synchronise updates?"
MODES_ON = "\x1b[?1000h\x1b[?1003h\x1b[?1015h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l\x1b[?2026$p"
_ESCAPE_TIME = constants.ESCAPE_DELAY + 0.02


def write(data: str) -> None:
    assert sys.__stdout__
    sys.__stdout__.write(data)
    sys.__stdout__.flush()


class GuestDriver(Driver):
    """Parses the guest's keys and in-band resizes, which a thread reads, and writes the screen."""

    def start_application_mode(self) -> None:
        self._parser = XTermParser()
        self._listening = True
        self._window = Size()
        self.write(ENTER_FULL_SCREEN + MODES_ON)
        self._resize(*shutil.get_terminal_size())
        threading.Thread(target=self._read, args=[asyncio.get_running_loop()], daemon=True).start()

    def disable_input(self) -> None:
        self._listening = False

    def stop_application_mode(self) -> None:
        self.disable_input()
        self.write(LEAVE_FULL_SCREEN + MODES_OFF)

    def write(self, data: str) -> None:
        write(data)

    def _read(self, loop: asyncio.AbstractEventLoop) -> None:
        assert sys.__stdin__
        decoder = codecs.getincrementaldecoder("utf-8")("replace")
        while (data := sys.__stdin__.buffer.raw.read(4096)) and self._listening:  # type: ignore[attr-defined]
            if text := decoder.decode(data):
                loop.call_soon_threadsafe(self._parse, text)

    def _parse(self, text: str) -> None:
        self._deliver(self._parser.feed(text))
        # An Escape that nothing follows is the key, and not the start of a sequence.
        asyncio.get_running_loop().call_later(_ESCAPE_TIME, lambda: self._deliver(self._parser.tick()))

    def _deliver(self, messages: Iterable[Message]) -> None:
        for message in messages:
            if isinstance(message, events.Resize):
                self._parser.mouse_pixels = False  # a resize makes the parser expect them
                self._resize(*message.size)
            elif self._listening:
                self.process_message(message)

    def _resize(self, columns: int, rows: int) -> None:
        if (size := Size(*clamp(columns, rows))) != self._window:
            self._window = size
            self.send_message(events.Resize(size, size))
