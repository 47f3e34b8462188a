"""The promises about seats and doors hold while a table goes from machine to machine.

In this state machine everyone has a computer, a store and a certificate of their own, and runs the real
flows. KITCHEN_EVENINGS=2000 makes it a long, unseeded run. The promises:

1. Whoever holds a seat gets it back, with their hand, wherever the table has gone meanwhile.
2. Someone who was removed stays out, and their token opens nothing.
3. The lock and the code are as they were left.
4. Every unfinished game can be resumed on exactly one machine, which is the host's.
"""

import asyncio
import tempfile
from pathlib import Path

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from kitchen_tui.present import commands
from kitchen_tui.table.client import joining
from kitchen_tui.table.protocol import requests
from net import limits
from net.errors import Refusal
from tests.support.machines import Computer, give_each_machine_a_home
from tests.support.tables import until
from tests.table.evenings import run_evenings, time_limit
from tests.table.test_handover_faults import STEPS, cut_link_before

choice = st.integers(0, 11)


def pick(items, number):
    return items[number % len(items)]


class Promises(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.runner = asyncio.Runner()
        self.machines = [Computer(name, Path(self.folder.name)) for name in ("Ann", "Bob", "Cy", "Eve")]
        self.host, self.here = self.machines[0], list(self.machines)
        self.hands = {}  # a game's id -> each of its players' seat and hand
        self.locked, self.code, self.dead_tokens = False, None, []

    def teardown(self):
        with self.runner:
            for machine in self.machines:
                self.runner.run(machine.quit())
        self.folder.cleanup()

    @initialize(private=st.booleans())
    def deal_a_game(self, private):
        self.runner.run(self.host.open_table(private=private))
        self.code = self.host.at.party.machine.code
        for guest in self.guests:
            self.runner.run(guest.go_to(self.host.address, code=self.code))
        self.settle()
        self.deal_another()

    # The table moves

    @precondition(lambda self: self.guests)
    @rule(who=choice, leaving=st.booleans(), cut=st.none() | st.sampled_from(list(STEPS)))
    def hand_over(self, who, leaving, cut):
        old, heir = self.host, pick(self.guests, who)

        async def exchange():
            heard = len(old.notes)
            await old.offer(heir, leaving=leaving)
            await heir.accept()
            if cut in ("accept", "reach", "send", "keep"):
                await until(lambda: any("stays here" in note for note in old.notes[heard:]))
                return
            self.host = heir
            if leaving and cut not in ("let go", "open"):  # or else they stay, to give the key
                await old.flow
                self.here.remove(old)

        with pytest.MonkeyPatch.context() as patch:
            if cut:
                cut_link_before(patch, cut, heir.at.party.client, self.runner.get_loop())
            self.runner.run(exchange())
            self.settle()

    @rule(which=choice)
    def stop_and_resume(self, which):
        for machine in self.here:
            self.runner.run(machine.quit())
        self.runner.run(self.host.open_table(resume=pick(sorted(self.hands), which)))
        self.here = [self.host]
        for machine in self.away[:2]:
            self.enter(machine)

    # People come and go

    @precondition(lambda self: self.guests)
    @rule(who=choice)
    def leave(self, who):
        self.here.remove(machine := pick(self.guests, who))
        self.runner.run(machine.quit())
        self.settle()

    @precondition(lambda self: self.away)
    @rule(who=choice)
    def come_back(self, who):
        self.enter(pick(self.away, who))

    @precondition(lambda self: len(self.guests) > 1)
    @rule(who=choice, heir=choice)
    def sleep_through_a_move(self, who, heir):
        self.here.remove(sleeper := pick(self.guests, who))
        client = sleeper.at.party.client
        self.runner.get_loop().call_soon(lambda: client.drop_link(stay_away=True))
        self.hand_over(heir, leaving=False, cut=None)
        client.may_reconnect.set()
        self.here.append(sleeper)
        self.settle()

    # What the host does

    @rule()
    def play(self):
        if mover := next((it for it in self.here if it.at.board.scene.legal), None):
            steps = len(self.host.server.match.steps)
            self.ask(commands.Play(mover.at.board.scene.legal[0]), mover)
            assert len(self.host.server.match.steps) > steps
            self.note_hands()

    @precondition(lambda self: self.guests and len(self.hands) < 3)
    @rule()
    def deal_another(self):
        for request in (requests.ToLobby(), requests.Start()):
            self.ask(request)
        self.note_hands()

    @rule()
    def lock_or_unlock(self):
        self.locked = not self.locked
        self.ask(requests.Lock(self.locked))

    @precondition(lambda self: len(self.machines) > 3 and self.guests)
    @rule(who=choice)
    def remove(self, who):
        removed = pick(self.guests, who)
        self.dead_tokens.append(removed.at.party.client.route.token)
        self.here.remove(removed)
        self.machines.remove(removed)
        self.ask(requests.Remove(self.host.at.person(removed.name).id))
        self.runner.run(asyncio.wait([removed.flow]))
        assert bool(self.host.server.code) == bool(self.code)
        self.code = self.host.server.code

    # What must hold

    @invariant()
    def everyone_has_their_own_hand(self):
        hands = self.hands[self.game]
        for machine in (it for it in self.here if it.name in hands):
            assert self.hand(machine) == hands[machine.name], "1: a seat or a hand was lost"

    @invariant()
    def the_doors_are_as_they_were_left(self):
        table = self.host.server
        assert (table.locked, table.code) == (self.locked, self.code), "3"
        assert not any(map(table.roster.with_token, self.dead_tokens)), "2: a removal was undone"

    @invariant()
    def each_game_is_in_one_place(self):
        for machine in self.machines:
            assert machine.own_games == (self.hands.keys() if machine is self.host else set()), "4"

    # Plumbing

    def enter(self, machine):
        has_seat = any(machine.name in hands for hands in self.hands.values())
        try:
            self.runner.run(machine.go_to(self.host.address))
        except Refusal:
            assert not has_seat, "1: a player was not let back in"
        else:
            self.here.append(machine)
        self.settle()

    def ask(self, choice, machine=None):
        async def ask():
            (machine or self.host).perform(choice)
            await (machine or self.host).is_heard_by(*self.here)

        self.runner.run(ask())

    def settle(self):
        self.runner.run(self.host.hosts(*self.here))

    def note_hands(self):
        hands = self.hands.setdefault(self.game, {})
        hands |= {it.name: self.hand(it) for it in self.here if it.at.board.scene.seat is not None}

    @staticmethod
    def hand(machine):
        view = machine.at.session.state.view
        return view.seat, view.game["hand"]

    @property
    def game(self):
        return self.host.server.match.header.id

    @property
    def guests(self):
        return [machine for machine in self.here if machine is not self.host]

    @property
    def away(self):
        return [machine for machine in self.machines if machine not in self.here]


@time_limit
def test_seats_and_doors_are_kept_from_host_to_host(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1_000_000)
    monkeypatch.setattr(joining, "RETRY_TIME", 0.005)
    give_each_machine_a_home(monkeypatch)
    run_evenings(Promises, 6)
