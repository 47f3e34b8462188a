"""What the app offers or says so that no seat, message or setting is lost without a word."""

import pytest

from kitchen_tui.present.opening import Hosting, Joining
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import messages
from kitchen_tui.table.storage.preferences import Preferences
from net.errors import Refusal
from tests.support.tables import Tables, kill
from tests.ui.user import Guest, hosting, table_of, until, using


async def test_the_remove_dialog_offers_to_lock_an_open_table():
    async with hosting(TableOptions(port=0)) as ann:
        eve = await Guest.at(ann.address, "Eve")
        await ann.see("Eve sat down")
        await ann.walk_to("Ann", "up")
        await ann.walk_to("Eve", "right")
        await ann.press("enter")
        await ann.click("Remove, and lock the table")
        await until(lambda: eve.heard and isinstance(eve.heard[-1], messages.Bye))
        with pytest.raises(Refusal, match="locked"):
            await Guest.at(ann.address, "Eve")


async def test_a_removal_puts_the_new_code_on_the_screen():
    async with hosting(TableOptions(port=0, private=True)) as ann:
        old = ann.session.party.machine.code
        await Guest.at(ann.address, "Eve", code=old)
        await ann.see("Eve sat down", old)
        await ann.walk_to("Ann", "up")
        await ann.walk_to("Eve", "right")
        await ann.press("enter")
        await ann.click("Remove Eve")
        await ann.lose_sight_of(old)
        await ann.see("has a new", ann.session.party.machine.code)


@pytest.mark.parametrize(("answer", "name"), [("Move that seat here", "Bob"), ("as a new player", "Bob 2")])
async def test_a_seat_that_another_terminal_holds_is_offered(answer, name):
    async with table_of("Ann", TableOptions(port=0)) as (address, _, _):
        await Guest.at(address, "Bob")
        async with using(Joining(address), name="Bob") as bob:
            await bob.click(answer)
            await bob.see("Ann will start the game.")
            assert bob.session.state.me.name == name


async def test_chat_that_a_crash_swallowed_is_reported():
    tables = Tables()
    (bob,) = await tables.deal("Bob", bots=["easy"], bot_delay=60)
    async with using(Joining(tables.address)) as ann:
        await ann.see("you are watching")
        await bob.client.leave()  # or the news of his return could take the line that is looked for
        swallowed = []
        ann.session.party.client.link.send = swallowed.append
        await ann.type("/hello")
        await ann.until(lambda: {"type": "chat", "text": "hello"} in swallowed)
        await kill(tables.listeners)
        await tables.open(resume="")
        await ann.see("may not have been sent")
        await ann.until(lambda: any("sent: hello" in toast.message for toast in ann.app._notifications))
    await tables.close()


@pytest.mark.parametrize("opening", [None, Hosting(TableOptions(port=0))], ids=["home", "table"])
async def test_settings_that_cannot_be_read_are_reported_and_kept(home, opening):
    home.mkdir()
    (home / "settings.json").write_text('{"name": "Ann",}', encoding="utf-8")
    async with using(opening, problem=Preferences.load().problem) as ann:
        await ann.see("Your settings were not read", "Until you mend")
    assert (home / "settings.json").read_text(encoding="utf-8") == '{"name": "Ann",}'
