"""What any widget may ask of the app: how it was started, its preferences, its theme and its shape."""

import asyncio
import os
from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import cached_property

from rich.segment import Segment
from textual import events
from textual.color import Color
from textual.dom import DOMNode
from textual.filter import LineFilter
from textual.geometry import Size
from textual.signal import Signal

from kitchen_tui.present.commands import Choice
from kitchen_tui.present.device import Kind
from kitchen_tui.present.opening import Opening
from kitchen_tui.present.presses import Clock, Presses
from kitchen_tui.table.client.services import Services
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import language, switch_language
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.textual_internals import PatchedApp
from kitchen_tui.ui.terminal.theme import Depth, Theme, locale_is_utf8

DEPTHS: dict[str | None, Depth] = {"truecolor": "full", "256": "256", None: "none"}
PORTRAIT, STANDARD, LARGE = Size(44, 34), Size(80, 24), Size(110, 38)  # the least size of each shape


class ThemedApp(PatchedApp):
    """Keeps `ui_theme`, the CSS variables and the shape's CSS class true to the preferences and window.

    It is the presenter's `Device`.
    """

    CSS_PATH = "kitchen.tcss"
    kind: Kind = "terminal"
    press_clock: Clock | None = None  # what presses are timed by, if not the event loop
    _mouse_up: events.MouseUp | None = None  # the latest

    def __init__(
        self,
        services: Services | None,
        preferences: Preferences,
        opening: Opening | None = None,
    ) -> None:
        """A guest has no `services`, and so no home screen, and stores nothing on the host's machine."""
        self.ui_theme = Theme()  # Textual asks for the CSS variables before the colour depth is known
        super().__init__()
        self.services, self.preferences, self.opening = services, preferences, opening
        self.debugging = bool(services and os.environ.get("KITCHEN_DEBUG"))
        self.restyled: Signal[None] = Signal(self, "restyled")
        self.shape = "standard"
        self.ui_theme = self._preferred_theme()
        self.stylesheet.set_variables(self.get_css_variables())

    @cached_property
    def presses(self) -> Presses:
        return Presses(self.press_clock or asyncio.get_running_loop())

    @property
    def touch(self) -> bool:
        return self.ui_theme.touch

    @property
    def has_only_ascii(self) -> bool:
        return not locale_is_utf8()

    def key_for(self, choice: Choice) -> str:
        return keys.key_for(choice)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Key) and not event.is_forwarded:
            # Space and Enter both choose, so one after the other is a doubled key.
            key = "enter" if event.key == "space" else event.key.lower()
            self.presses.key_down(key, self._waited(event))
        elif isinstance(event, events.MouseUp) and not event.is_forwarded:
            self._mouse_up = event
        await super().on_event(event)

    def tap_counts(self, part: Hashable, place: Hashable) -> bool:
        """Judge the latest tap as a press of this control."""
        return self.presses.tap(part, place, self._waited(self._mouse_up) if self._mouse_up else 0)

    def _waited(self, event: events.Event) -> float:
        """A press is judged as of its arrival: drawing a dialog can outlast the gap in a doubled one."""
        return 0 if self.press_clock else events.Event().time - event.time

    def prefer(self, field: str, value: object) -> None:
        """Change a preference. Only that one is stored, so a name given for one evening is not."""
        setattr(self.preferences, field, value)
        if field == "language":
            switch_language(self.preferences.language)
        if self.services:
            Preferences.store(field, value)
        self.restyle()

    def on_resize(self, event: events.Resize) -> None:
        """A shape depends on the width and the height together, which Textual's breakpoints cannot say."""
        fitting = {"large": LARGE, "standard": STANDARD, "portrait": PORTRAIT, "cramped": Size()}
        width, height = event.size
        self.shape = next(name for name, least in fitting.items() if width >= least[0] and height >= least[1])
        self.restyle()

    def restyle(self) -> None:
        before, self.ui_theme = self.ui_theme, self._preferred_theme()
        shapes = {name: name == self.shape for name in ("large", "portrait", "cramped")}
        self.update_classes(shapes | {"touch": self.ui_theme.touch})
        if (before.dark, before.ascii) != (self.ui_theme.dark, self.ui_theme.ascii):
            self.refresh_css(animate=False)
        self.restyled.publish(None)

    def update_styles(self, node: DOMNode, animate: bool = True) -> None:
        if node is self:  # Textual leaves out a covered screen, which would come back in its old shape
            for screen in self.screen_stack:
                screen.update_node_styles(animate=animate)
        elif node.is_attached:  # mounting styles it anyway, and stock widgets ask several times before that
            super().update_styles(node, animate)

    def get_css_variables(self) -> dict[str, str]:
        colors = {role: color for role, color in self.ui_theme.colors._asdict().items() if role != "seats"}
        ours = {f"k-{role}": color if color[0] == "#" else f"ansi_{color}" for role, color in colors.items()}
        badge = {"none": "bold reverse", "16": "none"}.get(self.ui_theme.depth, "bold")  # as Theme.badge
        return super().get_css_variables() | ours | {"k-badge": badge}

    def get_line_filters(self) -> Sequence[LineFilter]:
        filters = super().get_line_filters()
        return [*filters, _ASCII_ONLY] if self.ui_theme.ascii else filters

    def _preferred_theme(self) -> Theme:
        return replace(
            self.ui_theme,
            dark=self.preferences.theme != "light",
            depth="none" if self.no_color else DEPTHS.get(self.console.color_system, "16"),
            ascii=self.preferences.ascii or not locale_is_utf8(),
            motion=self.preferences.motion,
            hints=self.preferences.hints,
            touch=self.shape == "portrait",
            language=language(),
        )


class AsciiOnly(LineFilter):
    """Respells whatever stock widgets draw: their borders, their scroll bars and what is typed in them."""

    _THEME = Theme(ascii=True)
    _ART = str.maketrans("╭╮╰╯┌┐└┘…▁▂▃▄▅▆▇█▀", "++++++++~" + " " * 9)

    def apply(self, segments: list[Segment], background: Color) -> list[Segment]:
        """A spelling that is longer takes its room from the blanks after it, so the row keeps its width."""
        if all(segment.text.isascii() for segment in segments):
            return segments
        respelt = []
        excess = 0
        for segment in segments:
            text = self._THEME.spell(segment.text.translate(self._ART)).ljust(segment.cell_length)
            excess += len(text) - segment.cell_length
            while excess and "  " in text:
                before, _, after = text.rpartition("  ")
                text, excess = f"{before} {after}", excess - 1
            respelt.append(Segment(text, segment.style))
        return Segment.adjust_line_length(respelt, Segment.get_line_length(segments))


_ASCII_ONLY = AsciiOnly()
