"""What a bot remembers of the pantry."""

from random import Random

from kitchen_tui.games.cookoff.view import View


class Memory:
    """The tiles that a bot knows. It may miss a flip or forget a tile, less so one that it has seen often."""

    def __init__(self, attention: float, fading: float, rng: Random) -> None:
        self.attention = attention
        self.fading = fading
        self.rng = rng
        self.tiles: dict[str, str] = {}
        self._sightings: dict[str, int] = {}
        self._showing: set[str] = set()
        self._turn: int | None = None

    def observe(self, view: View) -> None:
        if view.turn != self._turn:
            self._turn, self._showing = view.turn, set()
            self._fade(len(view.chefs))
        for at, ingredient in view.face_up.items():
            if at not in self._showing and self.rng.random() < self.attention:
                self.tiles[at] = ingredient
                self._sightings[at] = self._sightings.get(at, 0) + 1
        self._showing = set(view.face_up)
        for at in view.holes:
            self.tiles.pop(at, None)

    def _fade(self, chefs: int) -> None:
        for at in list(self.tiles):
            if self.rng.random() < self.fading / chefs / self._sightings[at]:
                del self.tiles[at]
