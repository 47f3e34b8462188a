"""What is asked of a table on its way to another machine is done once, or its sender is told why not."""

import pytest

from kitchen_tui.present import commands
from kitchen_tui.present.news import Remark
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.server import handover
from tests.support.page import Pages
from tests.support.tables import until
from tests.table.test_handover import freeze


async def lobby(machines, dealer):
    """Bea shares Bob's computer. The dealer has added a bot, which must not be added again."""
    ann, bob, cy = machines
    await ann.open_table()
    await bob.go_to(ann.address, share=["Bea"])
    await cy.go_to(ann.address)
    await until(lambda: ann.at.person("Bea"))
    await ann.hosts(bob, cy)
    ann.perform(requests.MakeDealer(ann.at.person(dealer).id))
    machine = {"Ann": ann, "Bob": bob, "Bea": bob, "Cy": cy}[dealer]
    await until(lambda: machine.at.table.name_of(machine.at.table.dealer) == dealer)
    machine.perform(requests.AddBot("easy"))
    await until(lambda: all(bots(it) == ["easy"] for it in machines))
    return machine


def bots(machine):
    return [person.bot for person in machine.at.table.people if person.bot]


@pytest.mark.parametrize("outcome", ["withdrawn", "handed over"])
async def test_a_dealers_requests_are_carried_out_once_and_in_order(machines, monkeypatch, outcome):
    ann, bob, cy = machines
    await lobby(machines, "Cy")
    go_on = await freeze(ann, bob, monkeypatch)
    cy.at.party.client.send_raw({"type": "ping"})
    for request in (requests.Lock(False), requests.AddBot("hard"), requests.Lock(True)):
        cy.perform(request)
    if outcome == "withdrawn":
        ann.perform(commands.WithdrawOffer())
    else:
        go_on()
    await (ann if outcome == "withdrawn" else bob).hosts(*machines)
    await cy.is_heard_by(*machines)
    assert (bots(bob), bob.at.table.locked) == (["easy", "hard"], True)


@pytest.mark.parametrize("dealer", ["Bob", "Bea"])
async def test_so_is_one_from_the_new_hosts_computer_while_it_opens_the_table(machines, monkeypatch, dealer):
    ann, bob, _ = machines
    await lobby(machines, dealer)
    open_table = handover.Heir._open

    async def ask_and_open(heir, key):
        bob.perform(requests.AddBot("hard"))
        await open_table(heir, key)

    monkeypatch.setattr(handover.Heir, "_open", ask_and_open)
    await ann.hand_to(bob, *machines)
    await until(lambda: "hard" in bots(bob))
    assert bots(bob) == ["easy", "hard"]


async def test_an_old_host_who_deals_no_longer_is_told_so(machines, monkeypatch):
    ann, bob, _ = machines
    await lobby(machines, "Ann")
    go_on = await freeze(ann, bob, monkeypatch)
    ann.perform(requests.AddBot("hard"))
    go_on()
    await bob.hosts(*machines)
    (refusal,) = await until(lambda: [it for it in ann.at.news if isinstance(it, Remark) and it.is_refusal])
    assert refusal.text.startswith("Only the dealer can do that")
    assert bots(ann) == ["easy"]


@pytest.mark.parametrize("asks", [True, False])
async def test_a_phone_is_told_if_its_request_was_left_behind(machines, monkeypatch, asks):
    ann, bob, _ = machines
    await ann.open_table(web=True, web_port=0)
    await bob.go_to(ann.address)
    async with Pages() as pages:
        page = await pages.join(ann.at.table.invite.web_url, "Di")
        await until(lambda: ann.at.person("Di"))
        ann.perform(requests.MakeDealer(ann.at.person("Di").id))
        await page.sees("Start the game")
        go_on = await freeze(ann, bob, monkeypatch)
        if asks:
            await page.press("Start the game")
        go_on()
        assert await page.ending() == "moved"
    assert ("The table moved before the last request was carried out." in page.text) == asks
    await bob.hosts(ann)
