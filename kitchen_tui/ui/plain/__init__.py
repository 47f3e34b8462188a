"""The line mode, for screen readers and braille displays: one line per event, and typed words."""

from kitchen_tui.ui.plain.home import run_plain_home
from kitchen_tui.ui.plain.joining import join_table, pick_table
from kitchen_tui.ui.plain.replay import step_through
from kitchen_tui.ui.plain.session import run_plain

__all__ = ["join_table", "pick_table", "run_plain", "run_plain_home", "step_through"]
