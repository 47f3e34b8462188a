"""What a screen reader finds and hears, and people's own words."""

import re
from pathlib import Path

import pytest
from axe_playwright_python.base import AXE_SCRIPT

from kitchen_tui.table.protocol.requests import MAX_NAME
from tests.support.processes import QUICK_COOKOFF, QUICK_RUMMY, play
from tests.web import rigged
from tests.web.phone import DESKTOP, SMALL

LINES = (Path(__file__).parents[1] / "cases" / "text.txt").read_text(encoding="utf-8").splitlines()
RIGHT_TO_LEFT = ("שלום לכולם 12", "مرحبا بالجميع")
MARKUP = ["<img src=x onerror=f>", "</bdi><b>&amp;", "[b]{name}[/b] *it*"]

_VIOLATIONS = "axe.run({resultTypes: ['violations']}).then((results) => results.violations)"


class Audit:
    """Gathers axe-core's violations on every screen, so that one run reports them all."""

    def __init__(self):
        self.violations = []

    def check(self, phone, words):
        phone.wait_for(words)
        phone.page.evaluate("document.getAnimations().forEach((it) => it.finish())")
        if not phone.page.evaluate("'axe' in window"):
            phone.page.evaluate(AXE_SCRIPT)
        for violation in phone.page.evaluate(_VIOLATIONS):
            for node in violation["nodes"]:
                self.violations.append(
                    f"{words}: {violation['id']}: {node['html']}: {node['failureSummary']}"
                )


@pytest.fixture
def audit():
    return Audit()


def in_theme(evening, theme, device):
    profile = evening.profile(device)
    profile.add_init_script(f"""localStorage.settings ||= '{{"theme": "{theme}"}}'""")
    return profile


LOOKS = pytest.mark.parametrize(
    ("theme", "device"), [("dark", SMALL), ("light", DESKTOP)], ids=["phone", "desktop"]
)


@LOOKS
def test_axe_on_the_way_in_and_in_the_lobby(evening, audit, theme, device):
    evening.serve()
    bob = evening.phone(profile=in_theme(evening, theme, device))
    audit.check(bob, "What shall we call you?")
    bob.enter("What shall we call you?", "Bob")
    audit.check(bob, "How to play")
    sheets = {"Rules": 'dialog "Rules"', "Bob": "Your name", "Language": "Deutsch", "Menu": "Leave the table"}
    for button, words in sheets.items():
        bob.press(button)
        audit.check(bob, words)
        bob.press(re.compile("^(Close|Cancel)$"), within=bob.find("dialog"))
    bob.choose("Settings")
    audit.check(bob, "Motion")
    bob.press("Done")
    bob.choose(re.compile("QR code"))
    audit.check(bob, 'dialog "Join from a phone"')
    bob.press("Close")
    bob.press("Try a lesson")
    audit.check(bob, "Welcome")
    evening.host.kill()
    audit.check(bob, "Reconnecting")
    assert not audit.violations, "\n".join(audit.violations)


@LOOKS
def test_axe_in_cook_off(evening, audit, theme, device):
    bob, ann = rigged.deal(evening, "--set", "burn_window=30", profile=in_theme(evening, theme, device))
    for name in "A1", "A2", "French Toast":
        bob.press(name)
    audit.check(bob, "Cook French Toast")
    bob.press("Cook French Toast")
    rigged.move(ann, "pass")
    bob.press("End turn")
    rigged.claim_omelette(ann)
    audit.check(bob, "Now serving")
    bob.press("Scores and dishes")
    audit.check(bob, 'dialog "Scores and dishes"')
    if device is SMALL:
        bob.press("Close")
        bob.press("Chat and log")
    bob.enter("Say something", "hello")
    audit.check(bob, "hello")
    bob.choose("Pause")
    audit.check(bob, "PAUSED")
    audit.check(evening.seat("Cy", profile=in_theme(evening, theme, device)), "Pantry")
    assert not audit.violations, "\n".join(audit.violations)


