import re
from dataclasses import replace

import pytest
from rich.cells import cell_len
from wcwidth import wcwidth

from kitchen_tui import games
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.commands import OpenTableMenu
from kitchen_tui.present.items import Item
from kitchen_tui.present.log import Note
from kitchen_tui.ui.terminal.board.pieces import Status
from kitchen_tui.ui.terminal.theme import Theme
from tests.support.play import NAMES, rules_of, scene_of, wander
from tests.ui.board import deals
from tests.ui.board.stage import PORTRAIT, SIZES, SMALL, Stage
from tests.ui.user import until

ODD_NAMES = ("Ann", "[b]Zoë[/] [@click=x]", "山田太郎の台所です", "👩🏽‍🍳❤️ Chef", "W" * 24, "é́́")
MENU = Item("table_menu", "Menu", OpenTableMenu())
GAMES = pytest.mark.parametrize("name", games.NAMES)


def tour(stage, name, seats, every, names=NAMES):
    """Show some moments of a whole game, the last among them, to a player or a watcher."""
    steps = wander(name, stage.rules, seats, "tour")
    for index, step in list(enumerate(steps))[::-every][::-1]:
        seat = (0, step.after.turn, None)[index % 3]
        scene = replace(scene_of(stage.rules, step.after, seat, seats), names=names[:seats])
        stage.presenter.show(scene, step.events, question=index)
        yield scene


def dealt(name, seats, rules=None, **options):
    rules = rules or rules_of(name)
    return Stage(name, rules.deal(seats, 0, "tour"), rules, **options)


@GAMES
@SIZES
async def test_odd_names_are_literal_and_move_no_column(name, size):
    async with dealt(name, 6, names=ODD_NAMES).open(size) as ann:
        assert "[b]Zoë[/" in ann.text
        for _ in tour(ann, name, 6, 7, ODD_NAMES):
            assert {cell_len(line) for line in ann.lines} == {size[0]}
            # Also for a terminal that measures each code point by itself.
            assert {sum(map(wcwidth, line)) for line in ann.lines} == {size[0]}


@GAMES
@SIZES
async def test_ascii_mode_draws_only_ascii(name, size):
    async with dealt(name, 6, theme=Theme(ascii=True)).open(size) as ann:
        for _ in tour(ann, name, 6, 5, ODD_NAMES):
            assert ann.text.isascii(), ann.text


@pytest.mark.parametrize("deal", [deals.cookoff_midgame, deals.rummy_midgame])
async def test_without_colour_the_cursor_has_a_shape(deal):
    name = deal.__name__.split("_")[0]
    async with Stage(name, deal(), theme=Theme(depth="none", ascii=True)).open() as ann:
        cursor = ann.board.cursor
        for name in [name for name, target in ann.board.laid_out.targets.items() if not target.hidden]:
            cursor.go(name)
            seen = []
            for cursor.visible in (True, False):
                ann.board.redraw()
                box = ann.board.laid_out.targets[name].region
                seen.append([ann.board.render_line(y).crop(box.x, box.right).text for y in box.line_range])
            assert seen[0] != seen[1], name


@GAMES
async def test_the_longest_names_never_cut_the_status_short(name):
    names = [letter * 20 for letter in "UVWXYZ"]
    async with dealt(name, 6, deals.stretched(name), names=names).open() as ann:
        for _ in tour(ann, name, 6, 4, names):
            status = next(it for it in ann.board.laid_out.pieces.values() if isinstance(it, Status))
            assert " ".join(status.lines).lstrip("_ ") in " ".join(ann.text.split()), ann.text
            assert re.search("YOUR TURN|YOUR CALL|GAME OVER|'s turn", ann.text), ann.text


async def test_a_name_too_long_for_its_tile_is_whole_and_literal_under_the_status():
    state = deals.cookoff([], [], face_up=["A1", "A2"], turn=1)
    state.pantry.update(A1=deals.LONG_NAMES["Tomato"], A2=deals.LONG_NAMES["Rice"])
    async with Stage("cookoff", state, deals.stretched("cookoff")).open() as ann:
        assert ann.lines[2].startswith(" Sun-dr… [/] [b… ")
        assert ann.tip == "A1 Sun-dried tomato · A2 [/] [b]Rice"


async def test_cards_widen_for_a_long_measure_and_markup_stays_text():
    rules = deals.stretched("rummy")
    state = rules.deal(2, 1, "tour")
    state.cooks[0].recipe = next(name for name in rules.deck.recipe if "Shortbread" in name)
    state.cooks[0].cards, state.discard_pile = ["1 cup Dark brown sugar"], []
    async with Stage("rummy", state, rules).open() as ann:
        assert [line[38:].strip() for line in ann.lines[14:16]] == ["▇⊃ 1 cup", "Dark brown sugar"]
        assert "[/]Shortbread" in ann.text
        assert "1 cup [/]" in ann.text


@GAMES
async def test_the_log_opens_with_the_order_of_play(name):
    async with Stage(name, rules_of(name).deal(3, 2, "tour")).open() as ann:
        ann.show()
        assert ann.text.count("Order of play: Mei, you, Bob.") == 1


