"""Every screen, at every shape, in a language that is half as long again and has no plain letter."""

import asyncio
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.games.game import GUIDE
from kitchen_tui.present import commands
from kitchen_tui.present.board.actions import DISHES, Browse, Cancel, ReadOn
from kitchen_tui.present.opening import Replaying
from kitchen_tui.present.replay import commands as replay
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.text import PSEUDO
from kitchen_tui.ui.terminal import commands as own
from tests.ui.board import hands
from tests.ui.proofreading import NAME, OWN_NAMES, english_in, faults_of_board, faults_of_screen, said
from tests.ui.user import PORTRAIT, SMALL, hosting, using

SHAPES = pytest.mark.parametrize("size", [PORTRAIT, SMALL, (110, 38)], ids=["portrait", "small", "large"])
SHORT = {"cookoff": {"target": "5", "look_time": "0"}, "rummy": {"recipes": "4"}}


@pytest.fixture(autouse=True)
def _all_languages(offered):
    offered.update(OWN_NAMES)


@pytest.fixture
def faults():
    """Each fault, with the first picture that had it. They are gathered, so that one run names them all."""
    return {}


def report(faults):
    return "\n".join(f"{fault}\n{picture}" for fault, picture in faults.items())


async def proofread(user, faults):
    await user.pilot.pause()
    await user.pilot.pause(0)
    for fault in faults_of_screen(user):
        faults.setdefault(fault, user.text)
    if board := getattr(user.app.page, "board", None):
        proofread_board(board, faults)


def proofread_board(board, faults):
    for fault in faults_of_board(board):
        faults.setdefault(fault, "\n".join(board.render_line(y).text for y in range(board.size.height)))


async def proofread_dialogs(user, faults, *openers):
    for command in openers:
        await user.app.page.perform(command)
        await user.until(lambda: user.dialog and user.dialog.is_mounted)
        await proofread(user, faults)
        for item in getattr(getattr(user.dialog, "rows", None), "items", ()):
            if item.hint and not user.app.touch:  # a thumb's rows hold their own
                user.dialog.say(item.hint)
                for fault in faults_of_screen(user):
                    faults.setdefault(fault, user.text)
        await user.press("escape")
        await user.until(lambda: not user.dialog)


async def make(user, move, faults):
    """By taps, since they bring up every button that the move has."""
    board = user.app.page.board
    asked = board.presenter.scene
    for point in hands.taps(board, move):
        board.tap(point)
        proofread_board(board, faults)
        if move == ReadOn() or board.presenter.awaits_answer or board.presenter.scene is not asked:
            break
    await user.until(lambda: not board.presenter.awaits_answer)


@SHAPES
async def test_home_and_its_dialogs(size, faults):
    async with using(size=size, name=NAME, language=PSEUDO) as ann:
        await ann.see("🌐")
        await proofread(ann, faults)
        openers = [commands.OpenSettings(), commands.OpenLanguages(), own.OpenOpponents()]
        openers += [own.AskAddress(), own.PlayHere(), commands.AskName()]
        if size != PORTRAIT:  # there it opens at the rulebook, which is a file of its own in each language
            openers.append(commands.OpenRules())
        await proofread_dialogs(ann, faults, *openers)
        await ann.pilot.resize_terminal(40, 20)
        await ann.until(lambda: ann.app.shape == "cramped")
        await ann.see("40x20")
        assert english_in(ann.text) == []
    assert not faults, report(faults)