@LOOKS
def test_axe_in_recipe_rummy_and_for_whoever_comes_late(evening, audit, theme, device):
    evening.serve(*QUICK_RUMMY, "--start-at", 2)
    ann, bob = evening.join("Ann"), evening.seat("Bob", profile=in_theme(evening, theme, device))
    play([ann], until=lambda view: view["phase"] == "playing" and not view["legal"])
    audit.check(bob, 'button "Draw"')
    bob.choose("Leave the table", "Leave")
    audit.check(bob, "You left the table.")

    cy = evening.phone("Cy", profile=in_theme(evening, theme, device))
    audit.check(cy, "Are you one of the missing players?")
    cy.press("Bob")
    audit.check(cy, "Ask someone at the table")
    for name in "Cancel", "No, I am new here":
        cy.press(name)
    audit.check(cy, "Deck and discard pile")
    table = [message for message in ann.seen if message["type"] == "table"][-1]
    ann.send({"type": "stand_in", "person": table["people"][1]["id"]})
    play([ann])
    audit.check(cy, "GAME OVER")
    assert not audit.violations, "\n".join(audit.violations)


def test_headings_and_the_order_of_focus_follow_the_board(evening):
    bob, _ = rigged.deal(evening)
    assert bob.page.get_by_role("heading", level=1).count() == 1
    assert re.findall(r'- heading "(\w+).*level=2', bob.text) == ["Pantry", "Hand", "Counter"]

    bob.page.get_by_role("button", name="Scores and dishes").focus()
    stops = []
    while "Menu" not in stops:
        assert len(stops) < 60, stops
        bob.page.keyboard.press("Tab")
        stops.append(
            bob.page.evaluate("document.activeElement.ariaLabel ?? document.activeElement.innerText")
        )
    tiles = [f"{row}{column}" for row in "ABCDEF" for column in range(1, 8)]
    hand = ["French Toast", "Burn!", "To the Counter"]
    assert [stop.partition(",")[0] for stop in stops] == ["Chat and log", "Mute", *tiles, *hand, "Menu"]


@pytest.mark.parametrize(("button", "told"), [("Draw", "You drew "), (re.compile("Take"), "You took ")])
def test_a_draw_is_announced_with_its_card_named_once(evening, button, told):
    evening.serve(*QUICK_RUMMY, "--start-at", 2)
    ann, bob = evening.join("Ann"), evening.phone("Bob")
    play([ann], until=lambda view: view["phase"] == "playing" and not view["legal"])
    bob.wait_for('button "Draw"')
    bob.press(button)
    bob.until(lambda: bob.announcement.startswith(told))
    bob.wait_for("You got")
    assert "You got" not in bob.announcement
    assert "discard" in bob.announcement.partition(". ")[2].lower()


def test_flips_and_turns_are_announced_and_a_tile_that_is_turned_back_forgets_its_face(evening):
    bob, ann = rigged.deal(evening)
    face_down = bob.button("D1").evaluate("tile => tile.outerHTML")
    bob.press("C1")
    bob.until(lambda: "You flipped C1: Fish." in bob.announcement)
    for name in "C2", "End turn":
        bob.press(name)
    bob.until(lambda: "Ann's turn" in bob.announcement)
    rigged.move(ann, "flip", at="B1")
    bob.until(lambda: "Ann flipped B1: Cheese." in bob.announcement)
    rigged.move(ann, "flip", at="A1")
    play(
        [ann], until=lambda view: {"do": "end_turn"} in view["legal"] or {"do": "turn_back"} in view["legal"]
    )
    rigged.move(ann, "turn_back")
    rigged.move(ann, "end_turn")
    bob.until(lambda: "Your turn" in bob.announcement)

    for place in "A1", "B1", "C1", "C2":
        assert bob.button(place).evaluate("tile => tile.outerHTML") == face_down.replace("D1", place)
    assert not re.search("Fish|Rice|Cheese", bob.announcement)
    everything = bob.page.evaluate("document.body.textContent") + bob.text
    assert not re.search(r"(B1|C1|C2)\W{0,3}(Cheese|Fish|Rice)", everything)


# The direction of an element, and whether its first letter is drawn to the right of its last.
_DIRECTION = """(element) => {
    const text = document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode(), range = new Range();
    const left = (at) => {
        range.setStart(text, at);
        range.setEnd(text, at + 1);
        return range.getClientRects()[0].left;
    };
    return [getComputedStyle(element).direction, left(0) > left(3) ? "rtl" : "ltr"];
}"""


