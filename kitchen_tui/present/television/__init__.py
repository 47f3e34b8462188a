"""The room's television: what a watcher's large screen adds to a board, as data.

It is made from a watcher's items, so it holds nothing that is not public. It only follows the game. A
spotlight takes the place of the one before it, and nothing waits for either.
"""

from importlib import import_module
from typing import Any

from kitchen_tui.present.board.items import Items
from kitchen_tui.present.television.common import Headline, Place, Plate, Progress, Spotlight, Television

__all__ = ["Headline", "Place", "Plate", "Progress", "Spotlight", "Television", "television_of"]


def television_of(items: Items[Any, Any], now: float) -> Television[Any]:
    """A game's is the `TELEVISION` of the module here that bears its name."""
    made: Television[Any] = import_module(f"{__name__}.{items.game.name}").TELEVISION(items, now)
    return made
