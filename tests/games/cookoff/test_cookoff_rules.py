"""Cook-Off's pieces, turn and ending, rule by rule."""

from collections import Counter

import pytest
from msgspec.structs import replace

from kitchen_tui.games.cookoff import events, wording
from kitchen_tui.games.cookoff.deck import BURN, EXTRA_GOODIES, POSITIONS
from kitchen_tui.games.cookoff.history import History
from kitchen_tui.games.cookoff.moves import (
    Burn,
    CloseWindow,
    Cook,
    Discard,
    EndTurn,
    Flip,
    Looked,
    TurnBack,
)
from kitchen_tui.games.cookoff.view import Dish
from tests.support.cookoff import ANN, BOB, CAPRESE, GRILLED, MEI, TOAST, Table, claimed
from tests.support.play import default_deck, packed, rules_of, scene_of, wander


def test_c1_the_pantry_is_42_shuffled_face_down_tiles():
    rules = rules_of("cookoff")
    state = rules.deal(2, ANN, "one")
    assert list(state.pantry) == [row + column for row in "ABCDEF" for column in "1234567"]
    assert Counter(state.pantry.values()) == {item.name: item.tiles for item in rules.deck.ingredients}
    assert state.pantry != rules.deal(2, ANN, "two").pantry
    assert rules.view(state, ANN).face_up == {}


def test_c1_a_collected_tile_leaves_a_hole_and_no_tile_moves():
    table = Table(ann=["French Toast"])
    others = {at: tile for at, tile in table.state.pantry.items() if at not in ("A1", "A4")}
    table.flip("A4 A1")
    table.serve(TOAST)
    table.play(TurnBack(), EndTurn())
    assert table.state.pantry == others
    assert table.view().holes == ["A1", "A4"]
    assert table.refusal(Flip("A1"), BOB) == "A1 is empty. That tile has been cooked."


def test_c2_each_chef_is_dealt_three_cards_that_only_they_see():
    rules = rules_of("cookoff")
    state = rules.deal(4, ANN, "deal")
    assert [rules.view(state, seat).hand for seat in range(4)] == [chef.hand for chef in state.chefs]
    watched = rules.view(state, None)
    assert (watched.hand, watched.draw_pile) == (None, 36 + 12 - 4 * 3)
    assert [chef.cards for chef in watched.chefs] == [3] * 4


def test_c2_a_recipe_may_need_an_ingredient_twice():
    table = Table(ann=["Hash Browns"])
    table.state.pantry["A7"] = "Potato"
    table.flip("A6 A1")
    assert table.refusal(Cook("Hash Browns", ("A6",))) == "Hash Browns still needs Potato."
    assert table.refusal(Cook("Hash Browns", ("A6", "A6"))) == "Hash Browns still needs Potato."
    table.flip("A7")
    assert table.legal(Cook) == [Cook("Hash Browns", ("A6", "A7"))]


def test_c3_the_counter_starts_empty_has_no_limit_and_is_anyones():
    rules = rules_of("cookoff")
    assert rules.deal(2, ANN, "deal").counter == []
    table = Table(ann=["Caprese"], counter=[name for name in rules.deck.recipe if name != "Caprese"])
    table.flip("A1 A5")
    table.play(TurnBack(), Discard("Caprese"))
    assert len(table.view(None).counter) == 36
    table.state.chefs[BOB].hand = []
    table.flip("A2 A3")
    assert table.legal(Cook, BOB) == [CAPRESE]


def test_c4_play_goes_round_in_seat_order_from_the_starter():
    table = Table()
    table.state = table.rules.deal(3, MEI, "deal")
    assert table.refusal(Flip("A1")) == "Wait until Mei has finished."
    assert [table.idle_turn()[-1].seat for _ in range(4)] == [ANN, BOB, MEI, ANN]


@pytest.mark.parametrize(("held", "pile", "drew"), [(0, 9, 3), (2, 9, 1), (3, 9, 0), (4, 9, 0), (0, 1, 1)])
def test_c5_a_turn_begins_by_drawing_up_to_three_and_nothing_is_reshuffled(held, pile, drew):
    table = Table(bob=["Pizza", "Ramen", "Nigiri", "Paella"][:held])
    del table.state.draw_pile[pile:]
    table.state.discard_pile = [BURN]
    assert table.idle_turn()[-1] == events.TurnBegan(BOB, drew)
    view = table.view(BOB)
    assert (len(view.hand), view.draw_pile, view.discard_pile) == (held + drew, pile - drew, [BURN])
    assert view.chefs[ANN].cards == 0


def test_c6_a_chef_flips_two_to_four_tiles_for_all_to_see():
    table = Table()
    assert table.flip("A2") == [events.Flipped(ANN, "A2", "Cheese")]
    assert table.view(None).face_up == {"A2": "Cheese"}
    assert table.refusal(TurnBack()) == "Flip at least 2 tiles first."
    assert table.refusal(Flip("A2")) == "A2 is already face up."
    table.flip("A1")
    assert table.legal(TurnBack)
    table.flip("A3 A4")
    assert table.legal() == [TurnBack()]


