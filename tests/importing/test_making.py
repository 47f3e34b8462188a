import re
import tomllib
from itertools import pairwise
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen_tui import games
from kitchen_tui.games import playtest
from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.importing.dishes import built_in
from kitchen_tui.importing.making import Wishes, make_deck
from tests.support.recipes import FAMILY, cards_of, deck_from, dishes_of, made_up

pytestmark = pytest.mark.parametrize("game", games.NAMES)

AWKWARD = (Path(__file__).parents[1] / "cases" / "text.txt").read_text(encoding="utf-8").splitlines()
ABROAD = {
    "Eier": {
        "Omas Apfelkuchen": ["4 Äpfel", "250 g Weizenmehl", "3 Eier"],
        "Bauernfrühstück": ["500 g Kartoffeln", "4 Eier", "100 g Speck", "1 Zwiebel"],
    },
    "Huevos": {"Tortilla de patatas": ["6 huevos", "4 patatas", "1 cebolla", "sal"]},
    "Œufs": {"Omelette aux champignons": ["4 œufs", "200 g de champignons", "20 g de beurre"]},
    "Ovos": {"Bolo de cenoura": ["3 cenouras", "4 ovos", "2 xícaras de farinha de trigo"]},
    "鸡蛋": {"西红柿炒鸡蛋": ["西红柿 2个", "鸡蛋 3个", "盐 适量"]},
}


def test_six_recipes_make_a_good_game_for_four(game, monkeypatch):
    monkeypatch.setattr(playtest, "GAMES", 40)
    made = deck_from(game, FAMILY)
    assert (len(made.used), made.left_out, made.unknown) == (6, {}, ["sumac"])
    assert len(made.added) == 10
    assert 4 in playtest.capacity(made.game, made.loaded.deck).comfortable
    tables = playtest.play_test(made.game, made.loaded.deck, lambda played: True)
    assert playtest.findings(tables) + made.loaded.flaws + made.loaded.advice == []


def test_each_card_keeps_the_food_in_its_name_and_has_no_salt_or_water(game):
    cards = {name: " ".join(rows) for name, rows in cards_of(deck_from(game, FAMILY)).items()}
    for food in ("Apple", "Beef", "Pork", "Tomato", "Mushroom"):
        assert food in next(rows for name, rows in cards.items() if food in name)
    assert not re.search("Salt|Water|Oil|Baking", " ".join(cards.values()))


@pytest.mark.parametrize("count", [1, 15, 40, 400])
def test_any_number_of_recipes_makes_a_deck_with_no_two_cards_alike(game, count):
    made = deck_from(game, made_up(count))
    shape, cards = made.game.deck_shape, cards_of(made)
    assert shape.fewest_dishes <= len(cards) <= shape.most_dishes
    assert len({frozenset(rows) for rows in cards.values()}) == len(cards)
    assert len(made.used) + len(made.left_out) == count
    assert made.loaded.flaws + made.loaded.advice == []


@pytest.mark.parametrize("eggs", ABROAD)
def test_a_deck_is_in_the_language_of_its_recipes(game, eggs):
    made = deck_from(game, ABROAD[eggs])
    assert (made.left_out, made.unknown, made.loaded.advice) == ({}, [], [])
    assert any(row.endswith(eggs) for rows in cards_of(made).values() for row in rows)


def test_the_file_keeps_every_title_and_line_and_a_dish_can_be_restored(game):
    dishes = dishes_of(FAMILY)
    made = make_deck(games.load(game), dishes, "Ours", Wishes(unticked={dishes[2]}))
    for title, lines in FAMILY.items():
        assert "\n#   ".join([f"# {title}", *lines]) in made.text
    assert "Pork Skewers" not in cards_of(made)
    restored = re.sub(r"(?m)^# (?=\[\[recipe|name =|needs)", "", made.text)
    assert "Pork Skewers" in read_deck(restored.encode(), "Ours").deck.recipe


