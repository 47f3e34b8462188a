"""Particular doubled and late presses. `test_press_rules.py` tries the rules at seeded moments."""

import pytest
from rich.cells import cell_len

from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import BURN
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.present.board.actions import BUTTONS
from kitchen_tui.present.dialogs import play_again_item
from kitchen_tui.table.protocol.messages import Clock
from tests.support.play import rules_of
from tests.ui.board import deals
from tests.ui.board.stage import PORTRAIT, Stage


async def double_tap(stage, words, gap):
    await stage.press()
    stage.clock.stop()
    stage.presenter.now = lambda: stage.clock.now  # or a slow machine could outlast TOO SOON
    y, line = [(y, line) for y, line in enumerate(stage.lines) if words in line][-1]
    for _ in range(2):
        await stage.pilot.click(offset=(cell_len(line[: line.index(words)]) + 1, y))
        await stage.press()
        stage.clock.wait(gap)


GAPS = pytest.mark.parametrize("gap", [0.15, 0.3])


@GAPS
async def test_a_double_tap_on_dont_cook_gives_up_no_card(gap):
    state = deals.cookoff(["Pizza", "Ramen"], ["Nigiri"], face_up=["A3", "C4", "E2", "B6"])
    async with Stage("cookoff", state).open(PORTRAIT) as ann:
        await double_tap(ann, "Don't", gap)
        assert (ann.made, ann.presenter.state.passing_up, "TOO SOON" in ann.text) == ([], True, True)


@GAPS
async def test_a_double_tap_on_the_counters_close_does_not_end_the_turn(gap):
    state = deals.cookoff(
        [BURN], [BURN], counter=list(rules_of("cookoff").deck.recipe)[:9], face_up=["A3", "B6"]
    )
    state.pantry.update(A3="Lettuce", B6="Lettuce")
    async with Stage("cookoff", state).open(PORTRAIT) as ann:
        await ann.click(" more")
        await double_tap(ann, "Close", gap)
        assert (ann.made, ann.presenter.state.browsing, "End turn" in ann.text) == ([], None, True)


@pytest.mark.parametrize("ending", ["the countdown ends", "the last recipe is laid down"])
async def test_no_tap_that_was_meant_for_the_last_move_deals_again(ending):
    if ending == "the countdown ends":
        state = deals.cookoff(["Ramen"], ["Caprese"], [BURN], face_up=["C4", "E2"], turn=1)
        state.chefs[1].takings = 9
        stage, label = Stage("cookoff", state, clocks=[Clock("burn", 4, 4)]), "Hurry it along"
    else:
        stage, label = Stage("rummy", deals.rummy_last_recipe()), "Lay it down"
    async with stage.open(PORTRAIT) as ann:
        if label == "Hurry it along":
            ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
        ann.clock.stop()
        (button,) = (it.region for it in ann.board.laid_out.targets.values() if it.verb == label)
        if label == "Hurry it along":
            ann.play(0, moves.Pass())
            ann.play(2, moves.Pass())
        else:
            await ann.click(label)
            await ann.press()
        play_again = play_again_item()
        ann.presenter.offer([play_again])
        ann.clock.wait(0.2)
        point = button.intersection(ann.board.laid_out.targets[BUTTONS, "command play_again"].region).offset
        ann.board.tap(point)
        assert (ann.commands, "TOO SOON" in ann.text) == ([], True)
        ann.clock.wait(1)
        ann.board.tap(point)
        assert ann.commands == [play_again.choice]


async def test_space_draws_as_soon_as_the_turn_comes():
    state = deals.rummy("Custard", ["1 Egg"], seats=2, step="discard")
    state.turn = 1
    async with Stage("rummy", state).open() as ann:
        ann.clock.stop()
        ann.play(1, ann.rules.legal(state, 1)[-1])
        ann.clock.wait(0.05)
        await ann.press("space")
        assert ann.made == [rummy.Draw("deck")]
