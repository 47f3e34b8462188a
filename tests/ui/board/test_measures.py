import re
from fractions import Fraction
from xml.etree import ElementTree

import pytest
from rich.cells import cell_len

from kitchen_tui import builtin
from kitchen_tui.games.decks import units
from kitchen_tui.games.decks.amounts import write_amount
from kitchen_tui.games.decks.vessels import portion
from kitchen_tui.pictures import art_file, measure_svg
from kitchen_tui.ui.terminal.board.ingredient_art import measure_glyphs
from kitchen_tui.ui.terminal.theme import Theme
from tests.support.decks import deck_of

DRAWERS = {
    "svg": measure_svg,
    "glyphs": lambda measure: measure_glyphs(measure, Theme()),
    "ascii": lambda measure: measure_glyphs(measure, Theme(ascii=True)),
}
NUMBERS = [
    Fraction(n) for n in ("1/8", "1/4", "1/3", "1/2", "2/3", "3/4", "1", "3/2", "2", "3", "6", "7", "12")
]
METRIC = [Fraction(n) for n in (5, 10, 20, 25, 50, 75, 100, 125, 150, 200, 250, 500, 750, 1000, 2000, 10000)]


def amounts(numbers, *names):
    return [write_amount(number, unit) for unit in names for number in numbers]


ONE_INGREDIENT = [  # the measures that could be on one ingredient's cards
    amounts(NUMBERS, "", "tsp", "tbsp", "fl oz", "cup"),
    amounts(NUMBERS, "oz", "lb"),
    amounts(NUMBERS, "pint", "quart"),
    amounts(NUMBERS, "TL", "EL"),
    amounts(NUMBERS, "小さじ", "大さじ"),
    amounts(NUMBERS, "Päckchen"),
    amounts(METRIC, "g"),
    amounts(METRIC, "ml"),
]


@pytest.mark.parametrize("draw", DRAWERS.values(), ids=DRAWERS)
@pytest.mark.parametrize("measures", ONE_INGREDIENT)
def test_different_measures_look_different(draw, measures):
    assert len({draw(measure) for measure in measures}) == len(measures)


@pytest.mark.parametrize("draw", DRAWERS.values(), ids=DRAWERS)
def test_no_two_built_in_cards_look_alike(draw):
    for data in builtin.decks("rummy").values():
        cards = deck_of(data).cards
        assert len({(card.picture, draw(card.measure)) for card in cards}) == len(cards)


def test_every_unit_is_drawn_in_a_few_cells():
    for measure in amounts(NUMBERS + METRIC, *units.WORDS, *units.METRIC, "mg", "heaped tbsp", "<b>"):
        assert 0 < cell_len(DRAWERS["glyphs"](measure)) <= 9, measure
        assert re.fullmatch("[!-~]{1,9}", DRAWERS["ascii"](measure)), measure
        assert ElementTree.fromstring(measure_svg(measure)).get("viewBox").endswith(" 12")


@pytest.mark.parametrize(
    ("measure", "vessel", "amount"),
    [
        ("1 1/2 cups", "cup", "3/2"),
        ("2 Tassen", "cup", "2"),
        ("2 tazas", "cup", "2"),
        ("1 heaped tbsp", "large spoon", "1"),
        ("2 cucharaditas", "small spoon", "2"),
        ("250 g", "weight", "5/2"),
        ("0.25 kg", "weight", "5/2"),
        ("1.5 l", "jug", "3/2"),
        ("3 cloves", "packet", "3"),
    ],
)
def test_a_measure_is_so_many_vessels(measure, vessel, amount):
    assert portion(measure) == (vessel, Fraction(amount))


def test_half_a_cup_is_filled_half_way():
    contents = art_file().paints["U"].full
    tops = {}
    for measure in ("1 cup", "1/2 cup"):
        (path,) = (it for it in ElementTree.fromstring(measure_svg(measure)) if it.get("fill") == contents)
        tops[measure] = min(map(float, re.findall(r"M\d+ ([\d.]+)", path.get("d"))))
    assert tops == {"1 cup": 3, "1/2 cup": 7}  # the inside reaches down to 11


@pytest.mark.parametrize("measure", ["", "cup", "0", "1/0 cup", "-1", "9" * 5000, "1 2 3"], ids=len)
def test_what_is_no_measure_is_not_drawn(measure):
    assert [draw(measure) for draw in DRAWERS.values()] == [None, "", ""]
