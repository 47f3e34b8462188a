from statistics import mean

import pytest

from kitchen_tui import builtin, games
from kitchen_tui.games.deck_reader import read_deck
from kitchen_tui.games.rummy.length import lengths
from kitchen_tui.games.simulate import simulate
from kitchen_tui.table.storage import decks


@pytest.mark.parametrize(("deck_id", "seats"), [("bakery", 3), ("bakery", 6), ("supper", 2)])
def test_each_length_is_near_that_of_whole_games_with_other_deals(deck_id, seats):
    deck = decks.load("rummy", deck_id)[1]
    estimates = lengths(deck, {"recipes": "7"}, seats)
    assert estimates.keys() == {"short", "7", "8", "12", "all"}
    assert [*estimates.values()] == sorted(estimates.values())
    for value in "short", "12", "all":
        played = simulate(games.load("rummy"), deck, {"recipes": value}, ["normal"] * seats, range(40), "1")
        assert estimates[value].turns == pytest.approx(mean(played.turns), rel=0.2)


def test_a_length_that_cannot_be_played_is_left_out():
    eight_recipes = read_deck(builtin.starter_deck("rummy").encode(), "Ours", "rummy").deck
    assert lengths(eight_recipes, {"recipes": "3"}, 4).keys() == {"short", "8", "all"}
