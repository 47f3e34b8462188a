"""All that a phone is sent stays the same when the cards that it may not see are dealt afresh.

The same evening is played twice. The second time, the table holds a redealt game between one move and the
next. A bare WebSocket stands in for the page, since it is sent the same bytes.
"""

import json
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.table.server import describe
from kitchen_tui.table.server.match import Match
from tests.support.kits import KITS
from tests.support.page import Pages
from tests.support.processes import eager_move
from tests.support.tables import Tables

STEPS = 120
LOOK_TIME = 10
PHONE_SEAT = 1
NOT_PLAY = ("Menu", "Chat and log", "Mute")

pytestmark = pytest.mark.usefixtures("no_hurry")


async def press_something(page, rng):
    """Mostly a button at the foot, so that the game goes on."""
    names = page.buttons
    keys = [key for key in names if not names[key].startswith(NOT_PLAY)]
    main = [key for key in keys if key.startswith("button/")]
    await page.press_key(rng.choice(main if main and rng.random() < 0.6 else keys))


def redeal_between_moves(patch, seat, rng):
    """Each move is made in the true game, which is then put away for a twin that `seat` cannot tell apart."""
    advance, deal, truth = Match.advance, Match.deal, []

    def hide(match):
        truth[:] = [match.state]
        if not match.state.outcome:
            match.state = KITS[match.game.name].redeal(match.rules, match.state, seat, rng)
        return match

    def advance_truly(match, *move, **options):
        match.state = truth[0]
        events = advance(match, *move, **options)
        hide(match)
        return events

    patch.setattr(Match, "deal", lambda *setup: hide(deal(*setup)))
    patch.setattr(Match, "advance", advance_truly)


async def all_that_is_sent(game, *, watching, redealt, port=0):
    tables, rng = Tables(), Random(1)
    with pytest.MonkeyPatch.context() as patch:
        if redealt:
            redeal_between_moves(patch, None if watching else PHONE_SEAT, Random(2))
        try:
            settings = {"look_time": str(LOOK_TIME)} if game == "cookoff" else {}
            table = await tables.open(game, 3, settings, save=False, web=True, web_port=port, title="Evening")
            ann = await tables.join("Ann")
            rivals = [ann, await tables.join("Cy")] if watching else [ann]
            if watching:
                await ann.ask("start")
            async with Pages() as pages:
                page = await pages.join(ann.table["invite"]["web_url"], "Bob")
                if not watching:
                    await ann.ask("start")
                for _ in range(STEPS):
                    await _catch_up(table, page, rivals)
                    if ann.view["phase"] == "over":
                        break
                    if mover := next((it for it in rivals if it.view["legal"]), None):
                        assert await mover.move(eager_move(mover.view)) is None
                    else:
                        await press_something(page, rng)
                moves, port = len(table.match.steps), table.invite.web_port
                messages = [json.loads(message) for message in page.received]
        finally:
            await tables.close()
    assert moves > 20
    for message in messages:  # these two are random, and have nothing to do with the cards
        message.get("keep", {}).update(table="", rejoinAdvice="")
    return messages, port


async def _catch_up(table, page, rivals):
    """Time passes only here, so both evenings' messages fall into the same batches."""
    for seconds in LOOK_TIME, 0:
        for rival in rivals:
            await rival.catch_up()
        table.broadcaster.flush()
        await page.type("", key="no such field")
        table.scheduler.skip(seconds)
        table.broadcaster.flush()


async def both_evenings(game, watching):
    true, port = await all_that_is_sent(game, watching=watching, redealt=False)
    twin, _ = await all_that_is_sent(game, watching=watching, redealt=True, port=port)
    return true, twin


@pytest.mark.parametrize("watching", [False, True], ids=["playing", "watching"])
@pytest.mark.parametrize("game", games.NAMES)
async def test_a_redeal_changes_nothing_that_a_phone_is_sent(game, watching):
    true, twin = await both_evenings(game, watching)
    assert true == twin


@pytest.mark.parametrize("game", games.NAMES)
async def test_a_planted_leak_is_caught(monkeypatch, game):
    honest = describe.view

    def leaky(table, seat):
        view = honest(table, seat)
        if table.match and seat is None:  # one rival's card, in the place of her name
            state = table.match.state
            cards = state.chefs[0].hand if game == "cookoff" else state.cooks[0].cards
            view.names = [cards[0], *view.names[1:]]
        return view

    monkeypatch.setattr(describe, "view", leaky)
    true, twin = await both_evenings(game, watching=True)
    assert true != twin
