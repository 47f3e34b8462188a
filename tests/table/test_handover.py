"""A table goes to another machine with all that it has. `test_handover_faults.py` has what can go wrong."""

import asyncio

import msgspec
import pytest

from kitchen_tui.present import commands
from kitchen_tui.table.client.client import Client
from kitchen_tui.table.client.tokens import find_tokens
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.server import handover
from net import deeds
from net.errors import Refusal
from net.server import Server
from net.tls import Identity
from tests.support.machines import Computer
from tests.support.page import Pages, token_of
from tests.support.tables import Player, until


async def deal(machines, **options):
    ann, *guests = machines
    await ann.open_table(**options)
    for guest in guests:
        await guest.go_to(ann.address, code=ann.at.party.machine.code)
    await ann.hosts(*guests)
    await ann.at.deal()
    await until(lambda: all(it.at.board for it in guests))
    return ann.server.match.header.id


async def freeze(giver, heir, monkeypatch):
    """Stops a hand-over just before the giver lets go. Returns a function that lets it go on."""
    send, held = Client.send_raw, []

    def hold(client, raw):
        return held.append((client, raw)) if raw["type"] == "parcel_kept" else send(client, raw)

    monkeypatch.setattr(Client, "send_raw", hold)
    await giver.offer(heir)
    await heir.accept()
    await until(lambda: held)
    return lambda: send(*held[0])


def views(machines):
    return [msgspec.structs.replace(it.at.session.state.view, clocks=[]) for it in machines]


def but_for_the_host(table):
    people = [msgspec.structs.replace(person, can_host=False) for person in table.people]
    return msgspec.structs.replace(table, people=people, host=None, dealer=None, invite=None)


async def plays_on(machines):
    """Whoever is asked makes a move, and everyone sees it."""
    await until(lambda: not any(it.at.table.paused for it in machines))
    before = views(machines)
    mover = next(it for it in machines if it.at.board.scene.legal)
    mover.perform(commands.Play(mover.at.board.scene.legal[0]))
    await until(lambda: all(now != then for now, then in zip(views(machines), before, strict=True)))


@pytest.mark.parametrize("game", ["cookoff", "rummy"])
async def test_the_same_game_goes_on_there_and_back(machines, game):
    ann, bob, cy = machines
    game_id = await deal(machines, game=game, bots=["hard"], private=True, turn_time=600)
    code = ann.at.party.machine.code
    ann.perform(requests.Lock(True))
    await until(lambda: all(it.at.table.locked for it in machines))
    for old, new in [(ann, bob), (bob, ann), (ann, cy)]:
        await plays_on(machines)
        await old.skip_time(100)
        await old.is_heard_by(*machines)
        left = old.server.move_timers.clocks(None)[0].left
        before, table = views(machines), but_for_the_host(cy.at.table)
        await old.hand_to(new, *machines)
        await until(lambda: not any(it.at.table.paused for it in machines))
        await new.is_heard_by(*machines)
        assert (views(machines), but_for_the_host(cy.at.table)) == (before, table)
        assert left - 60 < cy.at.session.state.view.clocks[0].left <= left <= 503
        assert (new.at.party.machine.code, old.at.party.machine) == (code, None)
        assert new.at.session.is_dealer
        assert all(f"{new.name} hosts the table now." in it.notes for it in machines)
        assert (new.own_games, old.own_games) == ({game_id}, set())
        assert [(it.handed_to, it.key) for it in old.history] == [(new.name, None)]
    await plays_on(machines)


async def test_the_old_machine_does_not_offer_the_game_and_the_new_one_resumes_it(machines):
    ann, bob, cy = machines
    game_id = await deal(machines)
    before = views(machines)
    await ann.hand_to(bob, cy)
    await ann.quit()
    assert (await ann.call(asyncio.create_task, ann.resume())).startswith("There is no unfinished game")
    for typed in ("", game_id):
        with pytest.raises(Refusal, match="handed over to Bob"):
            await ann.open_table(resume=typed)
    await bob.quit()
    await bob.open_table(resume="")
    await ann.go_to(bob.address)
    await bob.hosts(ann, cy)
    assert views(machines) == before


async def test_leaving_offers_it_first_and_leaves_a_bot_in_the_seat(machines):
    ann, bob, cy = machines
    await deal(machines)
    ann.perform(commands.AskToLeave())
    assert ann.at.labels == ["Hand the table to Bob", "Hand the table to Cy", "Stay", "Stop and leave"]
    ann.call(ann.at.choose, "Hand the table to Bob")
    await until(bob.at.presenter.dialog)
    assert "This computer will hold the whole deal" in bob.at.presenter.dialog().text
    assert (ann.at.alert, cy.at.alert) == ("Waiting for Bob to take the table.", "")
    bob.call(bob.at.choose, "Yes, host it here")
    assert await ann.flow == "Bob hosts the table now. A bot is playing for Ann until they return."
    await bob.hosts(cy)
    await until(lambda: not cy.at.table.paused)
    await bob.skip_time(1e8)
    await until(lambda: bob.at.board.scene.legal)
    assert (await ann.go_to(bob.address)).board.scene.seat == 0


