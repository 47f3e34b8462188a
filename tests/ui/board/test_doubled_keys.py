"""A held or doubled key answers one question only, and a fast player loses none."""

import pytest

from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.rummy.moves import Draw
from kitchen_tui.present.presses import REPEAT
from tests.ui.board import deals
from tests.ui.board.stage import PORTRAIT, Stage


@pytest.mark.parametrize("gap", [0.02, 0.15, 0.3])
async def test_a_doubled_enter_does_not_discard(gap):
    async with Stage("rummy", deals.rummy_midgame()).open() as ann:
        ann.clock.stop()
        await ann.press("enter")
        ann.clock.wait(gap)
        await ann.press("enter")
        assert ann.made == [Draw("deck")]
        ann.clock.wait(1)
        await ann.press("enter")
        assert len(ann.made) == 2


@pytest.mark.parametrize("first_repeat", [0.25, 0.5, 0.66])
async def test_a_held_enter_does_not_discard(first_repeat):
    async with Stage("rummy", deals.rummy_midgame()).open() as ann:
        ann.clock.stop()
        await ann.press("enter")
        ann.clock.wait(first_repeat)
        for _ in range(30):
            await ann.press("enter")
            ann.clock.wait(0.04)
        ann.clock.wait(1)
        await ann.press()
        assert ann.made == [Draw("deck")]


async def test_a_quick_but_deliberate_second_enter_is_kept():
    async with Stage("rummy", deals.rummy_midgame()).open() as ann:
        ann.clock.stop()
        await ann.press("enter")
        ann.clock.wait(0.41)
        await ann.press("enter")
        ann.clock.wait(REPEAT)
        assert len(ann.made) == 2


async def test_a_double_click_does_not_end_the_turn_too():
    state = deals.cookoff_midgame()
    state.discard_pile = ["Burn!"] * 3
    async with Stage("cookoff", state).open() as ann:
        ann.clock.stop()
        for _ in range(2):
            await ann.click("(Space)")
            ann.clock.wait(0.2)
        assert ann.made == [moves.Cook("Pizza", ("A3", "C4", "E2"))]


async def test_a_double_tap_on_a_selected_cards_button_does_not_press_the_next_button_there():
    state = deals.cookoff_midgame()
    state.discard_pile = ["Burn!"] * 3
    async with Stage("cookoff", state).open(PORTRAIT) as ann:
        ann.clock.stop()
        await ann.click("Pizza")
        ann.clock.wait(1)
        for _ in range(2):
            await ann.pilot.click(offset=(20, 31))
            ann.clock.wait(0.2)
        assert moves.TurnBack() in ann.presenter.scene.legal
        assert ann.made == [moves.Cook("Pizza", ("A3", "C4", "E2"))]


@pytest.mark.parametrize("key", ["enter", "p"])
async def test_a_key_that_lands_just_as_a_question_appears_does_not_answer_it(key):
    state = deals.cookoff(["Burn!"], ["Caprese"], face_up=["C4", "E2"], turn=1)
    async with Stage("cookoff", state).open() as ann:
        ann.clock.stop()
        ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
        ann.clock.wait(0.1)
        await ann.press(key)
        assert ann.made == []
        ann.clock.wait(1)
        await ann.press(key.upper() if len(key) == 1 else key)
        assert ann.made == [moves.Pass()]


async def test_the_burn_key_counts_at_once_and_once():
    state = deals.cookoff(["Burn!", "Burn!"], ["Caprese"], face_up=["C4", "E2"], turn=1)
    async with Stage("cookoff", state).open() as ann:
        ann.clock.stop()
        ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
        ann.clock.wait(0.01)
        await ann.press("x", "x")
        assert ann.made == [moves.Burn()]


async def test_typing_ahead_of_a_slow_table_loses_no_key_and_doubles_none():
    async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"])).open() as ann:
        ann.clock.stop()
        ann.slow_down()
        await ann.press(*"c4D5", "right", "enter")
        ann.clock.wait(1)
        await ann.press("enter")
        for sent in (1, 2, 3):
            assert len(ann.made) == sent
            ann.play(0, ann.made[-1])
            await ann.press()
        assert ann.made == [moves.Flip("C4"), moves.Flip("D5"), moves.Flip("D6")]
        assert "✗" not in ann.text


async def test_keys_typed_after_a_refused_move_are_dropped_and_the_next_are_taken():
    async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"])).open() as ann:
        ann.slow_down()
        await ann.press(*"c4d5")
        ann.presenter.refuse("The game is paused.")
        assert "✗ The game is paused." in ann.text
        await ann.press(*"e6")
        assert ann.made == [moves.Flip("C4"), moves.Flip("E6")]