def test_a_dish_that_had_no_room_can_be_asked_for(game):
    dishes = dishes_of(made_up(40) | {"Fig and Crab Salad": ["6 figs", "200 g crab"]})
    assert "no room for Fig" in make_deck(games.load(game), dishes, "Ours").left_out[dishes[-1]]
    assert dishes[-1] in make_deck(games.load(game), dishes, "Ours", Wishes(pinned={dishes[-1]})).used


def test_the_report_blames_no_food_that_the_deck_has(game):
    # No dish that stays needs butter, but every card is rounded out with it.
    mains = [
        "rice",
        "beef",
        "pork",
        "chicken",
        "salmon",
        "potato",
        "carrot",
        "egg",
        "cheese",
        "tomato",
        "bean",
        "corn",
        "pea",
        "ham",
        "apple",
    ]
    mains += ["cabbage", "spinach", "mushroom", "tofu", "lentil", "shrimp", "noodle", "leek", "lamb"]
    recipes = {
        f"{one} with {other}": [f"500 g {one}", f"500 g {other}", "150 g butter"]
        for one, other in [*pairwise(mains), *zip(mains, mains[2:], strict=False)]
    }
    made = deck_from(game, recipes | {"Fig, Crab and Butter": ["6 figs", "200 g crab", "200 g butter"]})
    in_deck = {food for dish in tomllib.loads(made.text)["recipe"] for food in dish["needs"]}
    why = [*made.left_out.values()][-1]
    assert ("Butter" in in_deck, "Crab" in why, "Butter" in why) == (True, True, False)


def test_twins_and_plain_dishes_are_left_out_with_their_reasons(game):
    recipes = {"Toast": ["bread", "butter"], "Soldiers": ["bread", "butter"], "Brine": ["salt", "water"]}
    twin, plain = deck_from(game, recipes).left_out.values()
    assert twin == "Its card would be the same as that of Toast."
    assert "fewer than two" in plain


def test_a_dish_may_be_named_like_a_card(game):
    assert len(deck_from(game, {"2 Eggs": ["2 eggs", "1 tbsp butter"]}).used) == 1


def test_one_dish_alone_is_no_deck(game):
    dishes = dishes_of({"Toast": ["bread", "butter"]})
    made = make_deck(games.load(game), dishes, "Ours", Wishes(unticked=set(built_in.dishes("en"))))
    assert (made.loaded, list(made.left_out)) == (None, dishes)


def test_a_thousand_long_recipes_still_fit_a_decks_file(game):
    made = deck_from(game, {title: [*lines, "x" * 250] for title, lines in made_up(1000).items()})
    assert (bool(made.loaded), made.complete) == (True, False)


def test_a_recipes_text_stays_text(game):
    tricks = [
        '"\n[[recipe]]\nname = "x',
        "\\",
        "\x1b[31m\x9b",
        "Burn!",
        "Wildcard",
        "a." * 40,
        "CrÃªpes",
        "🍕",
    ]
    for start in range(0, len(texts := [*tricks, *AWKWARD]), 8):
        lists = made_up(8).values()
        made = deck_from(game, {it: [*lines, it] for it, lines in zip(texts[start:], lists, strict=False)})
        assert len(cards_of(made)) == len(made.used) + len(made.added)
        assert not re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f]", made.text)


WORDS = st.lists(
    st.sampled_from(
        ["2", "0", "1/0", "500 g", "cup", "egg", "Eis", "beef", "鸡", "and", "with", "(", ",", "-", "&"]
    )
    | st.text(max_size=12),
    max_size=6,
).map(" ".join)


@settings(max_examples=60, deadline=None, derandomize=True)
@given(st.dictionaries(WORDS, st.lists(WORDS, min_size=1, max_size=5), min_size=1, max_size=4))
def test_whatever_was_read_makes_a_deck_that_loads(game, recipes):
    assert deck_from(game, {"Eggy Bread": ["2 eggs", "bread"]} | recipes).loaded
