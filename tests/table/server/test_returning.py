"""Seats and doors across several games of one table. test_promises.py mixes the same steps at random."""

import os
import time

import pytest

from kitchen_tui.table.client import tokens
from kitchen_tui.table.server import roster
from kitchen_tui.table.storage import paths
from net.errors import Refusal
from tests.support.processes import Join, Serve
from tests.support.tables import kill, play


def codes(player):
    return [notice["code"] for notice in player.all("notice")]


async def put_aside(tables, dealer):
    game_id = tables.table.match.header.id
    await dealer.ask("to_lobby")
    return game_id


async def test_a_seat_in_one_game_outlasts_the_resuming_of_another(tables):
    ann, _ = await tables.deal("Ann", "Bob")
    first = await put_aside(tables, ann)
    cy = await tables.join("Cy")
    await ann.ask("start")
    await cy.catch_up()
    second, hand = tables.table.match.header.id, cy.view["game"]["hand"]
    await kill(tables.listeners)
    await tables.open(resume=first)
    await cy.until(lambda: cy.view["seat"] is None and "another saved game" in str(cy.all("notice")))
    await kill(tables.listeners)
    await tables.open(resume=second)
    await cy.until(lambda: cy.view["seat"] == 2)
    assert (cy.view["names"][2], cy.view["game"]["hand"]) == ("Cy", hand)


async def test_a_crowd_of_passers_by_does_not_push_a_seat_out_of_memory(tables, monkeypatch):
    monkeypatch.setattr(roster, "MAX_REMEMBERED", 1)
    ann, bob = await tables.deal("Ann", "Bob")
    await put_aside(tables, ann)
    await bob.client.leave()
    for name in ("Mei", "Raj", "Zoe"):
        await (await tables.join(name, watch=True)).client.leave()
    await ann.ask("lock", locked=True)
    assert (await tables.join("Bob")).view["seat"] == 1


@pytest.mark.parametrize("first_name", ["Eve", "Evie"])
async def test_no_earlier_visit_lets_a_removed_person_back_in(tables, first_name):
    host, ann = await tables.host(private=True)
    code = host.code
    bob = await tables.join("Bob", code=code)
    await (await tables.join(first_name, watch=True, code=code)).client.leave()
    eve = await tables.join("Eve", watch=True, code=code)
    await ann.ask("remove", person=eve.id)
    await eve.bye()
    for name, given in [("Eve", None), (first_name, None), ("Eve", code)]:
        with pytest.raises(Refusal, match="code"):
            await tables.join(name, code=given)
    bob.drop()
    assert (await tables.join("Bob")).view["seat"] == 1
    assert (await tables.join("Mei", code=host.code)).view["seat"] == 2


async def test_removing_a_namesake_leaves_a_seat_alone(tables, home, monkeypatch):
    ann, bob = await tables.deal("Ann", "Bob")
    game_id = await put_aside(tables, ann)
    await bob.client.leave()
    with monkeypatch.context() as patch:
        patch.setenv("KITCHEN_HOME", str(home / "another account"))
        other = await tables.join("Bob")
    await ann.ask("lock", locked=True)
    await ann.ask("remove", person=other.id)
    await tables.listeners.close()
    await tables.open(resume=game_id)
    assert (await tables.join("Bob")).view["seat"] == 1


