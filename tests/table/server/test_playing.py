"""Prompts, timers and bots at a real table."""

from base64 import b64decode

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff.deck import BURN
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.table.storage.database import saved_games
from tests.support.rigging import claim_toast
from tests.support.tables import QUICK, catch_up, play, until

A1 = {"do": "flip", "at": "A1"}


async def test_a_refused_move_says_why_and_changes_nothing(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    before = list(tables.table.match.steps)
    assert await bob.move(A1) == "not_your_turn"
    assert await bob.ask("move", prompt=bob.view["prompt"], seat=0, move=A1) == "not_your_turn"
    assert await ann.move({"do": "flip", "at": "Z9"}) == "illegal_move"
    assert await ann.move({"do": "turn_back"}) == "illegal_move"
    for junk in ({"do": "looked"}, {"do": "close_window"}, {"do": "flip"}, None, [], "flip"):
        assert await ann.move(junk) == "bad_move"
    assert await ann.ask("move", prompt=0, move=A1) == "stale_prompt"
    assert tables.table.match.steps == before


async def test_a_prompt_goes_up_only_for_the_seat_with_a_new_question(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    assert await ann.move(A1) is None
    assert await ann.ask("move", prompt=1, move={"do": "flip", "at": "A2"}) == "stale_prompt"
    await bob.catch_up()
    assert (ann.view["prompt"], bob.view["prompt"], list(bob.view["game"]["face_up"])) == (2, 0, ["A1"])


async def test_tiles_stay_up_until_the_look_time_has_passed(tables):
    ann, _ = await tables.deal("Ann", "Bob", settings={"look_time": "10"})
    for move in (A1, {"do": "flip", "at": "A2"}, {"do": "turn_back"}):
        await ann.move(move)
    assert (len(ann.view["game"]["face_up"]), ann.view["legal"]) == (2, [])
    assert [(clock["name"], clock["seconds"]) for clock in ann.view["clocks"]] == [("look", 10)]


async def test_the_table_turns_tiles_back_and_closes_the_window_by_itself(tables):
    ann, bob = await tables.deal("Ann", "Bob", settings={"look_time": "0.05", "burn_window": "1"})
    await claim_toast(tables.table, ann, holders=[1])
    await ann.until(lambda: ann.view["game"]["chefs"][0]["takings"] == 2)
    await ann.move({"do": "turn_back"})
    await bob.until(lambda: bob.view["game"]["step"] == "discard")
    assert BURN in bob.view["game"]["hand"]


async def test_of_two_burns_at_once_only_the_first_is_spent(tables):
    ann, bob, mei = await tables.deal("Ann", "Bob", "Mei")
    await claim_toast(tables.table, ann, holders=[1, 2])
    await catch_up(bob, mei)
    prompt = mei.view["prompt"]
    assert await bob.move({"do": "burn"}) is None
    assert await mei.ask("move", prompt=prompt, move={"do": "burn"}) == "not_your_turn"
    assert mei.view["game"]["discard_pile"] == [BURN]
    assert BURN in mei.view["game"]["hand"]


async def test_being_disconnected_is_a_pass(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    await claim_toast(tables.table, ann, holders=[1])
    await ann.until(lambda: ann.view["game"]["chefs"][0]["takings"] == 2)


async def test_the_turn_clock_never_spends_a_burn(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await claim_toast(tables.table, ann, holders=[1])
    await ann.ask("configure", turn_time=1)
    assert ann.view["clocks"] == []  # it would show that Bob has not answered
    await bob.until(lambda: bob.view["game"]["chefs"][0]["takings"] == 2)
    assert BURN in bob.view["game"]["hand"]


@pytest.mark.parametrize("game", games.NAMES)
async def test_the_turn_clock_finishes_a_game_that_nobody_answers(tables, game):
    ann, _ = await tables.deal("Ann", "Bob", game=game, turn_time=0.002)
    await ann.until(lambda: ann.view["phase"] == "over")
    assert not ann.view["game"]["outcome"]["stalled"]


@pytest.mark.parametrize("game", games.NAMES)
async def test_bots_alone_play_to_the_end(tables, game):
    table = await tables.open(game, bots=games.LEVELS, start_at=3)
    await until(lambda: table.phase == "over")
    assert table.match.outcome.winners


@pytest.mark.parametrize("game", games.NAMES)
async def test_a_lesson_offers_only_its_cues_and_is_not_saved(tables, game):
    _, ann = await tables.host(game=game, lesson=True)
    await play([ann], choose=lambda view: view["legal"][0])
    assert all(len(view["legal"]) <= 1 and view["hint"] for view in ann.all("view"))
    assert (ann.view["hint"], saved_games()) == (games.load(game).lesson.closing, [])


@pytest.mark.parametrize("game", games.NAMES)
async def test_players_get_the_record_and_watchers_do_not(tables, game):
    ann, _ = players = await tables.deal("Ann", "Bob", game=game, save=False)
    eve = await tables.join("Eve", watch=True)
    await play(players)
    await eve.catch_up()
    assert (len(ann.all("record")), eve.all("record")) == (1, [])
    (kept,) = saved_games()
    assert (kept.names, kept.finished, kept.game) == (["Ann", "Bob"], True, game)
    assert QUICK[game].items() <= Replay(_record_of(ann)).header.settings.items()


def _record_of(player):
    return b"".join(b64decode(part["data"]) for part in player.all("record"))
