"""An ingredient's icon: one character that is two cells wide on every terminal."""

import unicodedata
from collections.abc import Collection

from kitchen_tui.games.decks.problems import BadValue, quote

PLAIN_MARKS = "🔴🔵🔶💚💜💛⭐🔷⚪🔺💠🌀🍴🎀🌙🍀🌸💙🔻🌈🎲🎵🔑🎁"

# Emoji of Unicode 9 and before. Terminals disagree about the width of later ones.
_SAFE_EMOJI = (
    *((0x231A, 0x2B55), (0x1F300, 0x1F3FA), (0x1F400, 0x1F64F), (0x1F680, 0x1F6D2), (0x1F6EB, 0x1F6F6)),
    *((0x1F910, 0x1F91E), (0x1F920, 0x1F927), (0x1F933, 0x1F93E), (0x1F940, 0x1F94B), (0x1F950, 0x1F95E)),
    *((0x1F980, 0x1F991), (0x1F9C0, 0x1F9C0)),
)
_LATE_WIDE = ((0x2630, 0x2637), (0x268A, 0x268F))  # Unicode 16 widened these


def choose_icon(suited: str, taken: Collection[str]) -> str:
    """The first of the suited icons that is not taken, or else a plain mark, while there are any."""
    choices = suited + PLAIN_MARKS
    return next((icon for icon in choices if icon not in taken), choices[0])


def read_icon(value: object) -> str:
    # Some keyboards add a variation selector even to emoji that need none.
    icon = value.strip().removesuffix("\ufe0f") if isinstance(value, str) else ""
    if len(icon) == 1 and unicodedata.east_asian_width(icon) == "W":
        emoji = _within(icon, _SAFE_EMOJI) and not _within(icon, _LATE_WIDE)
        if emoji or _within(icon, ((0x3041, 0x3096), (0x30A1, 0x30FA), (0x4E00, 0x9FA5), (0xAC00, 0xD7A3))):
            return icon
    raise BadValue(
        f"{quote(value)} is not two letters wide on every terminal, so it would bend the board. "
        "Use one emoji of 2016 or before, or leave the icon out to have one chosen."
    )


def _within(char: str, spans: tuple[tuple[int, int], ...]) -> bool:
    return any(first <= ord(char) <= last for first, last in spans)
