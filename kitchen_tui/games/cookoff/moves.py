"""What a chef can do."""

from msgspec.structs import force_setattr

from kitchen_tui.games.api import Move


class Flip(Move, frozen=True):
    at: str


class ExtraFlip(Move, frozen=True):
    pass


class ToTheCounter(Move, frozen=True):
    seat: int


class Give(Move, frozen=True):
    recipe: str


class Cook(Move, frozen=True):
    """Claim a recipe with these face-up tiles. Extra Goodies stand in for whatever they leave out."""

    recipe: str
    tiles: tuple[str, ...]

    def __post_init__(self) -> None:
        force_setattr(self, "tiles", tuple(sorted(self.tiles)))  # any order is the same claim


class Burn(Move, frozen=True):
    pass


class Pass(Move, frozen=True):
    pass


class TurnBack(Move, frozen=True):
    pass


class Discard(Move, frozen=True):
    card: str


class EndTurn(Move, frozen=True):
    pass


class Looked(Move, frozen=True):
    """The table's move when the look time is up."""


class CloseWindow(Move, frozen=True):
    """The table's move when the Burn! window's time is up."""


AnyMove = Flip | ExtraFlip | ToTheCounter | Give | Cook | Burn | Pass | TurnBack | Discard | EndTurn
