import unicodedata

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from rich.cells import cell_len

from kitchen_tui.games.decks import foods, icons
from kitchen_tui.games.decks.names import key, tidy
from kitchen_tui.games.decks.problems import BadValue
from net.text import clean

ALIKE = [
    *("Egg/ eggs ", "Berry/BERRIES", "Cookie/Cookies", "Tomato/Tomatoes", "Peach/Peaches", "Quiche/Quiches"),
    *("Bay leaf/bay  leaves", "Olive/Olives", "Cheese/Cheeses", "Glass/Glasses", "Octopus/Octopuses"),
    *("Chilli/Chillies", "Tiramisu/Tiramisus", "Crêpe/Cre\u0302pes", "extra_flip/Extra Flips", "Soße/SOSSE"),
]


@pytest.mark.parametrize("pair", ALIKE)
def test_case_spaces_form_and_number_do_not_matter(pair):
    one, other = pair.split("/")
    assert key(one) == key(other)


def test_different_foods_stay_different():
    names = ["Pea", "Pear", "Pan", "Pane", "Pâte", "Pâté", "Bass", "Base", "Rice", "Ice", "!", "-"]
    assert len(set(map(key, names))) == len(names)


@settings(max_examples=300, derandomize=True, deadline=None, database=None)
@given(
    st.text(st.sampled_from("ae \t\x1b\x85\u0301\u0323\u200d\u202e\u20dd米") | st.characters(), max_size=8)
)
@example("[/] Cre\u0302pes")
def test_a_name_reaches_every_screen_unchanged(typed):
    try:
        name = tidy(typed)
    except BadValue:
        return
    assert clean(name, 200) == name


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a\x1b[2J", "control"),
        ("a\u202eb", "control"),
        ("\u0301a", "accent"),
        ("CrÃªpes", "encoding"),
        (" ", "nothing"),
    ],
)
def test_a_name_that_would_be_changed_is_refused_with_the_cause(typed, cause):
    with pytest.raises(BadValue, match=cause) as caught:
        tidy(typed)
    assert "\x1b" not in str(caught.value)


def test_every_icon_that_can_be_chosen_is_safe():
    for icon in icons.PLAIN_MARKS + "".join(food.icons for food in foods.foods().values()):
        assert icons.read_icon(icon) == icon
        assert (cell_len(icon), unicodedata.east_asian_width(icon)) == (2, "W")


@pytest.mark.parametrize("icon", ["🌶️", "🌶", "🍽️", "🧅", "🥦", "🇫🇷", "👨‍🍳", "🍞🍞", "x", "", "🏽", 3])
def test_an_icon_of_uncertain_width_is_refused(icon):
    with pytest.raises(BadValue, match="two letters wide"):
        icons.read_icon(icon)


def test_a_needless_variation_selector_is_dropped():
    assert icons.read_icon("☕\ufe0f") == "☕"
