"""The rules of presses around the boards: at home, in the lobby and in the dialogs of a real table."""

from contextlib import asynccontextmanager
from dataclasses import replace
from random import Random

import pytest
from rich.cells import cell_len
from textual import events

from kitchen_tui.present import commands
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.server import grace, handover
from kitchen_tui.ui.terminal.commands import OpenPage
from kitchen_tui.ui.terminal.table.qr_code import QrDialog
from kitchen_tui.ui.terminal.widgets.buttons import ItemButton
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from net.advert import Obstacle
from tests.ui.home.test_home import ListingServices, listing
from tests.ui.user import PORTRAIT, SMALL, Guest, hosting, short_game, table_of, using

IGNORED = "Too soon"
AN_HOUR = 3600  # on a busy machine a test can outlast a minute
SHAPES = pytest.mark.parametrize("size", [PORTRAIT, SMALL], ids=["portrait", "standard"])


async def settle(user):
    for _ in range(3):
        await user.pilot.pause(0)


async def tap_at(user, x, y, ago=0):
    style = user.app.screen.get_style_at(x, y)
    for kind in (events.MouseDown, events.MouseUp):
        event = kind(None, x, y, 0, 0, 1, False, False, False, x, y, style)
        event.time -= ago
        user.app.post_message(event)
    await settle(user)


def place_of(user, words):
    y, line = [(y, line) for y, line in enumerate(user.lines) if words in line][-1]
    return cell_len(line[: line.rindex(words)]), y


def place_of_row(user, menu, index):
    x = menu.content_region.x + 2
    return next(
        (x, y)
        for y in menu.region.line_range
        if user.app.screen.get_style_at(x, y).meta.get("option") == index
    )


def is_ready(dialog):
    return bool(dialog and (dialog.is_mounted if isinstance(dialog, QrDialog) else dialog.focused))


class Recorder:
    """Notes what the screen asks of its presenter, and lets through only what opens or closes a dialog."""

    def __init__(self, user):
        self.presenter, self.asked = user.app.page.presenter, []
        self.perform, self.presenter.perform = self.presenter.perform, self._note

    def _note(self, choice):
        self.asked.append(choice)
        self.perform(choice if isinstance(choice, commands.Open) else commands.Close())

    async def reset(self, user, opened):
        for choice in (commands.Close(), opened):
            if choice:
                self.perform(choice)
                await user.until(lambda it=choice: is_ready(user.dialog) == (it != commands.Close()))
        await user.pilot.pause()
        self.asked.clear()


async def aim(user, widget, index, by):
    """Returns a press of a button, or of a menu's row."""
    if index is not None:
        widget.highlighted = index
    user.app.screen.set_focus(widget)
    await user.pilot.pause()
    if by == "keys":
        return lambda: user.press("enter")
    point = place_of_row(user, widget, index) if index is not None else widget.region.center
    return lambda: tap_at(user, *map(int, point))


def controls(user):
    """Each button and row that leads somewhere, by the widget's place in the screen and the row's in it."""
    for place, widget in enumerate(user.app.screen.focus_chain):
        if isinstance(widget, ItemButton) and widget.item.choice:
            yield place, None, widget.item
        elif isinstance(widget, MenuList):
            yield from ((place, index, item) for index, item in enumerate(widget.items) if item.choice)


DIALOGS = {  # every one, by the moment at which it is tried
    "lobby": [
        commands.OpenOptions,
        commands.OpenInvitation,
        commands.OpenQrCode,
        commands.OpenBotLevels,
        commands.OpenLanguages,
        commands.AskName,
        commands.AskSharer,
        commands.AskToDeal,
    ],
    "playing": [
        commands.OpenTableMenu,
        commands.OpenAid,
        commands.OpenHands,
        commands.OpenRules,
        commands.OpenSettings,
        commands.OpenLog,
        commands.OpenReactions,
        commands.AskToPutAside,
        commands.OpenHeirs,
        commands.AskToLeave,
    ],
    "asked": [commands.AskToHost],
    "stopped": [commands.AskToWait],
}


@asynccontextmanager
async def as_a_guest(moment, size, monkeypatch):
    """Yields Ann, at Bob's game, and a function that brings up the moment's question."""
    monkeypatch.setattr(handover, "ANSWER_TIME", None)
    async with (
        table_of("Bob", short_game(start_at=2)) as (address, _, machine),
        using(Joining(address), size=size) as ann,
    ):
        await ann.see("DECK")

        async def bring_up():
            await (
                machine.offer(ann.session.table.you, leaving=False) if moment == "asked" else machine.close()
            )
            await ann.until(lambda: is_ready(ann.dialog))
            await ann.pilot.pause()

        yield ann, bring_up


