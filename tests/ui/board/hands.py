"""Finds a move on a board as a player would: by keys alone, or by taps alone.

Each hand yields the presses that it wants, and looks at the layout again after every one.
"""

from collections import deque
from copy import copy

from kitchen_tui.games.cookoff.moves import Cook, Discard, EndTurn, TurnBack
from kitchen_tui.games.rummy.moves import Swap
from kitchen_tui.present.board.actions import BUTTONS, Browse, Cancel, DraftMove, PassUp, Select
from kitchen_tui.ui.terminal.board.cursor import DIRECTIONS
from kitchen_tui.ui.terminal.board.target import PAGERS


def _worth(action, move):
    """How directly an action leads to a move. 0 if it does not."""
    match action:
        case Select(buttons=buttons):
            return any(_worth(button.action, move) for button in buttons) * 2
        case DraftMove(Cook(recipe)):
            return 3 * (isinstance(move, Cook) and recipe == move.recipe)
        case Browse("counter"):
            return isinstance(move, Cook) * 1
        case PassUp():
            return int(isinstance(move, TurnBack | EndTurn | Discard))
        case EndTurn() if move == TurnBack():  # it turns the tiles back first
            return 3
    return 4 if does_the_same(action, move) else 0


def does_the_same(action, move):
    """One laid wildcard is as good as another that stands for the same card."""
    if isinstance(action, Swap) and isinstance(move, Swap):
        return action.card == move.card
    return action == move


def next_target(board, move):
    targets, draft = board.laid_out.targets, board.presenter.state.draft
    if draft and draft != move and draft.recipe == getattr(move, "recipe", None):
        changes = [(n, it.action.move) for n, it in targets.items() if n[0] == "pantry" and it.action]
        return min(changes, key=lambda change: len({*change[1].tiles} ^ {*move.tiles}))[0]
    best = max(targets, key=lambda name: (_worth(targets[name].action, move), name[0] == BUTTONS))
    if _worth(targets[best].action, move):
        return best
    ways_back = [name for name, target in targets.items() if target.action == Cancel()]
    assert ways_back, f"nothing leads to {move}"
    return ways_back[0]


def taps(board, move):
    """The points to tap, for as long as they are asked for."""
    for _ in range(60):
        name = next_target(board, move)
        if board.laid_out.targets[name].hidden:
            name = PAGERS, name[0]
        x, y, width, height = board.laid_out.targets[name].region
        yield x + width // 2, y + height // 2
    raise AssertionError(f"taps never made {move}")


def keys(board, move):
    """The keys to press, for as long as they are asked for."""
    for _ in range(120):
        name, cursor = next_target(board, move), board.cursor
        if not cursor.visible:
            yield "up"
        elif cursor.at == name:
            yield "enter"
        elif cursor.at[0] != name[0]:
            yield "tab"
        else:
            yield _first_arrow(cursor, board.laid_out.targets, name)
    raise AssertionError(f"keys never made {move}")


def _first_arrow(cursor, targets, goal):
    """Of the shortest way that stays in the panel."""
    targets = {name: target for name, target in targets.items() if name[0] == goal[0]}
    ways, queue = {cursor.at: None}, deque([cursor.at])
    while goal not in ways:
        assert queue, f"the arrows cannot reach {goal}"
        start = queue.popleft()
        for arrow in DIRECTIONS:
            trial = copy(cursor)
            trial.at, trial.left_at = start, {}
            trial.step(targets, arrow)
            if trial.at not in ways:
                ways[trial.at] = ways[start] or arrow
                queue.append(trial.at)
    return ways[goal]
