"""What a key or a tap can do: make a move, or change only what this board shows."""

from msgspec import Struct
from textual.geometry import NULL_REGION, Region

from kitchen_tui.games.api import Move
from kitchen_tui.ui.terminal.board.canvas import Piece

TargetId = tuple[str, str]  # a panel, and a name that is unique in it

# The panels that every board has.
BUTTONS, DISHES, PLAYERS, PAGERS, LOG = "buttons", "dishes", "players", "pagers", "log"


class BoardButton(Struct, frozen=True):
    id: str
    label: str
    action: "Action"
    tone: str = "accent"
    key: str = ""  # the key that also presses it, as Textual spells it

    @property
    def verb(self) -> str:
        return self.label[:1].lower() + self.label[1:]


class Select(Struct, frozen=True):
    """Pick a card out. The status line then says `words`, and the buttons offer what it can do."""

    target: TargetId
    words: str
    buttons: tuple[BoardButton, ...] = ()
    at_once: bool = True  # whether Enter may press its only button without showing it first


class DraftMove(Struct, frozen=True):
    """Hold a move back, so that it can be adjusted before it is made."""

    move: Move


class Cancel(Struct, frozen=True):
    """Drop the selection or the draft, and close the panel that is being browsed."""


class Browse(Struct, frozen=True):
    """Open a panel that the window has no room to keep open, at this recipe if one is named."""

    panel: str
    recipe: str = ""


class TurnPage(Struct, frozen=True):
    """Scroll a panel to the page that holds this target."""

    target: TargetId


class OpenLog(Struct, frozen=True):
    """Open the whole log and the chat."""


class ReadOn(Struct, frozen=True):
    """Let a lesson's guide go on."""


class RunCommand(Struct, frozen=True):
    """One of the commands that the screen has offered."""

    id: str


Action = Move | Select | DraftMove | Cancel | Browse | TurnPage | OpenLog | ReadOn | RunCommand


class BoardItem(Struct, frozen=True):
    """A piece that a tap or the cursor can choose. Once a layout has placed it, it is a target."""

    name: str
    piece: Piece
    action: Action | None = None
    verb: str = ""  # what choosing it does, if it does anything just now
    about: str = ""  # what it is
    region: Region = NULL_REGION  # until it is placed
    hidden: bool = False  # on another page; its region is where it would be if the panel went on
