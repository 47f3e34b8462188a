"""The reactions that one press sends. Each travels as a line of chat that holds only its emoji."""

from typing import NamedTuple

from kitchen_tui.present.commands import React
from kitchen_tui.present.device import Device
from kitchen_tui.present.items import Item
from kitchen_tui.text import mark, tr

SHOWN_FOR = 4.0  # seconds


class Reaction(NamedTuple):
    name: str
    emoji: str
    message: str

    @property
    def words(self) -> str:
        return tr(self.message)

    @property
    def label(self) -> str:
        return f"{self.emoji} {self.words}"


# Translators: a reaction that a player sends, of 8 letters at most.
REACTIONS = (
    Reaction("bravo", "👍", mark("Bravo!")),
    Reaction("wow", "😮", mark("Wow!")),
    Reaction("ha ha", "😂", mark("Ha ha!")),
    Reaction("oh no", "😭", mark("Oh no!")),
)
BY_NAME = {reaction.name: reaction for reaction in REACTIONS}
BY_EMOJI = {reaction.emoji: reaction for reaction in REACTIONS}


class Reacted(NamedTuple):
    """A reaction that is on show."""

    name: str  # its sender's
    seat: int | None
    reaction: Reaction
    until: float


def rows(device: Device) -> list[Item]:
    found = []
    for reaction in REACTIONS:
        command = React(reaction.name)
        key = "" if device.touch else device.key_for(command)
        found.append(Item(reaction.name, reaction.words, command, value=key))
    return found
