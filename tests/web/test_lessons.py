"""A phone takes the lesson by itself, while it waits for the game."""

import pytest

from tests.web import rigged
from tests.web.phone import TINY

# What the guide asks for at each step, as the buttons to press.
STEPS = {
    "cookoff": "A1; A2; Paella, Put Paella; Next; Next; Burn!; Next; A1; B1; Cook Grilled Cheese; Next; "
    "End turn; Next; Next; To the Counter, Ask; Next; A2; C2; C3; B2; Play Extra Flip; B3; Cook Omelette; "
    "Next; Cook Paella; Next",
    "rummy": "Draw; 1/2 cup Sugar, Discard; Next; Next; Next; Take; Lay it down; Swap; "
    "1 cup Berries, Discard; Next; Draw; Lay it down",
}


def take_step(phone, step):
    """Returns once the guide has gone on."""
    foot = phone.find("contentinfo")
    guide = foot.get_by_role("paragraph")
    words = guide.inner_text()
    table = phone.find("main").bounding_box()
    assert guide.bounding_box()["y"] >= table["y"] + table["height"], "the guide covers the cards"
    assert phone.page.locator(".foot .main, .foot .good").count() or phone.page.locator(".live").count() == 1
    for name in step.split(", "):
        phone.press(name, within=foot if name == "Burn!" else None)
    phone.until(lambda: guide.inner_text() != words)


@pytest.mark.parametrize("game", STEPS)
def test_the_whole_lesson_leads_back_to_the_lobby_and_the_table_sees_none_of_it(evening, game):
    evening.serve("--game", game)
    ann, bob = evening.join("Ann"), evening.seat("Bob", TINY)
    bob.press("Try a lesson")
    bob.wait_for("Welcome")
    for step in STEPS[game].split("; "):
        take_step(bob, step)
    bob.wait_for("You win")
    bob.press("Back to the lobby")
    bob.wait_for("How to play")

    bob.press("Chat and log")
    bob.enter("Say something", "ready")
    ann.expect("chat", text="ready")
    assert {message["phase"] for message in ann.seen if message["type"] == "view"} == {"lobby"}
    assert not [message for message in ann.seen if message.get("code") == "away"]


def test_a_lesson_can_be_stopped_and_begun_again_and_outlasts_a_reload(evening):
    evening.serve("--game", "cookoff")
    bob = evening.seat("Bob")
    for name in "Try a lesson", "A1", "Stop", "Try a lesson":
        bob.press(name)
    bob.wait_for("Welcome")
    bob.press("A1")
    bob.page.reload()
    bob.wait_for("Bread, a good start!")
    bob.press("A2")
    bob.wait_for("No Cheese.")


def test_the_deal_ends_the_lesson_and_the_real_game_is_playable_at_once(evening):
    rigged.serve(evening, "--start-at", 2)
    bob = evening.seat("Bob")
    for name in "Try a lesson", "A1", "Menu":
        bob.press(name)
    ann = evening.join("Ann")
    bob.wait_for(lambda text: "YOUR TURN" in text and "French Toast" in text)
    assert "GUIDE" not in bob.text
    assert "dialog" not in bob.text
    bob.until(lambda: "Flip" in bob.announcement)
    bob.press("B1")
    ann.expect(
        "view", lambda view: view["phase"] == "playing" and view["game"]["face_up"] == {"B1": "Cheese"}
    )
    bob.wait_for('button "B1, Cheese"')
