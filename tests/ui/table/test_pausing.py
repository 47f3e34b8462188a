"""Pausing, by choice and under a dialog, and the table's other options in the app."""

import pytest
from textual import events

from kitchen_tui.games.cookoff.deck import BURN
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import messages, requests
from tests.support.rigging import rig_toast
from tests.support.tables import Tables
from tests.ui.user import PORTRAIT, SMALL, Guest, hosting, short_game, using

SLOW = {"port": 0, "bots": ["easy"], "bot_delay": 60}


async def begin(ann):
    ann.session.party.send(requests.Configure(starter=ann.session.table.you))
    ann.session.party.send(requests.Start())
    await ann.see("YOUR TURN")


@pytest.mark.parametrize("key", ["question_mark", "t", "s", "q"])
async def test_the_only_terminal_pauses_under_a_dialog_and_keeps_its_cursor(key):
    async with hosting(TableOptions(**SLOW)) as ann:
        await begin(ann)
        await ann.press("down", "right", key)
        await ann.see("PAUSED")
        assert ann.session.state.view.legal == []
        await ann.press("escape")
        await ann.see("YOUR TURN")
        await ann.press("enter")
        await ann.until(lambda: list(ann.session.state.scene.view.face_up) == ["D5"])  # from C4
        assert "paused" not in ann.text


async def test_someone_who_arrives_ends_the_automatic_pause():
    async with hosting(TableOptions(**SLOW)) as ann:
        await begin(ann)
        await ann.press("question_mark")
        await ann.see("PAUSED")
        await Guest.at(ann.address, "Mei", watch=True)
        await ann.see("YOUR TURN")
        assert ann.dialog
        assert not ann.session.table.paused


@pytest.mark.parametrize("size", [SMALL, PORTRAIT], ids=["small", "portrait"])
async def test_a_pause_chosen_from_the_menu_outlasts_it(size):
    async with hosting(TableOptions(**SLOW), size=size) as ann:
        await begin(ann)
        await ann.click("Menu")
        await ann.see("PAUSED")
        await ann.click("Pause ")
        await ann.see("You paused the game.")
        await ann.press("question_mark", "escape", "a", "1")
        await ann.click("Carry on" if size == PORTRAIT else "carry on")
        await ann.see("YOUR TURN")
        assert ann.session.state.scene.view.face_up == {}


async def test_everyone_sees_who_paused_and_any_player_carries_on():
    async with hosting(TableOptions(port=0)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("Bob sat down")
        await begin(ann)
        bob.client.send(requests.Pause(True))
        await ann.see("Bob paused the game. Press g to carry on.")
        await ann.press("g")
        await ann.see("YOUR TURN")
        await ann.press("z")
        await ann.until(lambda: bob.state.table.paused_by == ann.session.table.you)


async def test_a_burn_pressed_under_help_ends_the_automatic_pause_and_counts():
    tables = Tables()
    table = await tables.open(bots=["easy"], bot_delay=60)
    async with using(Joining(tables.address)) as ann:
        await ann.see("Start the game")
        table.roster.seats.reverse()  # the rigged dish is seat 0's
        table.roster.next_seats = lambda: table.roster.seats
        table.starter = table.roster.seats[0]
        table.start()
        rig_toast(table, holders=[1])
        table.changed()
        for wanted in ("A1", "A2", "French Toast"):
            table._advance(0, next(move for move in table.match.legal[0] if wanted in repr(move)))
        await ann.see("French Toast")
        await ann.press("question_mark")
        await ann.see("PAUSED")
        await ann.until(lambda: ann.app.page.presenter.board.state.pause)
        await ann.press("ctrl+x")
        await ann.until(lambda: table.match.state.discard_pile == [BURN])
    await tables.close()


async def test_a_move_made_by_the_clock_says_so_in_the_log():
    async with hosting(short_game(bots=["easy"], start_at=2, turn_time=0.3)) as ann:
        await ann.see("The clock moved for you.")


async def test_the_dealer_gives_the_memory_aid_and_lowers_a_crowds_target():
    async with hosting(TableOptions(port=0, bots=["easy"] * 3)) as ann:
        await ann.walk_to("Memory aid", "up")
        assert "First to $8" not in ann.text
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("First to $8 suits 5 players")
        await ann.press("f")
        await ann.see("First to: $8 (set by Ann).")
        await ann.press("enter")
        await ann.see("faintly")
        await ann.press("down", "enter")
        await ann.until(lambda: [who.name for who in bob.state.table.people if who.aided] == ["Bob"])
        await ann.press("escape")
        await ann.see("memory aid", "Memory aid: Bob (set by Ann).")


@pytest.mark.parametrize("pasted", ["one\ntwo", "one\r\n\r\ntwo\n", "\n".join(["ten letters"] * 40)])
async def test_nothing_that_is_pasted_into_chat_is_lost(pasted):
    async with hosting(TableOptions(port=0)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.press("slash")
        ann.app.post_message(events.Paste(pasted))
        await ann.see(pasted.split()[-1])
        await ann.press("enter")

        def heard():
            return [word for it in bob.heard if isinstance(it, messages.Chat) for word in it.text.split()]

        await ann.until(lambda: heard() == pasted.split())


async def test_joiners_and_other_scripts_spaces_can_be_typed_into_chat():
    async with hosting(TableOptions(port=0)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.type("/👩\u200d🍳 می\u200cروم 你\u3000好 oui\u00a0!")
        await ann.until(lambda: any(isinstance(it, messages.Chat) for it in bob.heard))
        heard = [it.text for it in bob.heard if isinstance(it, messages.Chat)]
        assert heard == ["👩\u200d🍳 می\u200cروم 你 好 oui !"]


async def test_a_hand_at_a_shared_terminal_is_hidden_by_a_pause():
    async with hosting(short_game(share=["Bob"], start_at=2)) as ann:
        await ann.click("Show cards")
        await ann.see("Hide")
        await ann.press("z")
        await ann.see("PAUSED")
        await ann.until(lambda: ann.app.page.presenter.board.scene.view.hand is None)
        await ann.press("g")
        await ann.see("Others, look away")
