"""Decks as people write them. Each file in cases/ says in its first line what should become of it."""

import re
from pathlib import Path

import pytest

from kitchen_tui.games.deck_reader import read_deck
from tests.support.decks import cookoff, deck_of, only_problem, rummy

CASES = Path(__file__).parent / "cases"


def case(name, top=""):
    return read_deck(top.encode() + (CASES / f"{name}.toml").read_bytes(), "Test")


def first_lines(data, recipes=2):
    return [recipe.lines[0].text for recipe in deck_of(data).recipes[:recipes]]


def dishes(*names):
    return [{"name": f"Dish {n}", "needs": [name, "Bread"]} for n, name in enumerate(names)]


def test_a_unit_may_stand_before_its_number():
    loaded = case("amount-form")
    assert [recipe.lines[0].text for recipe in loaded.deck.recipes[2:]] == ["1 大さじ 砂糖", "2 大さじ 砂糖"]
    assert loaded.advice == []


def test_an_amount_in_a_list_is_pointed_out():
    (advice,) = case("amount-in-list").advice
    assert advice.startswith("Amounts do not go in a Cook-Off list")
    assert '"2 Eggs"' in advice


def test_a_direction_mark_is_dropped():
    assert case("direction-mark").deck.recipes[-1].name == "טוסט"


def test_rice_is_no_slip_for_egg():
    loaded = case("false-slip")
    assert {"Ei", "Reis"} <= loaded.deck.ingredient.keys()
    assert loaded.advice == []


def test_a_join_is_told_with_a_line_that_undoes_it():
    joined, how = case("merged").advice
    assert joined.startswith('Read as one ingredient: "Ei" and "Eis".')
    parted = case("merged", top=how.partition("\n")[2] + "\n")
    assert (parted.deck.recipe["Eisbecher"].needs, parted.advice) == (("Eis", "Sahne"), [])


def test_that_line_leaves_english_plurals_joined():
    data = cookoff(*dishes("Eggs", "Ei", "Eis"))
    line = read_deck(data, "Test").advice[-1].partition("\n")[2]
    assert list(deck_of(f"{line}\n".encode() + data).ingredient) == ["Eggs", "Bread", "Ei", "Eis"]


def test_names_that_may_be_one_get_advice():
    assert case("split").advice[0].startswith('"Ei" and "Eier" look alike')


def test_toml_1_1_loads():
    assert [line.text for line in case("toml11").deck.recipe["Bars"].lines] == ["1 cup Oats", "1 Apple"]


def test_kilograms_convert_to_grams():
    loaded = case("units")
    assert loaded.deck.recipe["One"].lines[0].text == "1000 g Potatoes"
    assert loaded.deck.recipe["One"].lines[0].cards == ("500 g Potatoes",) * 2
    assert "Units for Potatoes: 1 kg is 1000 g." in loaded.chosen


def test_too_many_kinds_of_card_is_a_flaw():
    (flaw,) = case("verdict").flaws
    assert re.search(r'most draws are of no use\. .* leaving out "Dish \d+"', flaw)


@pytest.mark.parametrize("pair", ["Egg/Eggs", "Pâte/Pâtes", "Maße/Masse", "Bay leaf/Bay-leaf"])
def test_every_join_is_told_and_can_be_undone(pair):
    one, other = pair.split("/")
    loaded = read_deck(cookoff(*dishes(one, other)), "Test")
    assert any(f'"{one}" and "{other}"' in said for said in loaded.chosen + loaded.advice)
    listed = list(dict.fromkeys([one, other, "Egg"]))
    assert first_lines(rummy({one: 2}, {other: 2}, ingredient=listed)) == [f"2 {one}", f"2 {other}"]


@pytest.mark.parametrize("needs", [[{"Ei": 1}, {"Eis": "200 g"}], [{"Ei": 1, "Eis": 2}]])
def test_a_problem_that_a_join_caused_names_the_join(needs):
    assert 'Read as one ingredient: "Ei" and "Eis"' in only_problem(rummy(*needs))


def test_a_name_between_two_listed_ones_is_not_guessed():
    problem = only_problem(rummy({"Bay leaves": 1}, ingredient=["Egg", "Bay leaf", "Bay-leaf"]))
    assert 'Did you mean "Bay leaf" or "Bay-leaf"?' in problem