@SHAPES
@pytest.mark.parametrize("name", games.NAMES)
async def test_the_lobby_a_whole_game_and_its_replay(name, size, faults):
    plan = TableOptions(name, settings=SHORT[name], bots=["easy", "hard"], bot_delay=0, port=0)
    async with hosting(plan, size=size, name=NAME, language=PSEUDO, hints=True) as ann:
        await proofread(ann, faults)
        menus = [commands.OpenTableMenu(), commands.OpenOptions(), commands.OpenInvitation()]
        await proofread_dialogs(ann, faults, *menus, commands.OpenBotLevels(), commands.AskSharer())
        await ann.app.page.perform(commands.Deal())
        await ann.until(lambda: ann.app.page.board and ann.app.page.board.laid_out)
        await proofread_dialogs(ann, faults, commands.AskToLeave(), commands.AskToPutAside())
        board = ann.app.page.board
        bot = board.presenter.game.bot("hard", board.presenter.scene.deck, 0, Random(1))
        while not (scene := board.presenter.scene).view.outcome:
            proofread_board(board, faults)
            bot.observe(scene.view, [])
            if scene.legal and not board.presenter.state.pause:  # a dialog holds up a game with bots
                await make(ann, bot.choose(scene.view, scene.legal), faults)
            else:
                await asyncio.sleep(0.002)
        await proofread(ann, faults)
        board.presenter.perform(Browse(DISHES))
        proofread_board(board, faults)
        board.presenter.perform(Cancel())
        await proofread_dialogs(ann, faults, commands.OpenLog(), commands.OpenTableMenu())
        await ann.until(lambda: any(game.finished for game in ann.app.services.saved_games()))
        game_id = ann.app.services.saved_games()[0].id
    async with using(size=size, name=NAME, language=PSEUDO) as ann:
        await ann.until(lambda: ann.app.page._glance)
        await proofread(ann, faults)
        await proofread_dialogs(ann, faults, commands.OpenRecord(), own.OpenReplays())
        await ann.app.page.perform(commands.OpenRecord())
        await ann.until(lambda: ann.dialog and ann.dialog.is_mounted)
        for page in "cookbook", "memory":
            ann.dialog.open_page(page)
            await proofread(ann, faults)
    async with using(Replaying(game_id), size=size, name=NAME, language=PSEUDO) as ann:
        await ann.until(lambda: hasattr(ann.app.page, "board") and ann.app.page.board.laid_out)
        steps = [replay.Step(1, "dish"), replay.NextSeat(), commands.OpenReview(), replay.Step(1)]
        for command in [*steps, replay.Step(1), replay.Jump(to_end=True)]:
            await ann.app.page.perform(command)
            await proofread(ann, faults)
        await proofread_dialogs(ann, faults, own.OpenEveryHand(), replay.OpenReplayMenu())
    assert not faults, report(faults)


@SHAPES
@pytest.mark.parametrize("name", games.NAMES)
async def test_a_lesson(name, size, faults):
    plan = TableOptions(name, lesson=True, bot_delay=0, guide_name=said("Guide"))
    async with hosting(plan, size=size, name=NAME, language=PSEUDO) as ann:
        await ann.until(lambda: ann.app.page.board and ann.app.page.board.laid_out)
        board = ann.app.page.board
        state = board.presenter.state
        for cue in (cue for cue in games.load(name).lesson.cues if not cue.goes_on):
            await ann.until(
                lambda cue=cue: state.cue == cue and (board.presenter.scene.legal or cue.seat == GUIDE)
            )
            proofread_board(board, faults)
            await make(ann, ReadOn() if cue.seat == GUIDE else cue.move, faults)
        await ann.until(lambda: ann.session.phase == "over")
        await proofread(ann, faults)
    assert not faults, report(faults)


async def test_taps_on_a_status_that_is_too_long_show_all_of_it():
    plan = TableOptions("rummy", lesson=True, bot_delay=0)
    async with hosting(plan, size=PORTRAIT, language=PSEUDO) as ann:
        await ann.see("▼")
        words, first = ann.app.page.board.presenter.state.guide_text.split(), ann.text
        assert words[-1] not in first
        await ann.click("▼")
        await ann.see("▲")
        assert set(words) <= {*first.split(), *ann.text.replace("▲", " ").split()}
        await ann.click("▲")
        await ann.see("▼", words[0])
