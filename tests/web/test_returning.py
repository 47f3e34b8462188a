"""Phones sleep, reload and lose their Wi-Fi. The seat comes back, and every ending gets a sentence."""

import re

import pytest

from tests.support.processes import QUICK_RUMMY
from tests.web import wifi
from tests.web.private_game import MISSING, YOUR_TURN, Game

CODE_FIELD = "Or type the rejoin code that your old page shows."


@pytest.fixture
def game(evening):
    return Game(evening)


def test_a_reload_the_back_button_and_a_closed_tab_whose_link_has_since_changed(evening, game):
    bob = game.seat_bob()
    bob.page.reload()
    game.sees_him_go()
    assert game.has_back(bob)

    bob.page.goto("about:blank")
    game.sees_him_go()
    bob.page.go_back()
    assert game.has_back(bob)

    bob.page.close()
    game.sees_him_go()
    evening.join("Cy", "--code", evening.host.code)
    game.ann.expect("table", lambda table: len(table["people"]) == 3)
    game.ann.send({"type": "remove", "person": game.id_of("Cy")})
    game.ann.expect("table", lambda table: table["invite"]["web_url"] != evening.url)
    bob = evening.phone(profile=bob.profile)
    assert game.has_back(bob)
    bob.press("Draw")
    bob.wait_for("You got")


def test_the_log_the_chat_and_a_half_typed_line_survive_a_reload_and_lost_wifi(evening, game):
    network = wifi.put_between(evening)
    bob = game.seat_bob()
    bob.press("Draw")
    bob.press("Chat and log")
    bob.enter("Say something", "before")
    bob.wait_for("before")
    field = bob.find("textbox", "Say something")
    field.fill("half a li")
    lines = bob.messages()
    assert any("You drew" in line for line in lines)

    bob.page.reload()
    assert field.input_value() == "half a li"
    assert bob.messages() == lines

    field.focus()
    network.down = True
    bob.wait_for("Reconnecting")
    game.ann.send({"type": "chat", "text": "meanwhile"})
    game.ann.expect("chat", text="meanwhile")
    network.down = False
    bob.wait_for(lambda text: "Reconnecting" not in text and "meanwhile" in text)
    assert bob.messages() == [*lines, "Ann meanwhile"]
    assert field.input_value() == "half a li"
    assert field.evaluate("field => field === document.activeElement")


def test_a_phone_that_was_locked_wakes_in_its_seat(evening, game):
    network = wifi.put_between(evening)
    bob = game.seat_bob()
    bob.press("Chat and log")
    field = bob.find("textbox", "Say something")
    field.fill("half a li")
    chromium = bob.profile.new_cdp_session(bob.page)
    chromium.send("Page.setWebLifecycleState", {"state": "frozen"})
    network.down = True
    game.sees_him_go()
    network.down = False
    chromium.send("Page.setWebLifecycleState", {"state": "active"})
    assert game.has_back(bob)
    assert field.input_value() == "half a li"


def test_a_line_sent_into_dead_wifi_arrives_once(evening, game):
    network = wifi.put_between(evening)
    bob = game.seat_bob()
    bob.press("Chat and log")
    field = bob.find("textbox", "Say something")
    field.fill("anyone?")
    network.down = True
    field.evaluate("field => field.form.requestSubmit()")  # it works even if the page has already noticed
    bob.wait_for("Reconnecting")
    network.down = False
    game.ann.expect("chat", text="anyone?")
    bob.page.reload()
    bob.enter("Say something", "last")
    assert game.ann.expect("chat")["text"] == "last"


def test_a_rename_survives_a_reload_whether_half_typed_or_done(evening):
    evening.serve()
    bob = evening.seat("Bob")
    bob.press("Bob")
    field = bob.find("textbox", "What shall we call you?")
    assert field.input_value() == "Bob"
    field.fill("Rob")
    bob.page.reload()
    assert field.input_value() == "Rob"
    bob.enter("What shall we call you?", "Robert")
    bob.wait_for('button "Robert')
    bob.page.reload()
    bob.wait_for('button "Robert')

    bob.press("Robert")
    field.fill("never mind")
    bob.press("Cancel")
    bob.press("Robert")
    assert field.input_value() == "Robert"

    evening.host.kill()
    evening.serve(web=["--web-port", evening.web_port])
    bob.press("Join again")
    bob.wait_for('button "Robert')


