"""The boards that games are played on.

A press travels: key or tap (`controls`) -> action (`actions`) -> move (`board`).
A picture travels: scene and `state` -> `layout` (a game's `lay_out`, and `panels`) -> `pieces` on a `canvas`,
which `surface` shows.
"""

from importlib import import_module

from kitchen_tui.games.game import Game
from kitchen_tui.ui.terminal.board.board import Board

__all__ = ["Board", "create_board"]


def create_board(game: Game) -> Board:
    """A game's board is the `BOARD` of the package here that bears its name."""
    board: Board = import_module(f"{__name__}.{game.name}.board").BOARD(game)
    return board
