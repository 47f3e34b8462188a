"""A deck file that a release read makes the same cards today."""

from pathlib import Path

from kitchen_tui.games.decks import foods
from kitchen_tui.ui.cell_widths import count_spacing_marks
from tests.support.decks import deck_of, rummy

# Each word whose singular and plural the releases supplied.
COUNTED = (Path(__file__).parent / "counted_foods.txt").read_text(encoding="utf-8").split()
TAKEN_FOR_ENGLISH = ("baie", "baies", "mangos")  # by the releases too


def lines_of(name):
    recipes = deck_of(rummy({name: 1}, {name: 2})).recipes
    return [recipe.lines[0].text for recipe in recipes[:2]]


def test_the_foods_that_were_counted_still_are():
    for pair in COUNTED:
        one, many = pair.title().split("/")
        assert lines_of(one) == [f"1 {one}", f"2 {many}"]


def test_no_other_name_in_the_list_of_foods_is_respelt():
    counted = {form for pair in COUNTED for form in pair.split("/")}
    for food in foods.foods().values():
        for form in "/".join(name for names in food.names.values() for name in names).split("/"):
            last = form.split()[-1].lower()
            if last not in counted and last not in TAKEN_FOR_ENGLISH:
                assert foods.one_and_many(form) is None, form


def test_names_in_other_languages_stay_as_written():
    assert lines_of("Tomate") == ["1 Tomate", "2 Tomate"]
    assert lines_of("Eier") == ["1 Eier", "2 Eier"]


def test_a_name_with_vowel_signs_is_not_too_long_now_that_screens_count_them():
    count_spacing_marks()
    name = "का" * 16
    assert lines_of(name)[0] == f"1 {name}"
