"""The places that a player can point at, and the cursor that travels among them."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from textual.geometry import Region

from kitchen_tui.games.api import Move

Place = tuple[str, str]  # a panel, and a name that is unique in it
Action = Move | Callable[[], None] | None  # a move to make, or a change to the board alone
Goal = Place | Move | str  # a place, wherever a move is made, or a panel

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Spot(NamedTuple):
    region: Region
    action: Action
    tip: str
    hidden: bool = False  # scrolled out of sight; its region is where it would be


Spots = Mapping[Place, Spot]


class Cursor:
    def __init__(self) -> None:
        self.place: Place = ("", "")
        self.awake = False  # it stays out of sight while there is nothing to choose
        self.scrolled: dict[str, int] = {}  # each panel's first item in sight
        self._left_at: dict[str, Place] = {}

    def go(self, place: Place) -> None:
        self.place = self._left_at[place[0]] = place

    def forget(self, panel: str) -> None:
        """Enter this panel at its first spot next time, not where it was left."""
        self._left_at.pop(panel, None)

    def seek(self, spots: Spots, goals: Iterable[Goal]) -> bool:
        """Go to the first of the goals that is on the board."""
        for goal in goals:
            if isinstance(goal, str):
                found = [self._left_at.get(goal, self.place), *spots]
                found = [place for place in found if place[0] == goal]
            elif isinstance(goal, Move):
                found = [place for place, spot in reversed(list(spots.items())) if spot.action == goal]
            else:
                found = [goal]
            for place in found:
                if place in spots:
                    self.go(place)
                    return True
        return False

    def step(self, spots: Spots, direction: str) -> None:
        """Go to the next spot of this panel or, at its edge, to the nearest one in sight."""
        (x, y, width, height), (dx, dy) = spots[self.place].region, DIRECTIONS[direction]
        options = []
        for place, spot in spots.items():
            left, top, wide, high = spot.region
            across = _gap(left - x - width, x - left - wide, dx)
            down = _gap(top - y - height, y - top - high, dy)
            ahead, aside = (across, 2 * down) if dx else (2 * down, across)
            in_line = place[0] == self.place[0] and aside < 0
            if ahead >= 0 and (in_line or not spot.hidden):
                options.append((not in_line, ahead + 3 * max(aside + 1, 0), aside, place))
        if options:
            self.go(min(options)[-1])

    def tab(self, spots: Spots, panels: Sequence[str], *, back: bool) -> bool:
        """Go to the next panel. From the last, go round to the first and return False."""
        order = list(reversed(panels) if back else panels)
        if self.seek(spots, order[order.index(self.place[0]) + 1 :]):
            return True
        self.seek(spots, order)
        return False


def _gap(after: int, before: int, direction: int) -> int:
    """The cells between two spans, looking one way or (0) either. Negative if they overlap."""
    if direction:
        return after if direction > 0 else before
    return max(after, before)
