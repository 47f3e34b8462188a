"""Particular doubled and late presses around the boards: at home, in the lobby and in its menus."""

from dataclasses import replace

import pytest

from kitchen_tui.present import commands
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from net.advert import Obstacle
from tests.ui.home.test_home import ListingServices, listing
from tests.ui.pointing import IGNORED, place_of, tap_at
from tests.ui.user import PORTRAIT, SMALL, Guest, hosting, short_game, using

SHAPES = pytest.mark.parametrize("size", [PORTRAIT, SMALL], ids=["portrait", "standard"])


async def first_of_two_taps(user, words, expected):
    await user.see(words)
    await user.pilot.pause()
    user.clock.stop()
    await tap_at(user, *place_of(user, words))
    await user.see(expected)
    user.clock.wait(0.2)


async def test_a_double_tap_on_a_player_in_the_lobbys_menu_removes_nobody():
    async with hosting(TableOptions(port=0), size=PORTRAIT) as ann:
        await Guest.at(ann.address, "Bob")
        await ann.tap("Menu")
        await ann.until(lambda: ann.dialog and ann.dialog.focused)
        await ann.walk_to("Bob", "down")
        await first_of_two_taps(ann, "Choose them", "Remove, and lock")
        first = ann.pointed.label
        for words in ("Remove Bob", "Remove, and lock", "Make Bob the dealer"):
            await tap_at(ann, *place_of(ann, words))
            await ann.see(IGNORED, "Do nothing")
            assert ann.pointed.label == first, "Enter would now press the row of the tap that was ignored"
        assert ([it.name for it in ann.session.table.people], ann.session.table.locked) == (
            ["Ann", "Bob"],
            False,
        )


@SHAPES
async def test_a_tap_does_not_land_on_a_row_that_has_just_slid_under_the_finger(size):
    async with hosting(short_game(start_at=2), size=size) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await Guest.at(ann.address, "Mei", watch=True)
        await ann.see("1 watching")
        ann.app.page.presenter.perform(commands.OpenPerson(bob.state.table.you))
        await ann.see("Remove, and lock")
        await ann.pilot.pause()
        ann.clock.stop()
        before = place_of(ann, "Remove Bob")
        bob.client.drop_link(stay_away=True)
        await ann.see("Give the seat to Mei")
        await ann.pilot.pause()
        assert place_of(ann, "Remove Bob") != before, "the dialog did not grow"
        ann.clock.wait(0.2)
        await tap_at(ann, *place_of(ann, "Remove, and lock"))
        await ann.see(IGNORED)
        assert not ann.session.table.locked


async def test_a_second_tap_that_waited_for_a_busy_app_is_judged_as_of_its_arrival():
    async with hosting(short_game(bots=["easy"], start_at=2, bot_delay=60), size=PORTRAIT) as ann:
        await ann.see("DECK")
        await ann.tap("Menu")
        await first_of_two_taps(ann, "Back to the lobby", "Stop it for everyone")
        ann.app.press_clock = None  # so that the app heeds the time on an event
        ann.clock.wait(1)
        await tap_at(ann, *place_of(ann, "Stop it for everyone"), ago=1)
        await ann.see(IGNORED, "Play on")
        assert ann.session.phase == "playing"


async def test_a_double_tap_on_back_to_the_lobby_stops_no_game():
    async with hosting(short_game(bots=["easy"], start_at=2, bot_delay=60), size=PORTRAIT) as ann:
        await ann.see("DECK")
        await ann.tap("Menu")
        await first_of_two_taps(ann, "Back to the lobby", "Stop it for everyone")
        await tap_at(ann, *place_of(ann, "Stop it for everyone"))
        await ann.see(IGNORED, "Play on")
        assert ann.session.phase == "playing"


