"""Whole games in the real app. A bot says which move to make, and a hand must find it on the screen."""

import asyncio
from random import Random

import pytest
from textual import events

from kitchen_tui import games
from kitchen_tui.games.game import GUIDE
from kitchen_tui.present.board.actions import ReadOn
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.ui.terminal.board import Board
from tests.ui.board import hands
from tests.ui.user import hosting, using

SHORT = {"cookoff": {"target": "5", "look_time": "0", "burn_window": "off"}, "rummy": {"recipes": "4"}}


async def press(user, board, key):
    await user.press(key)
    board.focus()  # Tab from the last panel leaves the board
    await user.pilot.pause(0)


async def tap(user, board, point):
    x, y = board.region.offset + point
    for kind in (events.MouseDown, events.MouseUp):
        user.app.post_message(kind(None, x, y, 0, 0, 1, False, False, False, x, y))
    for _ in range(2):
        await user.pilot.pause(0)


@pytest.mark.parametrize(("hand", "act"), [(hands.keys, press), (hands.taps, tap)], ids=["keys", "taps"])
@pytest.mark.parametrize("name", games.NAMES)
async def test_a_whole_game(name, hand, act):
    plan = TableOptions(name, settings=SHORT[name], bots=["easy"] * 2, bot_delay=0, start_at=3, offline=True)
    async with hosting(plan) as ann:
        await ann.see("DISCARD" if name == "rummy" else "PANTRY")
        board, made = ann.app.screen.query_one(Board), 0
        bot = board.presenter.game.bot(
            "hard", board.presenter.scene.deck, board.presenter.scene.seat, Random(1)
        )
        while not (scene := board.presenter.scene).view.outcome:
            bot.observe(scene.view, [])
            if not scene.legal:
                await asyncio.sleep(0.002)
                continue
            for step in hand(board, bot.choose(scene.view, scene.legal)):
                await act(ann, board, step)
                await ann.until(lambda: not board.presenter.awaits_answer)
                if board.presenter.scene.view != scene.view or board.presenter.scene.legal != scene.legal:
                    break
            made += 1
        await ann.see("GAME OVER", "1st")
        assert made > 5
        assert not scene.view.outcome.stalled


def steps_of(name):
    """The last cue of each thing that the guide says."""
    return [cue for cue in games.load(name).lesson.cues if not cue.goes_on]


async def reach(user, board, cue):
    await user.until(
        lambda: board.presenter.state.cue == cue and (board.presenter.scene.legal or cue.seat == GUIDE)
    )
    await user.until(lambda: cue.say in " ".join(user.text.split()))


@pytest.mark.parametrize("name", games.NAMES)
async def test_a_lesson_waits_at_each_hint_has_a_tile_typed_and_leads_to_a_real_game(name):
    async with using() as ann:
        await ann.see("Learn")
        await ann.press(str(3 + games.NAMES.index(name)))
        await ann.see("GUIDE")
        board = ann.app.screen.query_one(Board)
        for cue in steps_of(name):
            await reach(ann, board, cue)
            if cue.by_name:
                await ann.press("enter", "enter")
                await ann.see(f"Type its name: {cue.move.at[0]} then {cue.move.at[1]}")
                assert board.presenter.state.cue == cue
                await ann.press(*cue.move.at.lower())
            else:
                await ann.see("Enter: Next" if cue.seat == GUIDE else "\n Enter")
                await ann.press("enter")
        await ann.see("You win", "r play a real game")
        await ann.press("r")
        await ann.see("Order of play")
        assert (ann.session.table.game, ann.session.lesson) == (name, False)


@pytest.mark.parametrize("name", games.NAMES)
async def test_in_portrait_a_lesson_shows_each_hint_whole_and_needs_only_taps(name):
    async with hosting(TableOptions(name, lesson=True, bot_delay=0)) as ann:
        await ann.pilot.resize_terminal(44, 34)
        await ann.see("GUIDE", "Menu")
        board = ann.app.screen.query_one(Board)
        for cue in steps_of(name):
            await reach(ann, board, cue)
            assert not cue.by_name or f"Tap {cue.move.at}." in ann.text
            asked = board.presenter.scene
            for point in hands.taps(board, ReadOn() if cue.seat == GUIDE else cue.move):
                await tap(ann, board, point)
                if cue.seat == GUIDE or board.presenter.awaits_answer or board.presenter.scene is not asked:
                    break
        await ann.until(lambda: games.load(name).lesson.closing in " ".join(ann.text.split()))
        await ann.see("Play a real game")
