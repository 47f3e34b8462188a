"""A phone's screen runs in the host's process, yet it gets the game and nothing of the host's machine."""

from collections import Counter

import pytest

from kitchen_tui.present import commands
from kitchen_tui.present.presses import Presses
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.web.sketch import Sketch
from net import limits
from net.guests import limits as guest_limits
from tests.support.page import Pages
from tests.support.tables import Tables

THE_HOSTS = {
    commands.Switch,
    commands.PreferAddress,
    commands.AskSharer,
    commands.LetGo,
    commands.OpenHands,
    commands.ToggleOpenHands,
}
PRESSES = 150


@pytest.fixture
def offered(monkeypatch):
    """The kinds of choice that any page has had a button for. Every press counts, however quick."""
    offered, item_button = set(), Sketch.item_button

    def watched(sketch, key, selector, item, *children, **attributes):
        offered.add(type(item.choice))
        return item_button(sketch, key, selector, item, *children, **attributes)

    monkeypatch.setattr(Sketch, "item_button", watched)
    monkeypatch.setattr(Presses, "tap", lambda *arguments: True)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1_000_000)
    monkeypatch.setattr(guest_limits, "BYTES_BURST", 10**9)
    return offered


def files_in(home):
    """All but the saved games and their locks, which the table itself writes."""
    files = [path for path in home.rglob("*") if path.is_file() and path.parent.name != "locks"]
    return {path: path.read_bytes() for path in files if not path.name.startswith("games.sqlite3")}


async def press_everything(page):
    """Whatever has been pressed least, and the menu first, but nothing that leaves."""
    pressed = Counter()
    for _ in range(PRESSES):
        keys = [key for key in page.buttons if not key.endswith(("leave", "learn", "real_game"))]
        in_menus = [key for key in keys if key == "menu" or key.startswith("sheet")]
        key = min(keys, key=lambda key: (pressed[key] / (5 if key == "menu" else 1), key not in in_menus))
        pressed[key] += 1
        await page.press_key(key)
        assert page.end is None, key


@pytest.mark.parametrize("first", ["Menu", "Start the game", "Try a lesson"])
async def test_a_dealer_on_a_phone_presses_everything(home, offered, first):
    """In a lesson the phone has a table of its own, and so is nearest to being a host."""
    Preferences.store("name", "The host's own name")
    tables = Tables()
    async with Pages() as pages:
        table = await tables.open(web=True, web_port=0, private=True, bots=["easy"])
        files, doors, code = files_in(home), table.doors, table.code
        page = await pages.join(f"http://127.0.0.1:{table.invite.web_port}/{table.link_secret}", "Bob")
        await page.press(first)
        await page.until(lambda: first == "Menu" or "scores" in page.buttons)
        await press_everything(page)
        assert files_in(home) == files
        assert table.doors == doors
        assert table.code is not None
    await tables.close()
    assert {commands.OpenSettings, commands.Prefer, commands.AskToLeave} <= offered
    assert not offered & THE_HOSTS
    traffic = "".join(page.received)
    assert not [secret for secret in (home.parent.name, code, "The host's own name") if secret in traffic]
