import sys
from pathlib import Path

import pytest

from kitchen_tui import pictures
from kitchen_tui.games.decks import foods, icons
from tests.support.decks import deck_of, only_problem, rummy, written
from tests.support.terminal import Terminal


def deck_with(*ingredients):
    names = [each if isinstance(each, str) else each["name"] for each in ingredients]
    recipes = [{"name": f"Dish {n}", "needs": [names[n % len(names)], names[0]]} for n in range(8)]
    return written(game="cookoff", ingredient=list(ingredients), recipe=recipes)


def drawings(*ingredients):
    """The picture of each ingredient, or None where it has none."""
    found = deck_of(deck_with(*ingredients)).ingredients
    return [each.picture if pictures.find(each.picture) else None for each in found]


def test_every_food_is_named_in_every_language_and_found_by_each_name():
    for food in foods.foods().values():
        assert list(food.names) == ["en", "es", "de", "fr", "pt", "zh"]
        for language, names in food.names.items():
            for name in names:
                singular, *plural = name.split("/")
                assert len(plural) <= 1, name
                assert foods.find(singular.upper(), language) == (food, True), name
                assert all(foods.find(form, language).whole for form in plural), name


def test_the_foods_name_every_drawing_and_no_other():
    named = {food.picture for food in foods.foods().values() if food.picture}
    assert named == set(pictures.art_file().ingredients) - {"Wildcard"}
    assert all(foods.read_picture(name) == name for name in named)
    manual = (Path(__file__).parents[3] / "docs" / "decks.md").read_text(encoding="utf-8")
    assert f"> {', '.join(sorted(named))}\n" in manual


@pytest.mark.parametrize(
    "names",
    [
        "Tomatoes, eggs, Garlic, Pork",
        "Tomate, Huevos, Ajo, Cerdo",
        "Tomaten, Eier, Knoblauch, Schweinefleisch",
        "Tomates, Œufs, Ail, Porc",
        "Tomate, Ovos, Alho, Carne de porco",
        "西红柿, 鸡蛋, 大蒜, 猪肉",
        "Tomato, Eier, Ajo, 猪肉",
    ],
)
def test_a_name_gets_its_picture_and_icon_and_stays_as_written(names):
    found = deck_of(deck_with(*names.split(", "))).ingredients
    assert [each.picture for each in found] == ["Tomato", "Egg", "Garlic", "Pork"]
    assert "".join(each.icon for each in found) == "🍅🥚⚪🐖"
    assert [each.name for each in found] == names.split(", ")


def test_rummy_cards_get_pictures_too():
    cards = deck_of(rummy({"Mehl": "200 g", "Zwiebeln": 2})).cards
    assert [card.picture for card in cards] == ["Flour", "Onion", "Egg"]


@pytest.mark.parametrize(
    ("names", "picture"),
    [
        ("Paprika, Zwiebel, Mehl", "Bell pepper"),
        ("Paprika, Onion, Flour", None),
        ("Batata, Cebola, Alho", "Potato"),
        ("Batata, Cebolla, Ajo", None),
        ("Eis, Zwiebel, Mehl", None),
        ("Red onion, Rice, Flour", "Onion"),
        ("Lemon juice, Rice, Flour", "Lemon"),
        ("Chicken stock, Rice, Flour", None),
        ("Peanut butter, Rice, Flour", None),
        ("Zumo de limón, Cebolla, Ajo", "Lemon"),
        ("Caldo de pollo, Cebolla, Ajo", None),
        ("Weizenmehl, Zwiebel, Eier", "Flour"),
        ("鲈鱼, 鸡蛋, 大蒜", "Fish"),
        ("Eggplant, Rice, Flour", None),
    ],
)
def test_a_name_is_read_in_the_language_of_its_deck(names, picture):
    assert drawings(*names.split(", "))[0] == picture


def test_of_two_that_would_share_a_picture_the_closer_name_has_it():
    assert drawings("Brown sugar", "Sugar") == [None, "Sugar"]
    assert drawings("Salmon", "Fish") == [None, "Fish"]
    assert drawings("Gouda", "Käse") == [None, "Cheese"]


def test_a_food_with_no_safe_emoji_gets_a_plain_mark_and_no_two_icons_are_alike():
    found = deck_of(deck_with("Yuzu", "Onion", "Garlic", "Lime", "Cabbage", "Beans")).ingredients
    marks = {each.icon for each in found}
    assert len(marks) == 6
    assert marks <= set(icons.PLAIN_MARKS)


@pytest.mark.parametrize("picture", ["Tomato", "tomatoes", "Tomate"])
def test_a_picture_may_be_named_outright(picture):
    sugo, _ = deck_of(deck_with({"name": "Sugo", "picture": picture}, "Rice")).ingredients
    assert (sugo.name, sugo.picture, sugo.icon) == ("Sugo", "Tomato", "🍅")


@pytest.mark.parametrize(
    ("picture", "cause"),
    [
        ("Tomatto", 'no picture called "Tomatto". Did you mean "Tomato"? The pictures are: Apple, Avocado'),
        ("Kiwi", 'no picture called "Kiwi". The pictures are: Apple, '),
        ("tomato.png", 'no picture called "tomato.png"'),
        (3, "Write words in quotes"),
    ],
)
def test_a_wrong_picture_is_refused_with_the_right_names(picture, cause):
    problem = only_problem(deck_with({"name": "Sugo", "picture": picture}, "Rice"))
    assert problem.startswith('Ingredient "Sugo", picture: ')
    assert cause in problem


def test_the_home_screen_opens_without_reading_the_list(tmp_path):
    program = "from kitchen_tui import builtin, cli; del builtin.foods; cli.main()"
    with Terminal([sys.executable, "-c", program], {"KITCHEN_HOME": tmp_path}) as terminal:
        terminal.wait_for("Host a table")
