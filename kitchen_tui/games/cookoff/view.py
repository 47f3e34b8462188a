"""What a seat may know of a game of Cook-Off."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from kitchen_tui.games import api

# "serve" and "turn_back" only wait out the look time (C18).
Step = Literal["flip", "give", "burn", "serve", "cook", "turn_back", "discard", "over"]


class Claim(Struct, frozen=True):
    recipe: str
    source: Literal["hand", "counter"]
    tiles: tuple[str, ...]
    goodies: tuple[str, ...]  # the ingredients that Extra Goodies stand for


class Dish(Struct, frozen=True):
    """A collected recipe."""

    recipe: str
    goodies: tuple[str, ...]


class ChefView(Struct):
    cards: api.Count
    takings: int
    dishes: list[Dish]


class View(api.View):
    step: Step
    target: Annotated[int, Meta(ge=1, le=api.MOST_COUNTED)]
    chefs: list[ChefView]
    hand: list[str] | None  # None for a watcher
    face_up: dict[str, str]  # in the order flipped
    holes: list[str]
    max_flips: api.Count
    counter: list[str]
    discard_pile: list[str]
    draw_pile: int
    claim: Claim | None
    burned: list[Claim]  # this turn's: their cards, tiles and Extra Goodies are locked
    served: int  # dishes collected this turn
    asked: int | None  # who must put a recipe on the counter
    revealed: dict[str, str] | None  # the whole pantry, once the game is over
