"""The keyboard's cursor, which travels among a layout's targets."""

from collections.abc import Iterable, Mapping, Sequence

from kitchen_tui.games.api import Move
from kitchen_tui.present.board.actions import Select, TargetId
from kitchen_tui.ui.terminal.board.target import PAGERS, Target

Goal = TargetId | Move | str  # a target, wherever a move is made, or a panel
Targets = Mapping[TargetId, Target]

DIRECTIONS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class Cursor:
    """Where the cursor is, and where it left each panel. A panel shows the page that it was left on."""

    def __init__(self) -> None:
        self.at: TargetId = ("", "")
        self.visible = False
        self.withheld = False  # it was put away for this question, and Enter does not bring it out
        self.left_at: dict[str, TargetId] = {}

    def go(self, target: TargetId) -> None:
        self.at = self.left_at[target[0]] = target

    def turn_page(self, target: TargetId) -> None:
        self.left_at[target[0]] = target
        if self.at[0] == target[0]:
            self.at = target

    def forget(self, panel: str) -> None:
        self.left_at.pop(panel, None)

    def seek(self, targets: Targets, goals: Iterable[Goal]) -> bool:
        """Go to the first of the goals that is on the board."""
        for goal in goals:
            if isinstance(goal, str):
                found = [name for name in (self.left_at.get(goal, self.at), *targets) if name[0] == goal]
            elif isinstance(goal, Move):  # buttons are laid out last, and come first
                found = [name for name, target in targets.items() if _leads_to(target, goal)][::-1]
            else:
                found = [goal]
            if name := next((name for name in found if name in targets), None):
                self.go(name)
                return True
        return False

    def step(self, targets: Targets, direction: str) -> None:
        """Go to the next target of this panel or, at its edge, to the nearest one in sight."""
        if self.at not in targets:
            return
        (x, y, width, height), (dx, dy) = targets[self.at].region, DIRECTIONS[direction]
        options = []
        for name, target in targets.items():
            left, top, wide, high = target.region
            across = _gap(left - x - width, x - left - wide, dx)
            down = _gap(top - y - height, y - top - high, dy)
            ahead, aside = (across, 2 * down) if dx else (2 * down, across)
            own = name[0] == self.at[0]
            if ahead >= 0 and name[0] != PAGERS and (own or not target.hidden):
                options.append((not (own and aside < 0), ahead + 3 * max(aside + 1, 0), aside, name))
        if options:
            self.go(min(options)[-1])

    def enter(self, targets: Targets, direction: str) -> None:
        """Come out at the left or the right end of this panel."""
        own = [name for name in targets if name[0] == self.at[0]]
        if own and direction in ("left", "right"):
            self.go(own[0 if direction == "left" else -1])

    def tab(self, targets: Targets, panels: Sequence[str]) -> bool:
        """Go to the next of the panels. From the last, go round to the first and return False."""
        if self.at[0] in panels and self.seek(targets, panels[panels.index(self.at[0]) + 1 :]):
            return True
        self.seek(targets, panels)
        return False


def _leads_to(target: Target, move: Move) -> bool:
    if isinstance(target.action, Select):
        return any(button.action == move for button in target.action.buttons)
    return target.action == move


def _gap(after: int, before: int, direction: int) -> int:
    """The cells between two spans, looking one way or (0) either. Negative if they overlap."""
    if direction:
        return after if direction > 0 else before
    return max(after, before)
