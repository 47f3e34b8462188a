import re
from dataclasses import replace

import pytest

from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import POSITIONS
from kitchen_tui.games.cookoff.wording import status
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.protocol.messages import Clock, Person
from kitchen_tui.text import Reader, reading
from tests.support.play import NAMES, rules_of
from tests.ui.board import deals
from tests.ui.board.stage import LARGE, PORTRAIT, SIZES, STILL, Stage


def stage(*hands, **table):
    return Stage("cookoff", deals.cookoff(*hands, **table))


@SIZES
async def test_the_board(size, snapshot):
    async with Stage("cookoff", deals.cookoff_midgame()).open(size) as ann:
        assert "YOUR TURN  3 of 4 flipped" in ann.text
        assert re.search(r"Pizza +(ready |✓)\$3", ann.text)
        assert re.search(r"Caprese +ready \$2", ann.text)
        assert ann.picture == snapshot


@SIZES
async def test_the_ending_ranks_the_chefs_and_turns_over_the_pantry(size, snapshot):
    state = deals.cookoff_midgame()
    state.chefs[0].takings, state.discard_pile = 8, ["Burn!"] * 3
    async with Stage("cookoff", state).open(size) as ann:
        await ann.press("tab", "enter")
        assert re.findall(r"(\d\w\w) (You|Bob|Mei)", ann.text) == [
            ("1st", "You"),
            ("2nd", "Bob"),
            ("3rd", "Mei"),
        ]
        assert ann.text.count("Noodl") == list(state.pantry.values()).count("Noodles") > 0
        assert ann.picture == snapshot
        await ann.press("enter", "space")
        assert ann.bubbled == ["enter", "space"]


async def test_six_chefs_six_cards_and_a_full_counter_fit_the_smallest_window(snapshot):
    marks = [(None, False, False, False)] * 2 + [("hard", False, False, False), (None, True, False, False)]
    marks += [(None, True, True, False), (None, False, False, True)]
    people = [Person(seat, NAMES[seat], seat, *mark, wins=0) for seat, mark in enumerate(marks)]
    async with Stage("cookoff", deals.cookoff_crowded(), people=people).open() as ann:
        assert all(
            words in ann.text for words in ("Mei bot", "Dev away", "Eve auto", "Fay lines", "More 1/4")
        )
        assert ann.picture == snapshot

        await ann.press("tab", "tab", *["right"] * 3)
        assert "▸Burn!" in ann.lines[13]
        await ann.press("tab")
        seen = ann.text
        for _ in range(35):
            await ann.press("down")
            seen += ann.text
        assert all(recipe in seen for recipe in ann.state.counter)
        await ann.click("More 4/4")
        assert "More 1/4" in ann.text


async def test_a_turn_starts_on_the_nearest_tile_if_the_cursors_has_been_cooked():
    state = deals.cookoff(["Ramen"], ["Nigiri"])
    state.holes = ["B4", "C3", "C4"]
    for at in state.holes:
        del state.pantry[at]
    async with Stage("cookoff", state).open() as ann:
        assert ann.tip == "Enter: Flip C5"


async def test_the_wheel_scrolls_the_counter():
    async with Stage("cookoff", deals.cookoff_crowded()).open() as ann:
        await ann.wheel_down(65, 9)
        assert "More 2/4" in ann.text
        await ann.wheel_up(65, 9)
        assert "More 1/4" in ann.text


async def test_a_dozen_recipes_on_the_counter_are_seen_at_once():
    counter = list(rules_of("cookoff").deck.recipe)[:12]
    async with stage(["Burn!"], ["Burn!"], counter=counter).open() as ann:
        assert all(recipe[:7] in ann.text for recipe in counter)
        assert "More" not in ann.text


async def test_a_dish_that_becomes_ready_brings_the_counter_back_to_its_top():
    state = deals.cookoff(*[["Burn!"]] * 6, counter=rules_of("cookoff").deck.recipe, face_up=["A3"])
    async with Stage("cookoff", state).open() as ann:
        for _ in range(5):
            await ann.wheel_down(65, 9)
        await ann.press(*"c4")
        assert re.search(r"COUNTER ─+ 1 ready", ann.lines[7])
        assert re.search(r"Grilled Ch.* ready \$2", ann.lines[8])


async def test_a_face_up_tile_is_one_block_of_the_colour_that_its_ingredient_has_on_a_recipe():
    async with stage(["Pizza"], ["Ramen"], face_up=["A3"]).open() as ann:
        assert "A3 🍞" in ann.lines[1]
        parts = [(1, "🍞"), (2, "Bread"), (14, "🍞")]
        grounds = {
            next(it.style.bgcolor for it in ann.board.render_line(y) if text in it.text) for y, text in parts
        }
        assert len(grounds) == 1
        assert grounds.isdisjoint({STILL.style().bgcolor, STILL.style(on="card").bgcolor})