def assert_shown(within, line):
    element = within.get_by_text(line, exact=True).first
    assert element.text_content() == line
    assert element.evaluate(_DIRECTION) == ["rtl" if line in RIGHT_TO_LEFT else "ltr"] * 2


def test_what_people_type_shows_as_typed_in_its_own_direction_and_always_as_text(evening):
    evening.serve()
    bob, cy = evening.seat("Bob", DESKTOP), evening.seat("Cy", DESKTOP)
    for line in [*LINES, *MARKUP]:
        bob.enter("Say something", line)
        assert_shown(cy.find("group", "Messages"), line)
    assert cy.page.locator("img[src=x], a").count() == 0


def test_and_so_do_their_names(evening):
    evening.serve()
    bob, cy = evening.seat("Bob", DESKTOP), evening.seat("Cy", DESKTOP)
    for line in [*LINES, *MARKUP]:
        bob.press(re.compile(r"\byou\b"))
        bob.enter("What shall we call you?", line)
        assert_shown(cy.find("main"), line[:MAX_NAME])
    assert cy.page.locator("img[src=x], a").count() == 0


# Where each of these words is drawn in an element's one line, from the left.
_LEFT_TO_RIGHT = """(element, words) => {
    const texts = document.createTreeWalker(element, NodeFilter.SHOW_TEXT), range = new Range(), lefts = {};
    while (texts.nextNode()) {
        for (const word of words.filter((it) => texts.currentNode.data.includes(it))) {
            range.setStart(texts.currentNode, texts.currentNode.data.indexOf(word));
            range.setEnd(texts.currentNode, texts.currentNode.data.indexOf(word) + word.length);
            lefts[word] = range.getBoundingClientRect().left;
        }
    }
    return Object.keys(lefts).sort((one, other) => lefts[one] - lefts[other]);
}"""


def test_on_the_board_every_name_is_whole_and_leaves_the_words_beside_it_in_order(evening):
    hebrew, arabic = RIGHT_TO_LEFT
    names = [hebrew, arabic, *(line[:MAX_NAME] for line in LINES if line.startswith(("Grand", "नमस्ते")))]
    evening.serve(*QUICK_COOKOFF)
    bob = evening.seat("Bob", DESKTOP | {"viewport": {"width": 1920, "height": 1080}})
    for name in names:
        evening.join(name)
    bob.press("Start the game")

    order = bob.find("group", "Messages").get_by_role("listitem").filter(has_text="Order of play")
    order.evaluate("line => line.style.whiteSpace = 'nowrap'")
    as_written = sorted(["Order of play", *names], key=order.text_content().index)
    assert order.evaluate(_LEFT_TO_RIGHT, as_written) == as_written

    bob.press("Scores and dishes")
    for name in names:
        assert_shown(bob.find("list", "Players"), name)


def test_a_pause_and_its_end_are_announced(evening):
    bob, _ = rigged.deal(evening)
    rigged.waste_a_turn(bob)
    bob.choose("Pause")
    bob.until(lambda: bob.announcement == "You paused the game. Tap Carry on.")
    bob.press("Carry on")
    bob.until(lambda: bob.announcement.startswith("Ann is flipping"))


def test_a_move_that_the_clock_makes_is_shown_and_announced_as_such(evening):
    bob, _ = rigged.deal(evening, "--turn-time", 1)
    for key in "announcement", "flash":
        bob.until(lambda key=key: "The clock moved for you." in str(sent_as(bob, key)))


def sent_as(phone, start):
    parts = [item for message in phone.received for item in message.get("parts", {}).items()]
    return [part for key, part in parts if key.startswith(start)]


def test_a_latecomer_can_read_all_game_that_they_play_in_the_next(evening):
    bob, _ = rigged.deal(evening)
    cy = evening.seat("Cy")
    rigged.waste_a_turn(bob)
    cy.wait_for("Ann's turn")
    assert "You play in the next game." in cy.text
    assert "next game" not in bob.text
