"""What everyone at a game of Recipe Rummy sees happen."""

from kitchen_tui.games.api import Event
from kitchen_tui.games.rummy.view import Dish


class Drew(Event, frozen=True):
    """A cook drew from the deck. Only their own view names the card."""

    seat: int


class Took(Event, frozen=True):
    """A cook took the top of the discard pile."""

    seat: int
    card: str


class Swapped(Event, frozen=True):
    seat: int
    card: str
    owner: int
    recipe: str


class LaidDown(Event, frozen=True):
    seat: int
    dish: Dish


class TookRecipe(Event, frozen=True):
    seat: int
    corner: int


class Reshuffled(Event, frozen=True):
    cards: int


class Discarded(Event, frozen=True):
    seat: int
    card: str


AnyEvent = Drew | Took | Swapped | LaidDown | TookRecipe | Reshuffled | Discarded
