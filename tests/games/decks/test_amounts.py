from fractions import Fraction

import pytest

from kitchen_tui.games.decks.amounts import read_amount, write_amount
from kitchen_tui.games.decks.problems import BadValue


@pytest.mark.parametrize(
    ("number", "spellings"),
    [
        (
            "3/2",
            [
                "1 1/2",
                "1½",
                "1 ½",
                "1.5",
                "1,5",
                "1.50",
                "3/2",
                " 1  1 / 2 ",
                "1 1⁄2",
                "1¹⁄₂",
                "１.５",
                "١٫٥",
                "१.५",
            ],
        ),
        ("1/3", ["1/3", "⅓", "1⁄3", "2/6"]),
        ("1/8", ["0.125", "0,125", ".125", "⅛"]),
        ("9/8", ["1.125"]),
        ("1/10", ["0.1"]),
        ("1500", [1500, "1500"]),
    ],
)
def test_one_amount_has_many_spellings(number, spellings):
    assert {read_amount(typed) for typed in spellings} == {(Fraction(number), "")}


@pytest.mark.parametrize(
    ("unit", "spellings"),
    [
        ("cup", ["2 cups", "2 Cup", "2cups", "2 c.", "2  CUPS ", "cups 2"]),
        ("g", ["2 g", "2g", "2 Grams", "2 gr"]),
        ("tbsp", ["2 tablespoons", "2 Tbsp.", "2 tbsps", "2 tbs"]),
        ("fl oz", ["2 fl. oz.", "2 fluid ounces"]),
        ("pinch", ["2 pinches"]),
        ("EL", ["2 EL"]),
    ],
)
def test_an_amount_may_carry_its_unit(unit, spellings):
    assert {read_amount(typed) for typed in spellings} == {(2, unit)}


@pytest.mark.parametrize(
    "typed", ["1,500", "1.500", "1,500 g", "12.345", "11/2", "1 T", "1 t", "١,٥٠٠", "g 1.500"]
)
def test_what_is_ambiguous_is_not_guessed(typed):
    with pytest.raises(BadValue, match="ambiguous"):
        read_amount(typed)


@pytest.mark.parametrize(
    "typed",
    [
        "",
        "some",
        "2-3",
        "1 500",
        "1/0",
        "1 3/2",
        "1e3",
        "inf",
        "1.000,5",
        "1 can (400 g)",
        "ca. 200 g",
        "tsp.5",
        "tsp -1",
        0,
        -1,
        True,
        [1],
        16**5000,
    ],
    ids=lambda typed: type(typed).__name__,
)
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(BadValue):
        read_amount(typed)


@pytest.mark.parametrize(
    "text", ["1/2 cup", "1 cup", "1 1/2 cups", "2 pinches", "2 tsp", "0.25 l", "250 g", "3"]
)
def test_an_amount_is_written_as_a_cookbook_would(text):
    assert write_amount(*read_amount(text)) == text
