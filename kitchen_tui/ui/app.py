"""The app: its theme, and the way from one screen to the next. Later screens are imported when needed."""

import asyncio
import os
import signal
import sys
from collections.abc import Coroutine
from dataclasses import replace
from typing import Any

from rich.console import RenderableType
from textual._compositor import CompositorUpdate
from textual.app import App
from textual.binding import Binding
from textual.screen import Screen

from kitchen_tui.table.client.services import Services
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui import CRASH, keys
from kitchen_tui.ui.home.screen import Doorstep, Home
from kitchen_tui.ui.opening import Joining, Opening, Replaying
from kitchen_tui.ui.terminal_diff import TerminalDiff, Trimmed
from kitchen_tui.ui.theme import Depth, Theme, locale_is_utf8
from kitchen_tui.ui.widgets.page import Page
from net.errors import Refusal

DEPTHS: dict[str | None, Depth] = {"truecolor": "full", "256": "256", None: "none"}


def run_app(
    *, services: Services | None, preferences: Preferences, opening: Opening | None = None
) -> str | None:
    """Run until the player quits, and return why their table ended, if it needs saying.

    An opening that fails raises its `Refusal` or `NetError` once the terminal is restored.
    """
    app = Kitchen(services, preferences, opening)
    try:
        parting = app.run()
    except Exception as fault:  # raised while starting or stopping, where Textual does not catch it
        if app.debugging:
            raise
        raise Refusal("crash", CRASH) from fault
    if app.failure:
        raise app.failure
    if app.return_code:
        raise Refusal("crash", CRASH)
    return parting


class Kitchen(App[str | None], inherit_bindings=False):
    TITLE = "Kitchen"
    CSS_PATH = "kitchen.tcss"
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    BINDINGS = [
        Binding(keys.INTERRUPT, "interrupt", priority=True),
        Binding(keys.URGENT, "urgent", priority=True),
    ]

    def __init__(
        self, services: Services | None, preferences: Preferences, opening: Opening | None = None
    ) -> None:
        self.ui_theme = Theme()  # Textual asks for the CSS variables before the colour depth is known
        super().__init__(ansi_color=True)  # the 16-colour palettes must reach the terminal as they are
        self.services, self.preferences, self.opening = services, preferences, opening
        self.failure: Refusal | None = None
        self._thrift = TerminalDiff()
        depth = "none" if self.no_color else DEPTHS.get(self.console.color_system, "16")
        self.ui_theme = self._preferred(Theme(depth=depth))
        self.stylesheet.set_variables(self.get_css_variables())
        self.set_class(self.ui_theme.ascii, "ascii", update=False)

    def get_default_screen(self) -> Page:
        match self.opening:
            case None | Joining(address=None) | Replaying(game_id=None) if self.services:
                return Home(self.services)
        return Doorstep()

    def get_css_variables(self) -> dict[str, str]:
        colors = {role: color for role, color in self.ui_theme.colors._asdict().items() if role != "seats"}
        ours = {f"k-{role}": color if color[0] == "#" else f"ansi_{color}" for role, color in colors.items()}
        return super().get_css_variables() | ours

    def _preferred(self, theme: Theme) -> Theme:
        plain = self.preferences.ascii or not locale_is_utf8()
        return replace(
            theme, dark=self.preferences.theme != "light", ascii=plain, motion=self.preferences.motion
        )

    def prefer(self, field: str, value: object) -> None:
        """Change a setting. Only that one is stored, so a name given for one evening is not."""
        setattr(self.preferences, field, value)
        if self.services:
            stored = Preferences.load()
            setattr(stored, field, value)
            stored.save()
        if (theme := self._preferred(self.ui_theme)) != self.ui_theme:
            self.ui_theme = theme
            self.set_class(theme.ascii, "ascii")
            self.refresh_css(animate=False)
        self.page.restyle()

    @property
    def page(self) -> Page:
        assert isinstance(self.screen, Page)
        return self.screen

    def on_mount(self) -> None:
        if self.services and not self.is_headless and sys.platform != "win32":
            for number in (signal.SIGTERM, signal.SIGHUP):
                if signal.getsignal(number) is signal.SIG_DFL:
                    asyncio.get_running_loop().add_signal_handler(number, self.call_next, self._stop, number)

    async def _stop(self, number: int) -> None:
        """Told to end, or the window has closed: a host's guests still hear why."""
        asyncio.get_running_loop().remove_signal_handler(number)
        with self.batch_update():  # drawing on a terminal that has gone would block
            await self.page.abandon()
            if number == signal.SIGHUP:
                signal.raise_signal(number)
        self.exit()

    def action_interrupt(self) -> None:
        self.page.interrupt()

    def action_urgent(self) -> None:
        self.page.urgent()

    async def finish_with(self, visit: Coroutine[Any, Any, str | None]) -> None:
        """See an opening through, and exit."""
        try:
            self.exit(await visit)
        except Refusal as failure:
            self.failure = failure
            self.exit()

    @property
    def debugging(self) -> bool:
        return bool(self.services and os.environ.get("KITCHEN_DEBUG"))

    def on_resize(self) -> None:
        self._thrift.forget()  # Textual also sends this on coming back from being suspended

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, CompositorUpdate):
            renderable = Trimmed(renderable, self._thrift)
        super()._display(screen, renderable)

    def _print_error_renderables(self) -> None:
        """Textual's crash report shows local variables, which may hold the deal."""
        if self.debugging:
            super()._print_error_renderables()
