"""What a chef is in the middle of choosing, before any move is sent."""

from collections.abc import Sequence

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff.moves import Cook


def ways_to_cook(legal: Sequence[Move]) -> dict[str, list[Cook]]:
    """The legal claims of each recipe that is ready, the default first."""
    ways: dict[str, list[Cook]] = {}
    for move in legal:
        if isinstance(move, Cook):
            ways.setdefault(move.recipe, []).append(move)
    return ways


class Plating:
    """Which tiles go into a claim. It only ever holds a legal one."""

    def __init__(self, ways: Sequence[Cook]) -> None:
        self._ways = ways
        self.claim = ways[0]

    def toggled(self, at: str) -> Cook | None:
        """The most similar claim with this tile put in or left out, or None if there is none."""
        tiles = set(self.claim.tiles)
        ways = [way for way in self._ways if (at in way.tiles) != (at in tiles)]
        return min(ways, key=lambda way: len(tiles.symmetric_difference(way.tiles)), default=None)

    def toggle(self, at: str) -> None:
        self.claim = self.toggled(at) or self.claim
