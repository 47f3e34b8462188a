"""Whether a name fits its place on a terminal."""

from rich.cells import cell_len

from kitchen_tui.games.decks.problems import quote


def too_wide(text: str, cells: int) -> str | None:
    """Why the text does not fit that many cells of a screen."""
    width = max(cell_len(text), (len(text) + 1) // 2)  # accents take no cells, but they do take bytes
    if width <= cells:
        return None
    return f"{quote(text)} is too long for the screen: it takes {width} letters' room, and {cells} fit."
