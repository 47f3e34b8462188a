"""What a tap or the cursor can choose."""

from msgspec import Struct
from textual.geometry import NULL_REGION, Region

from kitchen_tui.present.board.actions import Action, TargetId
from kitchen_tui.present.board.items import BoardItem
from kitchen_tui.ui.terminal.board.canvas import Piece

PAGERS, LOG, STATUS = "pagers", "log", "status"  # panels that only a terminal has


class TurnPage(Struct, frozen=True):
    """Scroll a panel to the page that holds this target."""

    target: TargetId


class Target(Struct, frozen=True):
    """One of the presenter's items, with the piece that shows it."""

    name: str
    piece: Piece
    action: Action | TurnPage | None = None
    verb: str = ""  # what choosing it does, if it does anything just now
    about: str = ""  # what it is
    region: Region = NULL_REGION  # until it is placed
    hidden: bool = False  # on another page; its region is where it would be if the panel went on

    @classmethod
    def of(cls, item: BoardItem, piece: Piece) -> "Target":
        return cls(item.name, piece, item.action, item.verb, item.about)
