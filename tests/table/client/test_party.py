"""Several people at one terminal, with no screen."""

import asyncio

import pytest

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.sharing import Look
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.protocol import requests
from tests.support.rigging import rig_toast
from tests.support.tables import until


@pytest.fixture
async def family(tables):
    """Ann, Bob and Cy share a terminal, and Ann is to move."""
    await tables.open(settings={"burn_window": "5"})
    clients = []

    async def join(name):
        clients.append(await LocalServices().join(tables.address, name))
        return clients[-1]

    async def follow():
        async for _ in party.messages():
            pass

    party = Party(await join("Ann"), join)
    following = asyncio.create_task(follow())
    await party.add("Bob")
    await party.add("Cy")
    await until(lambda: len(party.people) == 3 and party.window_waits)
    party.send(requests.Configure(starter=party.people[0].id))
    party.send(requests.Start())
    await until(lambda: party.state.scene)
    yield party, clients
    await party.leave()
    await following


async def play(party, *to_make):
    for move in to_make:
        question = party.state.question
        party.play(move)
        await until(lambda question=question: party.state.question != question)


async def open_a_window(tables, party):
    rig_toast(tables.table, holders=[])
    await play(party, moves.Flip("A1"), moves.Flip("A2"), Look(0))
    await play(party, next(move for move in party.state.scene.legal if isinstance(move, moves.Cook)))
    await until(lambda: moves.Pass() in party.state.scene.legal)


async def test_the_table_holds_the_window_with_no_pause_until_it_is_answered(tables, family):
    party, _ = family
    await open_a_window(tables, party)
    question, table = party.state.question, party.state.table
    tables.table.scheduler.skip(3600)
    assert (tables.table.match.state.step, party.state.question) == ("burn", question)
    assert (table.waiting.reason, table.paused, party.state.view.clocks) == ("shared", False, [])
    party.play(moves.Pass())
    await until(lambda: party.state.scene.view.chefs[0].takings == 2)
    assert party.state.table.waiting is None


async def test_nobody_is_an_answer_even_if_the_link_drops_under_it(tables, family):
    party, clients = family
    await open_a_window(tables, party)
    tables.table.scheduler.skip(10)
    for client in clients:
        client.drop_link(stay_away=True)
    party.play(moves.Pass())
    await until(lambda: not tables.table.roster.connected)
    tables.table.scheduler.skip(50)
    assert tables.table.match.state.step == "burn"
    for client in clients:
        client.may_reconnect.set()
    await until(lambda: party.state.scene.view.chefs[0].takings == 2 and party.state.scene.legal)
    assert (party.state.table.paused, party.window_waits) == (False, True)


async def test_someone_who_is_left_alone_at_the_terminal_gets_the_usual_window(family):
    party, _ = family
    for person in party.people[1:]:
        party.send(requests.Remove(person.id))
    await until(lambda: not party.is_shared and len(party.state.table.awaited) == 0)
    await until(lambda: not party.window_waits)


@pytest.mark.parametrize("open_hands", [False, True])
async def test_a_pause_is_by_whoever_has_the_screen_covers_their_hand_and_lasts(tables, family, open_hands):
    party, _ = family
    party.set_open_hands(open_hands)
    state = party.state
    while state.scene.view.turn == 0:
        await play(party, Look(0))
        idle = moves.Flip | moves.TurnBack | moves.EndTurn
        await play(party, next(move for move in state.scene.legal if isinstance(move, idle)))
    await play(party, Look(1))
    assert (state.scene.view.turn, len(state.scene.view.hand)) == (1, 3)
    party.send(requests.Pause(True))
    await until(lambda: state.table.paused and not state.scene.legal)
    assert (state.table.name_of(state.table.paused_by), state.scene.view.hand) == ("Bob", None)
    tables.table.scheduler.skip(24 * 3600)
    assert tables.table.pause.is_on
    party.send(requests.CarryOn())
    await until(lambda: state.scene.legal and not state.table.paused)