@SHAPES
async def test_no_lobby_button_moves_as_the_table_fills_and_a_late_press_on_a_new_one_is_ignored(size):
    def places():
        return {it.id: it.region for it in ann.app.screen.query("#main ItemButton") if it.item}

    async with hosting(TableOptions("rummy", port=0, bots=["easy"] * 4), size=size) as ann:
        await ann.see("Add a bot")
        before = places()
        await Guest.at(ann.address, "Bob")
        await ann.see("Bob sat down")
        assert places() == before
        ann.clock.stop()
        await Guest.at(ann.address, "Bartholomew")
        await ann.see("Seat Barth")
        await ann.pilot.pause()
        assert list(places().values()) == list(before.values())
        ann.clock.wait(0.2)
        await tap_at(ann, before["add_bot"].x + 3, before["add_bot"].y)
        await ann.press("f")
        await ann.see(IGNORED)
        assert sum(bool(person.bot) for person in ann.session.table.people) == 4
        ann.clock.wait(1)
        await ann.press("f")
        await ann.until(lambda: sum(bool(person.bot) for person in ann.session.table.people) == 3)


async def test_enter_on_someone_who_has_just_left_does_nothing():
    async with hosting(short_game(bots=["easy"], start_at=2, bot_delay=60)) as ann:
        await ann.see("t table")
        await Guest.at(ann.address, "Bob", watch=True)
        mei = await Guest.at(ann.address, "Mei", watch=True)
        await ann.see("2 watching")
        await ann.press("t")
        await ann.until(lambda: ann.dialog and ann.dialog.focused)
        await ann.walk_to("Mei", "down")
        await mei.leave()
        await ann.see("gone")
        await ann.press("enter")
        assert (ann.pointed.label, ann.session.table.paused) == ("Mei", False)


async def test_enter_for_a_question_that_has_just_gone_does_not_deal():
    async with hosting(TableOptions(port=0)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("All set")
        bob.client.drop_link(stay_away=True)
        await ann.see("Bob is away")
        await ann.press("enter")
        await ann.see("▸ Wait for them")
        ann.clock.stop()
        bob.client.may_reconnect.set()
        await ann.see("All set")
        await ann.lose_sight_of("Wait for them")
        ann.clock.wait(0.2)
        await ann.press("enter")
        await ann.see(IGNORED)
        assert ann.session.phase == "lobby"
        await ann.see("All set")  # the hint line is given back


@pytest.mark.parametrize(("key", "phase"), [("r", "playing"), ("l", "lobby")])
async def test_a_key_that_comes_with_the_end_of_a_game_waits_until_the_result_has_been_seen(key, phase):
    async with hosting(short_game(bots=["easy"], start_at=2)) as ann:
        ann.clock.stop()
        await ann.play_out()
        await ann.see("play again")
        ann.clock.wait(0.2)
        await ann.press(key)
        await ann.see("TOO SOON")
        assert ann.session.phase == "over"
        ann.clock.wait(1)
        await ann.press(key)
        await ann.until(lambda: ann.session.phase == phase)


async def test_g_does_not_end_a_pause_that_has_only_just_begun():
    async with hosting(short_game(start_at=2)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("Order of play")
        ann.clock.stop()
        bob.client.send(requests.Pause(True))
        await ann.see("g carry on")
        ann.clock.wait(0.2)
        await ann.press("g")
        await ann.see("TOO SOON")
        assert ann.session.table.paused


async def test_a_double_click_on_the_key_bar_does_not_press_the_key_that_takes_its_place():
    async with hosting(TableOptions(port=0)) as ann:
        await ann.see("b bot")
        await ann.press("s")
        await first_of_two_taps(ann, "q close", "b bot")
        await tap_at(ann, *place_of(ann, "q leave"))
        await ann.see(IGNORED, "Start the game")


@pytest.mark.parametrize("change", ["appears", "can now be joined", "goes"])
async def test_enter_at_home_does_not_follow_a_cursor_that_a_table_has_just_moved(change):
    table = listing("Bob's table")
    walled = replace(table, obstacle=Obstacle("unreachable", "It is silent.", "Open the firewall."))
    before, after = {
        "appears": ([], [table]),
        "can now be joined": ([walled], [table]),
        "goes": ([table], []),
    }[change]
    async with using(services=lambda: ListingServices(before)) as ann:
        await ann.until(lambda: ann.app.services.browsing)
        await ann.see("▸ Bob's table" if change == "goes" else "▸ Host a table")
        ann.clock.stop()
        ann.app.services.announce(after)
        await ann.see("▸ Host a table" if change == "goes" else "▸ Bob's table")
        ann.clock.wait(0.2)
        await ann.press("enter")
        await ann.see(IGNORED, "Host a table")
