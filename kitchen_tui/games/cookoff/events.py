"""What everyone at a game of Cook-Off sees happen. A pass is not among them (C15)."""

from kitchen_tui.games.api import Event


class TurnBegan(Event, frozen=True):
    seat: int
    drew: int


class Flipped(Event, frozen=True):
    seat: int
    at: str
    ingredient: str


class PlayedExtraFlip(Event, frozen=True):
    seat: int


class Asked(Event, frozen=True):
    seat: int
    opponent: int


class Gave(Event, frozen=True):
    seat: int
    recipe: str | None  # None: they had no recipe to give


class Claimed(Event, frozen=True):
    seat: int
    recipe: str
    goodies: int


class Burned(Event, frozen=True):
    seat: int
    claimant: int
    recipe: str


class Served(Event, frozen=True):
    seat: int
    recipe: str
    price: int


class TurnedBack(Event, frozen=True):
    seat: int
    tiles: int


class Discarded(Event, frozen=True):
    seat: int
    card: str


AnyEvent = (
    TurnBegan | Flipped | PlayedExtraFlip | Asked | Gave | Claimed | Burned | Served | TurnedBack | Discarded
)
