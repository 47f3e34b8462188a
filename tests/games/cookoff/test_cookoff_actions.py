"""Cook-Off's action cards and the Burn! window, rule by rule."""

import pytest

from kitchen_tui.games.cookoff import events
from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, TO_THE_COUNTER
from kitchen_tui.games.cookoff.moves import (
    Burn,
    CloseWindow,
    Cook,
    Discard,
    EndTurn,
    ExtraFlip,
    Give,
    Pass,
    ToTheCounter,
    TurnBack,
)
from kitchen_tui.games.cookoff.view import Dish
from tests.support.cookoff import ANN, BOB, CAPRESE, GRILLED, MEI, ROW_A, TOAST, Table, claimed


def test_c10_played_cards_are_discarded_but_goodies_wait_for_the_window():
    table = Table(ann=[TO_THE_COUNTER, EXTRA_GOODIES, "Pizza"])
    table.play(ToTheCounter(BOB))
    table.flip("A1 A2")
    table.play(Cook("Pizza", ("A1", "A2")))
    assert (table.view().discard_pile, table.view().hand) == ([TO_THE_COUNTER], [])
    table.time_up(CloseWindow())
    assert table.view().discard_pile == [TO_THE_COUNTER, EXTRA_GOODIES]


def test_c11_extra_flip_owes_a_fifth_tile_once_a_turn():
    table = Table(ann=[EXTRA_FLIP, EXTRA_FLIP, "Grilled Cheese"])
    table.flip("A1 A2 A3")
    assert table.refusal(ExtraFlip()) == "Play Extra Flip once 4 tiles are up."
    table.flip("A4")
    table.play(ExtraFlip())
    assert table.refusal(GRILLED) == table.refusal(TurnBack()) == "Flip your fifth tile first."
    table.flip("A6")
    assert table.legal() == [GRILLED, TurnBack()]
    assert table.view().discard_pile == [EXTRA_FLIP]
    table.play(TurnBack(), EndTurn())
    assert table.view().max_flips == 4


def test_c11_extra_flip_needs_a_face_down_tile():
    table = Table(ann=[EXTRA_FLIP])
    table.keep_tiles(dict(list(ROW_A.items())[:4]))
    table.flip("A1 A2 A3 A4")
    assert table.refusal(ExtraFlip()) == "No tile is left to flip."


def test_c12_the_named_rival_picks_the_recipe_even_if_it_is_their_only_one():
    table = Table(ann=[TO_THE_COUNTER] * 2, bob=["Caprese", BURN], mei=["Pizza", "Ramen"])
    assert table.legal(ToTheCounter) == [ToTheCounter(BOB), ToTheCounter(MEI)]
    table.play(ToTheCounter(BOB))
    assert (table.legal(), table.legal(seat=BOB)) == ([], [Give("Caprese")])
    table.play(Give("Caprese"), seat=BOB)
    table.flip("A1 A2 A3 A4")
    table.play(ToTheCounter(MEI))
    table.play(Give("Ramen"), seat=MEI)
    assert table.view().counter == ["Caprese", "Ramen"]
    assert table.legal(Cook) == [CAPRESE]


def test_c12_a_rival_with_no_recipe_is_not_asked_and_the_card_is_spent():
    table = Table(ann=[TO_THE_COUNTER], bob=[BURN])
    assert table.play(ToTheCounter(BOB)) == [events.Asked(ANN, BOB), events.Gave(BOB, None)]
    assert (table.view().step, table.view().hand) == ("flip", [])


def test_c12_it_is_too_late_after_a_claim():
    table = Table(ann=[TO_THE_COUNTER, "Grilled Cheese"])
    table.flip("A1 A2")
    table.serve(GRILLED)
    assert "too late" in table.refusal(ToTheCounter(BOB))


def test_c13_goodies_may_stand_in_for_tiles_that_are_showing():
    table = Table(ann=[EXTRA_GOODIES, "Grilled Cheese"])
    table.flip("A1 A2")
    assert [claim.tiles for claim in table.legal(Cook)] == [("A1", "A2"), ("A1",), ("A2",)]
    table.serve(Cook("Grilled Cheese", ("A2",)))
    assert table.view(None).chefs[ANN].dishes == [Dish("Grilled Cheese", ("Bread",))]
    assert table.view().face_up == {"A1": "Bread"}


