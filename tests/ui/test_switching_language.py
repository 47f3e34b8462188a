"""The switch, as someone who reads no English finds it."""

import pytest

from kitchen_tui import games, text
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.storage.preferences import Preferences
from tests.support.languages import said_in
from tests.ui.user import PORTRAIT, SMALL, hosting, short_game, using

SHAPES = pytest.mark.parametrize("size", [PORTRAIT, SMALL], ids=["portrait", "small"])


@pytest.fixture(autouse=True)
def _all_languages(offered):
    offered.update(text.offered())


@SHAPES
async def test_at_home_a_click_on_the_globe_lists_every_language_and_the_choice_is_kept(size):
    async with using(size=size) as ann:
        await ann.click("🌐")
        await ann.see(*text.offered().values())
        await ann.click("Deutsch")
        await ann.see(said_in("de", "Host a table"), said_in("de", "Tables on your network"))
        assert "Host a table" not in ann.text
    assert Preferences.load().language == "de"


@SHAPES
async def test_in_the_lobby_too(size):
    async with hosting(TableOptions(port=0), size=size) as ann:
        await ann.click("🌐")
        await ann.see("Español", "简体中文")
        await ann.click("简体中文")
        await ann.see(said_in("zh", "{name}'s table", name="Ann"), said_in("zh", "Menu"))


async def test_without_emoji_the_names_and_the_key_still_show_the_way():
    async with using(ascii=True) as ann:
        await ann.see("Espanol", "(L)")
        await ann.press("l")
        await ann.walk_to("Français", "down")
        await ann.press("enter")
        await ann.until(lambda: Preferences.load().language == "fr")


@pytest.mark.parametrize("name", games.NAMES)
async def test_in_the_middle_of_a_turn_the_whole_board_changes_and_the_turn_goes_on(name):
    async with hosting(short_game(game=name, settings={}, bots=["easy"], start_at=2)) as ann:
        await ann.see("YOUR TURN", "Order of play")
        legal = ann.app.page.board.presenter.scene.legal
        await ann.press("s")
        await ann.walk_to("Language", "down")
        await ann.see("English, ", "Español")
        await ann.press("enter")
        await ann.walk_to("Español", "down")
        await ann.press("enter")
        await ann.see(said_in("es", "YOUR TURN"), said_in("es", "leave"))
        assert not ann.dialog
        assert "Order of play" not in ann.text
        assert ann.app.page.board.presenter.scene.legal == legal
