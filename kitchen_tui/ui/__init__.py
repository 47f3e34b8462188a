"""What a player sees: the Textual app and the line mode."""

from kitchen_tui.text import mark

CRASH = mark(
    "Kitchen ran into a fault of its own and had to stop. Start it again to rejoin or resume the game."
)
