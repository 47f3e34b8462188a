"""What Cook-Off's tiles and cards show."""

from typing import Literal

from msgspec import Struct

from kitchen_tui.present.board.items import (
    Face,
    Food,
)
from kitchen_tui.present.items import Role


class TileBack(Face, frozen=True):
    at: str
    aid: Food | None = None  # what the memory aid says is there


class Tile(Face, frozen=True):
    """A tile that is face up. It is only `revealed` at the end of the game, or in a replay."""

    at: str
    food: Food
    state: Literal["flipped", "in dish", "burned", "revealed"]


class Hole(Face, frozen=True):
    at: str


class Need(Struct, frozen=True):
    """One ingredient of a recipe."""

    food: Food
    showing: bool
    stood_in: bool  # by Extra Goodies


class RecipeCard(Face, frozen=True):
    name: str
    price: int
    needs: tuple[Need, ...]
    role: Role
    stamp: str = ""
    by: str = ""  # who served it


class ActionCard(Face, frozen=True):
    id: str
    name: str
    help: str
    stamp: str
    role: Role
