"""A watcher's large page, and the reactions' buttons."""

from pathlib import Path

import pytest

from tests.support.scanner import scan
from tests.web import crowded, rigged
from tests.web.phone import DESKTOP, SMALL

TELEVISIONS = [(960, 540), (1280, 720), (1280, 1024), (1920, 1080), (2560, 1080)]
FIND_FAULTS = Path(__file__).with_name("television_faults.js").read_text(encoding="utf-8")


def watch(evening):
    television = evening.phone("Room", profile=evening.profile(DESKTOP, reduced_motion="reduce"))
    television.page.locator(".marquee").wait_for()
    return television


@pytest.mark.parametrize("game", ["cookoff", "rummy"])
def test_the_fullest_table_fills_every_large_screen_and_no_phone(evening, game):
    crowded.lobby(evening, game, evening.profile(SMALL)).press("Start the game")
    television = watch(evening)
    for width, height in TELEVISIONS:
        television.page.set_viewport_size({"width": width, "height": height})
        assert television.page.evaluate(FIND_FAULTS) == [], (width, height)
    assert len(set(television.page.locator(".who bdi").all_inner_texts())) == 6
    television.page.set_viewport_size(SMALL["viewport"])
    assert not television.page.locator(".marquee").is_visible()


def test_a_dish_and_a_burn_take_the_stage_and_give_it_back(evening):
    bob, ann = rigged.deal(evening)
    television = watch(evening)
    page, pantry = television.page, television.page.locator(".pantry").bounding_box()
    assert page.locator(".marquee b").inner_text() == "Bob's turn"

    def was_shown(headline):
        """It may have come and gone on a busy machine."""
        television.until(lambda: headline in str(television.received), headline)

    for name in "A1", "A2", "Cook French Toast":
        bob.press(name)
    rigged.move(ann, "pass")
    was_shown("French Toast! +$2")
    page.locator(".spotlight").wait_for(state="detached")
    assert page.locator(".who b").all_inner_texts() == ["$2", "$0"]
    assert page.locator(".places .plates bdi").all_inner_texts() == ["French Toast"]

    bob.press("End turn")
    rigged.claim_omelette(ann)
    bob.press("Burn!", within=bob.find("contentinfo"))
    was_shown("spotlight burned")
    assert page.locator(".pantry").bounding_box() == pantry
    assert scan(page.screenshot()) == evening.url


def test_one_tap_reacts(evening):
    bob, ann = rigged.deal(evening)
    television = watch(evening)
    rigged.waste_a_turn(bob)
    bob.press("Wow!", within=bob.find("contentinfo"))
    ann.expect("chat", name="Bob", text="😮")
    television.until(lambda: "Bob 😮 Wow!" in television.messages())
    assert all("cheer" in str(screen.received) for screen in (bob, television))
    for screen in bob, television:
        screen.page.locator(".cheer").first.wait_for(state="detached")
