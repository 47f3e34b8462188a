"""The four rules about presses, by touch.

Where a rule is about time, the page's own clock is held still, and each touch says how long it lasted, so
a busy machine cannot stretch a press.
"""

import time

import pytest

from tests.web import rigged

# While `performance.now` is held, the page reports every press as made the instant that its picture came.
HOLD_CLOCK = "() => { const now = performance.now(); performance.now = () => now }"
FREE_CLOCK = "() => { delete performance.now }"


class Fingers:
    """Several at once, which Playwright's own taps cannot be."""

    def __init__(self, phone):
        self._phone = phone
        self._chromium = phone.profile.new_cdp_session(phone.page)
        self._down, self._down_at = {}, {}

    def down(self, finger, point, at=None):
        self._down[finger], self._down_at[finger] = {"id": finger, **point}, at or time.time()
        self._send("touchStart", self._down.values(), self._down_at[finger])

    def slide(self, finger, point):
        self._down[finger] = {"id": finger, **point}
        self._send("touchMove", self._down.values(), time.time())

    def up(self, finger, *, after):
        """`after` is the seconds for which it was down."""
        self._send("touchEnd", [self._down.pop(finger)], self._down_at[finger] + after)

    def tap(self, point, at=None):
        self.down(9, point, at)
        self.up(9, after=0)

    def _send(self, kind, points, at):
        event = {"type": kind, "touchPoints": [*points], "timestamp": at}
        self._chromium.send("Input.dispatchTouchEvent", event)


def middle(element):
    box = element.bounding_box()
    return {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}


def presses(phone):
    phone.page.evaluate("0")  # by now Playwright has passed on all that was sent
    return [message for message in phone.sent if message["type"] == "press"]


def has_face_up(ann, *places):
    return ann.expect("view", lambda view: view["game"] and set(view["game"]["face_up"]) == set(places))


def is_shaken(phone):
    """Call the function that this returns to learn whether anything has been since."""
    phone.page.evaluate("""() => {
        const animate = Element.prototype.animate;
        Element.prototype.animate = function (...how) {
            window.shaken ||= Boolean(this.closest("footer, main") && how[0].translate?.length > 2);
            return animate.apply(this, how);
        };
    }""")
    return lambda: phone.page.evaluate("window.shaken")


@pytest.fixture
def table(evening):
    bob, ann = rigged.deal(evening)
    bob.look()
    return bob, ann, Fingers(bob)


def test_a_press_on_a_button_that_has_only_just_come_is_ignored_and_seen_to_be(table):
    bob, ann, _ = table
    rigged.waste_a_turn(bob)
    shaken = is_shaken(bob)
    rigged.move(ann, "flip", at="B1")
    rigged.move(ann, "flip", at="B2")
    bob.page.evaluate(HOLD_CLOCK)
    rigged.move(ann, "cook", recipe="Omelette")
    burn = bob.find("contentinfo").get_by_role("button", name="Burn!")
    assert not bob.tap(burn)
    assert shaken()
    assert bob.announcement == "Too soon: that press did not count."

    bob.page.evaluate(FREE_CLOCK)
    bob.press("Burn!", within=bob.find("contentinfo"))
    ann.expect("view", lambda view: view["game"]["burned"])


def test_a_doubled_tap_does_no_more_than_one(table):
    bob, ann, fingers = table
    for name in "C1", "C2":
        bob.press(name)
    bob.look()
    bob.page.evaluate(HOLD_CLOCK)
    fingers.tap(middle(bob.page.get_by_role("button", name="French Toast")))
    put = bob.button("Put French Toast on the counter")
    put.wait_for()
    assert not bob.tap(put)

    bob.page.evaluate(FREE_CLOCK)
    for name in "Back", "End turn":
        bob.press(name)
    assert (
        ann.expect("view", lambda view: view["game"] and view["game"]["turn"] == 1)["game"]["counter"] == []
    )


def test_a_finger_that_came_down_on_one_button_does_not_press_the_next_in_its_place(table):
    bob, ann, fingers = table
    rigged.waste_a_turn(bob)
    rigged.claim_omelette(ann)
    burn = bob.find("contentinfo").get_by_role("button", name="Burn!")
    burn.wait_for()
    bob.look()
    bob.page.evaluate(HOLD_CLOCK)
    fingers.down(1, middle(burn))
    fingers.tap(middle(bob.button("Pass")))
    served = ann.expect("view", lambda view: view["game"]["chefs"][1]["takings"] == 2)
    burn.wait_for(state="detached")
    since, before = len(bob.received), len(presses(bob))
    fingers.up(1, after=0.3)
    assert not [press for press in presses(bob)[before:] if bob.verdict(press, since)]
    assert served["game"]["burned"] == []
    assert "dialog" not in bob.text


def test_quick_flips_of_different_tiles_all_count(table):
    bob, ann, fingers = table
    for point in [middle(bob.button(place)) for place in ("C1", "C2", "D4", "F7")]:
        bob.page.evaluate(HOLD_CLOCK)
        fingers.tap(point)
    has_face_up(ann, "C1", "C2", "D4", "F7")


def test_a_button_says_what_it_costs_and_a_card_is_never_spent_by_a_tap_on_it(table):
    bob, ann, _ = table
    for name in "C1", "C2", "Burn!", "To the Counter", "French Toast", "Burn!":
        bob.press(name, within=bob.find("main"))
    assert bob.find("region", "Your hand").get_by_role("button").count() == 3
    bob.press("Discard Burn!")
    ann.expect("view", lambda view: view["game"] and view["game"]["discard_pile"] == ["Burn!"])


