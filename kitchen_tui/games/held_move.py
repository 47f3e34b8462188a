"""A move that is chosen before the table asks for it, so that nobody waits just to press a second key."""

from typing import Generic

from kitchen_tui.games.api import Move
from kitchen_tui.games.scene import D, Scene, V


class HeldMove(Generic[D, V]):
    """One terminal's. As it stands, it suits a game in which no move can be chosen early."""

    def __init__(self) -> None:
        self.move: Move | None = None

    def early_moves(self, scene: Scene[D, V]) -> list[Move]:
        """The moves that are not legal yet, and can be held until they are."""
        return []

    def hold(self, scene: Scene[D, V], move: Move) -> Move | None:
        """Keep one of the early moves. Returns the move to make now, if one must lead up to it."""
        self.move = move
        return None

    def release(self, scene: Scene[D, V]) -> Move | None:
        """Call it for every new scene. Returns the move to make now, without asking."""
        return None