def test_a_plural_that_the_file_does_not_have_is_told():
    assert any('"Paprikas" for "Paprika"' in said for said in read_deck(rummy({"Paprika": 2}), "Test").chosen)


def test_recipes_may_differ_by_an_ending():
    deck = deck_of(cookoff(*({"name": name, "needs": ["Egg", "Egg"]} for name in ("Pâte", "Pâtes"))))
    assert list(deck.recipe)[:2] == ["Pâte", "Pâtes"]


@pytest.mark.parametrize(
    "pair", ["Flour/Flor", "Apfel/Äpfel", "Tomate/Tomaten", "ביצה/ביצים", "بيض/بيضة", "Oatmeal/Oat meal"]
)
def test_look_alikes_load_with_advice(pair):
    one, other = pair.split("/")
    assert f'"{one}" and "{other}" look alike' in read_deck(rummy({one: 1}, {other: 1}), "Test").advice[0]


@pytest.mark.parametrize(
    ("amounts", "texts"),
    [
        (["1,5 l", "250 ml"], ["1500 ml", "250 ml"]),
        (["2 cups of jam", "2 tbsp"], ["2 cups", "2 tbsp"]),
        (["1 lb", "8 ounces"], ["1 lb", "8 oz"]),
        (["1 Tasse", "2 Tassen"], ["1 Tasse", "2 Tassen"]),
        (["1 ק״ג", "350 גרם"], ["1000 גרם", "350 גרם"]),
        (["大さじ1と1/2", "小さじ２"], ["1 1/2 大さじ", "2 小さじ"]),
        (["١٫٥ ملعقة كبيرة", "٣ ملاعق كبيرة"], ["1 1/2 ملعقة كبيرة", "3 ملاعق كبيرة"]),
    ],
)
def test_units_on_one_scale_go_together(amounts, texts):
    assert first_lines(rummy(*({"Jam": each} for each in amounts))) == [f"{text} Jam" for text in texts]


def test_converted_cards_make_the_amount():
    deck = deck_of(
        rummy({"Jam": "3/8 cup"}, ingredient=["Egg", {"name": "Jam", "cards": ["1/4 cup", "2 tbsp"]}])
    )
    assert deck.recipes[0].cards == ("1/4 cup Jam", "2 tbsp Jam")


def test_a_declared_unit_is_the_one_converted_to():
    data = rummy({"Jam": "500 g"}, {"Jam": 2}, ingredient=["Egg", {"name": "Jam", "unit": "kg"}])
    assert first_lines(data) == ["0.5 kg Jam", "2 kg Jam"]


def test_cards_show_the_last_spelling_of_their_unit():
    data = rummy({"Ail": 2}, ingredient=["Egg", {"name": "Ail", "cards": ["1 gousse", "2 gousses"]}])
    assert first_lines(data, 1) == ["2 gousses Ail"]


def test_a_clash_is_one_problem_that_names_the_recipes_to_change():
    amounts = ["200 g", "1 cup", "2 cups", "2 tbsp", "1 kg"]
    problem = only_problem(rummy(*({"Flour": each} for each in amounts)))
    assert problem.startswith('Ingredient "Flour": It is in "cup"')
    assert 'Change "Dish 1" (200 g) and "Dish 5" (1 kg) to match' in problem


@pytest.mark.parametrize("amount", ["about 2", "1 and a half"])
def test_words_that_may_be_no_unit_are_pointed_out(amount):
    (advice,) = read_deck(rummy({"Jam": amount}), "Test").advice
    assert advice.startswith(f'"{amount}" of "Jam" is read as')


def odd_dishes(count):
    return [{"name": f"Odd {n}", "needs": [f"{letter}{n}" for letter in "ABCD"]} for n in range(count)]


def test_the_recipes_that_share_least_are_named():
    (flaw,) = read_deck(cookoff(*dishes("Ham", "Ham", "Jam", "Jam"), *odd_dishes(5)), "Test").flaws
    assert 'leaving out "Odd 0" and "Odd 1" would help most, as the rest need only 16 ingredients' in flaw


def test_they_are_named_when_the_pantry_overflows_too():
    assert 'leaving out "Odd 0", "Odd 1"' in only_problem(cookoff(*odd_dishes(11)))
