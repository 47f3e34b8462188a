"""Looking back at a game, with no screen."""

import asyncio
from functools import cache
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.present import commands
from kitchen_tui.present.presses import Presses
from kitchen_tui.present.replay import playback
from kitchen_tui.present.replay.commands import Jump, NextSeat, NextStride, PlayOrPause, Step
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.replay.presenter import ReplayPresenter
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.table.protocol import requests
from tests.support.clock import PressClock
from tests.support.records import bots_play, record_of
from tests.support.tables import until

EACH_GAME = pytest.mark.parametrize("name", games.NAMES)


@cache
def played(name):
    steps = bots_play(name, ["easy", "normal", "hard"], "b")
    return steps, Replay(record_of(name, steps, 3))


def opened(name, *, is_review=False):
    presenter = ReplayPresenter(LookBack(played(name)[1], [0], 0, is_review), print, lambda choice: "")
    presenter.start()
    return presenter


def stops(presenter, command):
    found, end = [], presenter.playback.last if command.by > 0 else 0
    while presenter.playback.step != end:
        presenter.perform(command)
        found.append(presenter.playback.step)
    return found


@EACH_GAME
async def test_it_plays_by_itself_to_the_end_and_tells_every_move(name, monkeypatch):
    monkeypatch.setitem(playback.SECONDS, "normal", 0)
    presenter, (steps, _), shown = opened(name), played(name), []
    presenter.listener = lambda: shown.append(
        (presenter.playback.step, presenter.board.items().status().words)
    )
    await until(lambda: not presenter.playback.is_playing)
    # Turning back no tiles is the one event that there is nothing to say of.
    seen = [n for n, it in enumerate(steps, 1) if any(getattr(event, "tiles", 1) for event in it.events)]
    assert [step for step, _ in shown] == seen
    assert not [words for _, words in shown if not words or "You" in words]
    assert presenter.place(is_narrow=False) == f"move {len(steps)} of {len(steps)}"
    log = [note.line for note in presenter.board.state.log.notes]
    presenter.perform(Jump(to_end=False))
    presenter.perform(Jump(to_end=True))
    assert [note.line for note in presenter.board.state.log.notes] == log


@EACH_GAME
async def test_it_jumps_by_turn_dish_and_moment_both_ways(name):
    presenter, (steps, replay) = opened(name), played(name)
    last, numbered = len(steps), [*enumerate(steps, 1)]
    turns = {number for number, it in numbered if it.after.turns != it.before.turns}
    dishes = {
        n for n, it in numbered for event in it.events if type(event).__name__ in ("Served", "LaidDown")
    }
    moments = {moment.step for moment in playback.review_of(replay, range(3))}
    for wanted in turns, dishes, moments:
        presenter.perform(NextStride())
        assert sorted(set(stops(presenter, Step(1)))) == sorted(wanted | {last})
        assert not presenter.playback.is_playing
        assert set(stops(presenter, Step(-1))) - {last} == (wanted | {0}) - {last}


@EACH_GAME
async def test_face_up_has_every_hand_and_a_seat_is_never_you(name):
    presenter, (steps, _) = opened(name), played(name)
    presenter.perform(Step(1, "dish"))
    state, hands = steps[presenter.playback.step - 1].after, presenter.board.items().open_hands()
    assert [hand.title for hand in hands] == ["Ann", "Bob", "Mei"]
    for hand, player in zip(hands, getattr(state, "chefs", None) or state.cooks, strict=True):
        held = player.hand if name == "cookoff" else [player.recipe]
        assert [item.face.name for item in hand.items[: len(held)]] == held
    for _ in range(4):
        presenter.perform(NextSeat())
        items = presenter.board.items()
        assert "You" not in repr([items.panels(), items.open_hands(), items.status(), items.scores()])
    presenter.pause()


async def test_a_doubled_tap_skips_no_moment_of_a_review():
    presenter, clock = opened("rummy", is_review=True), PressClock()
    presses = Presses(clock)
    presses.show("foot", [item.control(item.id) for item in presenter.board.state.commands])
    clock.stop()
    assert presses.tap("foot", "next")
    clock.wait(0.2)
    assert not presses.tap("foot", "next")
    clock.wait(1)
    assert presses.tap("foot", "next")


async def test_a_review_goes_round_its_moments_and_plays_on_from_one():
    presenter = opened("rummy", is_review=True)
    moments, said = playback.review_of(presenter.replay, [0]), []
    for _ in moments:
        said.append(presenter.board.items().status().words)
        presenter.perform(Step(1))
    assert said == [presenter.replay.tell(moment, is_you=True) for moment in moments]
    assert presenter.title(is_narrow=False) == f"Review for Ann, 1 of {len(moments)}"
    presenter.perform(NextSeat())
    assert "Bob" in presenter.board.items().status().words
    step = presenter.playback.step
    presenter.perform(PlayOrPause())
    assert (presenter.playback.step, presenter.playback.is_playing, presenter.is_review) == (
        step,
        True,
        False,
    )
    presenter.pause()


async def play_out(sitter):
    state, answered = sitter.session.state, None
    bot = state.game.bot("normal", state.scene.deck, state.scene.seat, Random(1))
    while sitter.session.phase != "over":
        if state.scene.legal and state.question != answered:
            answered = state.question
            sitter.party.play(bot.choose(state.scene.view, state.scene.legal))
        await asyncio.sleep(0.001)


async def test_players_look_back_until_the_next_deal_and_watchers_cannot(evening):
    ann = await evening.sit_as_host("Ann", game="rummy", settings={"recipes": "3"})
    bob, cy = await evening.sit("Bob", "page"), await evening.sit("Cy", watch=True)
    await ann.deal()
    await until(lambda: bob.board)
    assert not ann.presenter.allows(commands.OpenReview())
    await asyncio.gather(play_out(ann), play_out(bob))
    for seat, player in enumerate([ann, bob]):
        await until(lambda it=player: "Review" in [item.label for item in it.board.state.commands])
        player.perform(commands.OpenReview())
        assert (player.presenter.dialog().seats, player.presenter.dialog().you) == ([seat], seat)
    await until(lambda: cy.session.phase == "over")
    assert [item.label for item in cy.board.state.commands] == ["Menu"]

    ann.perform(requests.ToLobby())
    await until(lambda: bob.session.phase == "lobby")
    assert isinstance(bob.presenter.dialog(), LookBack)
    await ann.deal()
    await until(lambda: bob.session.phase == "playing")
    assert (bob.presenter.dialog(), bob.party.record) == (None, None)


async def test_a_new_screen_at_the_ending_is_sent_the_record_again(evening):
    ann = await evening.sit_as_host("Ann", game="rummy", settings={"recipes": "3"})
    bob = await evening.sit("Bob")
    await ann.deal()
    await until(lambda: bob.board)
    await asyncio.gather(play_out(ann), play_out(bob))
    await until(lambda: bob.party.record)

    async def take_it_over(name, in_use):
        return True

    again = await evening.sit("Bob", rejoin=take_it_over)
    await until(lambda: again.presenter.allows(commands.OpenReview()))
