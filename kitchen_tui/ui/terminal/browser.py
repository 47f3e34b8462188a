"""What the app tells a guest's web page besides its screen. net/web/page/terminal.js is the other end."""

import json
from collections.abc import Callable
from dataclasses import asdict, dataclass, field, replace

import msgspec
from textual.widget import Widget
from textual.widgets import Input

from kitchen_tui.table.storage.preferences import Preferences
from net.guests.guest import Terminal

_TITLE, _GROUND, _TYPING, _SETTINGS = 2, 11, 7770, 7771  # the numbers of their OSC sequences


def guest_preferences(name: str, terminal: Terminal) -> Preferences:
    """Those that `BrowserTab.store` left in this guest's browser, or else the defaults."""
    try:
        stored = msgspec.json.decode(terminal.settings, type=Preferences)
    except (msgspec.DecodeError, RecursionError):
        stored = Preferences(ascii=terminal.ascii)
    return replace(stored, name=name, problem=None)


@dataclass
class BrowserTab:
    write: Callable[[str], None]
    touch: bool
    _told: dict[int, str] = field(default_factory=dict)

    def show_title(self, title: str) -> None:
        self._tell(_TITLE, title)

    def show_ground(self, color: str) -> None:
        self._tell(_GROUND, color)

    def store(self, preferences: Preferences) -> None:
        self._tell(_SETTINGS, json.dumps(asdict(preferences)))

    def follow_focus(self, focused: Widget | None) -> None:
        """A phone raises its keyboard only while a text field has the focus."""
        if isinstance(focused, Input):
            about = {"value": focused.value, "hint": focused.name or "", "limit": focused.max_length}
            self._tell(_TYPING, json.dumps(about))
        else:
            self._tell(_TYPING, "")

    def _tell(self, number: int, text: str) -> None:
        if self._told.get(number, "") != text:
            self._told[number] = text
            self.write(f"\x1b]{number};{text}\x07")
