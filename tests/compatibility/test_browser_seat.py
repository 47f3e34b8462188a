"""A private game of Recipe Rummy between a bot and Bob in a browser, as first stored with that door open."""

import json
import shutil

import pytest

from tests.compatibility.test_released import HERE
from tests.support.page import Pages
from tests.support.processes import Serve
from tests.web.phone import LARGE, chromium

TOKEN = "0123456789abcdef" * 4
# What that release's page wrote to localStorage, besides the token and the table's id.
SETTINGS = {
    "name": "Bob",
    "theme": "light",
    "ascii": False,
    "motion": False,
    "bell": True,
    "hints": True,
    "game": "",
    "opponents": "easy,normal",
    "party": "",
    "open_hands": False,
    "problem": None,
}
TABLE = "b548cf5577c6d031"
KEPT = {"name": "Rob", "tab": "f" * 32, "settings": json.dumps(SETTINGS)}


@pytest.fixture
def link(home):
    shutil.copytree(HERE / "format1_browser", home)
    with Serve("--resume") as host:
        yield host.seen[0]["web_url"]


async def test_the_door_opens_with_its_old_secret_and_the_browsers_token_opens_its_seat(link):
    url, _, secret = link.rpartition("/")
    assert secret == "xnrm46"
    async with Pages() as pages:
        page = await pages.join(url, "Rob", token=TOKEN, columns=80, rows=24)
        await page.sees("Berry Pie")


def opened_with(profile, link, kept):
    """A tab of a browser that has this in its storage already."""
    page = profile.new_page()
    page.goto(link.rpartition("/")[0] + "/page.css")
    page.evaluate("(kept) => Object.assign(localStorage, kept)", kept)
    page.goto(link)
    return page


def test_a_browser_keeps_its_seat_its_name_and_its_settings(link):
    with chromium() as new_profile:
        page = opened_with(new_profile(LARGE), link, KEPT | {"token": TOKEN, "table": TABLE})
        page.get_by_text("Berry Pie").first.wait_for()
        assert {"light", "still"} <= set(page.locator("html").get_attribute("class").split())
        kept = page.evaluate("({ ...localStorage })")
        assert (kept["token"], kept["name"], kept["table"]) == (TOKEN, "Rob", TABLE)
        wanted = {"theme": "light", "motion": False, "hints": True, "sound": True}
        assert wanted.items() <= json.loads(kept["settings"]).items()


def test_a_browser_from_an_earlier_table_is_not_asked_its_name_and_keeps_its_short_token():
    """That page's tokens had 32 digits."""
    kept = KEPT | {"token": TOKEN[:32], "table": "0" * 16}
    with Serve("--web-port", 0) as host, chromium() as new_profile:
        page = opened_with(new_profile(LARGE), host.seen[0]["web_url"], kept)
        for _ in range(2):
            page.get_by_role("button", name="Start the game").wait_for()
            assert page.get_by_text("Rob", exact=True).count() == 1
            assert page.evaluate("localStorage.token") == TOKEN[:32]
            page.reload()
