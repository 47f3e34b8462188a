"""What a seat may know of a game of Recipe Rummy."""

from typing import Literal

from msgspec import Struct

from kitchen_tui.games import api

Step = Literal["draw", "discard", "over"]


class Dish(Struct, frozen=True):
    """A finished recipe. `wildcards` names the cards that wildcards stand in for."""

    recipe: str
    wildcards: tuple[str, ...]


class CookView(Struct):
    cards: api.Count
    spare: api.Count  # as of the end of their last turn (R5)
    dishes: list[Dish]


class Hand(Struct):
    recipe: str
    filled: list[str | None]  # for each card of the recipe, in order: that card, a wildcard or nothing
    spare: list[str]
    drawn: str | None  # the card that began this turn, while it is this seat's and until it lays down


class View(api.View):
    step: Step
    cooks: list[CookView]
    hand: Hand | None  # None for a watcher, and for the cook who laid down the last recipe
    draw_pile: int
    discard_pile: int
    discard_top: str | None
    recipe_pile: int
    laid_down: bool  # this turn

    def wildcards(self) -> list[tuple[int, str, str]]:
        """Each one on the table: its owner's seat, its recipe, and the card that it stands for."""
        dishes = [(seat, dish) for seat, cook in enumerate(self.cooks) for dish in cook.dishes]
        return [(seat, dish.recipe, card) for seat, dish in dishes for card in dish.wildcards]

    def swappable(self) -> set[str]:
        return {card for _, _, card in self.wildcards()}
