"""Pausing, pace, and the moves that a table makes in someone's place."""

import pytest

from kitchen_tui import games
from tests.support.rigging import claim_toast
from tests.support.tables import catch_up, kill, until

A1 = {"do": "flip", "at": "A1"}


async def test_a_pause_empties_legal_and_ends_with_a_fresh_prompt(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    eve = await tables.join("Eve", watch=True)
    before = ann.view
    assert await eve.ask("pause", paused=True) == "not_seated"
    await bob.ask("pause", paused=True)
    await ann.ask("pause", paused=True)
    await eve.catch_up()
    assert (ann.view["legal"], eve.table["paused"], eve.table["paused_by"]) == ([], True, bob.id)
    assert eve.notices("paused") == ["Bob paused the game."]
    assert await ann.move(A1) == "paused"
    await ann.ask("pause", paused=False)
    assert ann.view == before | {"prompt": before["prompt"] + 1}
    assert await ann.ask("move", prompt=before["prompt"], move=A1) == "stale_prompt"
    assert await ann.move(A1) is None


async def test_clocks_and_bots_stop_and_go_on_from_where_they_were(tables):
    (ann,) = await tables.deal("Ann", bots=["easy"], turn_time=60, settings={"look_time": "10"})
    await ann.move(A1)
    await tables.skip(6)
    await ann.ask("pause", paused=True)
    assert ann.view["clocks"] == []
    await tables.skip(600)
    await ann.ask("pause", paused=False)
    left = {clock["name"]: clock["left"] for clock in ann.view["clocks"]}
    assert left == {"look": pytest.approx(3, abs=1), "turn": pytest.approx(53, abs=1)}


async def test_a_pause_in_the_burn_window_looks_the_same_whoever_holds_or_has_passed(tables):
    seen = []
    for holders, passes in ([1], True), ([2], False):
        ann, bob, _ = await tables.deal("Ann", "Bob", "Mei")
        await claim_toast(tables.table, ann, holders)
        await bob.catch_up()
        start = len(ann.seen)
        if passes:
            await bob.move({"do": "pass"})
        for paused in (True, False):
            await ann.ask("pause", paused=paused)
        seen.append([message for message in ann.seen[start:] if message["type"] != "table"])
    assert seen[0] == seen[1]
    assert len(seen[0]) == 4


@pytest.mark.parametrize("how", ["carry_on", "leave", "remove", "stand_in", "away", "idle"])
async def test_nobody_can_leave_a_table_paused_for_ever(tables, how):
    ann, bob = await tables.deal("Ann", "Bob")
    await bob.ask("pause", paused=True)
    if how in ("away", "stand_in"):
        bob.drop()
        await ann.until(lambda: ann.person("Bob")["away"])
    if how == "leave":
        bob.send("leave")
    elif how in ("away", "idle"):
        await tables.skip(61 if how == "away" else 1801)
    else:
        await ann.ask(how, person=bob.id)
    await ann.until(lambda: ann.view["prompt"] == 2 and ann.view["legal"])
    assert not ann.table["paused"]


async def test_a_pause_that_keeps_nobody_waiting_lasts(tables):
    (ann,) = await tables.deal("Ann", bots=["easy"])
    await ann.ask("pause", paused=True)
    await tables.skip(24 * 3600)
    assert ann.table["paused"]


@pytest.mark.parametrize("carried_on", [False, True])
async def test_a_game_that_was_paused_resumes_with_a_prompt_that_was_never_refused(tables, carried_on):
    (ann,) = await tables.deal("Ann", bots=["easy"])
    await ann.ask("configure", pace="relaxed", aided=[ann.id])
    await ann.ask("pause", paused=True)
    if carried_on:
        await ann.ask("pause", paused=False)
    ann.drop()
    await kill(tables.listeners)
    await tables.open(resume="", bot_delay=None)
    ann = await tables.join("Ann")
    assert (ann.view["prompt"], ann.table["paused"], ann.table["pace"]) == (2, False, "relaxed")
    assert ann.person("Ann")["aided"]
    assert await ann.move(A1) is None


async def test_a_pace_sets_the_bots_delay_and_leaves_the_look_time(tables):
    table = await tables.open(bots=["easy"], bot_delay=None, settings={"look_time": "3"})
    ann = await tables.join("Ann")
    assert ann.table["pace"] == "normal"
    delays = games.load("cookoff").bot_delays
    turns = {pace: 5 * delays[pace] + 3 for pace in games.PACES}  # four flips, a look and a discard
    assert turns == {"relaxed": 8, "normal": 5.5, "brisk": 3.4}
    await ann.ask("configure", starter=ann.person("Basil")["id"])
    await ann.ask("start")
    assert await ann.ask("configure", pace="frantic") == "bad_option"
    await ann.ask("configure", pace="brisk")
    await tables.skip(delays["brisk"])
    assert ann.view["game"]["face_up"]
    assert table.match.rules.look_time == 3


async def test_a_bot_delay_is_exact_until_a_pace_is_chosen(tables):
    await tables.open(bots=["easy"], bot_delay=60)
    ann = await tables.join("Ann")
    await ann.ask("configure", starter=ann.person("Basil")["id"])
    await ann.ask("start")
    assert ann.table["pace"] == "custom"
    await tables.skip(50)
    assert not ann.view["game"]["face_up"]
    await tables.skip(10)
    assert len(ann.view["game"]["face_up"]) == 1
    await ann.ask("configure", pace="brisk")
    await ann.until(lambda: len(ann.view["game"]["face_up"]) > 1)


async def test_changes_of_options_are_announced_and_the_aid_is_for_people_at_cookoff(tables):
    await tables.open(bots=["easy"])
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    await ann.ask("configure", settings={"target": "8"}, turn_time=30)
    await ann.ask("configure", settings={"target": "8"})
    assert await bob.ask("configure", aided=[bob.id]) == "not_allowed"
    assert await ann.ask("configure", aided=[ann.person("Basil")["id"]]) == "no_such_person"
    await ann.ask("configure", aided=[bob.id])
    assert ann.person("Bob")["aided"]
    await ann.ask("configure", game="rummy")
    assert await ann.ask("configure", aided=[bob.id]) == "bad_option"
    await bob.catch_up()
    assert not bob.person("Bob")["aided"]
    assert bob.notices("options")[:2] == [
        "First to: $8; Turn clock: 30 s (set by Ann).",
        "Memory aid: Bob (set by Ann).",
    ]
    assert bob.notices("options")[2].startswith("Game: Recipe Rummy")


async def test_a_stand_ins_moves_are_marked_and_nobody_elses(tables):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy")
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    await ann.ask("stand_in", person=bob.id)
    while ann.view["game"]["turn"] == 0 and not any(it["auto"] for it in ann.all("events")):
        await ann.move(ann.view["legal"][-1])
    await ann.until(lambda: ann.view["legal"])
    marks = {it["events"][0]["seat"]: it["auto"] for it in ann.all("events")}
    assert marks == {0: None, 1: {"seat": 1, "by": "stand_in"}}


async def test_a_pass_made_for_someone_is_never_marked(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await claim_toast(tables.table, ann, holders=[1])
    tables.table.move_timers.turn_time = 0.001
    tables.table.move_timers.run(tables.table.match)
    await until(lambda: tables.table.match.state.served)
    await catch_up(ann, bob)
    (served,) = [it for it in ann.all("events") if it["events"][0]["event"] == "served"][:1]
    assert served["auto"] is None
    assert "Bob ran out of time." not in ann.notices("timed_out")[:1]
