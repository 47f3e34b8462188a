"""Looking back at a finished game: its replay, and its review."""
