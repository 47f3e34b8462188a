"""What a player sees: the Textual app and the line mode."""

CRASH = "Kitchen ran into a fault of its own and had to stop. Start it again to rejoin or resume the game."
