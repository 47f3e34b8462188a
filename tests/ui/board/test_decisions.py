"""No press loses something by accident, none is asked for nothing, and none is made for the player."""

import re

import pytest

from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.rummy import moves as rummy
from kitchen_tui.present.board.state import PauseNotice
from kitchen_tui.table.protocol.messages import Clock, Person
from tests.support.play import NAMES, rules_of
from tests.ui.board import deals, hands
from tests.ui.board.stage import NO_HINTS, PORTRAIT, SIZES, Stage

FOUR = ["A3", "C4", "E2", "B6"]


def cookoff(*held, seat=0, people=(), **table):
    """With a look time, which lasts until the test ends it."""
    state = deals.cookoff(*held, **table)
    state.looking = bool(state.face_up)
    return Stage("cookoff", state, rules_of("cookoff"), seat=seat, people=people)


async def tap_out(stage, move):
    for point in hands.taps(stage.board, move):
        await stage.pilot.click(offset=point)
        if move in stage.made:
            return


async def end_look(stage):
    stage.prompt += 1
    stage.show(stage.rules.apply(stage.state, None, moves.Looked()))
    await stage.press()


async def test_space_cooks_a_ready_dish_and_only_its_own_button_passes_it_up():
    async with cookoff(["Pizza"], ["Ramen"], face_up=FOUR).open() as ann:
        assert "End turn" not in ann.text
        await ann.click("Don't cook")
        assert (ann.made, "without cooking" in ann.text) == ([], True)
        await ann.press("escape", "space")
        assert ann.made == [moves.Cook("Pizza", ("A3", "C4", "E2"))]


@SIZES
@pytest.mark.parametrize("recipe", ["Pizza", "Ramen"])
async def test_the_table_cannot_tell_a_dish_passed_up_from_a_miss_by_the_gap_between_two_moves(recipe, size):
    async with Stage("cookoff", deals.cookoff([recipe, "Burn!"], ["Nigiri"], face_up=FOUR)).open(size) as ann:
        for point in hands.taps(ann.board, moves.Discard("Burn!")):
            await ann.pilot.click(offset=point)
            if ann.made:
                break
        await ann.press()
        assert ann.made == [moves.TurnBack(), moves.Discard("Burn!")]


async def test_space_shows_a_dish_first_if_it_would_spend_extra_goodies_with_flips_left():
    async with cookoff(["Pizza", "Extra Goodies"], ["Ramen"], face_up=["A3", "C4"]).open() as ann:
        await ann.press("space")
        assert (ann.made, "Extra Goodies for Tomato" in ann.text) == ([], True)


@pytest.mark.parametrize(
    ("keys", "move"), [(["space"], moves.EndTurn()), (["tab", "enter"], moves.Discard("Ramen"))]
)
async def test_a_miss_is_one_choice_made_during_the_look_time(keys, move):
    async with cookoff(["Ramen"], ["Nigiri"], face_up=FOUR).open() as ann:
        await ann.press(*keys)
        assert (ann.made, "Cheese" in ann.text) == ([moves.TurnBack()], True)
        await end_look(ann)
        assert (ann.made, ann.state.turn) == ([moves.TurnBack(), move], 1)


async def test_a_chef_can_think_again_until_the_tiles_turn_and_a_pause_loses_nothing():
    async with cookoff(["Ramen"], ["Nigiri"], face_up=FOUR).open(PORTRAIT) as ann:
        for words in ("End turn", "Ramen", "Put Ramen"):
            await ann.click(words)
        assert "Then Ramen goes" in " ".join(ann.text.split())
        ann.show(pause=PauseNotice("Bob paused the game.", automatic=False))
        ann.show()
        await end_look(ann)
        assert ann.made == [moves.TurnBack(), moves.Discard("Ramen")]


async def test_enter_on_a_card_does_not_give_up_the_flips_that_are_left():
    async with cookoff(["Ramen"], ["Nigiri"], face_up=["A3", "C4"]).open() as ann:
        await ann.press("tab", "tab", "enter")
        assert (ann.made, "Giving up Ramen ends the turn" in ann.text) == ([], True)


async def test_nobody_is_asked_to_turn_back_no_tiles_and_nothing_is_done_unasked_for_a_hand():
    state = deals.cookoff(["Caprese", "Ramen"], ["Nigiri"], face_up=["C4", "E2"])
    state.discard_pile = ["Burn!"] * 3
    async with Stage("cookoff", state).open() as ann:
        await ann.press("space")
        assert (len(ann.made), ann.state.face_up) == (1, [])
        assert "back" not in ann.text.lower()
        await ann.press("space")
        assert ann.state.turn == 1


