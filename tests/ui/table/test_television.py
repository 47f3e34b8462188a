"""The television and the reactions, in the real app."""

import pytest
from textual.events import Key

from kitchen_tui.table.protocol import messages
from kitchen_tui.ui.terminal.board.lettering import BOLD
from tests.ui.table.test_qr_code import link_on_show
from tests.ui.user import PORTRAIT, SMALL, Guest, hosting, short_game, until

KEYS = {"asterisk": "*", "exclamation_mark": "!", "right_parenthesis": ")", "left_parenthesis": "("}


def chat(guest):
    return [(it.name, it.text) for it in guest.heard if isinstance(it, messages.Chat)]


async def test_a_host_who_watches_in_a_large_window_is_the_television():
    async with hosting(short_game(web=True, web_port=0), size=(160, 45)) as ann:
        await ann.click("Watch")
        bob, cy = await Guest.at(ann.address, "Bob"), await Guest.at(ann.address, "Cy")
        await until(lambda: len(ann.session.table.seated) == 2 and ann.session.watching)
        await ann.click("Start the game")
        await ann.see("HOW TO PLAY")
        scene = ann.session.state.scene
        await ann.see(*BOLD.draw(f"{scene.names[scene.view.turn]}'s turn", ann.app.ui_theme, accents=True))
        await link_on_show(ann)
        assert ann.text.count("Scan to join") == 1

        ann.app.page.board.presenter.now = lambda: 0
        bob.client.send_raw({"type": "chat", "text": "😂"})
        await ann.until(lambda: ann.text.count("Ha ha!") == 4)  # its button, the log, a bubble, and his place

        await ann.press("v")
        await ann.see("FINISHED")
        await ann.press("v")
        await ann.see("WILDCARDS", "Scan to join")
        await ann.pilot.resize_terminal(159, 45)
        await ann.see("FINISHED", "Scan to join")
        await bob.leave()
        await cy.leave()


@pytest.mark.parametrize("game", ["cookoff", "rummy"])
async def test_one_key_or_one_click_reacts(game):
    async with hosting(short_game(game=game, settings={}, start_at=2), size=SMALL) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see(") 😂")
        clock = [0]
        ann.app.page.board.presenter.now = lambda: clock[0]
        await ann.press("exclamation_mark")
        await ann.see("You 😮")
        await ann.click(") 😂")
        await ann.see("You 😂")
        assert ann.app.focused is ann.app.page.board
        clock[0] = 5
        ann.app.page.board.redraw()
        await ann.lose_sight_of("You 😂")
        await ann.press("slash")
        for key, character in KEYS.items():  # in the chat line they are only characters
            ann.app.post_message(Key(key, character))
        await ann.type("1")
        await until(lambda: len(chat(bob)) == 3)
        assert chat(bob) == [("Ann", "😮"), ("Ann", "😂"), ("Ann", "*!)(1")]
        await bob.leave()


async def test_a_thumb_reacts_through_the_menu():
    async with hosting(short_game(start_at=2), size=PORTRAIT) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("DISCARD")
        for words in "Menu", "React", "Oh no!":
            await ann.tap(words)
        await until(lambda: chat(bob) == [("Ann", "😭")])
        await bob.leave()
