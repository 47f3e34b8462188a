"""The app may be told to exit at any moment, such as when an SSH guest is removed, and ends cleanly."""

import asyncio

import pytest
from textual.css.query import NoMatches
from textual.events import Key

from kitchen_tui.table.protocol import requests
from tests.ui.user import hosting, short_game

MOMENTS = range(0, 16, 2)  # in turns of the event loop


async def turn_the_loop(times):
    for _ in range(times):
        await asyncio.sleep(0)


@pytest.mark.parametrize("moment", MOMENTS)
async def test_while_a_dialog_opens(moment):
    async with hosting(short_game()) as ann:
        await ann.see("Start the game")
        ann.app.post_message(Key("s", "s"))
        await turn_the_loop(moment)
    assert ann.app.return_code == 0


@pytest.mark.parametrize("moment", MOMENTS)
async def test_while_a_new_deal_replaces_the_board(moment):
    async with hosting(short_game(bots=["easy"], start_at=2)) as ann:
        await ann.play_out()
        await ann.see("play again")
        page, dealt = ann.app.page, asyncio.Event()
        hear, finished = page.presenter.listener, page.presenter.board

        def listen(news):
            hear(news)
            if page.presenter.board is not finished:
                dealt.set()

        page.presenter.listener = listen
        ann.session.party.send(requests.Start())
        await dealt.wait()
        await turn_the_loop(moment)
    assert ann.app.return_code == 0
    assert page.focused is None, "the key bar would ask a board that has gone for its keys"


async def test_a_missing_widget_is_still_a_crash_at_any_other_time():
    async def look_for_nothing():
        async with hosting(short_game()) as ann:
            ann.app.page.call_next(ann.app.page.query_one, "#nothing")
            await ann.until(lambda: ann.app.return_code)

    with pytest.raises(NoMatches):
        await look_for_nothing()
