"""What holds for the decks of every game."""

import tomllib

import msgpack
import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kitchen_tui import builtin, games
from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.games.decks.problems import BadDeck
from net.text import scrub
from tests.support.decks import at_the_limits, cookoff, deck_of, only_problem, problems_of, rummy, written

BUILT_IN = {name: data for game in games.NAMES for name, data in builtin.decks(game).items()}


@pytest.mark.parametrize("name", BUILT_IN)
def test_a_built_in_deck_needs_no_advice(name):
    loaded = read_deck(BUILT_IN[name], name)
    assert loaded.advice + loaded.flaws == []


@pytest.mark.parametrize(("name", "game"), [("sweets", "cookoff"), ("supper", "rummy")])
def test_only_the_recipes_are_required(name, game):
    reading = read_deck(written(recipe=tomllib.loads(BUILT_IN[name].decode())["recipe"]), "From File")
    assert (reading.game.name, reading.deck.name) == (game, "From File")
    assert reading.deck.recipes == deck_of(BUILT_IN[name]).recipes
    assert "Icons for every ingredient." in reading.chosen


def test_the_spelling_of_keys_does_not_matter():
    text = BUILT_IN["diner"].decode()
    for proper, typed in [
        ("recipe =", "Recipes ="),
        ("ingredient =", "INGREDIENTS ="),
        ("needs", '" Need "'),
        ("tiles =", "Tile ="),
        ("extra_flip", '"Extra Flips"'),
        ('"cookoff"', '" Cook-Off"'),
        ('["Bread", "Egg"]', '["bread ", "EGGS"]'),
    ]:
        text = text.replace(proper, typed)
    assert deck_of(text.encode()) == deck_of(BUILT_IN["diner"])


def test_recipes_under_two_spellings_are_all_read():
    data = rummy() + b'[[Recipes]]\nname = "Omelette"\nneeds.Eggs = 3'
    assert list(deck_of(data).recipe) == ["Boiled Egg", "Fried Egg", "Poached Egg", "Omelette"]


@pytest.mark.parametrize(
    ("data", "problem"),
    [
        (rummy(wildcrads=3), 'Line 3: "wildcrads" means nothing here. Did you mean "wildcards"?'),
        (rummy(wildcard=3, Wildcards=4), '"wildcards" is set twice'),
        (rummy(format=2), "Update Kitchen"),
        (
            rummy().replace(b'"rummy"', b'"rumy"'),
            'Line 1: There is no game called "rumy". Did you mean "rummy"?',
        ),
        (rummy(name="x" * 25), "too long for the screen"),
        (rummy(name="米" * 13), "too long for the screen"),
        (rummy({"Flor": 1}, ingredient=["Flour", "Egg"]), 'ingredient list. Did you mean "Flour"?'),
        (rummy(ingredient=["Egg", "egg"]), "in the ingredient list twice"),
        (rummy(ingredient=[{"name": "Egg", "icon": "🌶️"}]), 'Ingredient "Egg", icon:'),
        (rummy({"Bicarbonate of soda": 1}), '"Bicarbonate of soda" is too long'),
        (cookoff({"name": "toast 1", "needs": ["Egg", "Egg"]}), 'a recipe called "Toast 1" already'),
        (cookoff({"needs": ["Egg", "Egg"]}), "Recipe number 1: It has no name"),
        (
            cookoff({"name": "A", "neds": ["Egg", "Egg"]}),
            'Recipe "A": "neds" means nothing here. Did you mean',
        ),
        (cookoff({"name": "A", "needs": ["Egg", "Egg"], "actions": {}}), "belongs at the top"),
        (cookoff({"name": "A\x1b[2J", "needs": ["Egg", "Egg"]}), '"A<U+001B>[2J" has a control character'),
        (cookoff(recipe=[]), "no recipes"),
        (rummy(*[{"Egg": 1}] * 198), "201 recipes, and the limit is 200"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_is_named_once(data, problem):
    assert problem in only_problem(data)


def test_foods_that_only_look_alike_are_not_queried():
    names = ["Butter", "Batter", "Pear", "Pea", "Spice 1", "Spice 2", "Mix A", "Mix B"]
    assert read_deck(rummy(*({name: 1} for name in names)), "Test").advice == []


def test_every_problem_is_listed_at_once_in_the_files_order():
    data = rummy({"Milk": "1,500", "Egg": 0}, {"Salt": "a pinch"}, colour="red")
    places = [problem.partition(":")[0] for problem in problems_of(data)]
    assert places == ["Line 3", 'Recipe "Dish 1", Milk', 'Recipe "Dish 1", Egg', 'Recipe "Dish 2", Salt']


def test_an_unused_ingredient_is_pointed_out():
    assert read_deck(cookoff(ingredient=["Bread", "Egg", "Ham"]), "Test").advice == ["No recipe needs Ham."]


def test_a_deck_for_another_game_is_refused():
    with pytest.raises(BadDeck, match="for Recipe Rummy, not Cook-Off"):
        read_deck(rummy(), "Test", "cookoff")


@pytest.mark.parametrize("game", games.NAMES)
def test_a_deck_at_the_limits_crosses_the_wire_unchanged(game):
    deck = deck_of(at_the_limits(game))
    sent = msgpack.packb(msgspec.to_builtins(deck))
    assert len(sent) < 900_000
    assert msgspec.convert(scrub(msgpack.unpackb(sent)), type(deck)) == deck


_WORDS = [
    "name",
    "needs",
    "price",
    "cards",
    "tiles",
    "unit",
    "icon",
    "plural",
    "Egg",
    "1/2",
    "2 cups",
    "",
    "\x1b",
]
_VALUES = st.recursive(
    st.sampled_from([*_WORDS, 0, 1, 3, 42, 10**9, -1, 1.5, True]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(_WORDS), inner, max_size=3),
    max_leaves=5,
)


def _places(value):
    for key, item in value.items() if isinstance(value, dict) else enumerate(value):
        yield value, key
        if isinstance(item, dict | list):
            yield from _places(item)


@settings(max_examples=150, derandomize=True, deadline=None, database=None)
@given(st.sampled_from(["diner", "bakery"]), st.integers(0, 10**6), _VALUES)
def test_any_value_anywhere_gives_a_deck_or_printable_problems(name, place, value):
    table = tomllib.loads(BUILT_IN[name].decode())
    del table["recipe"][6:]
    places = list(_places(table))
    holder, key = places[place % len(places)]
    holder[key] = value
    try:
        said = repr(deck_of(written(**table))).replace("\\x1b", "\x1b")
    except BadDeck as bad:
        said = str(bad)
    assert "\x1b" not in said