async def test_a_lobby_goes_with_its_options_its_saved_games_and_its_removals(machines):
    ann, bob, cy = machines
    game_id = await deal(machines, title="Sunday")
    hands = views([ann, bob])
    removed = cy.at.party.client.route.token
    ann.perform(requests.ToLobby())
    ann.perform(requests.Remove(ann.at.person("Cy").id))
    ann.perform(requests.Configure(game="cookoff", settings={"target": "7"}, pace="brisk"))
    await until(lambda: bob.at.table.game == "cookoff")
    table = but_for_the_host(bob.at.table)
    await ann.hand_to(bob)
    assert but_for_the_host(bob.at.table) == table
    assert not bob.server.roster.with_token(removed)
    await bob.quit()
    await bob.open_table(resume=game_id)
    await bob.hosts(ann)
    assert [it.game for it in views([ann, bob])] == [it.game for it in hands]
    assert bob.at.person("Cy").stand_in


async def test_a_finished_game_keeps_its_wins_and_its_replay(machines):
    ann, bob, _ = machines
    await deal([ann, bob], settings={"recipes": "3"}, bot_delay=0)
    for machine in (ann, bob):
        machine.perform(requests.StepAway(True))
    await until(lambda: bob.at.session.phase == "over" and bob.history)
    ann.server.roster.seats[0].wins = 3
    await ann.hand_to(bob)
    assert (bob.at.session.phase, bob.at.person("Ann").wins) == ("over", 3)
    assert bob.at.session.has_stepped_away
    bob.perform(commands.BackToLobby())
    await until(lambda: ann.at.session.phase == "lobby")
    assert ann.history == bob.history
    assert [(it.finished, it.handed_to) for it in ann.history] == [(True, None)]


async def test_a_pause_and_those_who_share_either_computer_go_too(machines):
    ann, bob, _ = machines
    await ann.open_table(share=["Al"])
    await bob.go_to(ann.address, share=["Bea"])
    await until(lambda: len(ann.at.table.seated) == 4)
    await ann.at.deal()
    ann.perform(commands.Pause())
    await until(lambda: bob.at.table.paused_by)
    for old, new in [(ann, bob), (bob, ann)]:
        await old.hand_to(new)
        await until(lambda: not any(it.at.table.awaited or it.at.session.reconnecting for it in (ann, bob)))
        assert [[who.name for who in it.at.party.people] for it in (ann, bob)] == [
            ["Ann", "Al"],
            ["Bob", "Bea"],
        ]
        assert bob.at.table.name_of(bob.at.table.paused_by) == "Ann"
    await bob.call(asyncio.create_task, bob.at.party.add("Ben"))
    await until(lambda: ann.at.person("Ben"))


@pytest.mark.parametrize("finds", ["the old address", "the new address", "it by reconnecting"])
async def test_someone_who_was_away_gets_their_seat(machines, finds):
    ann, bob, cy = machines
    await deal(machines, private=True)
    before, old_address = views([cy]), ann.address
    if finds == "it by reconnecting":
        cy.at.party.client.drop_link(stay_away=True)
    else:
        await cy.quit()
    await ann.hand_to(bob)
    if finds == "it by reconnecting":
        cy.at.party.client.may_reconnect.set()
    else:
        await cy.go_to(old_address if finds == "the old address" else bob.address)
    await bob.hosts(cy)
    await until(lambda: "Bob hosts the table now." in cy.notes)
    assert views([cy]) == before


async def test_a_program_follows_and_is_sent_nothing_of_the_parcel(machines):
    ann, bob, cy = machines
    await ann.open_table()
    robot = Player(await cy.call(asyncio.create_task, cy.services.join(ann.address, "Robot")))
    await bob.go_to(ann.address)
    await ann.at.deal()
    await until(lambda: robot.last.get("deck"))
    with pytest.raises(
        Refusal, match="Robot's Kitchen is too old to host this table, or is run by a program"
    ):
        await ann.at.party.machine.offer(robot.id)
    await ann.offer(bob)
    assert await robot.ask("accept_table", fingerprint="", addresses=[], port=1) == "not_offered"
    before, heard = robot.view, []
    link = robot.client.link
    link._take = lambda message, take=link._take: (heard.append(message["type"]), take(message))
    await bob.accept()
    await robot.until(lambda: robot.notices("moved"))
    await robot.catch_up()
    assert robot.view == before
    assert "bye" not in robot.last
    assert set(heard) - {"ping", "pong", "table"} == {"notice", "bye"}
    robot.drop()


