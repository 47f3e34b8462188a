"""What just happened, and what was said: on the board, and in the dialog that holds it all."""

import pytest

from kitchen_tui.games.cookoff import moves
from kitchen_tui.present.board.actions import ReadOn
from kitchen_tui.present.log import Note
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol import requests
from kitchen_tui.text import Reader, reading
from tests.ui import user
from tests.ui.board import deals
from tests.ui.board.stage import SIZES, Stage
from tests.ui.user import Guest, hosting, short_game


@SIZES
async def test_each_rivals_last_turn_is_on_show(size):
    state = deals.cookoff(["Ramen"], ["Nigiri"], ["Pizza"], ["Paella"], turn=1)
    async with Stage("cookoff", state).open(size) as ann:
        for seat in (1, 2, 3):
            for move in (moves.Flip("A3"), moves.Flip("D5"), moves.TurnBack(), moves.EndTurn()):
                ann.play(seat, move)
        assert all(f"{name} cooked nothing." in " ".join(ann.text.split()) for name in ann.names[1:])


async def test_a_line_of_chat_pushes_no_rivals_turn_out_of_sight():
    async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"], ["Pizza"], turn=1)).open() as ann:
        for seat in (1, 2):
            for move in (moves.Flip("A3"), moves.Flip("D5"), moves.TurnBack(), moves.EndTurn()):
                ann.play(seat, move)
        ann.presenter.note(Note("oops", "chat", speaker="Bob"))
        assert all(words in ann.text for words in ("Bob cooked nothing. Mei cooked nothing.", "Bob: oops"))


@pytest.mark.parametrize("size", [user.PORTRAIT, user.SMALL, user.LARGE])
async def test_the_log_and_the_chat_open_and_scroll_and_unread_chat_is_marked(size):
    touch = size == user.PORTRAIT
    async with hosting(short_game(start_at=2), size=size) as ann:
        bob = await Guest.at(ann.address, "Bob")
        await ann.see("Order of play")
        board = ann.app.page.board
        for number in range(60):
            board.presenter.note(Note(f"Notice {number}."))
        bob.client.send(requests.Chat("[b]hello"))
        await ann.click("Chat 1" if touch else "1 unread (M)")
        await ann.see("What happened", "Bob: [b]hello")
        bob.client.send(requests.Chat("again"))
        await ann.until(lambda: "Bob: again" in str(ann.dialog.query_one("#page").content))

        await ann.pilot.click("#log")
        await ann.see("Notice 59.")
        assert "Order of play" not in ann.text
        for _ in range(6):
            await (ann.click("Up") if touch else ann.press("pageup"))
        await ann.see("Order of play")
        await (ann.click("Close") if touch else ann.press("m"))
        await ann.lose_sight_of("What happened")
        await ann.see("Log")
        assert "unread" not in ann.text
        await bob.leave()


async def test_the_burn_key_works_over_help():
    async with hosting(TableOptions("cookoff", lesson=True, bot_delay=0)) as ann:
        await ann.see("GUIDE")
        board = ann.app.page.board
        while moves.Burn() not in board.presenter.scene.legal:
            if board.presenter.state.reading or (
                board.presenter.scene.legal and not board.presenter.awaits_answer
            ):
                board.presenter.perform(
                    ReadOn() if board.presenter.state.reading else board.presenter.scene.legal[0]
                )
            await ann.pilot.pause(0.01)
        await ann.press("question_mark")
        await ann.see("Cook-Off rules", "Burn! (X)")
        await ann.press("x")
        await ann.until(lambda: board.presenter.scene.view.burned)


async def test_while_the_chat_has_the_keys_the_burn_button_names_the_one_that_works():
    state = deals.cookoff(["Burn!"], ["Caprese"], face_up=["C4", "E2"], turn=1)
    async with Stage("cookoff", state).open() as ann:
        ann.play(1, moves.Cook("Caprese", ("C4", "E2")))
        ann.set_focus(None)
        await ann.press()
        assert "Burn! (Ctrl+X)" in ann.text


@pytest.mark.parametrize(("count", "words"), [(1, "1 non lu (M)"), (2, "2 non lus (M)")])
async def test_the_count_of_unread_chat_takes_a_plural(count, words):
    with reading(Reader("fr")):
        async with Stage("cookoff", deals.cookoff(["Ramen"], ["Nigiri"])).open() as ann:
            for _ in range(count):
                ann.presenter.note(Note("salut", "chat", speaker="Bob"))
            assert words in ann.text
