from pathlib import Path

import pytest

from kitchen_tui import games
from kitchen_tui.games import playtest
from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.games.simulate import Summary
from kitchen_tui.table.storage import decks
from tests.support.decks import cookoff, rummy


def play(data, rounds):
    game, deck, *_ = read_deck(data, "Test")
    return game, deck, playtest.play_test(game, deck, lambda done: done < rounds / playtest.GAMES)


@pytest.mark.parametrize("name", games.NAMES)
def test_a_new_deck_plays_well_as_it_stands(name):
    game, deck, tables = play(decks.template(name, Path("ours.toml")).encode(), rounds=20)
    assert {count: summary.games for count, summary in tables.items()} == {2: 20, 4: 20}
    assert tables[2].stalled == 0
    assert playtest.never_cooked(game, deck, tables) == []


@pytest.mark.parametrize(("data", "seats"), [(rummy(), [2]), (rummy({"Egg": 2}), [2, 3]), (cookoff(), [2])])
def test_a_small_deck_seats_few(data, seats):
    game, deck, tables = play(data, rounds=1)
    assert playtest.capacity(game, deck).seats == list(tables) == seats


def test_recipes_that_no_game_saw_are_named():
    game, deck, *_ = read_deck(rummy(), "Test")
    tables = {2: Summary([], []), 3: Summary([], [])}
    tables[2].cooked["Boiled Egg"] = tables[3].cooked["Poached Egg"] = 1
    assert playtest.never_cooked(game, deck, tables) == ["Fried Egg"]


@pytest.mark.parametrize(
    ("wins", "turns", "stalled", "finding"),
    [
        ([56, 44], 30, 10, None),
        ([50, 50], 30, 11, "11% of games ended by a stall rule"),
        ([25, 75], 30, 0, "seat 2 won 75%"),
        ([50, 50], 4, 0, "over in 4 turns"),
        ([50, 50], 400, 0, "long evening"),
    ],
)
def test_a_poor_game_is_told_from_luck(wins, turns, stalled, finding):
    found = playtest.findings({2: Summary(wins, wins, [turns] * 100, stalled)})
    assert [finding in sentence for sentence in found] == ([True] if finding else [])
