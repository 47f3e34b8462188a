import pytest
from rich.cells import cell_len
from textual import events

from kitchen_tui.present.commands import Switch
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.storage.preferences import Preferences
from tests.ui.user import LARGE, SMALL, Guest, hosting, table_of, until, using

MARKUP = "[/][@click=app.quit]"


@pytest.mark.parametrize("size", [SMALL, LARGE], ids=["small", "large"])
async def test_the_lobby(size, snapshot):
    async with hosting(TableOptions(port=0, bots=["hard"]), size=size) as ann:
        bob = await Guest.at(ann.address, "Bob", plain=True)
        await Guest.at(ann.address, "Mei", watch=True)
        await ann.see("1 watching")
        bob.client.send(requests.Chat("Who is hungry?"))
        await ann.see("Bob: Who is hungry?", "hard bot", "line mode", "b bot", f"kitchen join {ann.address}")
        assert len(ann.session.table.seated) == 3
        assert ann.picture() == snapshot


async def test_every_option_steps_both_ways_and_the_game_is_remembered():
    async with hosting(TableOptions(port=0, bots=["easy"])) as ann:
        await ann.walk_to("Who starts", "up")
        await ann.press("right")
        await ann.see("◂ Ann ▸")
        await ann.walk_to("Turn clock", "up")
        await ann.press("left")
        await ann.see("◂ 120 s ▸")
        await ann.walk_to("First to", "up")
        await ann.press("enter")
        await ann.see("◂ $12 ▸")
        table = ann.session.table
        assert (table.starter, table.turn_time, table.settings["target"]) == (table.you, 120, "12")
        await ann.walk_to("Game", "up")
        await ann.click("Diner")
        await ann.until(lambda: ann.session.table.deck != "diner")
        await ann.click("◂ Cook-Off")
        await ann.see("◂ Recipe Rummy ▸", "Recipes")
    assert Preferences.load().game == "rummy"


async def test_the_host_is_told_why_the_game_cannot_start_and_manages_the_seats():
    async with hosting(TableOptions(port=0)) as ann:
        await ann.see(ann.session.table.obstacle[:24], "press b to add a bot")
        await ann.press("enter")
        await ann.until(lambda: ann.session.table.obstacle in ann.lines[-2])
        await ann.press("b")
        await ann.click("Hard")
        await ann.see("hard bot", "All set")
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("Bob sat down")
        await ann.walk_to("Ann", "up")
        await ann.walk_to("Bob", "right")
        await ann.press("enter")
        await ann.click("Remove Bob")
        await until(lambda: bob.heard and isinstance(bob.heard[-1], messages.Bye))
        await ann.click("Lock")
        await ann.see("Unlock", "locked")
        await ann.click("Watch")
        await ann.see("you are watching")
        await ann.press("i")
        await ann.see("you, dealer")


async def test_stepping_through_an_option_leaves_one_line_in_the_chat():
    async with hosting(TableOptions(port=0), size=LARGE) as ann:
        for settings in ({"target": "8"}, {"look_time": "1"}, {"target": "12"}, {"target": "15"}):
            ann.session.party.send(requests.Configure(settings=settings))
        await ann.see("First to: $15 (set by Ann).", "Look time: 1 s (set by Ann).")
        assert ann.text.count("set by Ann") == 2


async def test_one_key_each_makes_the_table_private_and_opens_the_ssh_door():
    async with hosting(TableOptions(port=0, ssh_port=0)) as ann:
        await ann.press("p", "O")
        await ann.until(lambda: ann.session.table.invite.ssh_port and ann.session.table.invite.private)
        invite = ann.session.table.invite
        await ann.see(
            f"ssh -p {invite.ssh_port} name@127.0.0.1", invite.ssh_fingerprint, ann.session.party.machine.code
        )
        await ann.press("o")
        await ann.lose_sight_of("SHA256")


async def test_a_guest_can_read_everything_and_change_nothing(snapshot):
    async with table_of("Bob", TableOptions(port=0)) as (address, _, _), using(Joining(address)) as ann:
        await ann.see("Bob will start the game.", "arrows move", "/ chat")
        assert ann.picture() == snapshot
        sent = []
        ann.session.party.send = sent.append
        await ann.press("enter", "b", "p", "o")
        await ann.walk_to("Game", "up")
        await ann.see("Flip tiles")
        await ann.press("enter", "up", "enter")
        await ann.walk_to("Game", "down")
        await ann.click("Diner")
        assert (sent, ann.dialog) == ([], None)


async def test_names_titles_and_chat_stay_text_and_move_no_column():
    async with hosting(TableOptions(port=0, title=f"{MARKUP}\x1b[2J")) as ann:
        for name in (MARKUP, "李小龍李小龍李小龍", "🍕Zoë\x9b\x07"):
            guest = await Guest.at(ann.address, name)
        guest.client.send(requests.Chat("[red]hi[/]\x1b]0;x\x07"))
        await ann.see("[red]hi[/]", f"{MARKUP} sat down")
        assert MARKUP in ann.lines[0]
        assert {cell_len(line) for line in ann.lines} == {80}
        assert ann.text.replace("\n", "").isprintable()
        await ann.click("[/][@click…")
        await ann.see(f"─ {MARKUP} ─", f"Remove {MARKUP}")
        await ann.press("q")
        await ann.lose_sight_of("Remove")
        await ann.press("q")
        await ann.see("Stop the table?", MARKUP)


async def test_fast_typing_goes_to_the_chat_and_sets_off_no_shortcut():
    async with hosting(TableOptions(port=0)) as ann:
        await ann.type("/bop quiet?")
        await ann.see("Ann: bop quiet?", "▸ Start the game")
        assert (len(ann.session.table.seated), ann.session.table.invite.private) == (1, False)


async def test_keys_that_outrun_the_screen_do_no_harm():
    async with hosting(TableOptions(port=0, ssh_port=0)) as ann:
        for key in "sqtqb3s":
            ann.app.post_message(events.Key(key, key))
        await ann.see("Basil", "▸ Theme")
        assert [person.bot for person in ann.session.table.seated] == [None, "hard"]


async def test_a_door_does_not_open_at_a_table_that_has_just_closed():
    async with hosting(TableOptions(port=0, ssh_port=0)) as ann:
        screen = ann.app.page
        await screen.release()
        await screen.perform(Switch("ssh"))
        await ann.pilot.pause(0.2)
        assert screen.session.table.invite.ssh_port is None


async def test_choosing_your_own_seat_changes_your_name():
    async with hosting(TableOptions(port=0)) as ann:
        await ann.click("you, dealer")
        await ann.see("What shall we call you?")
        await ann.type("[Annie]")
        await ann.see("Ann is now [Annie].")
