import re
import time

from kitchen_tui.games.rummy import moves
from kitchen_tui.ui.terminal.theme import Theme
from tests.ui.board import deals
from tests.ui.board.stage import LARGE, PORTRAIT, SIZES, Stage


@SIZES
async def test_the_board(size, snapshot):
    async with Stage("rummy", deals.rummy_midgame()).open(size) as ann:
        await ann.press("enter")
        await ann.click("can swap")
        assert re.search(r"3 cups Flour +\(2\)", ann.text)
        assert re.search(r"2 Eggs +\(1\)", ann.text)
        assert "Berry Muffins needs one 2 Eggs card; two 1 Egg cards don't count." in " ".join(
            ann.text.split()
        )
        assert ann.picture == snapshot


@SIZES
async def test_the_ending(size, snapshot):
    async with Stage("rummy", deals.rummy_last_recipe()).open(size) as ann:
        await ann.press("enter")
        assert ann.made == [moves.LayDown()]
        assert all(words in ann.text for words in ("You win!", "1st You", "3 recipes, 14"))
        assert ann.picture == snapshot


async def test_an_ordinary_turn_is_two_presses_and_throws_the_useless_card_just_drawn():
    state = deals.rummy("Custard", ["1 Egg", "1 cup Flour", "1 cup Milk", "1 cup Butter"])
    state.draw_pile.append("1 cup Berries")
    async with Stage("rummy", state).open() as ann:
        await ann.press("enter")
        await ann.press("enter")
        assert ann.made == [moves.Draw("deck"), moves.Discard("1 cup Berries")]


async def test_a_needed_discard_is_pointed_out_and_taken_in_two_presses_too():
    state = deals.rummy("Custard", ["1 Egg", "1 cup Flour", "1 cup Milk", "1 cup Butter"], top="2 Eggs")
    async with Stage("rummy", state).open() as ann:
        assert "needed" in ann.text
        await ann.press("enter")
        await ann.press("enter")
        assert ann.made == [moves.Draw("discard"), moves.Discard("1 cup Butter")]


async def test_a_swap_is_pointed_out_and_comes_first():
    async with Stage("rummy", deals.rummy_midgame()).open() as ann:
        assert "1 Egg: in hand" in ann.text
        await ann.press("enter")
        await ann.press("enter")
        assert ann.made[1] == moves.Swap("1 Egg", "Scones")


async def test_seven_spare_cards_are_seen_at_once_and_a_long_reason_is_whole():
    spare = ["1 Egg"] * 3 + ["1 cup Chocolate", "1 cup Berries", "1 cup Berries", "1/2 cup Sugar"]
    async with Stage("rummy", deals.rummy("Wedding Cake", spare, step="discard")).open() as ann:
        assert [spot.hidden for place, spot in ann.board.laid_out.targets.items() if place[0] == "spare"] == [
            False
        ] * 7
        ann.board.cursor.go(("spare", "1 Egg #0"))
        ann.board.redraw()
        reason = "1 Egg is spare: Wedding Cake needs one 2 Eggs card; three 1 Egg cards don't count."
        assert reason in " ".join(ann.text.split())


async def test_what_a_recipe_lacks_is_spelt_out_while_others_play():
    state = deals.rummy("Custard", ["1 Egg", "1 cup Milk", "1 cup Milk", "1/2 cup Sugar"])
    state.turn = 1
    async with Stage("rummy", state).open() as ann:
        assert ann.tip == "Custard still needs 2 Eggs"


async def test_a_long_spare_pile_scrolls():
    state = deals.rummy("Wedding Cake", ["1 cup Chocolate"] + ["1 Egg"] * 10, seats=6, step="discard")
    async with Stage("rummy", state).open() as ann:
        assert "2/2" in ann.text
        await ann.press("up", "left", "left", "up", "enter")
        assert ann.made == [moves.Discard("1 cup Chocolate")]


async def test_a_lay_down_is_shown_to_a_rival_line_by_line():
    now = [time.monotonic()]
    state = deals.rummy_last_recipe()
    state.recipe_pile = ["Crêpes"]
    async with Stage("rummy", state, seat=1, theme=Theme()).open() as bob:
        bob.presenter.now = lambda: now[0]
        bob.play(0, moves.LayDown())
        marks = []
        for _ in range(4):
            card = "".join(line[-32:] for line in bob.lines[:10])
            marks.append(card.count("✓") + card.count("★"))
            now[0] += 0.55
            bob.board.redraw()
        assert marks == [0, 2, 3, 4]
        assert "by Ann" in bob.text
        now[0] += 10
        bob.board.redraw()
        assert "COOKS" in bob.text


async def test_everyones_finished_recipes_can_be_looked_through():
    async with Stage("rummy", deals.rummy_midgame()).open() as ann:
        await ann.press("v")
        assert "by you" in ann.text
        await ann.press("down", "down")
        assert ann.tip == "Bob finished Scones, with a wildcard for 1 Egg"
        await ann.click("Close")
        assert ("COOKS" in ann.text, ann.made) == (True, [])


async def test_a_watcher_sees_no_recipe_in_hand():
    async with Stage("rummy", deals.rummy_midgame(), seat=None).open(LARGE) as watcher:
        assert all(words in watcher.text for words in ("COOKS", "Brioche", "ANN'S SPARE PILE"))
        assert "Berry Muffins" not in watcher.text


async def test_a_click_on_a_card_only_selects_it_and_the_buttons_say_what_they_will_do():
    async with Stage("rummy", deals.rummy_midgame()).open() as ann:
        await ann.press("enter")
        await ann.click("can swap")
        assert ann.made == [moves.Draw("deck")]
        assert re.search("Swap 1 Egg .* Discard 1 Egg .* Back", ann.lines[-1])
        await ann.click("Discard 1 Egg")
        assert ann.made[1:] == [moves.Discard("1 Egg")]


async def test_a_recipe_just_laid_down_leaves_the_scores_and_wildcards_to_a_cook_who_must_decide():
    state = deals.rummy_last_recipe()
    state.recipe_pile = ["Crêpes"]
    async with Stage("rummy", state).open() as ann:
        await ann.press("enter")
        assert ann.made == [moves.LayDown()]
        assert all(words in ann.text for words in ("COOKS", "WILDCARDS ON THE TABLE", "★ 2 Eggs"))


async def test_turning_the_window_keeps_the_selected_card():
    async with Stage("rummy", deals.rummy_midgame()).open(PORTRAIT) as ann:
        await ann.click("Draw  ")
        await ann.click("1/2 cup")
        for size in (LARGE, (30, 10), PORTRAIT):
            await ann.pilot.resize_terminal(*size)
        await ann.resize(PORTRAIT)
        await ann.click("Discard 1/2 cup Butter")
        assert ann.made == [moves.Draw("deck"), moves.Discard("1/2 cup Butter")]
