"""A screen's top row and its key bar."""

from typing import Any

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.containers import Horizontal
from textual.screen import Screen
from textual.widgets import Footer

from kitchen_tui.ui.widgets.prose import Prose


class TitleBar(Horizontal):
    """A screen's top row. An alert takes the place of the game and the title."""

    def compose(self) -> ComposeResult:
        yield from (Prose(id=part) for part in ("game", "title", "aside"))

    def show(self, game: str, title: str, aside: str = "", alert: str = "") -> None:
        self.set_class(bool(alert), "alert")
        for part, text in {"game": game, "title": alert or title, "aside": aside}.items():
            self.get_child_by_id(part, Prose).show(text)


class KeyBar(Footer):
    """The stock footer, rebuilt only when its keys change, and never cut off at the right."""

    _shown: object = None

    def compose(self) -> ComposeResult:
        """The focused widget's keys come first. They are the most obvious, so they go when room is short."""
        active = self.screen.active_bindings
        keys: list[Any] = list(super().compose())
        keys.sort(key=lambda key: active[key.key].node is self.screen)
        while sum(cell_len(key.key_display + key.description) + 3 for key in keys) > self.app.size.width + 1:
            del keys[0]
        yield from keys

    def bindings_changed(self, screen: Screen[Any]) -> None:
        keys = [active.binding for active in screen.active_bindings.values() if active.binding.show]
        if (shown := (keys, self.app.size.width, self.app.app_focus)) != self._shown:
            self._shown = shown
            super().bindings_changed(screen)
