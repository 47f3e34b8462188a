"""The page itself: its question, its size, its keyboard and its title."""

import re
import subprocess
from functools import partial
from itertools import cycle

import pytest

from tests.support.processes import KITCHEN, QUICK_RUMMY, play
from tests.support.scanner import photograph, scan
from tests.web.phone import LARGE, SMALL

HTML = "<img src=x onerror=f>"


def test_the_name_is_asked_once_and_stays_text(evening):
    evening.serve()
    profile, asked_for = evening.profile(), []
    profile.on("request", lambda request: asked_for.append(request.url))
    bob = evening.phone(profile=profile)
    bob.page.get_by_label("What shall we call you?").fill(HTML[:20])
    assert evening.children() == []
    bob.page.get_by_text("Sit down").tap()
    bob.wait_for("<img src")
    bob.page.reload()
    bob.wait_for("<img src")
    assert bob.page.locator("img").count() == 0
    assert asked_for
    assert all(url.startswith(evening.url) for url in asked_for)


def test_a_terminal_that_fails_to_load_is_fetched_again(evening):
    evening.serve()
    profile = evening.profile()
    profile.route("**/textual.js", lambda route: route.abort())
    bob = evening.phone("Bob", profile=profile)
    bob.wait_for("Reconnecting")
    profile.unroute("**/textual.js")
    bob.wait_for("Start the game")


def barely_fits(least, text):
    lines = text.split("\n")
    return "Start the game" in text and 1 <= min(len(lines[0]) / least[0], len(lines) / least[1]) < 1.1


@pytest.mark.parametrize("device", [SMALL, LARGE, "iPad Mini", "Desktop Chrome"])
def test_the_type_is_as_large_as_a_layout_allows_both_ways_up(evening, device):
    evening.serve()
    bob = evening.phone("Bob", profile=evening.profile(device, sharp=True))
    for _ in range(2):
        window = bob.page.viewport_size
        least = (80, 24) if window["width"] > window["height"] else (44, 34)
        bob.wait_for(partial(barely_fits, least))
        box = bob.page.locator(".xterm-screen").bounding_box()
        assert 0.95 * window["width"] < box["width"] <= window["width"]
        assert 0.94 * window["height"] < box["height"] <= window["height"]
        assert bob.shows_nothing_stale
        bob.rotate()


def test_the_keyboard_comes_only_for_typing_and_covers_nothing_typed(evening):
    evening.serve()
    ann, bob = evening.join("ann"), evening.phone("Bob")
    wants_keyboard = "document.activeElement.matches('input, textarea:not([inputmode=none])')"
    bob.tap("Options")
    bob.wait_for("More")  # the pager comes a frame later, and moves Done aside
    bob.tap("Done")
    assert not bob.page.evaluate(wants_keyboard)

    size, window = bob.size, bob.page.viewport_size
    bob.tap("Chat")
    bob.page.wait_for_function(f"() => {wants_keyboard}")
    bob.page.set_viewport_size(window | {"height": 300})  # as a keyboard does on some phones
    field = bob.page.get_by_label("Say something")
    field.fill("helo")
    field.fill("héllo 🍳 http://example.com")  # as autocorrect does
    assert field.bounding_box()["y"] < 20
    assert bob.size == size
    bob.page.set_viewport_size(window)
    field.press("Enter")
    assert ann.expect("chat")["text"] == "héllo 🍳 http://example.com"
    bob.page.wait_for_function(f"() => !{wants_keyboard}")

    bob.wait_for(lambda text: "Bob: héllo" in text and "Say:" not in text)
    bob.tap("example.com")
    bob.tap("Chat")
    field.fill("never mind")
    bob.page.get_by_label("Cancel").tap()
    field.wait_for(state="hidden")
    assert len(bob.profile.pages) == 1


def test_a_swipe_scrolls_a_list_and_moves_nothing_else(evening):
    evening.serve()
    bob = evening.phone("Bob", SMALL)
    bob.tap("Menu")
    bob.tap("Rules")
    bob.wait_for("▼ More")
    before, chromium = bob.text, bob.profile.new_cdp_session(bob.page)
    for kind, row in ("Start", 25), *(("Move", row) for row in range(24, 10, -1)), ("End", None):
        points = [dict(zip("xy", bob.point(20, row), strict=True))] if row else []
        chromium.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    bob.wait_for(lambda text: text != before and "▼ More" in text)
    assert bob.page.evaluate("[scrollY, visualViewport.scale, `${getSelection()}`]") == [0, 1, ""]


def test_a_desktop_plays_by_keys_and_its_title_says_whose_turn_it_is(evening):
    evening.serve(*QUICK_RUMMY, "--start-at", 2)
    ann, bob = evening.join("ann"), evening.phone("Bob", "Desktop Chrome")
    play([ann], until=lambda view: view["phase"] == "playing" and not view["legal"])
    bob.wait_for(lambda text: "YOUR TURN" in text and bob.page.title() == "● Your turn · Recipe Rummy")
    bob.page.keyboard.type("/hi\n")
    ann.expect("chat", text="hi")
    assert bob.page.is_hidden("#typing")
    keys = cycle(["ArrowLeft", "Enter"])
    bob.wait_for(lambda text: bob.page.keyboard.press(next(keys), delay=300) or "YOUR TURN" not in text)
    bob.wait_for(lambda text: bob.page.title() == "Recipe Rummy")


def test_a_phone_passes_the_code_on_to_the_next(evening):
    evening.serve("--private")
    bob = evening.phone("Bob", SMALL)
    bob.tap(" Invite  ")
    bob.tap("Show the QR code")
    bob.wait_for(lambda text: "Scan this" in text and scan(bob.page.screenshot()) == evening.url)
    assert evening.host.code.encode() not in bob.received


def test_serve_prints_the_link_and_its_code(monkeypatch):
    monkeypatch.setenv("PYTHONIOENCODING", "utf-8")
    with subprocess.Popen([*KITCHEN, "serve", "--port=0", "--web-port=0"], stdout=subprocess.PIPE) as host:
        lines = [host.stdout.readline().decode() for _ in range(18)]
        host.kill()
    link = re.search(r"http\S+", lines[2])[0]
    assert scan(photograph([[(char, 255, 0) for char in line] for line in lines[3:]])) == link


def test_a_phone_renames_itself_and_keeps_its_seat(evening):
    evening.serve()
    bob = evening.phone("Bob")
    bob.tap("you, dealer")
    field = bob.page.get_by_label("Your name")
    field.wait_for()
    assert field.input_value() == "Bob"
    field.fill("Robert")
    field.press("Enter")
    field.wait_for(state="hidden")
    bob.wait_for("Bob is now Robert.")
    bob.page.reload()
    bob.wait_for(lambda text: "Robert" in text and "Bob" not in text)