@pytest.mark.parametrize("tiles", [{}, {"A1": "Bread"}])
def test_c6_a_chef_flips_what_there_is(tiles):
    table = Table()
    table.keep_tiles(tiles)
    for at in tiles:
        assert table.legal() == [Flip(at)]
        table.flip(at)
    assert table.legal() == [TurnBack()]


@pytest.mark.parametrize("source", ["hand", "counter"])
def test_c7_a_claim_is_shown_and_then_collected(source):
    table = Table(ann=["Pizza"]) if source == "hand" else Table(counter=["Pizza"])
    table.flip("A1 A2 A4 A3")
    table.play(Cook("Pizza", ("A3", "A2", "A1")))
    claim = table.view(None).claim
    assert (claim.recipe, claim.source, claim.tiles) == ("Pizza", source, ("A1", "A2", "A3"))
    assert table.time_up(CloseWindow()) == [events.Served(ANN, "Pizza", 3)]
    view = table.view()
    assert (view.chefs[ANN].takings, view.chefs[ANN].dishes) == (3, [Dish("Pizza", ())])
    assert (view.face_up, view.hand, view.counter) == ({"A4": "Egg"}, [], [])


def test_c7_a_rivals_recipe_cannot_be_claimed_and_the_refusal_does_not_say_where_it_is():
    table = Table(bob=["Grilled Cheese"])
    table.flip("A1 A2")
    assert table.refusal(GRILLED) == table.refusal(Cook("Pizza", ("A1", "A2")))


def test_c7_a_tile_serves_one_recipe_and_a_claim_ends_the_flipping():
    table = Table(ann=["Grilled Cheese", "Caprese"])
    table.flip("A1 A2 A3")
    table.serve(GRILLED)
    assert table.legal() == [TurnBack()]


def test_c7_at_most_two_recipes_are_collected_in_a_turn():
    table = Table(ann=[EXTRA_GOODIES] * 2, counter=["French Toast", "Caprese", "Nigiri"])
    table.flip("A1 A2 A3 A4")
    table.serve(TOAST)
    assert Cook("Nigiri", ()) in table.legal()
    table.serve(CAPRESE)
    assert (table.view().step, table.legal(Cook)) == ("discard", [])


def test_c7_of_two_like_tiles_the_earlier_flipped_is_offered_first():
    table = Table(ann=["Grilled Cheese"])
    table.flip("A5 A2 A1")
    assert table.legal(Cook) == [Cook("Grilled Cheese", ("A5", "A2")), GRILLED]


def test_c8_tiles_turn_back_in_place_even_if_they_could_be_cooked():
    table = Table(ann=["Grilled Cheese"])
    pantry = dict(table.state.pantry)
    table.flip("A1 A2")
    assert table.play(TurnBack()) == [events.TurnedBack(ANN, 2)]
    assert (table.view().face_up, table.state.pantry) == ({}, pantry)


@pytest.mark.parametrize(
    ("move", "counter", "pile"),
    [(Discard("Pizza"), ["Pizza"], []), (Discard(BURN), [], [BURN]), (EndTurn(), [], [])],
)
def test_c9_a_chef_may_give_up_one_card(move, counter, pile):
    table = Table(ann=["Pizza", BURN])
    table.flip("A1 A2")
    table.play(TurnBack(), move)
    view = table.view(None)
    assert (view.counter, view.discard_pile, view.turn) == (counter, pile, BOB)


def test_c9_an_empty_hand_does_not_skip_the_step():
    table = Table()
    table.flip("A1 A2")
    table.play(TurnBack())
    assert table.legal() == [EndTurn()]


@pytest.mark.parametrize(("target", "takings", "wins"), [("10", 7, False), ("10", 8, True), ("5", 4, True)])
def test_c16_reaching_the_target_wins_as_the_window_closes(target, takings, wins):
    table = claimed(target=target)
    table.state.chef.takings = takings
    assert table.view().outcome is None
    table.time_up(CloseWindow())
    view = table.view(None)
    assert (view.outcome is not None, view.revealed is not None, table.legal() == []) == (wins,) * 3
    if wins:
        assert (view.outcome.winners, view.outcome.reason, view.outcome.stalled) == ([ANN], "target", False)


@pytest.mark.parametrize(
    ("goodies_gone", "collected", "closes"),
    [(3, [], False), (3, ["Hash Browns"], True), (2, ["Hash Browns"], False)],
)
def test_c17_the_kitchen_closes_when_nothing_can_be_made(goodies_gone, collected, closes):
    table = Table()
    table.keep_tiles({"A1": "Potato", "A2": "Potato"})
    table.state.discard_pile = [EXTRA_GOODIES] * goodies_gone
    table.state.chefs[BOB].dishes = [Dish(name, ()) for name in collected]
    table.idle_turn()
    outcome = table.view().outcome
    assert (outcome and outcome.reason) == ("pantry_bare" if closes else None)


