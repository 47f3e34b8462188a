"""The widget that a game is played in, which draws what a board's presenter gives it.

A press travels: key or tap (`widget`) -> the target there -> its action -> the presenter.
A picture travels: the presenter's items -> `layout` (a game's `lay_out`, and `panels`) -> `pieces` on a
`canvas`, which `widget` shows.
"""

from importlib import import_module

from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.ui.terminal.board.widget import Board

__all__ = ["Board", "create_board"]


def create_board(presenter: BoardPresenter) -> Board:
    """A game's board is the `BOARD` of the package here that bears its name."""
    board: Board = import_module(f"{__name__}.{presenter.game.name}.board").BOARD(presenter)
    return board
