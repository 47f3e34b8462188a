"""The bots, and games between them."""

from functools import cache
from random import Random
from statistics import mean

import pytest
from msgspec.structs import replace

from kitchen_tui import games
from kitchen_tui.games.cookoff import moves as cookoff
from kitchen_tui.games.cookoff.deck import ACTIONS, POSITIONS, Deck, Ingredient, Recipe
from kitchen_tui.games.game import SEATS
from kitchen_tui.games.options import settle
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.games.rummy.events import Drew, Took
from kitchen_tui.games.rummy.state import Cook
from kitchen_tui.games.rummy.view import Dish
from kitchen_tui.games.simulate import next_move, play_out, simulate
from kitchen_tui.table.storage import decks
from tests.support.play import default_deck, rules_of, wander


def summary(name, levels, count, deck=None, **chosen):
    game = games.load(name)
    return simulate(
        game, deck or default_deck(name), settle(game.options, chosen), levels, range(count), "bots"
    )


def bot_of(name, level, seat=0, dice=0):
    return games.load(name).bot(level, default_deck(name), seat, Random(dice))


@pytest.mark.parametrize(
    ("name", "levels", "least", "most"),
    [
        ("cookoff", ["normal", "easy"], 0.70, 0.95),
        ("cookoff", ["hard", "normal"], 0.65, 1),
        ("rummy", ["normal", "easy"], 0.70, 0.95),
        ("rummy", ["hard", "normal"], 0.60, 1),
    ],
)
def test_each_level_beats_the_one_below(name, levels, least, most):
    result = summary(name, levels, 250)
    assert least <= result.wins[0] / result.games <= most
    assert result.stalled == 0


@pytest.mark.parametrize("name", games.NAMES)
@pytest.mark.parametrize("seats", SEATS)
def test_bots_finish_games_on_every_built_in_deck(name, seats):
    for choice in decks.choices(name):
        deck = decks.load(name, choice.id)[1]
        if not rules_of(name, deck).obstacle(seats):
            result = summary(name, (games.LEVELS * 2)[:seats], 4, deck)
            assert sum(result.wins) >= result.games == 4


@cache
def odd_decks():
    diner, bakery = default_deck("cookoff"), default_deck("rummy")
    soups = tuple(Recipe(f"Soup {n}", 1, ("Leek",) * (2 + n % 3)) for n in range(200))
    return {
        "one ingredient": ("cookoff", Deck("Leeks", (Ingredient("Leek", "", 42),), soups, {})),
        "mostly actions": (
            "cookoff",
            replace(diner, recipes=diner.recipes[:4], actions=dict.fromkeys(ACTIONS, 20)),
        ),
        "no draw pile": ("cookoff", replace(diner, recipes=diner.recipes[:9], actions={})),
        "no wildcards": ("rummy", replace(bakery, wildcards=0)),
        "mostly wildcards": ("rummy", replace(bakery, wildcards=400)),
    }


@pytest.mark.parametrize(
    "oddity", ["one ingredient", "mostly actions", "no draw pile", "no wildcards", "mostly wildcards"]
)
def test_bots_make_only_legal_moves_with_an_odd_deck(oddity):
    name, deck = odd_decks()[oddity]
    for seed in "abc":
        assert wander(name, rules_of(name, deck), 3, seed, whim=0)[-1].after.outcome.winners


@pytest.mark.parametrize("name", games.NAMES)
@pytest.mark.parametrize("level", games.LEVELS)
def test_a_bot_can_stand_in_at_any_point_and_keeps_to_a_shortened_list(name, level):
    rules, rng = rules_of(name), Random(1)
    for state, seat, *_ in wander(name, rules, 3, "stand in", whim=0.5):
        if seat is not None:
            view, legal, bot = rules.view(state, seat), rules.legal(state, seat), bot_of(name, level, seat)
            bot.observe(view, [])
            for offered in (legal, [rng.choice(legal)], rng.sample(legal, min(2, len(legal)))):
                assert bot.choose(view, offered) in offered


def remembered(level, rounds):
    """The share of four flips that a bot still knows after so many rounds."""
    rules = rules_of("cookoff")
    view = rules.view(rules.deal(2, 0, "memory"), 0)
    shares = []
    for dice in range(100):
        bot = bot_of("cookoff", level, dice=dice)
        bot.observe(replace(view, face_up=dict.fromkeys(POSITIONS[:4], "Egg")), [])
        for turn in range(1, 2 * rounds + 1):
            bot.observe(replace(view, turn=turn % 2), [])
        shares.append(len(bot.memory.tiles) / 4)
    return mean(shares)


