"""Everything around the boards, in a window of 44x34 and by taps alone."""

import re

import pytest
from textual.widgets import Button

from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.ui.terminal.widgets.menu import MenuList
from tests.ui.user import LARGE, PORTRAIT, SMALL, Guest, hosting, short_game, until, using

KEY_WORDS = re.compile(r"\b(Enter|[Pp]ress|Ctrl|arrows|click)\b")


def check_fit_for_a_thumb(user):
    assert not KEY_WORDS.search(user.text), user.text
    window = user.app.screen.region
    for widget in user.app.screen._compositor.visible_widgets:
        if isinstance(widget, Button):
            assert widget.size >= (6, 3), widget
            assert widget.size.height >= 3, widget
            assert window.contains_region(widget.region), widget
        if isinstance(widget, MenuList):
            assert min(widget._heights.values()) >= 3, widget


async def test_home_its_settings_and_the_rules(snapshot):
    async with using(size=PORTRAIT) as ann:
        await ann.see("Cook-Off with bots", "KITCHEN_BIND", "▼ More")
        check_fit_for_a_thumb(ann)
        assert re.sub("[▁-▇]│", " │", ann.picture()) == snapshot  # less the scroll bar, which settles later
        await ann.tap("Settings")
        await ann.tap("Dark or light")
        await ann.see("◂ light ▸")
        check_fit_for_a_thumb(ann)
        await ann.tap("Done")
        await ann.see("Tables on your network")
        await ann.tap("How to play each game")
        await ann.see("A memory race")
        await ann.tap("▼ More")
        await ann.lose_sight_of("A memory race")
        check_fit_for_a_thumb(ann)
        await ann.tap("Close")
        await ann.see("Tables on your network")
        await ann.tap("Close Kitchen")
        await until(lambda: ann.app.return_code == 0)


async def test_the_lobby_and_its_menus(snapshot):
    async with hosting(TableOptions(port=0), size=PORTRAIT) as ann:
        bob = await Guest.at(ann.address, "Bartholomew the Bold")
        await ann.see("sat down")
        check_fit_for_a_thumb(ann)
        assert ann.picture() == snapshot
        for opener, row, result in [
            ("Options", "Who starts", "◂ Ann ▸"),
            ("Invite", "Private table", "the code is"),
        ]:
            await ann.tap(opener)
            await ann.until(lambda: ann.dialog)
            await ann.tap(row)
            await ann.see(result)
            check_fit_for_a_thumb(ann)
            await ann.tap("Done")
            await ann.see("Table talk")
        await ann.tap("Add a bot")
        await ann.tap("Hard")
        await ann.see("hard bot")
        await ann.tap("Chat")
        await ann.see("Say:")
        check_fit_for_a_thumb(ann)
        await ann.press("h", "i")
        await ann.see("Say: hi")
        await ann.tap("Send")
        await until(lambda: any(getattr(message, "text", "") == "hi" for message in bob.heard))
        await ann.tap("Start the game")
        await ann.until(lambda: ann.session.phase == "playing")


async def test_turning_the_window_keeps_an_open_dialog_its_cursor_and_what_was_typed():
    async with hosting(TableOptions(port=0), size=SMALL) as ann:
        await ann.press("b", "down")
        for size in (PORTRAIT, (30, 10), LARGE):
            await ann.pilot.resize_terminal(*size)
            await ann.see("needs a window" if size == (30, 10) else "▸ Easy")
        await ann.press("enter")
        await ann.see("easy bot")
        await ann.press("slash", "y", "o")
        await ann.pilot.resize_terminal(*PORTRAIT)
        await ann.see("Say: yo", "Send")


async def test_home_comes_back_in_the_shape_that_the_window_took_at_a_table():
    async with using(size=SMALL) as ann:
        await ann.see("Learn Cook-Off")
        await ann.press("3")
        await ann.see("Welcome, chef!")
        await ann.pilot.resize_terminal(*PORTRAIT)
        await ann.lose_sight_of("arrows move")
        await ann.press("q")
        await ann.see("Tables on your network", "▼ More")
        check_fit_for_a_thumb(ann)


@pytest.mark.parametrize("size", [PORTRAIT, (44, 36), (44, 37)])
async def test_the_board_and_its_buttons_stay_in_sight_while_a_message_is_typed(size):
    async with hosting(short_game(bots=["easy"], start_at=2, bot_delay=60), size=size) as ann:
        await ann.see("DECK")
        await ann.press("slash")
        await ann.see("Say:", "Send", "DECK", "SPARE PILE", "Menu")
        await ann.click("Send")
        await ann.lose_sight_of("Say:")
        await ann.see("Recipe Rummy", "COOKS")