async def test_a_window_that_is_too_small_shows_nothing_and_the_game_carries_on():
    async with Stage("cookoff", deals.cookoff_midgame()).open((40, 10)) as ann:
        ann.play(0, moves.Flip("D5"))
        await ann.resize(SMALL)
        assert "4 of 4 flipped" in ann.text


async def test_an_illegal_move_is_explained_and_not_sent():
    async with Stage("cookoff", deals.cookoff_midgame()).open() as ann:
        await ann.click("Paella")
        assert ann.made == []
        assert all(word in "".join(ann.lines[-3:]) for word in ("✗", "Rice", "Chicken", "Fish"))
        await ann.press("left")
        assert "✗" not in ann.text


async def test_in_a_lesson_a_wrong_key_leaves_the_hint_up_and_returns_the_cursor_to_the_cue():
    async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"])).open() as ann:
        number, cue = next(
            it
            for it in enumerate(ann.presenter.game.lesson.cues)
            if isinstance(it[1].move, moves.Flip) and it[1].seat == 0 and not it[1].by_name
        )
        ann.presenter.show(replace(ann.presenter.scene, legal=[cue.move]), [], cue=number, question=1)
        await ann.press(*"f7")
        assert (ann.made, ann.tip) == ([], f"Enter: Flip {cue.move.at}")
        assert f"GUIDE {cue.say[:30]}" in " ".join(ann.text.split())


async def test_other_keys_bubble():
    async with Stage("cookoff", deals.cookoff_midgame()).open() as ann:
        await ann.press("q", "a", "slash", "up", "t", "escape")
        assert ann.bubbled == ["q", "slash", "t", "escape"]


async def test_a_replay_shows_the_pantry_face_up_in_mid_game():
    async with Stage("cookoff", deals.cookoff_midgame()).open() as ann:
        assert "Noodles" not in ann.text
        ann.presenter.show(Scene(ann.rules.deck, ann.rules.reveal(ann.state), ann.names, 0), [])
        assert "Noodles" in ann.text
        assert re.findall("●([A-F][1-7])", ann.text) == ["A3", "C4", "E2"]  # the flipped ones


@pytest.mark.parametrize("motion", [True, False])
async def test_a_served_dish_is_a_brief_event_and_then_no_timer_runs(motion):
    state = deals.cookoff_midgame()
    state.discard_pile = ["Burn!"] * 3
    async with Stage("cookoff", state, theme=Theme(motion=motion)).open() as ann:
        ann.play(0, moves.Cook("Pizza", ("A3", "C4", "E2")))
        assert ("You served Pizza" in ann.lines[0]) == motion
        await ann.press("space")
        assert ann.made == [moves.TurnBack(), moves.EndTurn()]
        await until(lambda: "PANTRY" in ann.lines[0])
        assert ann.board._next_layout is None


async def test_a_move_leaves_before_any_painting_and_a_slow_answer_still_shows_the_cursor():
    async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"])).open() as ann:
        ann.slow_down()
        await ann.press("a")
        layout = ann.board.laid_out
        ann.board.action_type("1")
        assert ann.board.laid_out is layout
        await until(lambda: ann.tip == "Enter: Flip A1" and ann.made == [moves.Flip("A1")])


async def test_a_cursor_key_repaints_two_tiles_and_the_tip(monkeypatch):
    async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"])).open() as ann:
        repainted = []
        monkeypatch.setattr(ann.board, "refresh", lambda *regions: repainted.append(regions))
        await ann.press("right")
        ann.show()
        assert [sorted((region.y, region.width) for region in call) for call in repainted] == [
            [(5, 8), (5, 8), (21, 80)]
        ]


async def test_only_a_touch_board_draws_the_screens_commands_and_they_never_wait_for_the_table():
    async with Stage("cookoff", deals.cookoff_midgame()).open() as ann:
        ann.presenter.offer([MENU])
        assert "Menu" not in ann.text
        await ann.resize(PORTRAIT)
        ann.slow_down()
        await ann.click("D5")
        await ann.click("Menu")
        assert (ann.made, ann.commands) == ([moves.Flip("D5")], [MENU.choice])


@GAMES
async def test_a_phone_on_its_side_has_buttons_for_a_thumb(name):
    async with dealt(name, 6, theme=Theme(touch=True)).open((87, 23)) as ann:
        ann.presenter.offer([MENU])
        assert ann.board.laid_out.targets["buttons", "command table_menu"].region.height == 3


async def test_a_board_with_no_moves_to_offer_leaves_enter_and_space_to_the_screen():
    async with Stage("cookoff", deals.cookoff_midgame(), seat=None).open() as watcher:
        await watcher.press("enter", "space")
        assert watcher.bubbled == ["enter", "space"]


async def test_a_large_board_keeps_the_chat_apart_from_the_log():
    async with Stage("cookoff", deals.cookoff_midgame()).open((200, 53)) as ann:
        ann.presenter.note(Note("[b]hello", "chat", speaker="Bob"))
        for number in range(50):
            ann.presenter.note(Note(f"Move {number}."))
        assert re.search(r"LOG.*Move 49\..*CHAT.*Bob: \[b\]hello", ann.text, re.DOTALL)