def test_nothing_moves_because_of_what_a_rival_does(evening, table):
    bob, ann, _ = table
    rigged.waste_a_turn(bob)
    bob.wait_for("Ann's turn")
    things = [bob.button(name) for name in ("A1", "F7", "Menu", "Mute")]
    things.append(bob.find("region", "Your hand").get_by_role("button").first)

    def places():
        bob.until(lambda: bob.page.evaluate("document.getAnimations().length == 0"))
        return [thing.bounding_box() for thing in things]

    before = places()
    ann.send({"type": "chat", "text": "a long line " * 12})
    rigged.claim_omelette(ann)
    bob.wait_for("Now serving")
    assert places() == before
    ann.kill()
    bob.wait_for("away")
    assert places() == before


def test_a_resting_thumb_blocks_no_tap_and_presses_nothing(table):
    bob, ann, fingers = table
    fingers.down(1, {"x": 1, "y": 300})
    fingers.tap(middle(bob.button("C1")))
    has_face_up(ann, "C1")
    fingers.up(1, after=1)

    fingers.down(1, middle(bob.button("F7")))  # on a tile, this time
    fingers.tap(middle(bob.button("C2")))
    has_face_up(ann, "C1", "C2")
    fingers.up(1, after=1)
    assert len(presses(bob)) == 2


def test_a_short_tap_counts_though_a_busy_phone_is_slow_to_hear_it_end(table):
    bob, ann, fingers = table
    fingers.down(1, middle(bob.button("C1")))
    bob.page.evaluate("{ const until = Date.now() + 1000; while (Date.now() < until); }")
    fingers.up(1, after=0.1)
    has_face_up(ann, "C1")


@pytest.mark.parametrize("across", [(20, 0), (0, 20)], ids=["sideways", "down"])
def test_a_thumb_that_rolls_still_taps_and_one_that_drags_is_seen_not_to(table, across):
    bob, ann, fingers = table
    shaken = is_shaken(bob)
    for place, times in ("C1", 3), ("C2", 1):
        start = middle(bob.button(place))
        fingers.down(1, start)
        fingers.slide(1, {"x": start["x"] + times * across[0], "y": start["y"] + times * across[1]})
        fingers.up(1, after=0.2)
    has_face_up(ann, "C2")
    assert len(presses(bob)) == 1
    assert shaken()


def test_the_faces_come_only_when_no_move_is_wanted(table):
    bob, _, _ = table
    laugh = bob.find("contentinfo").get_by_role("button", name="Ha ha!")
    assert not laugh.count()
    rigged.waste_a_turn(bob)
    laugh.wait_for()


def test_a_slow_second_tap_does_not_press_what_the_first_put_in_its_place(table):
    bob, _, fingers = table
    for name in "C1", "C2":
        bob.press(name)
    bob.choose("Pause")
    spot, first = middle(bob.button("Carry on")), time.time() + 1
    bob.look()

    def counts(at):
        since = len(bob.received)
        fingers.tap(spot, at=at)
        return bob.verdict(presses(bob)[-1], since)

    assert counts(first)
    bob.button("End turn").wait_for()
    bob.look()
    assert not counts(first + 0.6)
    assert counts(first + 1)


def test_a_roll_across_a_list_that_scrolls_the_other_way_is_a_tap(table):
    bob, _, fingers = table
    bob.press("Menu")
    start = middle(bob.page.get_by_role("button", name="Pause"))
    bob.look()
    fingers.down(1, start)
    fingers.slide(1, start | {"x": start["x"] + 20})
    fingers.up(1, after=0.2)
    bob.wait_for("PAUSED")


def test_a_paused_board_offers_only_to_carry_on(table):
    bob, _, _ = table
    for name in "A1", "A2":
        bob.press(name)
    buttons = bob.find("contentinfo").get_by_role("button")
    bob.choose("Pause")
    bob.wait_for("PAUSED")
    assert buttons.all_inner_texts() == ["Carry on", "Menu"]
    bob.press("Carry on")
    bob.button("Cook French Toast").wait_for()


def test_a_long_press_does_nothing_and_is_seen_to(table):
    bob, ann, fingers = table
    shaken = is_shaken(bob)
    for thing in bob.button("C1"), bob.page.get_by_role("button", name="French Toast"):
        fingers.down(1, middle(thing))
        bob.page.wait_for_timeout(1200)
        fingers.up(1, after=1.2)
    bob.press("C2")
    has_face_up(ann, "C2")
    assert len(presses(bob)) == 1
    assert shaken()
    assert bob.page.evaluate("`${getSelection()}`") == ""


def test_a_swipe_scrolls_a_list_and_presses_nothing(table):
    bob, _, fingers = table
    bob.press("Menu")
    rows = bob.find("group", "The table")
    start = middle(rows)
    fingers.down(1, start)
    for step in range(1, 8):
        fingers.slide(1, start | {"y": start["y"] - 20 * step})
    bob.until(lambda: rows.evaluate("rows => rows.scrollTop > 50"))
    fingers.up(1, after=0.5)
    assert len(presses(bob)) == 1
    assert bob.page.evaluate("[scrollY, visualViewport.scale]") == [0, 1]


def test_two_fingers_zoom_in_and_press_nothing(table):
    bob, _, fingers = table
    start = middle(bob.button("C4"))
    for finger, side in (1, -1), (2, 1):
        fingers.down(finger, start | {"y": start["y"] + 25 * side})
    for step in range(2, 8):
        for finger, side in (1, -1), (2, 1):
            fingers.slide(finger, start | {"y": start["y"] + 20 * step * side})
    bob.until(lambda: bob.page.evaluate("visualViewport.scale") >= 2)
    for finger in 1, 2:
        fingers.up(finger, after=0.5)
    assert presses(bob) == []
