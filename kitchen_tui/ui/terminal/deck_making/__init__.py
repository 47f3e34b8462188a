"""Make a deck."""
