"""The play area: a game's board, the log and the status line."""

from kitchen_tui.ui.play.area import PlayArea

__all__ = ["PlayArea"]
