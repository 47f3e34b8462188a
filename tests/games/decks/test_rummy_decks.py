from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen_tui import builtin
from kitchen_tui.games.decks.amounts import read_amount
from tests.support.decks import deck_of, only_problem, rummy


def stock(cards, **more):
    return ["Egg", {"name": "Butter", "cards": cards, **more}]


def test_the_bakery_has_its_brackets_and_corners():
    deck = deck_of(builtin.decks("rummy")["bakery"])
    assert [recipe.corner for recipe in deck.recipes] == [4, 4, 4, 4, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7]
    assert [(line.text, line.cards) for line in deck.recipe["Shortbread"].lines] == [
        ("3 cups Flour", ("2 cups Flour", "1 cup Flour")),
        ("1 1/2 cups Butter", ("1 cup Butter", "1/2 cup Butter")),
        ("1 cup Sugar", ("1 cup Sugar",)),
    ]
    assert (deck.card["2 Eggs"].measure, deck.card["2 Eggs"].label) == ("2", "Eggs")
    assert (sum(card.count for card in deck.cards), deck.wildcards) == (149, 8)


def test_one_amount_makes_one_line_however_it_is_typed():
    typed = ["1 1/2", "1½ Cups", "1,5", "1.5 cup", 1.5]
    deck = deck_of(rummy(*({"butter": each} for each in typed), ingredient=stock(["1/2", 1], unit="cups")))
    assert {recipe.lines for recipe in deck.recipes[:5]} == {deck.recipes[0].lines}
    assert deck.recipes[0].cards == ("1 cup Butter", "1/2 cup Butter")


def test_decimals_are_exact():
    deck = deck_of(rummy({"Butter": 0.3}, ingredient=stock(["0.1 kg"])))
    assert (deck.recipes[0].lines[0].text, deck.recipes[0].cards) == ("0.3 kg Butter", ("0.1 kg Butter",) * 3)


@pytest.mark.parametrize(
    ("needs", "listed", "texts"),
    [
        ([{"cherries": 1}, {"cherries": "5 cherries"}], {}, ["1 Cherry", "5 Cherries"]),
        ([{"Red onion": 1}, {"red onion": 5}], {}, ["1 Red onion", "5 Red onions"]),
        ([{"Kumquats": 1}, {"Kumquat": 5}], {}, ["1 Kumquat", "5 Kumquats"]),
        (
            [{"Eier": 1}, {"Ei": 5}],
            {"ingredient": ["Egg", {"name": "Ei", "plural": "Eier"}]},
            ["1 Ei", "5 Eier"],
        ),
    ],
)
def test_counted_things_get_their_plural(needs, listed, texts):
    assert [recipe.lines[0].text for recipe in deck_of(rummy(*needs, **listed)).recipes[:2]] == texts


def test_few_measures_are_chosen():
    deck = deck_of(rummy(*({"Flour": f"{grams} g"} for grams in (100, 150, 200, 250, 300))))
    assert [card.measure for card in deck.cards if card.ingredient == "Flour"] == ["50 g", "100 g"]


_AMOUNTS = st.sampled_from(["1/4", "1/3", "1/2", "2/3", "3/4", "1", "1 1/2", "2", "2 1/4", "7", "125", "500"])
_RECIPES = st.dictionaries(
    st.sampled_from(["Flour", "Milk", "Oil", "Rum", "Tea", "Jam", "Ham"]), _AMOUNTS, min_size=1
)


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.lists(_RECIPES, max_size=20))
def test_any_recipes_get_cards_that_make_them_exactly(recipes):
    deck = deck_of(rummy(*recipes))
    for needs, recipe in zip(recipes, deck.recipes, strict=False):
        made = [
            sum(read_amount(deck.card[face].measure).number for face in line.cards) for line in recipe.lines
        ]
        assert made == [sum(map(Fraction, amount.split())) for amount in needs.values()]
        assert recipe.corner <= 7
    needed = Counter(face for recipe in deck.recipes for face in recipe.cards)
    assert all(0 < needed[card.face] < card.count for card in deck.cards)


def test_worked_out_counts_keep_to_the_limit():
    deck = deck_of(rummy(*({"Flour": 1 + n % 3, "Milk": 1, "Oil": 2, "Jam": 1} for n in range(197))))
    assert 990 <= sum(card.count for card in deck.cards) + deck.wildcards <= 1000


EGGS = [{"name": "Egg", "cards": {"1": 3}}]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (rummy({"Butter": "3/4"}, ingredient=stock(["1/2", 1], unit="cup")), "1/4 cup is left over"),
        (
            rummy({"Butter": 6}, ingredient=stock([3, 4])),
            "does not come out exactly from the largest measures",
        ),
        (rummy({"Butter": 3}, ingredient=stock({"1": 2})), 'need 3 cards of "1 Butter", and the deck has 2'),
        (rummy(ingredient=EGGS, wildcards=1), "could run dry. Add at least 1 card"),
        (rummy(ingredient=EGGS, wildcards=998), "1,001 cards, and the limit is 1,000"),
        (
            rummy({"Milk": "1 cup"}, {"Milk": "250 ml"}),
            'It is in "cup" in "Dish 1". Change "Dish 2" (250 ml)',
        ),
        (rummy({"Milk": "1 l"}, {"Milk": 2}), 'Change "Dish 2" (2)'),
        (rummy({"Butter": "1 kg"}, {"Butter": "5 g"}, ingredient=stock([1])), "Say which its cards are in"),
        (rummy({"Butter": "1 g"}, ingredient=stock([1], unit="cup")), '"cup" in the ingredient list'),
        (rummy({"Butter": 1}, ingredient=stock([1, "2 g"], unit="cup")), "two units"),
        (rummy({"Butter": 1}, ingredient=stock({"1": 3, "1.0": 3})), "is there twice"),
        (rummy({"Butter": 1}, ingredient=stock([*range(1, 1002)])), "1,001 measures"),
        (rummy({"Milk": "0.33 cup"}), 'Did you mean "1/3"?'),
        (rummy({"Milk": 1}).replace(b'"Milk" = 1', b'"Milk" = 1.500'), "ambiguous"),
        (rummy({"Egg": 1, "eggs": 2}), "is in it twice"),
        (rummy(["Egg"]), "each with an amount"),
        (rummy({f"Food {n}": 1 for n in range(8)}), "7 fit on a card"),
        (rummy({"Butter": 999999}, ingredient=stock([1])), "alone takes 999,999 cards"),
        (rummy({"Butter": 10, "Egg": 1}, ingredient=stock([1])), "It takes 11 cards, and 10 fit"),
        (rummy({"Oil": "10 gehäufte Esslöffel"}), "Use a shorter unit"),
        (rummy({"Dark brown sugar": "1 1/2 cups"}), "26 fit"),
        (rummy().replace(b"Fried Egg", b"Wildcards"), 'a card called "Wildcard"'),
        (rummy().replace(b"Fried Egg", b"1 Egg"), 'Another card also reads "1 Egg"'),
        (rummy(recipe=[{"name": "Solo", "needs": {"Egg": 1}}]), "Two cooks need at least 3"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_is_named_once(data, problem):
    assert problem in only_problem(data)