async def test_an_enter_too_many_never_spends_an_extra_flip():
    async with stage(["Extra Flip"], ["Ramen"], face_up=["A3", "C4", "E2", "B6"]).open() as ann:
        assert moves.ExtraFlip() in ann.presenter.scene.legal
        assert ann.tip == "Enter: End turn"


async def test_a_buttons_tip_is_shortened_and_not_cut():
    hand, tiles = ["Grilled Cheese", "Extra Flip"], ["A3", "C4", "E2", "B6"]
    async with stage(hand, ["Ramen"], face_up=tiles).open() as ann:
        assert ann.tip == "Enter"


async def test_a_hundred_by_thirty_window_has_taller_tiles():
    async with stage(["Nigiri"], ["Ramen"]).open((100, 28)) as ann:
        assert ann.board.laid_out.targets["pantry", "A1"].region.height == 3


async def test_nothing_remembers_a_flip():
    pictures = []
    for flips in ("a3c4", "d5e2"):
        async with stage(["Nigiri"], ["Ramen"]).open() as ann:
            await ann.press(*flips)
            assert deals.TILES[flips[:2].upper()] in ann.text
            await ann.press("space")
            assert not any(ingredient in ann.text for ingredient in deals.TILES.values()), ann.text
            pictures.append([list(ann.board.render_line(y)) for y in range(22)])
    assert pictures[0] == pictures[1]


async def test_a_dish_that_can_be_cooked_in_one_way_needs_no_chooser():
    async with stage(["Pizza"], ["Ramen"], face_up=["A3", "C4", "E2"]).open() as ann:
        await ann.click("Pizza")
        assert ann.made == []
        await ann.click("▸ Cook Pizza")
        assert ann.made == [moves.Cook("Pizza", ("A3", "C4", "E2"))]
        assert "NOW SERVING" in ann.text


async def test_a_chef_chooses_between_twin_tiles_and_extra_goodies():
    async with stage(["Pizza", "Extra Goodies"], ["Ramen"], face_up=["A3", "C4", "E2", "B6"]).open() as ann:
        await ann.click("Pizza")
        assert "Serve it with A3, C4 and E2," in ann.text
        await ann.press(*"b6")
        assert "Serve it with A3, B6 and C4," in ann.text
        await ann.click("Cheese ")
        assert "Serve it with A3, B6 and Extra Goodies for Cheese" in ann.text
        assert "in use" in ann.text
        assert ann.made == []
        await ann.press("space")
        assert ann.made == [moves.Cook("Pizza", ("A3", "B6"))]


async def test_to_the_counter_asks_whom_and_can_be_taken_back():
    async with stage(["To the Counter"], ["Ramen"], ["Nigiri"]).open() as ann:
        await ann.press("tab", "enter")
        assert ann.tip == "Enter: Ask Bob"
        await ann.press("backspace")
        assert ann.made == []
        await ann.press("enter", "right", "enter")
        assert ann.made == [moves.ToTheCounter(2)]


async def test_the_chef_who_is_asked_chooses_the_recipe():
    async with stage(["Burn!", "Ramen", "Nigiri"], ["To the Counter"], turn=1).open() as ann:
        ann.play(1, moves.ToTheCounter(0))
        assert (ann.tip, "YOUR CALL" in ann.text) == ("Enter: Give up Ramen", True)
        await ann.press("right", "enter")
        assert ann.made == [moves.Give("Nigiri")]


async def test_a_burn_has_a_countdown_a_button_and_a_key_and_enter_only_passes():
    async with stage(["Burn!"], ["Caprese"], face_up=["C4", "E2"], turn=1).open() as ann:
        ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
        ann.show(clocks=[Clock("turn", 900, 900), Clock("burn", 400, 299.9)])
        assert re.search(r"(300|29\d)s ●{6}·· +Burn! \(X\)", ann.lines[-1])
        assert ann.tip == "Enter: Pass"
        await ann.board.run_action(ann.board.URGENT[0].action)
        await ann.press()
        assert ann.made == [moves.Burn()]
        assert ann.text.count("✗") == 2
        assert "You burned Bob's Caprese!" in ann.text