def test_a_host_killed_in_mid_turn_and_resumed_then_closed_and_replaced(evening, game):
    bob, link = game.seat_bob(), evening.url
    evening.host.kill()
    bob.wait_for("Reconnecting")
    evening.serve("--resume", web=[])
    assert evening.url == link
    game.ann.expect("notice", code="reconnected")
    assert game.has_back(bob)
    bob.press("Draw")
    bob.wait_for("You got")

    evening.host.process.terminate()
    bob.wait_for("The table is closed.")
    evening.host.process.wait()
    for _ in range(2):  # until it has looked for the host in vain
        bob.page.wait_for_event("requestfailed")
    assert "type your rejoin code" in bob.text
    assert "Wi-Fi" not in bob.text
    evening.serve("--resume", web=[])
    bob.wait_for('region "Your recipe"')

    evening.host.kill()
    evening.serve(web=["--web-port", evening.web_port])
    bob.wait_for("The host has opened a new table.")
    bob.press("Join again")
    bob.wait_for("Add a bot")


def test_a_newer_tab_takes_over_and_the_older_says_so(evening, game):
    old = game.seat_bob()
    new = evening.phone(profile=old.profile)
    old.wait_for("open in a newer tab")
    new.wait_for(YOUR_TURN)
    old.press("Play here")
    new.wait_for("open in a newer tab")
    old.press("Draw")
    old.wait_for("You got")


def test_a_tab_that_wakes_does_not_take_the_seat_from_a_newer_one(evening, game):
    network = wifi.put_between(evening)
    old = game.seat_bob()
    old.page.route("**/", lambda route: route.abort())  # this tab alone cannot find the host again
    network.down = True
    old.wait_for("Reconnecting")
    network.down = False
    new = evening.phone(profile=old.profile)
    new.wait_for(YOUR_TURN)
    old.page.unroute("**/")
    old.wait_for("open in a newer tab")
    new.press("Draw")
    new.wait_for("You got")


def test_a_rejoin_code_from_a_page_that_is_out_of_reach_takes_the_seat_to_a_new_address(evening, game):
    link, network = evening.url, wifi.put_between(evening)
    old = game.seat_bob()
    recipe = old.find("region", "Your recipe").aria_snapshot()
    old.press("Menu")
    code = old.wait_for(
        lambda text: re.search(r"Rejoin code It gets your seat back if you drop. (\w+)", text)
    )[1]
    network.down = True
    old.wait_for(f"type your rejoin code: {code}")
    game.sees_him_go()

    evening.url = link
    bob = evening.phone(profile=old.profile)  # the same browser, which keeps its storage by address
    bob.enter(CODE_FIELD, "wrong1")
    bob.wait_for("That code opens no seat here.")
    bob.enter(CODE_FIELD, f" {code.upper()} ")
    assert game.has_back(bob)
    assert bob.find("region", "Your recipe").aria_snapshot() == recipe
    bob.page.reload()
    game.sees_him_go()
    assert game.has_back(bob)
    assert bob.page.evaluate("localStorage.name") == "Bob"

    network.down = False
    old.wait_for("Your place at this table has gone")
    bob.page.close()
    game.sees_him_go()
    old.press("Join again")
    old.enter(CODE_FIELD, code)
    old.wait_for("That code opens no seat here.")


def test_at_a_table_of_phones_a_player_says_no_and_then_yes(evening):
    evening.serve(*QUICK_RUMMY, "--start-at", 2)
    ann, bob = evening.seat("Ann"), evening.seat("Bob")
    bob.wait_for("Your recipe")
    recipe = bob.find("region", "Your recipe").get_by_role("img").get_attribute("aria-label")
    bob.profile.close()
    ann.wait_for(lambda text: re.search("Bob( is|, who is) away", text))

    bob = evening.phone()
    bob.press("Bob")
    bob.wait_for("Ask someone at the table")
    ann.wait_for("A phone asks for Bob's seat.")
    ann.choose("No, it is not Bob")
    bob.wait_for("Nobody at the table said yes.")
    assert recipe.partition(",")[0] not in str(bob.received)

    bob.press("Bob")
    ann.choose("Yes, it is Bob")
    bob.wait_for(recipe)
    ann.wait_for(lambda text: "A phone asks" not in text and "away" not in text)
    assert "You 0, Bob 0" in ann.text


