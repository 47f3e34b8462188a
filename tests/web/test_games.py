"""Playing and watching, by roles and names alone."""

import re
import time

import pytest

from tests.support.keyboard_player import KeyboardPlayer
from tests.support.processes import QUICK_COOKOFF, play
from tests.support.terminal import KITCHEN, Terminal
from tests.web import rigged
from tests.web.phone import DESKTOP, LARGE, SMALL
from tests.web.tap_player import TapPlayer

COOKOFF = [*QUICK_COOKOFF, "--set", "burn_window=off"]
RUMMY = ["--game", "rummy", "--set", "recipes=4"]


@pytest.mark.timeout(400)
@pytest.mark.parametrize(("options", "device"), [(COOKOFF, SMALL), (RUMMY, LARGE)], ids=["cookoff", "rummy"])
def test_a_phone_plays_a_whole_game_with_a_terminal_and_an_ssh_guest(evening, options, device):
    host = evening.serve(*options, "--ssh-port", 0)
    bob = evening.seat("Bob", device)
    ann = evening.keep(Terminal([*KITCHEN, "join", host.address, "--name", "Ann"]))
    bob.wait_for("Ann")
    cy = evening.ssh("Cy")
    bob.wait_for("Cy")
    bob.press("Start the game")

    players = [TapPlayer(bob), KeyboardPlayer(ann), KeyboardPlayer(cy)]
    deadline = time.monotonic() + 360
    while not all(player.finished for player in players):
        assert time.monotonic() < deadline, f"the game never ended:\n{bob.text}\n{ann.text}\n{cy.text}"
        for player in players:
            player.step()

    assert players[0].taps["tile" if options is COOKOFF else "Discard"] >= 1
    assert bob.find("list", "Results").get_by_role("listitem").count() == 3
    bob.press("Play again")
    bob.wait_for(lambda text: "GAME OVER" not in text and "Scores and dishes" in text)


def test_to_the_counter_both_ways(evening):
    bob, ann = rigged.deal(evening)
    for name in "To the Counter", "Ask Ann":
        bob.press(name)
    rigged.move(ann, "give", recipe="Ramen")
    bob.find("region", "Counter").get_by_role("button", name="Ramen").wait_for()
    rigged.waste_a_turn(bob)

    rigged.move(ann, "to_the_counter")
    bob.wait_for("YOUR CALL")
    assert bob.page.title() == "● Your call · Cook-Off"
    for name in "French Toast", "Give up French Toast":
        bob.press(name)
    ann.expect("view", lambda view: view["game"]["counter"] == ["Ramen", "French Toast"])


def test_burn_counts_down_buzzes_and_works_while_the_chat_is_open(evening):
    profile = evening.profile()
    profile.add_init_script("window.buzzes = []; navigator.vibrate = (buzz) => buzzes.push(buzz)")
    bob, ann = rigged.deal(evening, "--set", "burn_window=30", profile=profile)
    rigged.waste_a_turn(bob)
    bob.press("Chat and log")
    rigged.claim_omelette(ann)
    timer = bob.find("timer", "Seconds left")
    first = int(timer.inner_text())
    bob.until(lambda: int(timer.inner_text()) < first <= 30)
    bob.page.evaluate("buzzes.length = 0")
    bob.press("Burn!", within=bob.find("contentinfo"))
    ann.expect("view", lambda view: view["game"]["burned"])
    bob.until(lambda: bob.page.evaluate("buzzes.flat().length") and not timer.count())


def test_the_first_turn_sounds_and_buzzes_for_someone_who_has_only_given_their_name(evening):
    rigged.serve(evening, "--start-at", 2)
    profile = evening.profile()
    profile.add_init_script("""window.noises = [];
        navigator.vibrate = () => noises.push("buzz");
        OscillatorNode.prototype.start = OscillatorNode.prototype.stop = () => noises.push("tone");""")
    bob = evening.phone(profile=profile)
    bob.enter("What shall we call you?", "Bob")
    bob.wait_for("How to play")
    evening.join("Ann")
    bob.wait_for("YOUR TURN")
    assert set(bob.page.evaluate("noises")) == {"buzz", "tone"}


def test_a_muted_phone_is_silent_but_its_title_says_whose_turn_it_is(evening):
    bob, ann = rigged.deal(evening)
    assert any("turn" in message.get("sounds", ()) for message in bob.received)
    bob.press("Mute")
    muted_at = len(bob.received)
    rigged.waste_a_turn(bob)
    bob.until(lambda: bob.page.title() == "Cook-Off")
    play([ann], until=lambda view: view["game"]["turn"] == 1)
    play([ann], until=lambda view: view["game"]["turn"] == 0)
    bob.until(lambda: bob.page.title() == "● Your turn · Cook-Off")
    assert not [message for message in bob.received[muted_at:] if "sounds" in message]


def test_a_desktop_plays_by_the_keyboard(evening):
    bob, ann = rigged.deal(evening, device=DESKTOP)
    bob.button("A1").focus()
    for keys in ["Enter"], ["Tab", "Space"]:
        bob.look()
        for key in keys:
            bob.page.keyboard.press(key)
        bob.wait_for('button "A1, Bread"')
    ann.expect("view", lambda view: view["game"]["face_up"] == {"A1": "Bread", "A2": "Egg"})

    bob.button("Menu").press("Enter")
    bob.until(lambda: bob.page.evaluate("document.activeElement.textContent") == "The table")
    bob.look()
    bob.page.keyboard.press("Escape")
    bob.until(lambda: bob.page.evaluate("document.activeElement.textContent") == "Menu")
    bob.enter("Say something", "hi")
    ann.expect("chat", text="hi")


def test_the_dealer_changes_the_game_adds_a_bot_and_pauses(evening):
    evening.serve(*QUICK_COOKOFF)
    bob, cy = evening.seat("Bob"), evening.seat("Cy")
    bob.press("Game: next")
    cy.wait_for("Recipe Rummy")
    assert "Game: next" not in cy.text
    for name in "Add a bot", "Easy", "Start the game":
        bob.press(name)
    cy.wait_for("Your recipe")
    bob.choose("Pause")
    cy.wait_for("PAUSED")
    cy.press("Carry on")
    bob.wait_for(lambda text: "PAUSED" not in text)


@pytest.mark.parametrize("options", [COOKOFF, RUMMY], ids=["cookoff", "rummy"])
def test_watching_by_choice_and_by_coming_late(evening, options):
    evening.serve(*options)
    screen = evening.seat("Room", DESKTOP)
    screen.press("Watch")
    ann, bob = evening.join("Ann"), evening.join("Bob")
    screen.press("Start the game")
    screen.wait_for("Scores and dishes: ")
    late = evening.seat("Cy")
    for watcher in screen, late:
        assert not re.search("Your (hand|recipe|spare)", watcher.text)
    assert "Scan to join" in screen.text
    late.press("Scores and dishes")
    late.wait_for("you are watching")
    late.press("Close")

    play([ann, bob])
    for watcher in screen, late:
        watcher.wait_for("GAME OVER")
        assert watcher.find("list", "Results").get_by_role("listitem").count() == 2
    screen.press("Play again")
    late.wait_for(lambda text: re.search("Your (hand|recipe)", text))
