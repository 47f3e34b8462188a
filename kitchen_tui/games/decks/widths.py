"""Whether a name fits its place on a terminal."""

import unicodedata

from rich.cells import cell_len

from kitchen_tui.games.decks.problems import quote


def room_for(text: str) -> int:
    """The cells that a text takes, as the deck format counts them: a vowel sign goes with its letter."""
    return cell_len("".join(char for char in text if unicodedata.category(char) != "Mc"))


def start_of(text: str, cells: int) -> str:
    """As much of the text as fits that many cells."""
    while room_for(text) > cells:
        text = text[:-1]
    return text


def too_wide(text: str, cells: int) -> str | None:
    """Why the text does not fit that many cells of a screen."""
    width = max(room_for(text), (len(text) + 1) // 2)  # accents take no cells, but they do take bytes
    if width <= cells:
        return None
    return f"{quote(text)} is too long for the screen: it takes {width} letters' room, and {cells} fit."