async def test_the_hand_stays_put_while_others_play():
    async with stage(["Ramen", "Nigiri", "Pizza"], ["Caprese"], ["Burn!"], turn=1).open() as ann:
        await ann.press("tab", "right")
        for move in (moves.Flip("A3"), moves.Flip("D5"), moves.TurnBack(), moves.Discard("Caprese")):
            ann.play(1, move)
            assert ann.tip == "Nigiri: Fish, Rice"
            assert ann.lines[13].index("▸Nigiri") == 19


async def test_a_watcher_sees_backs_and_can_look_through_the_dishes():
    async with Stage("cookoff", deals.cookoff_midgame(), seat=None).open() as watcher:
        assert "Ann's turn" in watcher.text
        assert "Paella" not in watcher.text
        await watcher.click("Bob")
        assert watcher.tip == "Bob served Hash Browns: Potato, Potato"
        await watcher.press("V")
        assert "COUNTER" in watcher.text


async def test_turning_the_window_keeps_the_tiles_chosen_for_a_dish():
    async with stage(["Pizza"], ["Ramen"], face_up=["A3", "C4", "E2", "B6"]).open(PORTRAIT) as ann:
        await ann.click("Pizza")
        await ann.click("B6")
        await ann.resize(LARGE)
        await ann.press("space")
        assert ann.made == [moves.Cook("Pizza", ("A3", "B6", "C4"))]


async def test_in_portrait_a_crowded_counter_lists_what_is_nearest_and_opens_with_a_tap():
    counter = list(rules_of("cookoff").deck.recipe)
    state = deals.cookoff(*[["Burn!"]] * 6, counter=counter, face_up=["C4", "E2"])
    async with Stage("cookoff", state).open(PORTRAIT) as ann:
        assert re.match(r" Caprese +ready \$2", ann.lines[24])
        await ann.click(f"{len(counter) - 5} more")
        assert all(at in ann.text for at in POSITIONS)
        await ann.click("Caprese")
        await ann.click("Cook Caprese")
        assert ann.made == [moves.Cook("Caprese", ("C4", "E2"))]


@pytest.mark.parametrize("size", [(120, 28), (160, 43), (200, 53), (240, 66)])
async def test_a_large_window_is_filled_with_pictures_and_a_watchers_tiles_are_no_smaller(size):
    tiles = []
    for seat in (0, None):
        async with Stage("cookoff", deals.cookoff_midgame(), seat=seat).open(size) as ann:
            tiles.append(tile := ann.board.laid_out.targets["pantry", "A3"].region)
            face = "".join(ann.board.render_line(y).crop(tile.x, tile.right).text for y in tile.line_range)
            assert ("▄" in face or "▀" in face, "🍞" in face, "Bread" in face) == (True, False, True)
            assert len(POSITIONS) * tile.area > 0.45 * size[0] * size[1]
    assert tiles[1].area >= tiles[0].area


async def test_in_portrait_a_card_keeps_its_ingredients_names_apart_and_all_but_whole():
    state = deals.cookoff_crowded()
    state.face_up, state.counter, state.chefs[0].hand = [], [], ["Summer Rolls", "Club Sandwich"]
    async with Stage("cookoff", state, theme=replace(STILL, touch=True)).open(PORTRAIT) as ann:
        assert all(
            words in ann.text for words in ("Noodles", "Lettuce Rice", "Chicken Bread", "Lettuc Tomato")
        )


async def test_a_large_zero_is_round_and_open():
    async with Stage("cookoff", deals.cookoff_crowded()).open((200, 53)) as ann:
        assert "$█  █" in ann.text


def test_a_face_up_replay_asks_nobody_to_remember():
    rules, state = rules_of("cookoff"), deals.cookoff_midgame()
    hidden, face_up = (
        Scene(rules.deck, it, NAMES, None) for it in (rules.view(state, None), rules.reveal(state))
    )
    assert status(hidden) == "Ann is flipping: 3 of 4. Watch and remember!"
    assert status(face_up) == "Ann is flipping: 3 of 4."


@pytest.mark.parametrize(("language", "stamp"), [("en", "play"), ("de", "spielen"), ("fr", "jouer")])
async def test_a_stamp_does_not_run_into_a_small_cards_words(language, stamp):
    hand = ["Extra Goodies", "Paella", "Extra Flip", "Ramen"]
    state = deals.cookoff(hand, ["Burn!"], face_up=["A3", "C4", "E2", "D5"], counter=["Nigiri", "Caprese"])
    with reading(Reader(language)):
        async with Stage("cookoff", state).open((44, 34)) as ann:
            assert re.search(rf" {stamp}\b", ann.text)
            assert not re.search(rf"\S{stamp}", ann.text)
