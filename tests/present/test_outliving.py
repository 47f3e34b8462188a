"""What the screens do when the host steps away, stops or vanishes."""

import asyncio
import re
import threading

import pytest

from kitchen_tui.present import commands, handover, people
from kitchen_tui.table.client import client
from tests.support.tables import kill, until


async def a_game(evening, **options):
    ann = await evening.sit_as_host("Ann", game="rummy", **options)
    bob = await evening.sit("Bob")
    bob.party.client.waits_for_host = True
    await until(lambda: ann.person("Bob"))
    await ann.deal()
    await until(lambda: bob.board)
    return ann, bob


async def test_the_host_steps_away_with_all_who_share_the_screen_and_comes_back(evening):
    ann = await evening.sit_as_host("Ann", game="rummy")
    await ann.party.add("Cy")
    bob = await evening.sit("Bob")
    await until(lambda: ann.person("Bob") and ann.person("Cy"))
    await ann.deal()
    ann.party.set_open_hands(True)
    await until(lambda: ann.board.scene.seat == 0)
    bob.perform(commands.OpenTableMenu())
    assert "Step away" not in bob.labels

    ann.perform(commands.OpenTableMenu())
    ann.choose("Step away")
    await until(lambda: ann.session.watching and ann.board.scene.seat is None and not ann.board.scene.legal)
    assert [person.name for person in ann.table.people if person.stand_in] == ["Ann", "Cy"]
    assert "Take my seat back" in [item.label for item in ann.board.state.commands]

    ann.perform(commands.StepBack())
    await until(lambda: ann.board.scene.seat == 0 and not ann.session.has_stepped_away)


async def test_nobody_at_a_shared_computer_is_called_you(evening):
    ann = await evening.sit_as_host("Ann", game="rummy")
    await ann.party.add("Al")
    bob = await evening.sit("Bob", share=["Bea"], can_host=True)
    await until(lambda: ann.person("Al") and ann.person("Bea"))
    rows = [*handover.menu_row(ann.session), *handover.offers(ann.session, leaving=True)]
    await ann.deal()
    rows += handover.offers(ann.session, leaving=True)
    ann.perform(people.step_away(ann.session)[0].choice)
    rows += await until(lambda: people.step_back(ann.session))
    ann.perform(commands.OfferTable(ann.person("Bob").id, False))
    asked = await until(bob.presenter.dialog)
    assert asked.text.startswith("Ann asks Bob to host the table.")
    ann.perform(commands.Leave())
    bob.party.client.waits_for_host = bob.party.clients[1].waits_for_host = True
    await until(lambda: bob.session.stopped)
    said = [*(row.hint for row in rows), asked.text, bob.presenter.dialog().text]
    assert (len(said), [it for it in said if re.search(r"\byour?\b", it, re.IGNORECASE)]) == (6, [])


async def test_a_guest_waits_for_a_stopped_game_and_sits_down_again(evening):
    ann, bob = await a_game(evening)
    hand, port = bob.board.scene.view, ann.table.invite.port
    ann.perform(commands.Leave())
    await until(bob.presenter.dialog)
    assert bob.presenter.dialog().text.startswith("The host has closed the table. Wait here")
    assert bob.labels == ["Wait for it", "Go home"]
    assert bob.alert.startswith("Waiting for the table to be resumed.")

    await ann.running
    ann = await evening.sit_as_host("Ann", resume="", port=port)
    await until(lambda: not ann.person("Bob").away and not bob.session.reconnecting and not bob.table.paused)
    assert (bob.presenter.dialog(), bob.alert, bob.board.scene.view) == (None, "", hand)


async def test_a_stopped_table_asks_for_no_move_and_keeps_none_for_later(evening):
    ann, bob = await a_game(evening)
    while ann.board.scene.legal:
        question = ann.session.state.question
        ann.party.play(ann.board.scene.legal[0])
        await until(lambda question=question: ann.session.state.question != question)
    move, port = (await until(lambda: bob.board.scene.legal))[0], ann.table.invite.port
    asking, view = bob.board.items().status(), bob.board.scene.view
    ann.perform(commands.Leave())
    await until(bob.presenter.dialog)
    bob.choose("Wait for it")
    assert bob.board.items().status()[:3] == ("PAUSED", "accent", bob.alert)
    bob.board.perform(move)
    assert not bob.board.awaits_answer

    await ann.running
    await evening.sit_as_host("Ann", resume="", port=port)
    await until(lambda: bob.board.scene.legal and not bob.session.reconnecting and not bob.table.paused)
    assert (bob.board.items().status(), bob.board.scene.view) == (asking, view)


@pytest.mark.parametrize("steps", range(8))
async def test_guests_hear_why_though_the_hosts_screen_ends_while_it_is_leaving(evening, steps):
    ann, bob = await a_game(evening, save=False)
    ann.perform(commands.Leave())
    for _ in range(steps):
        await asyncio.sleep(0)
    ann.running.cancel()
    await asyncio.wait([ann.running])
    ann.running = asyncio.create_task(ann.party.leave())  # as the screen does when it goes
    await ann.running
    assert "table" not in [thread.name for thread in threading.enumerate()]
    await until(bob.running.done)
    assert bob.running.result() == "The host has closed the table."


async def test_a_guest_is_told_when_the_host_has_vanished_and_may_go_home(evening, monkeypatch):
    monkeypatch.setattr(client, "LONG_ABSENCE", 0.05)
    await evening.open("rummy", bots=["easy"], bot_delay=60)
    bob = await evening.sit("Bob")
    bob.party.client.waits_for_host = True
    await bob.deal()
    await kill(evening.listeners)
    await until(bob.presenter.dialog)
    assert bob.presenter.dialog().text.startswith("The host's computer does not answer.")
    bob.choose("Go home")
    assert (await bob.running, bob.presenter.goes_home) == (None, True)


async def test_with_no_game_to_resume_there_is_nothing_to_wait_for(evening):
    ann, bob = await a_game(evening, save=False)
    ann.perform(commands.Leave())
    assert (await bob.running, bob.presenter.goes_home) == ("The host has closed the table.", True)
