"""The play area: a game's board, the log and the status line."""

from kitchen_tui.ui.board.area import PlayArea

__all__ = ["PlayArea"]
