"""Who a guest is and what their terminal can do, as a door describes them."""

from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import Literal

from net.guests import limits

Colours = Literal["truecolor", "256", "standard", "none"]

Identities = Callable[[], Collection[str]]  # how a door asks the table whom it knows
WEB = "web:"  # a browser's identity is this and the hash of its token
END_OF_INPUT = b"\x04"  # in the line mode, as Ctrl+D is on a terminal
ENTER_FULL_SCREEN = "\x1b[?1049h"
LEAVE_FULL_SCREEN = "\x1b[?1049l"
# Mouse, focus and paste reports off; wrapping, the cursor and plain text back on.
MODES_OFF = "\x1b[?1000;1002;1003;1004;1006;1015;2004;2026l\x1b[?7;25h\x1b[0m"


@dataclass(frozen=True)
class Guest:
    name: str
    address: str
    identity: str  # what the door has proved about them; it opens their seat, and is saved with the game
    rejoin_code: str | None = None  # to show an SSH guest who has no key
    takes_over: bool = True  # a new connection ends any other that has this identity


@dataclass
class Terminal:
    columns: int = 80
    rows: int = 24
    colours: Colours = "truecolor"
    ascii: bool = False
    plain: bool = False  # the line mode
    locale: dict[str, str] = field(default_factory=dict)  # the variables that name their language


def clamp(columns: int, rows: int) -> tuple[int, int]:
    """Bound a window's size. Zero means that the client does not know it."""
    return min(columns or 80, limits.MAX_COLUMNS), min(rows or 24, limits.MAX_ROWS)
