"""The name and settings that are remembered between evenings."""

import getpass
import json
from contextlib import suppress
from dataclasses import dataclass, field, fields
from typing import Any

from kitchen_tui.games import LEVELS
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.paths import folder, home
from kitchen_tui.text import tr
from net.files import write_private
from net.text import clean

FILE = "settings.json"
USUAL_OPPONENTS = ("easy", "normal")
MAX_OPPONENTS = 5


@dataclass
class Preferences:
    name: str = ""
    theme: str = "dark"  # or "light"
    ascii: bool = False  # also on wherever the locale is not UTF-8
    motion: bool = True
    bell: bool = False
    hints: bool = False
    game: str = ""  # the last one hosted
    opponents: str = ",".join(USUAL_OPPONENTS)  # a quick game's bots, by level
    party: str = ""  # the names of those who last shared this computer, with commas between
    open_hands: bool = False  # at a shared computer, each hand shows on its owner's turn
    sound: bool = True  # on the page
    language: str = ""  # a code; with none, the terminal or the browser says
    problem: str | None = field(default=None, compare=False)  # why the file was not read; never saved

    @property
    def opponent_levels(self) -> list[str]:
        levels = [level for level in self.opponents.replace(",", " ").lower().split() if level in LEVELS]
        return levels[:MAX_OPPONENTS] or [*USUAL_OPPONENTS]

    @classmethod
    def load(cls) -> "Preferences":
        """What was stored. A value that is missing or of the wrong type takes its default."""
        try:
            stored = _stored()
        except (OSError, ValueError) as error:
            cause = error.strerror if isinstance(error, OSError) else str(error)
            return cls(
                problem=tr(
                    "{path} cannot be read ({cause}). "
                    "Until you mend or delete it, Kitchen uses its defaults and saves no settings.",
                    path=home() / FILE,
                    cause=cause,
                )
            )
        usable = (f.name for f in fields(cls) if type(stored.get(f.name)) is type(f.default))
        return cls(**{key: stored[key] for key in usable if key != "problem"})

    @staticmethod
    def store(field: str, value: object) -> None:
        """Change one stored preference, and no other. A file that cannot be read is left as it is."""
        # An unwritable home only means being asked again.
        with suppress(OSError, ValueError, RecursionError):
            write_private(folder(".") / FILE, json.dumps(_stored() | {field: value}, indent=2).encode())


def login_name() -> str:
    try:
        return clean(getpass.getuser(), MAX_NAME).capitalize() or "Chef"
    except (KeyError, OSError):  # an account with no name, as in some containers
        return "Chef"


def _stored() -> dict[str, Any]:
    """Raises OSError or ValueError."""
    try:
        stored = json.loads((home() / FILE).read_bytes() or b"{}")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except RecursionError:
        raise ValueError("it is nested too deeply") from None
    if not isinstance(stored, dict):
        raise ValueError("it is not a JSON object")
    return stored
