"""The rules of presses hold in the lobby and in every dialog of a real table."""

from contextlib import asynccontextmanager
from random import Random

import pytest

from kitchen_tui.present import commands
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.server import grace, handover
from kitchen_tui.ui.terminal.commands import OpenPage
from kitchen_tui.ui.terminal.table.qr_code import QrDialog
from kitchen_tui.ui.terminal.widgets.buttons import ItemButton
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from tests.ui.pointing import IGNORED, place_of_row, tap_at
from tests.ui.user import PORTRAIT, SMALL, Guest, hosting, short_game, table_of, using

AN_HOUR = 3600  # on a busy machine a test can outlast a minute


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
