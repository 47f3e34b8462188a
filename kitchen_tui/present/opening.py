"""How the app begins, when not at home. The command line builds these without importing Textual."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kitchen_tui.table.client.services import TableOptions

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client

# A lesson's table ends with this in place of parting words, if the learner asks for a real game.
REAL_GAME = "real game"


@dataclass(frozen=True)
class Hosting:
    options: TableOptions


@dataclass(frozen=True)
class Joining:
    """Join `address` as `preferences.name`, or with no address pick a table from the network."""

    address: str | None = None
    watch: bool = False
    code: str | None = None
    share: Sequence[str] = ()  # those who play at this terminal too


@dataclass(frozen=True)
class Replaying:
    """Replay a saved game, or with no id pick one."""

    game_id: str | None = None
    is_review: bool = False


@dataclass(frozen=True)
class Seated:
    """A guest's one table."""

    connect: "Callable[[], Awaitable[Client]]"


Opening = Hosting | Joining | Replaying | Seated