def test_c17_a_served_dish_starts_the_count_of_quiet_turns_again():
    table = Table(counter=["Caprese"])
    table.state.draw_pile = []
    for _ in range(5):
        table.idle_turn()
    table.flip("A2 A3")
    table.serve(CAPRESE)
    table.play(TurnBack(), EndTurn())
    while not table.state.outcome:
        table.idle_turn()
    assert (table.state.outcome.turns, table.state.outcome.winners) == (6 + 30, [MEI])


def test_c17_the_kitchen_closes_after_ten_quiet_turns_each():
    table = Table(*[[BURN] * 3] * 2, mei=[BURN] * 2)  # Mei draws in turn 3
    while not table.state.outcome:
        table.idle_turn()
    assert (table.state.outcome.reason, table.state.outcome.turns) == ("no_progress", 3 + 30)


@pytest.mark.parametrize(
    ("results", "winners", "words"),
    [
        ([(4, 2), (5, 2), (0, 0)], [BOB], "Bob wins with $5!"),
        ([(4, 2), (4, 1), (3, 1)], [ANN], "You win with $4 and more dishes!"),
        ([(4, 1), (2, 1), (4, 1)], [ANN, MEI], "You and Mei share the win with $4!"),
        ([(0, 0)] * 3, [], "Nobody wins."),
    ],
)
def test_c17_the_highest_takings_win_and_then_the_most_recipes(results, winners, words):
    table = Table()
    table.keep_tiles({})
    table.state.discard_pile = [EXTRA_GOODIES] * 3
    for chef, (takings, dishes) in zip(table.state.chefs, results, strict=True):
        chef.takings, chef.dishes = takings, [Dish("Pizza", ())] * dishes
    table.idle_turn()
    assert (table.state.outcome.winners, table.state.outcome.stalled) == (winners, True)
    assert wording.status(scene_of(table.rules, table.state, ANN, 3)) == f"The pantry is bare. {words}"


def test_c18_no_view_recalls_a_tile_that_has_turned_back():
    first, second = (Table(ann=[EXTRA_GOODIES] * 2 + ["Nigiri"], bob=[BURN]) for _ in range(2))
    for table, positions in ((first, "A1 A2"), (second, "A3 A6")):
        table.flip(positions)
        table.play(Cook("Nigiri", ()))
        table.play(Burn(), seat=BOB)
        table.play(TurnBack())
    for seat in (ANN, BOB, None):
        assert packed(first.view(seat)) == packed(second.view(seat))


def test_c18_no_kept_line_names_a_position_or_an_ingredient():
    deck = default_deck("cookoff")
    dishes = tuple(replace(recipe, name=f"Dish {n}") for n, recipe in enumerate(deck.recipes))
    rules = rules_of("cookoff", replace(deck, recipes=dishes))
    history = History()
    for step in wander("cookoff", rules, 3, "log"):
        history.see(scene_of(rules, step.after, ANN, 3), step.events)
    kept = " ".join(turn.told().text for turn in history.turns)
    assert "served Dish" in kept
    assert [word for word in [*POSITIONS, *deck.ingredient] if word in kept] == []


@pytest.mark.parametrize("move", [TurnBack(), GRILLED])
def test_c18_tiles_stay_up_for_the_look_time_however_fast_the_chef(move):
    table = Table(ann=["Grilled Cheese"], look_time="3", actions="off")
    table.flip("A1")
    (earlier,) = table.rules.timers(table.state)
    table.flip("A2")
    table.play(move)
    (timer,) = table.rules.timers(table.state)
    assert (timer.seconds, timer != earlier) == (3, True)
    assert (list(table.view().face_up), table.legal()) == (["A1", "A2"], [])
    table.time_up(Looked())
    assert table.view().face_up == {}


def test_c18_a_chef_who_took_their_time_does_not_wait_again():
    table = Table(look_time="3")
    table.flip("A1 A2")
    table.time_up(Looked())
    assert table.play(TurnBack()) == [events.TurnedBack(ANN, 2)]


def test_actions_off_leaves_only_recipes():
    rules = rules_of("cookoff", actions="off")
    state = rules.deal(2, ANN, "deal")
    assert sorted(state.draw_pile + state.chefs[0].hand + state.chefs[1].hand) == sorted(rules.deck.recipe)


def test_a_deck_too_small_to_deal_is_an_obstacle():
    deck = default_deck("cookoff")
    rules = rules_of("cookoff", replace(deck, recipes=deck.recipes[:9]), actions="off")
    assert rules.obstacle(3) is None
    assert "9 cards are too few" in rules.obstacle(4)
