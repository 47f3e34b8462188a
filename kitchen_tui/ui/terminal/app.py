"""The app: how it starts and how it ends. Screens after the first are imported when they are needed."""

import asyncio
import signal
import sys
from collections.abc import Generator
from contextlib import contextmanager

from textual import events
from textual.binding import Binding

from kitchen_tui.present.opening import Joining, Replaying
from kitchen_tui.text import markc, tr, trc
from kitchen_tui.ui import CRASH
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.home.screen import HomeScreen, LoadingScreen
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.page import KeyBar, Page
from net.errors import Refusal

KEY_SIGNS = {"question_mark": "?", "slash": "/"}
# Translators: a key's name in the key bar and in help. Keep it short, and in lower case.
KEY_NAMES = {
    "escape": markc("key", "esc"),
    "enter": markc("key", "enter"),
    "space": markc("key", "space"),
    "tab": markc("key", "tab"),
    "backspace": markc("key", "backspace"),
    "home": markc("key", "home"),
    "end": markc("key", "end"),
}


class KitchenApp(ThemedApp):
    """The one app of hosts, players and guests."""

    TITLE = "Kitchen"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [*keys.APP]

    def play(self) -> str | None:
        """Run until the player quits, and return why their table ended, if it needs saying.

        An opening that fails raises its `Refusal` once the terminal is restored.
        """
        parting = self.run()
        if self.return_code:
            raise Refusal("crash", tr(CRASH))
        if isinstance(parting, Refusal):
            raise parting
        return parting

    def get_default_screen(self) -> Page[None]:
        match self.opening:
            case None | Joining(address=None) | Replaying(game_id=None) if self.services:
                return HomeScreen(self.services)
        return LoadingScreen()

    @property
    def page(self) -> Page[object]:
        """The topmost screen that is not a dialog."""
        return next(it for it in self.screen_stack[::-1] if isinstance(it, Page) and not it.is_modal)

    def get_key_display(self, binding: Binding) -> str:
        """Keys by their names. Textual's symbols for them need more than ASCII, and some explaining."""
        key = binding.key.partition(",")[0]
        if binding.key_display:
            return tr(binding.key_display)
        return trc("key", KEY_NAMES[key]) if key in KEY_NAMES else KEY_SIGNS.get(key, key)

    def simulate_key(self, key: str) -> None:
        """The key bar calls it for a click."""
        if self.tap_counts((self.screen, KeyBar), key):
            super().simulate_key(key)
        elif isinstance(self.screen, Page):
            self.screen.show_ignored()

    def on_mount(self) -> None:
        if self.services and not self.is_headless and sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) is signal.SIG_DFL:
                    asyncio.get_running_loop().add_signal_handler(number, self.call_next, self._stop, number)

    async def _stop(self, number: int) -> None:
        """The process is told to end, or its window has closed. A host's guests still hear why."""
        asyncio.get_running_loop().remove_signal_handler(number)
        with self.batch_update():  # drawing on a terminal that has gone would block
            for screen in self.screen_stack[::-1]:  # a replay may lie over the table
                if isinstance(screen, Page):
                    await screen.release()
            if number == signal.SIGHUP:
                signal.raise_signal(number)
        self.exit()

    async def on_event(self, event: events.Event) -> None:
        """Keys still queued when the app exits must open nothing: there is no screen left to put it on."""
        if not (self.return_code is not None and isinstance(event, events.InputEvent)):
            await super().on_event(event)

    @contextmanager
    def batch_update(self) -> Generator[None, None, None]:
        """Textual wakes only the topmost screen after a batch, though one under a dialog may have changed."""
        with super().batch_update():
            yield
        for screen in self.screen_stack[:-1]:
            screen.check_idle()

    async def on_key(self, event: events.Key) -> None:
        await self.page.unhandled_key(event.key)

    async def action_interrupt(self) -> None:
        await self.page.perform(self.page.LEAVE)
