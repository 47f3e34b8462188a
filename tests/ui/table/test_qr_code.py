"""The browser door on the host's screens. Each code is read back from a picture of the screen."""

import pytest

from kitchen_tui.ui.qr import qr_rows
from tests.support.scanner import photograph, scan
from tests.ui.user import LARGE, PORTRAIT, Guest, hosting, short_game, until


def scanned(user):
    ink, paper = (255, 0) if user.app.ui_theme.dark else (0, 255)

    def grey(color, default):
        return default if color is None or color.is_default else sum(color.get_truecolor()) // 3

    rows = [
        [(char, grey(it.style.color, ink), grey(it.style.bgcolor, paper)) for it in row for char in it.text]
        for row in user.strips
    ]
    if not rows:  # a dialog is on its way
        return ""
    width = user.app.size.width
    gap = 0 if user.app.ui_theme.depth == "none" else 3  # with no colour, only glyphs can paint
    return scan(photograph([(row + [(" ", ink, paper)] * width)[:width] for row in rows], gap))


async def link_on_show(user):
    await user.until(lambda: user.session.table.invite.web_url)
    link = user.session.table.invite.web_url
    await user.until(lambda: scanned(user) == link)
    return link


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("colours", [{"COLORTERM": "truecolor"}, {"NO_COLOR": "1"}], ids=["colour", "none"])
async def test_one_key_puts_a_code_in_the_lobby(monkeypatch, theme, colours):
    for name, value in colours.items():
        monkeypatch.setenv(name, value)
    async with hosting(short_game(web_port=0, private=True), theme=theme) as ann:
        await ann.see("closed (press w)")
        await ann.press("w")
        link = await link_on_show(ann)
        await ann.see(link, "not encrypted", ann.session.party.machine.code, "Start the game")
        await ann.press("w")
        await ann.see("Table talk")
        assert (scanned(ann), ann.session.table.invite.web_url) == ("", None)
        await ann.press("w")
        assert await link_on_show(ann) == link  # pages that were waiting find the door where it was


def test_the_longest_link_fits_beside_the_smallest_lobby():
    link = "http://192.168.178.105:65535/k7m4px"
    rows = qr_rows(link)
    assert (len(rows[0]), len(rows)) == (29, 15)
    assert scan(photograph([[(char, 255, 0) for char in row] for row in rows])) == link


async def test_chat_is_still_heard_while_the_code_has_its_place():
    async with hosting(short_game(web=True, web_port=0)) as ann:
        bob = await Guest.at(ann.address, "Bob")
        bob.client.send_raw({"type": "chat", "text": "[b]hello"})
        await ann.see("Bob: [b]hello")
        await ann.press("slash")
        await ann.see("Table talk", "Bob sat down.")
        await bob.leave()


@pytest.mark.parametrize("size", [(80, 24), PORTRAIT])
async def test_the_table_menu_shows_it_during_a_game(size):
    async with hosting(short_game(web=True, web_port=0, bots=["easy"], start_at=2), size=size) as ann:
        await ann.press("t")
        await ann.walk_to("Show the QR code", "down")
        await ann.press("enter")
        await ann.see(await link_on_show(ann), "Not encrypted")


async def test_a_host_who_stands_up_keeps_it_beside_the_board_where_there_is_room():
    async with hosting(short_game(web=True, web_port=0), size=LARGE) as ann:
        await ann.click("Watch")
        bob, cy = await Guest.at(ann.address, "Bob"), await Guest.at(ann.address, "Cy")
        await until(lambda: len(ann.session.table.seated) == 2 and ann.session.watching)
        await ann.click("Start the game")
        await ann.see("DISCARD", "Scan to join")
        await link_on_show(ann)
        await ann.pilot.resize_terminal(80, 24)
        await ann.lose_sight_of("Scan to join")
        await ann.see("DISCARD")
        await bob.leave()
        await cy.leave()


async def test_ascii_gives_the_address_alone():
    async with hosting(short_game(web=True, web_port=0), ascii=True) as ann:
        await ann.see(ann.session.table.invite.web_url, "Table talk")
        assert ann.text.isascii()
