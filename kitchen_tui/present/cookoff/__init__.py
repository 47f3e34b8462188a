"""Cook-Off's board, as data."""

from kitchen_tui.present.cookoff.faces import ActionCard, Hole, Need, RecipeCard, Tile, TileBack
from kitchen_tui.present.cookoff.items import (
    COUNTER,
    EMPTIED,
    FLIPPED,
    HAND,
    HOW_TO_PLAY,
    NEWS,
    SERVING,
    CookOffItems,
)
from kitchen_tui.present.cookoff.pantry import PANTRY

__all__ = [
    "COUNTER",
    "EMPTIED",
    "FLIPPED",
    "HAND",
    "HOW_TO_PLAY",
    "ITEMS",
    "NEWS",
    "PANTRY",
    "SERVING",
    "ActionCard",
    "CookOffItems",
    "Hole",
    "Need",
    "RecipeCard",
    "Tile",
    "TileBack",
]

ITEMS = CookOffItems