async def test_a_token_goes_to_no_certificate_without_the_last_hosts_deed(machines, tmp_path):
    ann, bob, cy = machines
    await deal(machines)
    await ann.hand_to(bob, cy)
    await bob.hand_to(ann, cy)
    table, (there, back) = ann.server.id, ann.server.deeds
    await cy.quit()
    stranger, bobs = Identity.load(tmp_path / "keys"), Identity.load(bob.home / "keys")
    anns = Identity.load(ann.home / "keys")
    own_word = deeds.sign(stranger, table, 3, stranger.fingerprint)
    (token,) = cy.call(find_tokens, table)
    token.release()

    async def is_sent_the_token(identity, shown):
        joins = []

        async def listen(link):
            joins.append(await link.receive())

        server = Server(identity, table, listen, deeds=shown)
        with pytest.raises(Refusal):
            await cy.go_to(f"127.0.0.1:{await server.listen('127.0.0.1', 0)}")
        await server.close()
        return token.saved.token in str(joins[0])

    for identity, shown in [
        (stranger, []),
        (stranger, [there, back]),
        (stranger, [there, back, own_word]),
        (stranger, [msgspec.structs.replace(own_word, certificate=there.certificate)]),
        (stranger, [deeds.sign(anns, "another", 3, stranger.fingerprint)]),
        (bobs, [there]),  # it was true once
        (bobs, [msgspec.structs.replace(there, number=3)]),
    ]:
        assert not await is_sent_the_token(identity, shown)
    assert await is_sent_the_token(stranger, [deeds.sign(anns, table, 3, stranger.fingerprint)])


async def test_a_phone_is_sent_on_by_a_host_who_leaves_at_once(machines):
    ann, bob, _ = machines
    await ann.open_table(web=True, web_port=0)
    await bob.go_to(ann.address)
    async with Pages() as pages:
        page = await pages.join(ann.at.table.invite.web_url, "Di")
        await ann.hand_to(bob, leaving=True)
        assert await page.ending() == "moved"
    assert await ann.flow == "Bob hosts the table now."
    assert [person.name for person in bob.at.table.people] == ["Bob", "Di"]


async def test_a_phone_is_given_a_ticket_that_opens_its_seat_once(machines):
    ann, bob, _ = machines
    await ann.open_table(web=True, web_port=0, private=True)
    old_link = ann.at.table.invite.web_url
    await bob.go_to(ann.address, code=ann.at.party.machine.code)
    async with Pages() as pages:
        awake, asleep = await pages.join(old_link, "Di"), await pages.join(old_link, "Eve")
        await ann.at.deal()
        await asleep.close()
        await ann.hand_to(bob)
        asleep = await pages.open(old_link, "Eve")
        for name, page in [("Di", awake), ("Eve", asleep)]:
            assert await page.ending() == "moved"
            link, ticket = msgspec.json.decode(page.received[-1])["go"].split("#ticket=")
            assert link == bob.at.table.invite.web_url
            assert token_of(name) not in page.received[-1]
            await pages.join(link, f"{name} at Bob's", ticket=ticket)
            await until(lambda name=name: not bob.at.person(name).away)
            thief = await pages.open(link, "Thief", ticket=ticket, name="")
            assert await thief.ending() in ("seat_kept", "name_needed")
        assert [person.name for person in bob.at.table.people] == ["Ann", "Bob", "Di", "Eve"]


async def test_a_phone_that_slept_through_two_moves_is_sent_on_to_its_seat(machines):
    ann, bob, cy = machines
    await ann.open_table(web=True, web_port=0)
    link = ann.at.table.invite.web_url
    for guest in (bob, cy):
        await guest.go_to(ann.address)
    async with Pages() as pages:
        page = await pages.join(link, "Di")
        await ann.at.deal()
        await page.close()
        await ann.hand_to(bob, cy)
        await bob.hand_to(cy, ann)
        ticket = ""
        for token in ("Di", "Di at Bob's"):
            page = await pages.open(link, token, ticket=ticket)
            assert await page.ending() == "moved"
            link, ticket = msgspec.json.decode(page.received[-1])["go"].split("#ticket=")
        await pages.join(link, "Di at Cy's", ticket=ticket)
        await until(lambda: not cy.at.person("Di").away)


async def test_an_heir_is_reached_at_the_address_that_it_came_from(machines, monkeypatch):
    """Over a VPN, that is not among those that it names."""
    ann, bob, cy = machines
    await deal(machines)
    real, named = handover.local_addresses, [["127.0.0.2"]]
    monkeypatch.setattr(handover, "is_loopback", lambda address: False)
    monkeypatch.setattr(handover, "local_addresses", lambda bind: named.pop() if named else real(bind))
    await ann.hand_to(bob, cy)
    await plays_on(machines)


async def test_a_game_that_was_played_at_a_second_instance_keeps_that_ones_lock(machines):
    ann, bob, _ = machines
    game_id = await deal([ann, bob])
    ann.perform(requests.ToLobby())
    await until(lambda: bob.at.session.phase == "lobby")
    again = Computer("Ann", ann.home.parent)
    await again.open_table(resume=game_id, private=True)
    code = again.at.party.machine.code
    again.perform(requests.ToLobby())
    again.perform(requests.Lock(True))
    await until(lambda: again.at.table.locked)
    await again.quit()
    await ann.hand_to(bob)
    await ann.quit()
    await bob.quit()
    await bob.open_table(resume=game_id)
    assert (bob.at.table.locked, bob.at.party.machine.code) == (True, code)
