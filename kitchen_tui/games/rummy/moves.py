"""What a cook can do."""

from typing import Literal

from kitchen_tui.games.api import Move

Source = Literal["deck", "discard"]


class Draw(Move, frozen=True):
    source: Source


class Swap(Move, frozen=True):
    """Put `card` in place of the wildcard that stands for it in a finished recipe."""

    card: str
    recipe: str


class LayDown(Move, frozen=True):
    pass


class Discard(Move, frozen=True):
    card: str


AnyMove = Draw | Swap | LayDown | Discard