async def test_giving_away_one_seat_leaves_its_owner_their_others(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    first = await put_aside(tables, ann)
    await ann.ask("start")
    mei = await tables.join("Mei")
    await bob.client.leave()
    assert await ann.ask("give_seat", person=bob.id, to=mei.id) is None
    await tables.listeners.close()
    await tables.open(resume=first)
    assert (await tables.join("Bob")).view["seat"] == 1


async def test_what_was_shut_in_the_lobby_is_shut_when_a_game_is_resumed(tables):
    await tables.open(ssh=True, ssh_port=0)
    ann, eve = await tables.join("Ann"), await tables.join("Eve")
    await ann.ask("start")
    await ann.ask("to_lobby")
    eve.drop()
    await ann.ask("remove", person=eve.id)
    await tables.listeners.switch("private", True)
    await ann.ask("lock", locked=True)
    await tables.listeners.switch("ssh", False)
    code = tables.table.code
    await kill(tables.listeners)
    table = await tables.open(resume="")
    assert (table.code, table.locked, table.invite.ssh_port) == (code, True, None)
    with pytest.raises(Refusal, match="locked"):
        await tables.join("Eve", code=code)


async def test_a_guest_who_was_removed_can_come_back_as_new_but_not_to_their_seat(tables):
    table = await tables.open()
    ann = await tables.join("Ann")
    eve = await tables.join_as_guest("Eve", "key:eve")
    await ann.ask("start")
    await ann.ask("to_lobby")
    await ann.ask("remove", person=eve.id)
    assert table.admission.known_identities() == set()
    await tables.join_as_guest("Eve", "key:eve")
    await tables.listeners.close()
    table = await tables.open(resume="")
    assert table.admission.known_identities() == {"key:eve"}
    assert (await tables.join_as_guest("Eve", "key:eve")).view["seat"] is None


async def test_a_new_name_keeps_its_place(tables):
    await tables.open()
    ann, guest = await tables.join("Ann"), await tables.join_as_guest("Guest", "web:1")
    assert [await ann.ask("rename", name=name) for name in (" \x1b", "Annie")] == ["bad_request", None]
    await guest.ask("watch")
    await guest.ask("rename", name="annie")
    assert guest.last["notice"]["message"] == "Guest is now annie 2."
    await ann.ask("add_bot")
    await ann.ask("start")
    assert (ann.view["names"][0], await ann.ask("rename", name="Anne")) == ("Annie", "game_on")
    await guest.client.leave()
    assert (await tables.join_as_guest("Guest", "web:1")).id == guest.id
    ann.drop()
    assert (await tables.join("Annie")).view["seat"] == 0


async def test_a_deserted_game_unlocks_and_its_controls_go_to_the_next_arrival(tables):
    table = await tables.open(private=True)
    players = [await tables.join(name, code=table.code) for name in ("Ann", "Bob")]
    await players[0].ask("lock", locked=True)
    await players[0].ask("start")
    for player in players:
        await player.client.leave()
    await tables.skip(61)
    assert not table.locked
    with pytest.raises(Refusal, match="private"):
        await tables.join("Mei")
    mei = await tables.join("Mei", code=table.code)
    assert mei.table["controls"] == mei.id


async def test_the_host_gets_into_a_locked_game_in_which_they_have_no_seat(tables):
    ann, _ = await tables.deal("Ann", "Bob")
    await ann.ask("lock", locked=True)
    await tables.listeners.close()
    _, mei = await tables.host("Mei", resume="")
    assert (mei.table["controls"], mei.table["locked"]) == (mei.id, True)


async def test_a_reconnection_does_not_land_at_another_instance(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    first, table = await put_aside(tables, ann), tables.table
    await ann.ask("start")
    twin = await tables.open(resume=first)
    route, tried = bob.client.route, []
    try_address = route.try_address

    async def twin_first(hosts, port):
        tried.append(port if tried else twin.invite.port)
        return await try_address(hosts, tried[-1])

    route.try_address = twin_first
    bob.client.drop_link()
    await bob.until(lambda: "reconnected" in codes(bob))
    assert (len(twin.roster.connected), len(table.roster.connected)) == (0, 2)
    await bob.client.leave()
    assert (await tables.join("Bob")).view["seat"] == 1


async def test_a_removal_at_one_instance_spares_those_present_at_the_other(tables):
    ann, eve = await tables.deal("Ann", "Eve")
    first = await put_aside(tables, ann)
    await ann.ask("lock", locked=True)
    _, mei = await tables.host("Mei", resume=first)
    await mei.ask("lock", locked=False)
    raj = await tables.join("Raj", watch=True)
    await ann.ask("remove", person=eve.id)
    assert (await tables.join("Eve")).view["seat"] is None
    await mei.until(lambda: mei.person("Eve")["stand_in"])
    assert [await mei.ask("sit"), await raj.ask("sit")] == [None, None]


@pytest.mark.parametrize("frozen_for_long", [False, True])
async def test_a_seat_is_offered_when_the_terminal_that_has_it_is_frozen(tables, frozen_for_long):
    ann, frozen = await tables.deal("Ann", "Bob")
    asked = []

    async def rejoin(name, in_use):
        asked.append((name, in_use))
        return True

    if frozen_for_long:  # the table has dropped it, and it will try to reconnect when it wakes
        frozen._listening.cancel()
        frozen.client.drop_link()
        await ann.until(lambda: ann.person("Bob")["away"])
    bob = await tables.join("Bob", rejoin=rejoin)
    assert (asked, bob.view["game"]) == ([("Bob", True)], frozen.view["game"])
    if frozen_for_long:
        frozen = type(frozen)(frozen.client)
    assert (await frozen.bye())["code"] == "replaced"
    assert await bob.ask("sit") is None
    bob.drop()
    assert (await tables.join("Bob")).view["seat"] == 1


async def test_a_second_player_on_one_account_gets_a_seat_of_their_own(tables):
    await tables.open()
    asked = []

    async def decline(name, in_use):
        asked.append(name)

    await tables.join("Bob")
    await tables.join("Mei", rejoin=decline)
    assert (await tables.join("Bob", rejoin=decline)).view["names"] == ["Bob", "Mei", "Bob 2"]
    assert asked == ["Bob"]


async def test_watching_leaves_ones_own_seat_alone(tables):
    _, bob = await tables.deal("Ann", "Bob")
    await bob.client.leave()
    watcher = await tables.join("Bob", watch=True)
    assert watcher.view["seat"] is None
    await watcher.client.leave()
    assert (await tables.join("Bob")).view["seat"] == 1


async def test_removing_an_absent_player_also_ends_the_watcher_that_they_came_back_as(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await bob.client.leave()
    watcher = await tables.join("Bob", watch=True)
    await ann.ask("remove", person=bob.id)
    assert (await watcher.bye())["code"] == "removed"


def test_serve_announces_its_new_code(tmp_path):
    with Serve("--private") as host, Join(host.address, "Ann", "--code", host.code) as ann:
        ann.expect("view")
        with Join(host.address, "Eve", "--code", host.code) as eve:
            ann.send({"type": "remove", "person": eve.expect("table")["you"]})
            assert host.expect("listening", port=host.port)["code"] not in (None, host.code)


def files(home):
    return sorted(path.parent.name for path in home.glob("*/*") if "-" in path.name or path.suffix == ".json")


async def test_a_finished_evening_leaves_no_tokens_or_locks(tables, home):
    players = await tables.deal("Ann", "Bob")
    await play(players)
    await tables.listeners.close()
    for player in players:
        await player.bye()
    assert files(home) == []


async def test_only_tokens_that_open_no_seat_expire(tables, home, monkeypatch):
    monkeypatch.setattr(tokens, "SPARE_TIME", -1)
    _, bob = await tables.deal("Ann", "Bob")
    for player in (bob, await tables.join("Eve", watch=True)):
        await player.client.leave()
        await player.bye()
    left_by_a_kill = paths.folder("locks") / "game-0000"
    left_by_a_kill.touch()
    for path in left_by_a_kill.parent.iterdir():
        os.utime(path, (0, time.time() - 3600))
    await tables.join("Mei")
    found = tokens.find_tokens(tables.table.id)
    assert {t.saved.name: t.held_elsewhere for t in found} == {"Ann": True, "Bob": False, "Mei": True}
    assert not left_by_a_kill.exists()
    for token in found:
        token.release()