def test_cookoff_bots_forget_more_as_turns_go_by_except_hard():
    assert (
        1 == remembered("hard", 5) > remembered("normal", 1) > remembered("normal", 5) > remembered("easy", 5)
    )


def test_a_cookoff_bot_goes_straight_to_tiles_that_it_has_seen():
    rules = rules_of("cookoff", look_time="0", actions="off", target="5")
    state = rules.deal(2, 0, "recall")
    state.chef.hand, state.chef.takings = ["Paella"], 1
    places = {tile: at for at, tile in state.pantry.items() if tile in rules.deck.recipe["Paella"].needs}
    bots = [bot_of("cookoff", "hard", seat) for seat in range(2)]
    bots[0].observe(replace(rules.view(state, 0), face_up={at: tile for tile, at in places.items()}), [])
    assert play_out(rules, state, bots).turns == 1


def test_normal_plays_all_four_action_cards():
    rules, made = rules_of("cookoff"), []
    for seed in "abcdef":
        state, bots = rules.deal(3, 0, seed), [bot_of("cookoff", "normal", seat) for seat in range(3)]
        while not state.outcome:
            for seat, bot in enumerate(bots):
                bot.observe(rules.view(state, seat), [])
            seat, move = next_move(rules, state, bots)
            rules.apply(state, seat, move)
            made.append("goodies" if state.claim and state.claim.goodies else type(move))
    assert {cookoff.ExtraFlip, cookoff.ToTheCounter, cookoff.Burn, "goodies"} <= set(made)


@pytest.mark.parametrize(
    ("seats", "target", "warned"), [(2, 20, False), (3, 20, True), (5, 10, False), (5, 12, True)]
)
def test_the_warning_comes_where_games_begin_to_close_early(seats, target, warned):
    assert bool(rules_of("cookoff", target=str(target)).warning(seats)) == warned
    assert (summary("cookoff", ["normal"] * seats, 20, target=str(target)).stalled > 2) == warned


def custard_against_berry_fool(cards):
    rules = rules_of("rummy")
    state = rules.deal(2, 0, "hard")
    state.cooks = [Cook("Custard", cards), Cook("Berry Fool", ["1 Egg"] * 4, 4, [Dish("Scones", ("1 Egg",))])]
    return rules, state


@pytest.mark.parametrize(("level", "source"), [("normal", "deck"), ("hard", "discard")])
def test_only_hard_takes_a_discard_to_buy_a_wildcard(level, source):
    rules, state = custard_against_berry_fool(["1 cup Flour"] * 4)
    state.discard_pile = ["1 Egg"]
    assert bot_of("rummy", level).choose(rules.view(state, 0), rules.legal(state, 0)) == rummy.Draw(source)


@pytest.mark.parametrize(
    ("top", "event", "thrown"),
    [
        ("1 cup Berries", Drew(1), "1 cup Berries"),
        ("1 cup Chocolate", Drew(1), "1 cup Chocolate"),
        ("1 cup Chocolate", Took(1, "1 cup Chocolate"), "1 cup Berries"),
        ("1 cup Berries", Took(1, "1 cup Berries"), "1 cup Chocolate"),
    ],
)
def test_hard_throws_what_the_next_cook_refused_and_keeps_what_they_collect(top, event, thrown):
    rules, state = custard_against_berry_fool(["1 cup Milk", "1 cup Milk", "2 Eggs"])
    state.cook.cards += ["1 cup Berries", "1 cup Chocolate"]
    state.step = "discard"
    view = rules.view(state, 0)
    for dice in range(10):
        bot = bot_of("rummy", "hard", dice=dice)
        bot.observe(replace(view, discard_top=top), [])
        bot.observe(view, [event])
        assert bot.choose(view, rules.legal(state, 0)) == rummy.Discard(thrown)


def test_a_summary_adds_up_and_repeats():
    game = games.load("rummy")
    settings = settle(game.options, {"recipes": "5"})
    result = simulate(game, default_deck("rummy"), settings, ["easy", "hard"], range(6), "sum")
    assert result.games == 6
    assert sum(result.wins) == sum(result.wins_by_position) >= 6
    assert result.cooked.total() == 6 * 4
    assert result == simulate(game, default_deck("rummy"), settings, ["easy", "hard"], range(6), "sum")
