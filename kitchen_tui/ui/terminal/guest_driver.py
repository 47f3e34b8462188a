"""Textual's driver for a guest, whose terminal is a byte stream on standard input and output.

The stock drivers need a real terminal. Textual's web driver does not, but on Windows it never reports the
Escape key, and one invalid byte or a window of any size goes straight through it.
"""

import asyncio
import codecs
import shutil
import sys
import threading
from typing import Any

from textual import constants, events
from textual.app import App
from textual.driver import Driver
from textual.geometry import Size
from textual.message import Message

from kitchen_tui.ui.terminal.textual_internals import XTermParser, trim_input
from net.guests.guest import ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN, MODES_OFF, clamp

# The mouse and bracketed paste on, the cursor and wrapping off, and "can you synchronise updates?"
MODES_ON = "\x1b[?1000h\x1b[?1003h\x1b[?1015h\x1b[?1006h\x1b[?2004h\x1b[?25l\x1b[?7l\x1b[?2026$p"
_ESCAPE_TIME = constants.ESCAPE_DELAY + 0.02
MAX_WAITING = 16  # messages in any one of the app's queues; with more, the next key is left unparsed
MAX_PASTE = 4096  # characters; the rest of a paste is dropped
_CATCH_UP_TIME = 0.005


def write(data: str) -> None:
    assert sys.__stdout__
    sys.__stdout__.write(data)
    sys.__stdout__.flush()


def _longest_queue(app: App[Any]) -> int:
    """A key passes through the queues of the app, the screen and the widgets on it."""
    nodes = [node for screen in app.screen_stack for node in screen.walk_children(with_self=True)]
    return max(node.message_queue_size for node in [app, *nodes])


class GuestDriver(Driver):
    """Parses the guest's keys and in-band resizes, which a thread reads, and writes the screen.

    Textual's queues have no bound, and a waiting key costs about a kilobyte. So keys are read only as fast
    as the app handles them, and any backlog stays as bytes in the guest's stream, which is bounded.
    """

    def __init__(self, app: App[Any], **options: Any) -> None:
        super().__init__(app, **options)
        self._guest_app = app

    def start_application_mode(self) -> None:
        self._parser = XTermParser()
        self._listening = True
        self._parsing = False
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
                self._parsing = True
                asyncio.run_coroutine_threadsafe(self._parse(text), loop).result()
                self._parsing = False

    async def _parse(self, text: str) -> None:
        for message in self._parser.feed(text):
            self._deliver(message)
            await self._let_the_app_catch_up()
        trim_input(self, self._parser, MAX_PASTE)
        asyncio.get_running_loop().call_later(_ESCAPE_TIME, self._deliver_lone_escape)

    async def _let_the_app_catch_up(self) -> None:
        await asyncio.sleep(0)  # a message reaches its queue only when the loop turns
        while _longest_queue(self._guest_app) > MAX_WAITING:  # noqa: ASYNC110 (Textual has no event for it)
            await asyncio.sleep(_CATCH_UP_TIME)

    def _deliver_lone_escape(self) -> None:
        """An Escape that nothing follows is the key, and not the start of a sequence."""
        if not self._parsing:
            for message in self._parser.tick():
                self._deliver(message)

    def _deliver(self, message: Message) -> None:
        if isinstance(message, events.Resize):
            self._parser.mouse_pixels = False  # a resize makes the parser expect them
            self._resize(*message.size)
        elif self._listening:
            self.process_message(message)

    def _resize(self, columns: int, rows: int) -> None:
        if (size := Size(*clamp(columns, rows))) != self._window:
            self._window = size
            self.send_message(events.Resize(size, size))
