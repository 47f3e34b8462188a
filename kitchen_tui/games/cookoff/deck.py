"""Cook-Off's pieces. A card is named by its face and a tile by its position."""

from functools import cached_property

from msgspec import Struct
from msgspec.structs import force_setattr

from kitchen_tui.games import api

ROWS = "ABCDEF"
COLUMNS = "1234567"
POSITIONS = tuple(row + column for row in ROWS for column in COLUMNS)

EXTRA_FLIP = "Extra Flip"
TO_THE_COUNTER = "To the Counter"
EXTRA_GOODIES = "Extra Goodies"
BURN = "Burn!"
ACTIONS = (EXTRA_FLIP, TO_THE_COUNTER, EXTRA_GOODIES, BURN)

HAND_SIZE = 3
MIN_FLIPS = 2
MAX_FLIPS = 4
MAX_DISHES = 2


class Ingredient(Struct, frozen=True):
    name: str
    icon: str
    tiles: int
    picture: str = ""  # what its drawing is looked up by; with none given, the ingredient's name

    def __post_init__(self) -> None:
        if not self.picture:
            force_setattr(self, "picture", self.name)


class Recipe(Struct, frozen=True, dict=True):
    name: str
    price: int
    needs: tuple[str, ...]

    @cached_property
    def ingredients(self) -> frozenset[str]:
        return frozenset(self.needs)


class Deck(api.Deck, frozen=True, dict=True):
    ingredients: tuple[Ingredient, ...]
    recipes: tuple[Recipe, ...]
    actions: dict[str, int]  # face -> how many

    @cached_property
    def recipe(self) -> dict[str, Recipe]:
        return {recipe.name: recipe for recipe in self.recipes}

    @cached_property
    def ingredient(self) -> dict[str, Ingredient]:
        return {ingredient.name: ingredient for ingredient in self.ingredients}
