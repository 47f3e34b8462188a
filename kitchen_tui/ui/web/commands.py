"""The commands that only the page has."""

from kitchen_tui.present.commands import Command, Open


class OpenDetails(Open, frozen=True):
    """What a small screen has no room to keep in sight: each player's cards and dishes, and the piles."""


class Learn(Command, frozen=True):
    """Take the lesson, alone, while waiting for the game."""

    game: str
