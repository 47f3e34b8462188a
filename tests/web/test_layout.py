"""The fullest boards on every size of screen, in English and in a language half as long again."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest

from kitchen_tui.text import PSEUDO, offered
from tests.support.processes import QUICK_COOKOFF
from tests.support.tools import require
from tests.web import crowded, rigged
from tests.web.phone import SIDEWAYS, SMALL, TINY

SIZES = [(320, 454), (375, 553), (412, 839), (568, 320), (667, 331), (839, 360), (768, 1024), (1280, 720)]
FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")

# Each screen is reached by pressing the first of these, whatever it is called.
SCREENS = {
    "cookoff": [
        ".main",
        ".hand .action",
        ".foot .key:last-child",
        ".tile >> nth=0",
        ".tile >> nth=1",
        ".counter .card",
    ],
    "rummy": [".main", ".wildcards .card", ".piles .back", ".spare .card"],
}
SHEETS = [".scores", ".sheet .close", ".talk-tool", ".talk .close"]


@pytest.fixture(autouse=True, scope="module")
def font():
    fonts = subprocess.check_output(["fc-list", "Noto Sans"]) if shutil.which("fc-list") else b""
    require(fonts, "the layout is measured in Noto Sans")


def screens(evening, game, language):
    """Yields the phone at each screen, and the way there."""
    phone = crowded.lobby(evening, game, evening.profile(SMALL, locale=language, reduced_motion="reduce"))
    yield phone, "the lobby"
    for selector in [".menu", ".sheet .close", *SCREENS[game], *SHEETS]:
        phone.page.set_viewport_size(SMALL["viewport"])
        press(phone, selector)
        if selector == ".main":
            phone.page.locator(".board").wait_for()
        yield phone, selector


def press(phone, selector):
    def counted():
        phone.look()
        return phone.tap(phone.page.locator(selector).first)

    phone.until(counted)


def faults_at(phone, width, height, *, scrolls=False):
    phone.page.set_viewport_size({"width": width, "height": height})
    return {f"{width}x{height}: {fault}" for fault in phone.page.evaluate(FIND_FAULTS, scrolls)}


def english_on(phone):
    """The pseudo-language has no unaccented letter. What is left is a name, a place, a code or a slip."""
    text = phone.page.evaluate(
        "[document.body.innerText, ...[...document.querySelectorAll('[aria-label]')].map(it => it.ariaLabel)]"
    )
    rejoin_code = phone.page.evaluate("localStorage.rejoinAdvice").split()[-1]
    names = " ".join([*crowded.RIVALS, "Bartholomew", "Kitchen", *offered().values(), rejoin_code])
    words = re.findall(r"[A-Za-z]{2,}", re.sub(r"127\.0\.0\.1\S*", "", " ".join(text)))
    return {f"English: {word}" for word in words if word not in names}


@pytest.mark.parametrize("language", ["en", PSEUDO])
@pytest.mark.parametrize("game", SCREENS)
def test_all_that_a_decision_needs_fits_every_screen(evening, game, language):
    faults = {}
    for phone, step in screens(evening, game, language):
        found = english_on(phone) if language == PSEUDO else set()
        for size in SIZES:
            found |= faults_at(phone, *size)
        faults |= {fault: step for fault in found if fault not in faults}
    assert not faults, "\n".join(f"after {step}, {fault}" for fault, step in sorted(faults.items()))


@pytest.mark.parametrize("game", SCREENS)
def test_text_at_twice_the_size_is_not_cut(evening, game):
    for phone, step in screens(evening, game, "en"):
        chromium = phone.profile.new_cdp_session(phone.page)
        chromium.send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
        assert phone.page.evaluate("getComputedStyle(document.body).fontSize") == "32px"
        assert not faults_at(phone, 375, 553, scrolls=True), step


def test_the_card_that_was_drawn_comes_into_sight(evening):
    phone = crowded.lobby(evening, "rummy", evening.profile(SMALL))
    phone.press("Start the game")
    phone.press("Draw")
    drawn = phone.button(re.compile(", new$")).bounding_box()
    assert 0 <= drawn["x"] <= SMALL["viewport"]["width"] - drawn["width"]


def test_a_tile_is_36_pixels_on_a_small_phone(evening):
    phone = crowded.lobby(evening, "cookoff", evening.profile(SMALL))
    phone.press("Start the game")
    tile = phone.button("D4").bounding_box()
    assert min(tile["width"], tile["height"]) >= 36


def test_the_newest_sentence_of_a_long_turn_is_in_sight(evening):
    bob, ann = rigged.deal(evening, device=TINY)
    for name in "To the Counter", "Ask Ann":
        bob.press(name)
    rigged.move(ann, "give")
    for name in "A1", "A2", "Cook French Toast":
        bob.press(name)
    rigged.move(ann, "pass")
    line = bob.page.locator(".latest")
    newest = line.locator("span", has_text="French Toast")
    newest.wait_for()
    assert line.locator("span").count() == 3
    assert newest.bounding_box()["y"] == line.bounding_box()["y"]


def test_a_replay_keeps_the_hand_of_whoever_moves_in_sight(evening):
    evening.serve(*QUICK_COOKOFF, "--bots", "hard,hard,hard,hard", "--start-at", 5, "--turn-time", 1)
    bob = evening.seat("Bob", TINY)
    for name in "Replay", "Pause", "By move":
        bob.press(name)
    for _ in range(6):
        bob.press("Next")
        hand, hands = (bob.page.locator(it).bounding_box() for it in (".open-hand.playing", ".open-hands"))
        assert hands["y"] - 1 <= hand["y"] <= hands["y"] + hands["height"] - hand["height"] + 1


def test_the_target_is_in_sight_at_a_full_table_on_a_small_phone(evening):
    phone = crowded.lobby(evening, "cookoff", evening.profile(SMALL))
    phone.press("Start the game")
    for device in SMALL, SIDEWAYS:
        phone.page.set_viewport_size(device["viewport"])
        assert "$8/10" in phone.button(re.compile("^Scores")).inner_text()


def test_on_its_side_the_ending_has_the_dishes_beside_the_results(evening):
    evening.serve(*QUICK_COOKOFF, "--bots", "hard,hard,hard,hard", "--start-at", 5, "--turn-time", 1)
    bob = evening.seat("Bob", SIDEWAYS)
    results = bob.find("list", "Results").bounding_box()
    dishes, foot = bob.find("region", "Dishes").bounding_box(), bob.page.locator(".foot").bounding_box()
    assert dishes["x"] >= results["x"] + results["width"]
    assert 0 < dishes["y"] < dishes["y"] + dishes["height"] <= foot["y"]
    assert not faults_at(bob, *SIDEWAYS["viewport"].values())


def test_a_long_list_fades_out_until_its_end_is_in_sight(evening):
    phone = crowded.lobby(evening, "cookoff", evening.profile(TINY, reduced_motion="reduce"))
    lobby = phone.find("main")

    def fade():
        return float(lobby.evaluate("it => getComputedStyle(it, '::after').opacity"))

    phone.until(lambda: fade() == 1)
    lobby.evaluate("it => it.scrollTo(0, it.scrollHeight)")
    phone.until(lambda: fade() < 0.05)