def test_c13_goodies_may_make_a_whole_recipe_after_two_flips():
    table = Table(ann=[EXTRA_GOODIES, EXTRA_GOODIES, "Nigiri"])
    table.flip("A1")
    assert table.legal(Cook) == []
    table.flip("A2")
    assert table.serve(Cook("Nigiri", ())) == [
        events.Claimed(ANN, "Nigiri", 2),
        events.Served(ANN, "Nigiri", 2),
    ]


def test_c14_a_burned_recipe_goes_to_the_hand_and_is_locked_with_its_tiles():
    table = Table(ann=["Caprese", "Pizza", "Ramen"], bob=[BURN], counter=["Grilled Cheese"])
    table.flip("A1 A2 A3 A5")
    table.play(GRILLED)
    assert table.play(Burn(), seat=BOB) == [events.Burned(BOB, ANN, "Grilled Cheese")]
    view = table.view()
    assert (len(view.hand), view.counter, view.discard_pile, view.chefs[ANN].takings) == (4, [], [BURN], 0)
    assert table.refusal(GRILLED) == "Grilled Cheese was burned. Try it again next turn."
    assert table.refusal(CAPRESE) == "The tiles of a burned dish can't be used again this turn."
    assert table.play(TurnBack()) == [events.TurnedBack(ANN, 4)]
    table.play(Discard("Grilled Cheese"))
    table.flip("A1 A2")
    assert GRILLED in table.legal(seat=BOB)


def test_c14_only_the_goodies_played_are_locked_and_only_for_the_turn():
    table = Table(ann=[EXTRA_GOODIES] * 2, bob=[BURN], counter=["Nigiri", "Pizza", "Hash Browns"])
    table.flip("A1 A2 A6")
    table.play(Cook("Pizza", ("A1", "A2")))
    table.play(Burn(), seat=BOB)
    assert table.view().hand.count(EXTRA_GOODIES) == 2
    assert table.legal(Cook) == [Cook("Hash Browns", ("A6",))]
    table.play(TurnBack(), EndTurn())
    table.idle_turn()
    table.idle_turn()
    table.flip("A1 A2")
    assert {Cook("Nigiri", ()), Cook("Pizza", ("A1", "A2"))} <= set(table.legal())


def test_c14_a_burned_claim_is_not_one_of_the_two_and_only_the_first_burn_is_spent():
    table = Table([EXTRA_GOODIES] * 2 + [BURN], [BURN], [BURN], counter=["French Toast", "Caprese", "Nigiri"])
    table.flip("A1 A2 A3 A4")
    table.play(Cook("Nigiri", ()))
    table.play(Burn(), seat=MEI)
    assert (table.legal(seat=BOB), table.legal(Burn), table.view(BOB).hand) == ([], [], [BURN])
    table.serve(TOAST)
    table.serve(CAPRESE)
    assert table.view().chefs[ANN].takings == 4


def test_c15_a_claim_waits_for_every_rival_and_a_pass_shows_nothing():
    table = claimed(bob=[BURN])
    assert [table.legal(seat=seat) for seat in range(3)] == [[], [Pass(), Burn()], [Pass()]]
    before = [table.view(seat) for seat in (ANN, MEI, None)], table.rules.timers(table.state)
    assert table.play(Pass(), seat=BOB) == []
    assert ([table.view(seat) for seat in (ANN, MEI, None)], table.rules.timers(table.state)) == before
    assert table.refusal(Burn(), BOB) == "You have already let this dish pass."
    assert table.play(Pass(), seat=MEI) == [events.Served(ANN, "Grilled Cheese", 2)]


@pytest.mark.parametrize(("window", "seconds"), [("4", [4]), ("1.5", [1.5]), ("off", [])])
def test_c15_silence_is_a_pass(window, seconds):
    table = claimed(bob=[BURN], burn_window=window)
    assert [timer.seconds for timer in table.rules.timers(table.state)] == seconds
    assert [table.rules.default_answer(table.state, seat) for seat in range(3)] == [None, Pass(), Pass()]


@pytest.mark.parametrize(("discarded", "step"), [(2, "burn"), (3, "cook")])
def test_c15_there_is_no_window_once_every_burn_is_discarded(discarded, step):
    table = Table(ann=["Grilled Cheese"])
    table.state.discard_pile = [BURN] * discarded
    table.flip("A1 A2")
    table.play(GRILLED)
    assert table.view().step == step
