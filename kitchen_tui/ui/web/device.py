"""A guest's browser, as the presenter's `Device`. Its preferences are kept by the browser itself."""

import json

import msgspec

from kitchen_tui.present.commands import Choice
from kitchen_tui.present.device import Kind
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import ENGLISH, Reader, from_browser, known
from net.web.messages import Hello

KEPT = ("theme", "motion", "sound", "hints", "language")


class Browser:
    kind: Kind = "page"
    touch = True
    has_only_ascii = False

    def __init__(self, hello: Hello) -> None:
        self.reader = Reader()
        self.greet(hello)

    def greet(self, hello: Hello) -> None:
        """Take up what the browser has kept, at each connection."""
        try:
            self.preferences = msgspec.json.decode(hello.settings, type=Preferences)
        except (msgspec.DecodeError, RecursionError):
            self.preferences = Preferences()
        self.name = hello.name
        self._languages = hello.languages
        self.prefer("language", known(hello.language) or self.preferences.language)

    def key_for(self, choice: Choice) -> str:
        return ""

    def prefer(self, field: str, value: object) -> None:
        setattr(self.preferences, field, value)
        self.reader.language = (
            known(self.preferences.language) or from_browser(",".join(self._languages)) or ENGLISH
        )

    def settings(self) -> str:
        return json.dumps({field: getattr(self.preferences, field) for field in KEPT})

    def looks(self) -> dict[str, str]:
        """The language and the classes of the whole document."""
        theme = "light" if self.preferences.theme == "light" else "dark"
        return {
            "language": self.reader.language,
            "looks": theme if self.preferences.motion else f"{theme} still",
        }
