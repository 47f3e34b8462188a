"""A drop of under a minute changes nothing, and the table says what it is waiting for."""

import pytest

from kitchen_tui.games.cookoff.deck import BURN
from tests.support.rigging import claim_toast
from tests.support.tables import catch_up, kill


def waiting(player):
    found = player.table["waiting"]
    names = {person["id"]: person["name"] for person in player.table["people"]}
    return found and (found["reason"], [names[person] for person in found["people"]])


async def test_a_dealer_whose_page_reloads_is_still_the_dealer(tables):
    await tables.open()
    ann, bob = await tables.join_as_guest("Ann", "web:ann"), await tables.join("Bob")
    ann.drop()
    await tables.skip(50)
    assert (bob.table["controls"], waiting(bob)) == (ann.id, ("dealer", ["Ann"]))
    assert await bob.ask("lock", locked=True) == "not_allowed"
    ann = await tables.join_as_guest("Ann", "web:ann")
    await tables.skip(600)
    assert (bob.table["controls"], waiting(bob), bob.notices("dealer")) == (ann.id, None, [])


async def test_after_a_minute_the_role_passes_and_everyone_is_told(tables):
    ann, bob, cy = await tables.deal("Ann", "Bob", "Cy")
    ann.drop()
    await tables.skip(50)
    assert await bob.ask("stand_in", person=ann.id) == "not_allowed"
    await tables.skip(11)
    assert bob.notices("dealer") == cy.notices("dealer") == ["Bob is now the dealer."]
    assert await bob.ask("stand_in", person=ann.id) is None