def test_a_claim_can_be_taken_back_and_a_newcomer_need_claim_nothing(game):
    cy = game.lose_token(game.seat_bob())
    cy.press("Bob")
    game.ann.expect("table", lambda table: table.get("claimed"))
    cy.press("Cancel")
    game.ann.expect("table", lambda table: not table.get("claimed"))
    cy.press("No, I am new here")
    cy.enter("What shall we call you?", "Cy")
    table = game.ann.expect("table", lambda table: len(table["people"]) == 3)
    assert [(it["name"], it["away"]) for it in table["people"][1:]] == [("Bob", True), ("Cy", False)]
    cy.wait_for("Deck and discard pile")
    assert "Your recipe" not in cy.text


def test_after_leave_a_reload_asks_before_it_sits_down(evening, game):
    bob = game.seat_bob()
    bob.choose("Leave the table", "Leave")
    bob.wait_for("You left the table.")
    game.sees_him_go()
    bob.page.reload()
    bob.wait_for("You left the table.")
    bob.press("Join again")
    assert game.has_back(bob)


def test_someone_who_leaves_the_lobby_can_join_again(evening):
    evening.serve()
    ann, bob = evening.join("Ann"), evening.seat("Bob")
    bob.choose("Leave the table")
    ann.expect("table", lambda table: len(table["people"]) == 2)
    ann.expect("table", lambda table: len(table["people"]) == 1)
    bob.page.reload()
    bob.wait_for("You left the table.")
    bob.press("Join again")
    bob.wait_for('button "Bob you')


def test_removal_ends_the_token_and_the_link(evening, game):
    bob, link = game.seat_bob(), evening.url
    game.ann.send({"type": "remove", "person": game.id_of("Bob")})
    bob.wait_for("removed")
    game.ann.expect("table", lambda table: table["invite"]["web_url"] != link)
    bob.page.reload()
    bob.wait_for("Your place at this table has gone")
    bob.press("Join again")
    bob.wait_for("this link does not open it")


def test_a_page_whose_seat_was_given_away_says_so_and_joins_only_if_asked(evening, game):
    bob = game.seat_bob()
    evening.join("Cy", "--code", evening.host.code)
    bob.page.goto("about:blank")
    game.sees_him_go()
    game.ann.send({"type": "give_seat", "person": game.id_of("Bob"), "to": game.id_of("Cy")})
    game.ann.expect("notice", code="seat_given")
    bob.page.go_back()
    bob.wait_for("Your place at this table has gone")
    bob.press("Join again")
    bob.wait_for("Deck and discard pile")
    assert "Your recipe" not in bob.text


def test_with_storage_blocked_the_seat_lasts_as_long_as_the_page(evening, game):
    network, profile = wifi.put_between(evening), evening.profile()
    profile.add_init_script(
        "Object.defineProperty(window, 'localStorage', {get() { throw new Error('blocked') }})"
    )
    bob = game.seat_bob(profile)
    network.down = True
    bob.wait_for("Reconnecting")
    network.down = False
    game.sees_him_go()
    assert game.has_back(bob)
    bob.page.reload()
    bob.wait_for(MISSING)


def test_settings_stay_with_the_browser(evening):
    evening.serve()
    bob, cy = evening.seat("Bob"), evening.seat("Cy")
    ground = "getComputedStyle(document.documentElement).backgroundColor"
    dark = bob.page.evaluate(ground)
    bob.press("Mute")
    bob.choose("Settings", "Theme")
    light = bob.page.evaluate(ground)
    assert cy.page.evaluate(ground) == dark != light

    evening.host.kill()
    evening.serve(web=["--web-port", evening.web_port])
    bob.page.reload()
    bob.wait_for('button "Unmute"')
    assert bob.page.evaluate(ground) == light
