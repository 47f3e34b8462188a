"""The name and settings that are remembered between evenings."""

import getpass
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, fields
from typing import Any

from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.paths import folder, home
from net.files import write_private
from net.text import clean

FILE = "settings.json"


@dataclass
class Preferences:
    name: str = ""
    theme: str = "dark"  # or "light"
    ascii: bool = False  # also on wherever the locale is not UTF-8
    motion: bool = True
    bell: bool = False
    game: str = ""  # the last one hosted

    @classmethod
    def load(cls) -> "Preferences":
        """What was stored. A value that is missing or damaged takes its default."""
        stored = _stored()
        usable = (f.name for f in fields(cls) if type(stored.get(f.name)) is type(f.default))
        return cls(**{key: stored[key] for key in usable})

    def save(self) -> None:
        """Keeps keys that a newer version wrote. An unwritable home only means being asked again."""
        with suppress(OSError):
            write_private(folder(".") / FILE, json.dumps(_stored() | asdict(self), indent=2).encode())


def login_name() -> str:
    try:
        return clean(getpass.getuser(), MAX_NAME).capitalize() or "Chef"
    except (KeyError, OSError):  # an account with no name, as in some containers
        return "Chef"


def _stored() -> dict[str, Any]:
    try:
        stored = json.loads((home() / FILE).read_bytes())
    except (OSError, ValueError):
        return {}
    return stored if isinstance(stored, dict) else {}