async def test_the_dealer_of_a_table_that_crashed_is_its_dealer_again(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await ann.ask("give_controls", person=bob.id)
    ann.drop(), bob.drop()
    await kill(tables.listeners)
    await tables.open(resume="")
    ann = await tables.join("Ann")
    assert (ann.table["controls"], waiting(ann)) == (bob.id, ("resume", ["Bob"]))
    assert await ann.ask("carry_on") is None  # any player may, while the dealer is away
    assert (ann.table["paused"], waiting(ann)) == (False, None)


async def test_a_dealer_can_watch_and_can_pass_the_role_on(tables):
    await tables.open(bots=["easy"])
    ann = await tables.join("Ann")
    await ann.ask("watch")
    bob = await tables.join("Bob")
    assert await ann.ask("start") is None
    assert (ann.view["seat"], ann.table["controls"]) == (None, ann.id)
    assert await bob.ask("give_controls", person=bob.id) == "not_allowed"
    assert await ann.ask("give_controls", person=ann.person("Basil")["id"]) == "no_such_person"
    assert await ann.ask("give_controls", person=bob.id) is None
    await bob.catch_up()
    assert ann.notices("dealer") == bob.notices("dealer") == ["Bob is now the dealer."]


async def test_a_host_who_passed_the_role_on_cannot_be_removed_and_can_take_it_back(tables):
    _, ann = await tables.host()
    bob = await tables.join("Bob")
    await ann.ask("give_controls", person=bob.id)
    assert await bob.ask("remove", person=ann.id) == "not_allowed"
    assert await ann.ask("lock", locked=True) == "not_allowed"
    assert await ann.ask("give_controls", person=ann.id) is None
    assert ann.table["controls"] == ann.table["host"] == ann.id


async def test_a_player_takes_the_role_back_from_a_stranger_who_found_the_game_deserted(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    ann.drop(), bob.drop()
    await tables.skip(61)
    zed = await tables.join("Zed")
    assert zed.table["controls"] == zed.id
    assert (await tables.join("Bob")).table["controls"] == bob.id


@pytest.mark.parametrize("identity", ["web:tv", "key:tv"])
async def test_a_guest_who_chose_to_watch_is_not_dealt_in_after_reconnecting(tables, identity):
    await tables.open()
    screen = await tables.join_as_guest("tv", identity)
    await screen.ask("watch")
    await screen.ask("rename", name="Big screen")
    screen.drop()
    await tables.skip(3600)
    screen = await tables.join_as_guest("tv", identity)
    assert (screen.view["seat"], screen.person("Big screen")["plays_next"]) == (None, False)


async def test_a_host_who_chose_to_watch_is_not_dealt_in_after_a_resume(tables):
    host, ann = await tables.host(bots=["easy", "easy"], bot_delay=60)
    await ann.ask("watch")
    await ann.ask("start")
    await host.close()
    _, ann = await tables.host(resume="", bot_delay=60)
    await ann.ask("to_lobby")
    assert ann.view["names"] == ["Basil", "Saffron"]


@pytest.mark.parametrize(("wish", "seat"), [("watch", None), ("sit", 0)])
async def test_a_choice_that_a_dying_link_swallowed_is_sent_again(tables, wish, seat):
    await tables.open()
    ann = await tables.join("Ann", watch=wish == "sit")
    ann.client.drop_link()
    ann.send(wish)
    await ann.until(lambda: ann.notices("reconnected"))
    await ann.catch_up()
    assert ann.view["seat"] == seat


async def test_a_latecomer_who_blips_at_the_deal_is_dealt_in(tables):
    ann, _ = await tables.deal("Ann", "Bob")
    cy = await tables.join("Cy")
    await cy.cut()
    await tables.skip(5)
    await ann.ask("to_lobby")
    await ann.ask("start")
    await cy.mend()
    assert (cy.view["phase"], cy.view["seat"]) == ("playing", 2)


async def test_a_burn_that_was_on_its_way_when_the_link_dropped_counts(tables):
    ann, bob = await tables.deal("Ann", "Bob")
    await claim_toast(tables.table, ann, holders=[1])
    await bob.catch_up()
    await bob.cut()
    bob.send("move", prompt=bob.view["prompt"], move={"do": "burn"})
    await tables.skip(50)
    assert waiting(ann) == ("away", ["Bob"])
    await bob.mend()
    await ann.until(lambda: ann.view["game"]["discard_pile"] == [BURN])


async def test_waiting_for_a_rival_who_dropped_does_not_show_whether_they_passed(tables):
    for passes in (True, False):
        ann, bob, cy = await tables.deal("Ann", "Bob", "Cy")
        await claim_toast(tables.table, ann, holders=[])
        await catch_up(bob, cy)
        if passes:
            await bob.move({"do": "pass"})
        bob.drop()
        await ann.until(lambda ann=ann: ann.person("Bob")["away"])
        assert waiting(ann) == ("away", ["Bob"])
        await cy.move({"do": "pass"})
        await tables.skip(61)
        await ann.until(lambda ann=ann: ann.view["game"]["chefs"][0]["takings"] == 2)


async def test_a_game_dealt_to_someone_who_is_away_says_so_when_their_turn_comes(tables):
    await tables.open(game="rummy")
    ann, bob = await tables.join("Ann"), await tables.join("Bob")
    bob.drop()
    await ann.until(lambda: ann.person("Bob")["away"])
    await ann.ask("configure", starter=ann.id)
    await ann.ask("start")
    while ann.view["legal"]:
        assert waiting(ann) is None
        await ann.move(ann.view["legal"][-1])
    assert waiting(ann) == ("away", ["Bob"])
    await ann.ask("stand_in", person=bob.id)
    assert waiting(ann) is None


async def test_pausing_again_and_again_gains_no_time_on_the_turn_clock(tables):
    ann, _ = await tables.deal("Ann", "Bob", turn_time=600, bot_delay=600)
    await tables.skip(599)
    for _ in range(3):
        await ann.ask("pause", paused=True)
        assert waiting(ann) == ("pause", ["Ann"])
        await ann.ask("pause", paused=False)
        await tables.skip(0.4)
    assert ann.notices("timed_out") == ["Ann ran out of time."]