@SIZES
async def test_a_chef_with_no_burn_is_not_alarmed_and_may_hurry(size):
    async with cookoff(["Ramen"], ["Caprese"], face_up=["C4", "E2"], turn=1).open(size) as ann:
        ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
        assert "Let it pass" in ann.lines[-2 if size == PORTRAIT else -1]  # nothing else would end the wait
        ann.show(clocks=[Clock("burn", 400, 400)])
        await ann.press()
        assert ("Bob's turn" in ann.text, "YOUR CALL" in ann.text, ann.made) == (True, False, [])
        assert "Hurry it along" in ann.text
        await tap_out(ann, moves.Pass())
        assert ann.made == [moves.Pass()]


@SIZES
@pytest.mark.parametrize("seat", [0, 1])
async def test_the_memory_aid_labels_the_last_tiles_for_its_chef_and_is_marked_for_all(size, seat):
    people = [Person(n, NAMES[n], n, None, False, False, False, wins=0, aided=n == 0) for n in range(3)]
    async with cookoff(["Burn!"], ["Burn!"], ["Burn!"], seat=seat, people=people).open(size) as chef:
        for turn, tiles in enumerate([["A3", "D5"], ["F1", "F2", "F3"], ["F4", "F5"]]):
            for move in [*map(moves.Flip, tiles), moves.TurnBack()]:
                chef.play(turn, move)
            await end_look(chef)
            chef.play(turn, moves.EndTurn())
        pieces = chef.board.laid_out.pieces.values()
        labels = {it.at: it.aid for it in pieces if getattr(it, "aid", "")}
        last = ["D5", "F1", "F2", "F3", "F4", "F5"] * (seat == 0)
        assert labels == {at: chef.state.pantry[at] for at in last}
        assert all(name[:5] in chef.text for name in labels.values())
        assert re.search(r"(You|Ann) (\(memory aid\)|\(aid\)|\+)", chef.text)


def unhinted(state):
    return Stage("rummy", state, theme=NO_HINTS)


async def test_without_hints_enter_alone_plays_nothing_and_an_arrow_starts_from_its_own_end():
    async with unhinted(deals.rummy_midgame()).open() as ann:
        await ann.press("enter", "enter")
        assert ann.made == []
        await ann.press("right", "enter", "enter", "enter")
        assert ann.made == [rummy.Draw("discard")]
        await ann.press("right", "enter")
        assert ann.made[1:] == [rummy.Discard("1 cup Chocolate")]


@SIZES
async def test_without_hints_nothing_points_at_a_discard_or_a_swap_and_both_can_be_had(size):
    state = deals.rummy_midgame()
    state.discard_pile = ["2 Eggs"]
    async with unhinted(state).open(size) as ann:
        assert "needed" not in ann.text
        await tap_out(ann, rummy.Draw("discard"))
        assert not re.search("swap|in hand", ann.text, re.IGNORECASE)
        await tap_out(ann, rummy.Swap("1 Egg", "Scones"))
        assert ann.made == [rummy.Draw("discard"), rummy.Swap("1 Egg", "Scones")]


@SIZES
async def test_what_a_rival_took_shows_until_they_finish_that_recipe(size):
    state = deals.rummy("Brownies", ["1 cup Flour"], top="2 Eggs")
    state.turn, state.cooks[1].recipe = 1, "Custard"
    state.cooks[1].cards = ["1 cup Milk", "1 cup Milk", "1 cup Berries", "1 Egg"]
    async with unhinted(state).open(size) as ann:
        ann.play(1, rummy.Draw("discard"))
        assert ann.text.count("took 2 Eggs") == 2  # by the name, and in the log
        ann.state.cooks[1].cards.append("1/2 cup Sugar")
        ann.play(1, rummy.LayDown())
        assert ann.presenter.state.history.taken(ann.presenter.scene.view, 1) == []


async def test_still_needs_names_the_card_that_a_wildcard_stands_for():
    state = deals.rummy("Custard", ["1 cup Milk", "1 cup Milk", "Wildcard", "1 Egg"])
    async with unhinted(state).open() as ann:
        assert re.fullmatch("Custard still needs (2 Eggs or 1/2 cup Sugar|1/2 cup Sugar or 2 Eggs)", ann.tip)
