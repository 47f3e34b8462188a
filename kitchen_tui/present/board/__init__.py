"""A match as one screen follows it: the choice in progress, and every tile, card and button."""
