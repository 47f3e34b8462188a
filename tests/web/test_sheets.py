"""What opens and closes the sheets that lie over the table."""

from tests.web.private_game import Game


def test_back_closes_what_lies_over_the_table_and_only_then_leaves(evening):
    game = Game(evening)
    bob = game.seat_bob()
    for opener in "Menu", "Chat and log":
        bob.press(opener)
        bob.find("dialog").wait_for()
        bob.look()
        bob.page.go_back()
        bob.find("dialog").wait_for(state="detached")
    bob.press("Draw")
    bob.wait_for("You got")

    bob.choose("Close")
    bob.find("dialog").wait_for(state="detached")
    bob.page.evaluate("history.back()")
    bob.page.wait_for_url("about:blank")


def test_back_still_closes_a_menu_after_a_reload(evening):
    game = Game(evening)
    bob = game.seat_bob()
    bob.press("Menu")
    bob.find("dialog").wait_for()
    entries = bob.page.evaluate("history.length")
    bob.page.reload()
    bob.find("dialog").wait_for()
    assert bob.page.evaluate("history.length") == entries
    bob.look()
    bob.page.go_back()
    bob.find("dialog").wait_for(state="detached")
    bob.wait_for("Your recipe")


def test_a_tap_on_an_alert_keeps_its_words_in_sight(evening):
    game = Game(evening)
    bob = game.seat_bob()
    game.ann.kill()
    alert = bob.find("alert").inner_text()
    assert "Ann is away" in alert
    bob.press("Scores and dishes")
    assert alert in bob.find("dialog").inner_text()
