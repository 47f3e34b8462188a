"""The registry of games. Everything below this package is pure: no I/O, clock or screen."""

from importlib import import_module
from typing import TYPE_CHECKING

from kitchen_tui.text import tr, trc

if TYPE_CHECKING:
    from kitchen_tui.games.game import Game

NAMES = ("cookoff", "rummy")
LEVELS = ("easy", "normal", "hard")
BOT_NAMES = ("Basil", "Saffron", "Pepper", "Clove", "Nutmeg", "Sage")
PACES = ("relaxed", "normal", "brisk")


def load(name: str) -> "Game":
    """A game from NAMES. Each is imported on first use, so the home screen waits for none."""
    if name not in NAMES:
        raise KeyError(name)
    game: Game = import_module(f"{__name__}.{name}.game").GAME
    return game


def title(name: str) -> str:
    """What to call a game in a list. A newer Kitchen's table or record may name one that we lack."""
    return load(name).title if name in NAMES else name


def pace_label(name: str) -> str:
    labels = {"relaxed": tr("relaxed"), "normal": trc("pace", "normal"), "brisk": tr("brisk")}
    return labels.get(name, trc("pace", "custom"))
