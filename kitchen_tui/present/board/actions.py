"""What choosing something on a board can do: make a move, or change only what this board shows."""

from typing import Literal

from msgspec import Struct

from kitchen_tui.games.api import Move
from kitchen_tui.present.commands import Command
from kitchen_tui.present.items import Role

TargetId = tuple[str, str]  # a panel, and a name that is unique in it

# The panels that every board has.
BUTTONS, DISHES, PLAYERS = "buttons", "dishes", "players"
OPEN_HAND = "open-hand-"  # and a seat, in a replay that is face up

# What a button is for, so that a keyboard can give that a key. A number is a seat.
Purpose = Literal["main", "burn", "pass", "cards", "back", "dishes"] | int


class BoardButton(Struct, frozen=True):
    id: str
    label: str
    action: "Action"
    role: Role = "accent"
    purpose: Purpose | None = None
    seat: int | None = None  # whom it names; where room is short, the name can stand for the label
    key: str = ""  # for one whose key is not the board's


class Select(Struct, frozen=True):
    """Pick a card out. The status line then says `words`, and the buttons offer what it can do."""

    target: TargetId
    words: str
    buttons: tuple[BoardButton, ...] = ()
    at_once: bool = True  # whether a keyboard may press its only button without showing it first


class DraftMove(Struct, frozen=True):
    """Hold a move back, so that it can be adjusted before it is made."""

    move: Move


class PassUp(Struct, frozen=True):
    """Set the best move aside, so that the lesser ones are on offer."""


class Cancel(Struct, frozen=True):
    """Drop the choice in progress, and close the panel that is being browsed."""


class Browse(Struct, frozen=True):
    """Open a panel that the screen has no room to keep open, at this recipe if one is named."""

    panel: str
    recipe: str = ""


class ReadOn(Struct, frozen=True):
    """Let a lesson's guide go on."""


Action = Move | Select | DraftMove | PassUp | Cancel | Browse | ReadOn | Command
