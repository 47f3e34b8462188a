"""Joining, a turn and a reload in Firefox, and in WebKitGTK, which has Safari's engine."""

import time
from contextlib import ExitStack

import pytest

from kitchen_tui.present.presses import SEEN
from tests.web import rigged
from tests.web.conftest import WebEvening
from tests.web.other_browsers import eventually, firefox, webkit

PICTURES_HAVE_LOADED = "return [...document.images].every((it) => it.naturalWidth) && document.images.length"


def press(browser, name):
    """Until it has gone or changed its name, since a press that comes too soon does nothing."""
    browser.wait_for("button", name)

    def has_gone():
        time.sleep(SEEN)
        button = browser.find("button", name)
        if button:
            browser.click(button)
        return not button

    eventually(has_gone)


@pytest.mark.parametrize("start", [firefox, webkit])
def test_joining_a_turn_and_a_reload(tmp_path, start):
    (tmp_path / "browser").mkdir()
    with ExitStack() as stack:
        evening = WebEvening(tmp_path, stack, new_profile=None)
        bob = evening.keep(start(tmp_path / "browser"))
        rigged.serve(evening, "--start-at", 2)
        bob.open(evening.url)
        bob.type(bob.wait_for("textbox", "What shall we call you?"), "Bob")
        bob.click(bob.wait_for("button", "Sit down"))
        bob.wait_for("button", "Try a lesson")
        ann = evening.join("Ann")
        press(bob, "A1")
        eventually(lambda: bob.run(PICTURES_HAVE_LOADED))

        bob.reload()
        bob.wait_for("button", "A1, Bread")
        press(bob, "A2")
        press(bob, "Cook French Toast")
        rigged.move(ann, "pass")
        press(bob, "End turn")
        view = ann.expect("view", lambda view: view["game"]["turn"] == 1)
        assert (view["names"], view["game"]["chefs"][0]["takings"]) == (["Bob", "Ann"], 2)
        assert evening.host.kill() == ""
