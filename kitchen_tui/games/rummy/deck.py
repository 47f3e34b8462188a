"""Recipe Rummy's cards. Each is named by its face: "2 cups Flour", "1 Egg", "Wildcard"."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import force_setattr

from kitchen_tui.games import api

WILDCARD = "Wildcard"
SPARE_CARDS = 2  # how many more cards than all the corner numbers keep a deck from running dry (R11)


class Card(Struct, frozen=True):
    face: str  # "2 Eggs"
    measure: str  # "2"; with a unit, "1/2 cup"
    label: str  # "Eggs": the face without its measure
    ingredient: str  # "Egg"
    icon: str
    count: int
    picture: str = ""  # what its drawing is looked up by; with none given, the ingredient's name

    def __post_init__(self) -> None:
        if not self.picture:
            force_setattr(self, "picture", self.ingredient)


class Line(Struct, frozen=True):
    text: str  # "3 cups Flour"
    cards: tuple[str, ...]  # the largest measures that make it up (R2); its bracket is their number


class Recipe(Struct, frozen=True, dict=True):
    name: str
    lines: tuple[Line, ...]

    @cached_property
    def cards(self) -> tuple[str, ...]:
        return tuple(card for line in self.lines for card in line.cards)

    @property
    def corner(self) -> int:
        return len(self.cards)


class Deck(api.Deck, frozen=True, dict=True):
    cards: tuple[Card, ...]
    wildcards: int
    recipes: tuple[Recipe, ...]

    @cached_property
    def recipe(self) -> dict[str, Recipe]:
        return {recipe.name: recipe for recipe in self.recipes}

    @cached_property
    def card(self) -> dict[str, Card]:
        """Every face but the wildcard's."""
        return {card.face: card for card in self.cards}