@asynccontextmanager
async def at_moment(moment, size, monkeypatch):
    """Yields Ann, and all that she can open then."""
    dialogs = [kind() for kind in DIALOGS[moment]]
    if moment in ("asked", "stopped"):
        async with as_a_guest(moment, size, monkeypatch) as (ann, bring_up):
            await bring_up()
            yield ann, dialogs
        return
    monkeypatch.setattr(grace, "GRACE_TIME", AN_HOUR)
    options = TableOptions(port=0, bots=["easy"], bot_delay=AN_HOUR, share=["Cy"])
    async with hosting(options, size=size) as ann:
        bob = await Guest.at(ann.address, "Bob", can_host=True)
        await ann.until(lambda: len(ann.session.table.seated) == 4 and bob.state.table)
        dialogs.insert(0, commands.OpenPerson(bob.state.table.you))
        if moment == "playing":
            ann.session.party.send(requests.Start())
            await ann.see("Order of play")
        else:
            dialogs.insert(0, None)
            bob.client.drop_link(stay_away=True)  # so that dealing asks first
            await ann.see("Bob is away")
        yield ann, dialogs


def test_no_dialog_is_left_out():
    every = {kind for kind in commands.Open.__subclasses__() if kind.__module__ == commands.__name__}
    every.remove(commands.OpenRecord)  # only the page opens it at a table
    every -= {commands.OpenReview, commands.OpenReplay}  # screens, which tests/ui/replay tries
    assert {commands.OpenPerson}.union(*DIALOGS.values()) == every


@pytest.mark.parametrize(
    ("size", "by"), [(PORTRAIT, "taps"), (PORTRAIT, "keys"), (SMALL, "taps"), (SMALL, "keys")]
)
@pytest.mark.parametrize("moment", DIALOGS)
async def test_a_doubled_or_late_press_in_the_lobby_or_in_any_dialog_does_one_thing(
    moment, size, by, monkeypatch
):
    """In each it tries all that opens or closes a dialog, up to three, and a row that does something else."""
    dice = Random(f"{moment} {size} {by}")
    async with at_moment(moment, size, monkeypatch) as (ann, dialogs):
        recorder = Recorder(ann)
        ann.clock.stop()
        for opened in dialogs:
            await recorder.reset(ann, opened)
            found = [
                it for it in controls(ann) if it[2].id != "accept" and not isinstance(it[2].choice, OpenPage)
            ]
            if opened and by == "taps":  # these are late ones, meant for what the dialog has just covered
                ann.clock.wait(dice.uniform(0.01, 0.3))
                for place, index, _ in found:
                    await (await aim(ann, ann.app.screen.focus_chain[place], index, by))()
                assert recorder.asked == [], ann.text
            covering = [it for it in found if isinstance(it[2].choice, commands.Open | commands.Close)]
            others = [it for it in found if it not in covering and it[2].id != "chat"]
            for place, index, item in dice.sample(covering, min(len(covering), 3)) + dice.sample(
                others, min(len(others), 1)
            ):
                await recorder.reset(ann, opened)
                press = await aim(ann, ann.app.screen.focus_chain[place], index, by)
                ann.clock.wait(1)
                await press()
                await ann.until(lambda: recorder.asked)
                await ann.pilot.pause()
                ann.clock.wait(dice.uniform(0.15, 0.3))
                await press()
                await ann.pilot.pause()
                assert recorder.asked == [item.choice], ann.text


@pytest.mark.parametrize(
    ("moment", "keys", "meant"),
    [
        ("asked", ["enter", "n", "space", "y"], commands.AnswerOffer(True)),
        ("stopped", ["enter", "w", "space", "h"], commands.GoHome()),
    ],
)
async def test_a_key_for_the_board_does_not_answer_a_question_that_has_just_come_up(
    moment, keys, meant, monkeypatch
):
    async with as_a_guest(moment, SMALL, monkeypatch) as (ann, bring_up):
        recorder = Recorder(ann)
        ann.clock.stop()
        await bring_up()
        for key in keys:
            ann.clock.wait(0.05)
            await ann.press(key)
            await ann.pilot.pause()
            assert recorder.asked == [], key
        await ann.see(IGNORED)
        ann.clock.wait(1)
        await ann.press(keys[-1])
        await ann.until(lambda: recorder.asked == [meant])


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
