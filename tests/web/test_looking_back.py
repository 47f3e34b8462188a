"""A phone's review and replay."""

import re

import pytest

from tests.support.processes import QUICK_COOKOFF, QUICK_RUMMY
from tests.web.test_for_everyone import Audit
from tests.web.test_layout import faults_at


@pytest.mark.parametrize("options", [QUICK_COOKOFF, QUICK_RUMMY], ids=["cookoff", "rummy"])
def test_a_phone_reviews_and_replays_the_game_that_it_played(evening, options):
    evening.serve(*options, "--bots", "hard", "--start-at", 2, "--turn-time", 1)
    bob, audit = evening.seat("Bob"), Audit()
    bob.press("Review")
    audit.check(bob, "Review for Bob, 1 of")
    bob.page.reload()
    bob.wait_for("Review for Bob, 1 of")
    bob.choose("Whose review")
    bob.press("Back", within=bob.find("dialog"))
    bob.wait_for(lambda text: re.search(r"Review for (?!Bob)", text))
    assert not faults_at(bob, 375, 553)

    bob.press("Close")
    bob.press("Replay")
    bob.wait_for("move 2 of")
    for name in "Pause", "By move", "Next":
        bob.press(name)
    audit.check(bob, "By turn")
    assert bob.page.locator(".open-hand .card").count() >= 4
    assert "Your" not in bob.text
    assert not audit.violations

    bob.press("Close")
    bob.button("Play again").wait_for()
    assert not bob.page.locator(".flash").count(), "the last dish is announced again"
    bob.press("Play again")
    bob.wait_for(lambda text: "GAME OVER" not in text and "Review" not in text)
