"""What a player sees: the Textual app and the plain line mode."""
