"""A stranger ends nobody's seat, a shut table shuts out those who have gone, and a player always gets in."""

import asyncio
from functools import partial

import pytest

from kitchen_tui.table.server import roster
from net.errors import Refusal
from net.guests import limits
from net.guests.guest import Guest, Terminal
from net.guests.run import DROPPED, ProcessRun
from tests.support.tables import until


async def test_a_newcomer_cannot_end_the_seats_of_a_game_that_they_put_aside(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await ann.ask("lock", locked=True)
    hands = ann.view["game"]["hand"], bob.view["game"]["hand"]
    ann.drop(), bob.drop()
    await tables.skip(61)
    zed = await tables.join("Zed")
    assert await zed.ask("to_lobby") is None
    assert [await zed.ask("remove", person=it.id) for it in (ann, bob)] == ["not_allowed"] * 2
    await tables.listeners.close()
    await tables.open(resume="")
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    assert (ann.view["game"]["hand"], bob.view["game"]["hand"]) == hands


@pytest.mark.parametrize(("private", "locked"), [(True, False), (False, True), (True, True)])
async def test_shutting_a_table_shuts_out_someone_who_looked_in_and_left(tables, private, locked):
    host, ann = await tables.host()
    zed, bob = await tables.join("Zed"), await tables.join("Bob")
    await zed.client.leave()
    await host.switch("private", private)
    await ann.ask("lock", locked=locked)
    with pytest.raises(Refusal, match="private" if private else "locked"):
        await tables.join("Zed")
    await bob.client.leave()
    assert (await tables.join("Bob")).id == bob.id
    await ann.ask("lock", locked=False)
    assert (await tables.join("Zed", code=host.code)).id == zed.id


async def test_someone_who_was_shut_out_stays_out_after_a_resume(tables):
    (ann,) = await tables.deal("Ann", bots=["easy"], bot_delay=60)
    await (await tables.join_as_guest("Zed", "web:zed")).client.leave()
    await ann.ask("lock", locked=True)
    await tables.listeners.close()
    await tables.open(resume="")
    with pytest.raises(Refusal, match="locked"):
        await tables.join_as_guest("Zed", "web:zed")


@pytest.mark.parametrize(("seconds", "gets_in"), [(50, True), (61, False)])
async def test_a_lock_spares_someone_who_is_away_only_for_their_minute(tables, seconds, gets_in):
    await tables.open()
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    await bob.cut()
    await tables.skip(0)
    await ann.ask("lock", locked=True)
    await tables.skip(seconds)
    await bob.mend()
    assert bob.last.get("bye", {}).get("code") == (None if gets_in else "locked")


async def test_someone_who_was_away_during_a_removal_was_not_removed_and_needs_only_the_new_code(tables):
    table = await tables.open(private=True)
    ann, bob, eve = [await tables.join(name, code=table.code) for name in ("Ann", "Bob", "Eve")]
    phone = await tables.join_as_guest("Cy", "web:cy")
    await bob.cut()
    phone.drop()
    await tables.skip(61)
    await ann.ask("remove", person=eve.id)
    assert (table.admission.known_identities(), table.admission.identities_let_in()) == ({"web:cy"}, set())
    await bob.mend()
    assert bob.last["bye"]["message"] == "This table no longer keeps a seat for you. Join with its code."
    assert (await tables.join("Bob", code=table.code)).id == bob.id


async def test_the_limit_on_watchers_does_not_keep_out_a_player_of_a_saved_game(tables, monkeypatch):
    monkeypatch.setattr(roster, "MAX_WATCHERS", 1)
    ann, bob = await tables.deal("Ann", "Bob", bots=["easy"], bot_delay=60)
    await bob.client.leave()
    await ann.ask("to_lobby")
    await ann.ask("start")
    await tables.join("Eve", watch=True)
    with pytest.raises(Refusal, match="watchers"):
        await tables.join("Zed")
    assert (await tables.join("Bob")).id == bob.id


async def test_a_seated_phone_gets_back_in_when_the_doors_are_full(tables, monkeypatch):
    monkeypatch.setattr(limits, "MAX_GUESTS", 1)
    table = await tables.open(bots=["easy"], start_at=2, bot_delay=60)
    runs = []

    async def enter(name):
        async def admission():
            return Guest(name, "127.0.0.1", f"web:{name}")

        run, guests = ProcessRun(Terminal(plain=True), lambda screen: None), tables.listeners.guests
        serving = asyncio.create_task(guests.serve(run, admission(), partial(run.play, guests.command)))
        runs.append((run, serving))
        await until(lambda: serving.done() or name in [member.name for member in table.roster.connected])
        return serving.result().code if serving.done() else "in"

    try:
        assert await enter("Ann") == "in"
        runs[0][0].end(DROPPED)
        await runs[0][1]
        assert [await enter(name) for name in ("Eve", "Zed", "Ann")] == ["in", "full", "in"]
    finally:
        for run, serving in runs:
            run.end(DROPPED)
            await serving


async def test_removing_a_bot_gives_its_seat_to_the_person_who_is_waiting(tables):
    await tables.open(bots=["easy"] * 5)
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    assert bob.view["seat"] is None
    await ann.ask("remove", person=ann.person("Basil")["id"])
    await bob.catch_up()
    assert bob.view["seat"] == 1
