"""Every use of Textual's private names. A test fails when a new Textual drops one of them."""

import inspect
from typing import Any

from rich.console import Console, RenderableType
from textual import events
from textual._compositor import CompositorUpdate, LayoutUpdate
from textual._xterm_parser import XTermParser as XTermParser
from textual.app import App
from textual.css.query import NoMatches
from textual.dom import NoScreen
from textual.driver import Driver
from textual.geometry import Size
from textual.screen import Screen
from textual.widget import MountError
from textual.worker import WorkerFailed

from kitchen_tui.ui.terminal.terminal_diff import TerminalDiff
from net.errors import Refusal


def trim_input(driver: Driver, parser: XTermParser, max_paste: int) -> None:
    """Textual keeps all of a paste that never ends, and each press of a mouse button that is never let go."""
    paste = inspect.getgeneratorlocals(parser._gen)["paste_buffer"]
    del paste[max_paste:-1]  # the last may be the Escape that ends the paste, which Textual drops itself
    driver._down_buttons = list(dict.fromkeys(driver._down_buttons))


class PatchedApp(App[str | Refusal | None], inherit_bindings=False):
    """An app whose output goes through the terminal diff, and whose crashes print nothing."""

    debugging = False

    def __init__(self) -> None:
        super().__init__(ansi_color=True)  # the 16-colour palettes must reach the terminal as they are
        self._terminal_diff = TerminalDiff()
        self._painted_size = Size()

    def on_resize(self, event: events.Resize) -> None:
        self._terminal_diff.forget()  # Textual also sends this on coming back from being suspended

    def trim(self, update: CompositorUpdate) -> str:
        if isinstance(update, LayoutUpdate) and update.region.size != self._painted_size:
            self._painted_size = update.region.size
            self._terminal_diff.forget()  # a frame of the old size may have been sent since the resize
        return self._terminal_diff.trim(update.render_segments(self.console))

    def _display(self, screen: Screen[Any], renderable: RenderableType | None) -> None:
        if isinstance(renderable, CompositorUpdate):
            renderable = _TrimmedUpdate(self, renderable)
        super()._display(screen, renderable)

    def _handle_exception(self, error: Exception) -> None:
        """An app that is exiting mounts nothing more, so a screen that was just opening lacks its widgets."""
        cause = error.error if isinstance(error, WorkerFailed) else error
        is_exiting = self.return_code is not None
        if not (is_exiting and isinstance(cause, MountError | NoMatches | NoScreen)):
            super()._handle_exception(error)

    def _print_error_renderables(self) -> None:
        """Textual's crash report shows local variables, which may hold the deal."""
        if self.debugging:
            super()._print_error_renderables()


class _TrimmedUpdate(CompositorUpdate):
    """An update that is trimmed only if Textual really sends it."""

    def __init__(self, app: PatchedApp, update: CompositorUpdate) -> None:
        self._app, self._update = app, update

    def render_segments(self, console: Console) -> str:
        return self._app.trim(self._update)
