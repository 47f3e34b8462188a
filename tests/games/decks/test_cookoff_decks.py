import pytest

from kitchen_tui import builtin
from tests.support.decks import cookoff, deck_of, only_problem


def dish(*needs, name="Dish", **more):
    return {"name": name, "needs": list(needs), **more}


def pantry(**tiles):
    return [{"name": name, "tiles": count} for name, count in tiles.items()]


def test_the_diner_is_read_as_written():
    deck = deck_of(builtin.decks("cookoff")["diner"])
    assert [each.tiles for each in deck.ingredients] == [5, 5, 5, 5, 4, 4, 4, 4, 3, 3]
    assert (deck.recipe["Frittata"].price, deck.recipe["Frittata"].needs) == (3, ("Potato", "Egg", "Egg"))
    assert deck.actions == {"Extra Flip": 3, "To the Counter": 3, "Extra Goodies": 3, "Burn!": 3}


def test_tiles_fill_the_pantry_by_how_often_each_is_needed():
    deck = deck_of(cookoff(dish("Ham", "Jam"), ingredient=["Bread", "Egg", "Jam", *pantry(Ham=6)]))
    assert {each.name: each.tiles for each in deck.ingredients} == {
        "Bread": 15,
        "Egg": 15,
        "Jam": 6,
        "Ham": 6,
    }


def test_a_crowded_pantry_still_supplies_every_recipe():
    dishes = [dish(f"Food {n}", f"Food {n + 1}", name=f"Dish {n}") for n in range(0, 36, 2)]
    deck = deck_of(cookoff(dish("Ham", "Ham", "Ham", "Ham"), *dishes))
    assert deck.ingredient["Ham"].tiles == 4
    assert sum(each.tiles for each in deck.ingredients) == 42


def test_a_price_is_a_dollar_an_ingredient_unless_the_menu_is_short():
    long_menu = deck_of(builtin.decks("cookoff")["sweets"])
    assert all(recipe.price == len(recipe.needs) for recipe in long_menu.recipes)
    short_menu = deck_of(cookoff(dish("Egg", "Egg", price="$1")))
    assert [recipe.price for recipe in short_menu.recipes] == [1, 5, 5, 5, 5]


def test_action_cards_left_out_are_worked_out():
    assert list(deck_of(cookoff(actions={"burn": 0, "extra_flip": 2})).actions.values()) == [2, 1, 1, 0]


NO_ACTIONS = dict.fromkeys(["extra_flip", "to_the_counter", "extra_goodies", "burn"], 0)
CHEAP = [dish("Bread", "Egg", name=f"Toast {n}", price=2) for n in range(9)]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (cookoff(ingredient=pantry(Bread=20, Egg=21)), "add up to 41, and must be exactly 42. Add 1"),
        (cookoff(ingredient=pantry(Bread=22, Egg=22)), "Take out 2"),
        (cookoff(ingredient=["Ham", *pantry(Bread=21, Egg=21)]), "need at least 43 tiles"),
        (cookoff(dish("Egg")), 'Recipe "Dish": It has 1 ingredient.'),
        (cookoff(dish(*["Egg"] * 5)), "It has 5 ingredients."),
        (cookoff({"name": "Dish", "needs": {"Egg": 2}}), "with no amounts"),
        (cookoff(dish("Ham", "Ham"), ingredient=["Bread", "Egg", *pantry(Ham=1)]), "the pantry holds 1"),
        (cookoff(dish("Egg", "Egg", price=10)), "from 1 to 9"),
        (cookoff(dish("Egg", "Egg", price=2.5)), "whole number"),
        (cookoff(dish("Egg", "Egg", name="burn")), 'a card called "Burn!"'),
        (cookoff(dish("Egg", "Egg", name="x" * 21)), "20 fit"),
        (cookoff(dish("Green bean", "Green pea")), 'would both read "Green ..."'),
        (cookoff(actions=NO_ACTIONS), "It has 4 cards, and two chefs are dealt 6"),
        (cookoff(actions={"burns": 994}), "1,001 cards, and the limit is 1,000"),
        (cookoff(actions={"goodies": 1}), 'Did you mean "extra_goodies"?'),
        (cookoff(recipe=CHEAP[:4]), "a chef could take $8"),
        (cookoff(recipe=CHEAP, ingredient=pantry(Bread=38, Egg=4)), "a chef could take $8"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_once(data, problem):
    assert problem in only_problem(data)


def test_the_target_may_need_a_dear_dish_to_be_passed_over():
    dishes = [
        dish("Ham", "Jam", price=7),
        dish("Ham", "Egg", name="B", price=5),
        dish("Jam", "Egg", name="C", price=5),
    ]
    assert len(deck_of(cookoff(recipe=dishes, ingredient=pantry(Ham=1, Jam=1, Egg=40))).recipes) == 3
