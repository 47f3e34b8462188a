"""What a bot could cook this turn from the tiles that are up and those that it remembers."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from typing import NamedTuple

from kitchen_tui.games.cookoff.deck import MAX_FLIPS, Recipe
from kitchen_tui.games.piles import remainder


class CookingPlan(NamedTuple):
    """Recipes that can be cooked this turn, the tiles to flip for them, and the Extra Goodies they take."""

    recipes: tuple[Recipe, ...]
    flips: list[str]
    goodies: int

    @property
    def takings(self) -> int:
        return sum(recipe.price for recipe in self.recipes)


def plans(
    recipes: Sequence[Recipe],
    showing: Sequence[str],
    remembered: Mapping[str, str],
    flips: int,
    goodies: int,
    *,
    pairs: bool,
) -> Iterator[CookingPlan]:
    """The sure ways to cook one recipe, or two, within so many more flips and Extra Goodies."""
    places: dict[str, list[str]] = {}
    for at, ingredient in remembered.items():
        places.setdefault(ingredient, []).append(at)

    def plan(*dishes: Recipe) -> CookingPlan | None:
        needs = remainder([need for dish in dishes for need in dish.needs], showing)
        found = [at for need in dict.fromkeys(needs) for at in places.get(need, [])[: needs.count(need)]]
        lacking = len(needs) - len(found[:flips])
        return CookingPlan(dishes, found[:flips], lacking) if lacking <= goodies else None

    singles = [single for recipe in recipes if (single := plan(recipe))]
    yield from singles
    if pairs:
        for first, second in combinations([single.recipes[0] for single in singles], 2):
            fits = len(first.needs) + len(second.needs) <= MAX_FLIPS + 1 + goodies
            if fits and (pair := plan(first, second)):
                yield pair
