"""Each game's board is the `BOARD` of the package that bears the game's name."""

from importlib import import_module
from typing import Any

from kitchen_tui.games.game import Game
from kitchen_tui.ui.play.board import Board
from kitchen_tui.ui.play.cursor import Cursor


def board_for(game: Game, cursor: Cursor) -> Board[Any, Any]:
    board: Board[Any, Any] = import_module(f"{__package__}.{game.name}.board").BOARD(game, cursor)
    return board
