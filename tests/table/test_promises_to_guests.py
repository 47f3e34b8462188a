"""A blip or a stranger costs nobody a seat, a hand or a role, and the record is true.

This state machine keeps to one table, and lets time pass and games end. Its people are guests, who send
the same plain `join` every time. KITCHEN_EVENINGS=2000 makes it a long, unseeded run. The promises:

1. A drop of under a minute changes nothing. When the dealer's role does pass on, everyone is told.
2. Only someone who plays in a game can end a seat in it, and `rights` foretells what will be granted.
3. Locking shuts out everyone who is neither present nor holding a seat.
4. Whoever holds a seat gets in, however full the table is.
5. Whenever the table waits it says for what, and someone present can end the wait.
6. The record and the evening's wins credit people with the games that they played, and no others.
"""

import asyncio
import tempfile
from collections import Counter
from itertools import pairwise
from pathlib import Path

import msgspec
import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    invariant,
    precondition,
    rule,
)

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.protocol import rights
from kitchen_tui.table.protocol.messages import TableInfo
from kitchen_tui.table.server import roster
from net import limits
from net.errors import Refusal
from tests.support.tables import Tables, kill, play
from tests.table.evenings import run_evenings, time_limit

NAMES = ["Ann", "Bob", "Cy", "Di", "Eve"]
NEVER = 1e6  # bots move only in `finish`
choice = st.integers(0, 59)


def pick(items, number):
    return sorted(items)[number % len(items)]


class Promises(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.patch = pytest.MonkeyPatch()
        self.patch.setenv("KITCHEN_HOME", str(Path(self.folder.name, "home")))
        self.runner, self.tables = asyncio.Runner(), Tables()
        self.names = set(NAMES)
        self.here = {}  # name -> Player
        self.dropped, self.watching, self.let_in = set(), set(), set()
        self.games = {}  # an unfinished game's id -> the names that hold its seats
        self.played, self.won, self.tally = Counter(), Counter(), Counter()

    def teardown(self):
        with self.runner:
            self.runner.run(self.tables.close())
        self.patch.undo()
        self.folder.cleanup()

    # Coming and going

    @initialize()
    def deal_a_game(self):
        self.run(self.tables.open("rummy", bots=["easy"], bot_delay=NEVER))
        for name in NAMES[:3]:
            self.enter(name)
        self.deal()

    @precondition(lambda self: len(self.here) < len(NAMES))
    @rule(who=choice)
    def join(self, who):
        self.enter(pick(self.names - self.here.keys(), who))

    @precondition(lambda self: self.here)
    @rule(who=choice)
    def blip(self, who):
        name = pick(self.here, who)
        before = self.here[name].table, self.here[name].view
        self.drop(name)
        self.enter(name)
        assert (self.here[name].table, self.here[name].view) == before, "1: a blip changed something"

    @precondition(lambda self: self.here)
    @rule(who=choice, for_good=st.booleans())
    def go(self, who, for_good):
        name = pick(self.here, who)
        if for_good:
            self.watching.discard(name)
            self.run(self.here.pop(name).client.leave())
        else:
            self.drop(name)

    @rule()
    def a_minute_passes(self):
        self.dropped.clear()
        self.run(self.tables.skip(61))
        willing = self.here.keys() - self.watching
        assert self.dealer or not willing, "5: nobody who is here can end a wait"

    @precondition(lambda self: self.phase == "playing")
    @rule()
    def crash_and_resume(self):
        dealer, game, names = self.dealer, self.game, sorted(self.here)
        self.run(kill(self.tables.listeners), then_settle=False)
        self.here, self.dropped = {}, set()
        self.run(self.tables.open("rummy", resume=game, bot_delay=NEVER))
        self.dropped = {dealer} - {None}
        for name in names:
            self.enter(name)
        assert self.dealer == dealer or dealer not in self.games[game], "1: a resume changed the dealer"

    # What anyone may ask

    @precondition(lambda self: self.here)
    @rule(who=choice, wish=st.sampled_from(["sit", "watch"]))
    def sit_or_watch(self, who, wish):
        name, dealer = pick(self.here, who), self.dealer
        if self.run(self.here[name].ask(wish)) is None:
            self.watching = self.watching | {name} if wish == "watch" else self.watching - {name}
        assert dealer in (None, self.dealer), "1: watching cost the dealer the role"

    @precondition(lambda self: self.here)
    @rule(who=choice, paused=st.booleans())
    def pause(self, who, paused):
        self.run(self.here[pick(self.here, who)].ask("pause", paused=paused))

    # What the dealer may ask

    @precondition(lambda self: self.dealer)
    @rule(whom=choice, request=st.sampled_from(["remove", "give_controls", "stand_in"]))
    def manage(self, whom, request):
        dealer = self.dealer
        table = msgspec.convert(self.here[dealer].table, TableInfo)
        others = [person for person in table.people if not person.bot and person.name != dealer]
        if not others or (person := others[whom % len(others)]).stand_in or person.name not in self.names:
            return
        foretold = getattr(rights, f"may_{request}".replace("give_controls", "make_dealer"))(
            table, self.phase, person
        )
        granted = self.run(self.here[dealer].ask(request, person=person.id), then_settle=False) is None
        if granted and request == "remove":
            theirs = [names for names in self.games.values() if person.name in names]
            assert all(dealer in names for names in theirs), "2: a stranger ended a seat"
            self.forget(person.name)
        assert granted == foretold, f"2: `rights` is wrong about {request}"
        self.run(asyncio.sleep(0))

    @precondition(lambda self: self.dealer)
    @rule()
    def lock_or_unlock(self):
        self.run(self.here[self.dealer].ask("lock", locked=not self.table.locked))
        if self.table.locked:
            self.let_in = self.here.keys() | self.seat_holders

    @precondition(lambda self: self.dealer)
    @rule(deal=st.booleans())
    def put_aside(self, deal):
        self.run(self.here[self.dealer].ask("to_lobby"))
        if deal:
            self.deal()

    @precondition(lambda self: self.dealer and self.phase == "playing")
    @rule()
    def finish(self):
        dealer = self.here[self.dealer]
        self.run(dealer.ask("carry_on"))
        for person in dealer.table["people"]:
            if person["seat"] is not None and person["away"] and not person["stand_in"]:
                assert self.run(dealer.ask("stand_in", person=person["id"])) is None, "5: it must wait"
        players = {name: player for name, player in self.here.items() if player.view["seat"] is not None}
        del self.games[self.game]
        self.table.move_timers.bot_delay = 0
        self.runner.run(self.play_out())
        self.table.move_timers.bot_delay = NEVER
        winners = [
            name for name, it in players.items() if it.view["seat"] in self.table.match.outcome.winners
        ]
        self.played.update(players.keys())
        self.won.update(winners)
        self.tally.update(winners)
        record = {it.stats.name: (it.stats.games, it.stats.wins) for it in LocalServices().progress("Ann")}
        assert record == {name: (n, self.won[name]) for name, n in self.played.items()}, (
            "6: the record is wrong"
        )

    # Runs of steps that chance alone would seldom put together

    @precondition(lambda self: self.phase == "playing" and self.names - self.seat_holders)
    @rule(who=choice, whom=choice)
    def a_stranger_finds_the_game_deserted(self, who, whom):
        for name in list(self.here):
            self.drop(name)
        self.a_minute_passes()
        stranger = pick(self.names - self.seat_holders, who)
        self.enter(stranger)
        if self.dealer:
            self.put_aside(deal=False)
            self.manage(whom, "remove")

    @precondition(lambda self: self.dealer and self.phase == "playing" and len(self.here) > 1)
    @rule(who=choice)
    def a_player_misses_the_next_game_and_finds_a_crowd(self, who):
        name = pick(self.here.keys() - {self.dealer}, who)
        self.watching.discard(name)
        self.run(self.here.pop(name).client.leave())
        self.put_aside(deal=True)
        for other in [*sorted(self.names - self.here.keys() - {name}), name]:
            self.enter(other)

    @precondition(lambda self: self.dealer and self.phase == "playing" and len(self.here) > 1)
    @rule(who=choice)
    def a_player_misses_the_whole_game(self, who):
        self.drop(pick(self.here.keys() - {self.dealer}, who))
        self.finish()

    # What must hold after every step

    @invariant()
    def everyone_is_as_they_should_be(self):
        for name, player in self.here.items():
            me = player.person(name)
            assert me["plays_next"] == (name not in self.watching), "1: a choice to watch was lost"
            assert me["wins"] == self.tally[name], "6: the evening's wins are wrong"

    @invariant()
    def a_wait_is_explained(self):
        for player in self.here.values():
            people = {person["id"]: person for person in player.table["people"]}
            if self.phase == "playing":
                mover = next(it for it in people.values() if it["seat"] == player.view["game"]["turn"])
                stuck = player.table["paused"] or (mover["away"] and not mover["stand_in"])
            else:
                stuck = people.get(player.table["controls"], {}).get("away", False)
            assert bool(player.table["waiting"]) == stuck, "5: the table waits without saying why"

    # Plumbing

    def run(self, action, then_settle=True):
        result = self.runner.run(action)
        if then_settle:
            self.runner.run(self.tables.skip(0))
            for player in self.here.values():
                self.expect_news_of_dealers(player)
        return result

    @staticmethod
    def expect_news_of_dealers(player):
        dealers = [it["controls"] for it in player.all("table") if it["controls"]]
        changes = sum(one != other for one, other in pairwise(dealers))
        assert len(player.notices("dealer")) >= changes, "1: the role passed on unannounced"

    def enter(self, name):
        in_a_seat = {member.name for member in self.table.roster.seats if member.identity and not member.gone}
        has_place = name in self.seat_holders | self.dropped | in_a_seat
        shut_out = self.table.locked and not has_place and name not in self.let_in
        try:
            self.here[name] = self.runner.run(self.tables.join_as_guest(name, f"web:{name}"))
        except Refusal as refusal:
            refused = refusal.code
        if name not in self.here:
            assert not has_place, "4: someone with a place was kept out"
            assert refused == ("locked" if shut_out else "table_full")
            return
        assert not shut_out, "3: the lock let in someone who had gone"
        self.dropped.discard(name)
        self.let_in.add(name)
        self.run(asyncio.sleep(0))

    def drop(self, name):
        self.dropped.add(name)
        player = self.here.pop(name)
        self.run(self.vanish(player))

    @staticmethod
    async def vanish(player):
        player.drop()

    def forget(self, name):
        """They were removed, and someone new comes along in their place."""
        if name in self.here:
            self.runner.run(self.here.pop(name).bye())
        for names in (*self.games.values(), self.dropped, self.watching):
            names.discard(name)
        self.let_in = self.here.keys() | self.seat_holders
        self.names = self.names - {name} | {f"{name}x"}

    def deal(self):
        dealer = self.here[self.dealer]
        if self.run(dealer.ask("start")) is None:
            self.games[self.game] = set(dealer.view["names"]) & self.names

    async def play_out(self):
        self.table.changed()
        await play(list(self.here.values()))

    @property
    def table(self):
        return self.tables.table

    @property
    def phase(self):
        return self.table.phase

    @property
    def game(self):
        return self.table.match.header.id

    @property
    def dealer(self):
        """Their name, if they are here."""
        return next((name for name, it in self.here.items() if it.table["controls"] == it.id), None)

    @property
    def seat_holders(self):
        return set().union(*self.games.values())


@time_limit
def test_a_blip_or_a_stranger_costs_nothing_and_the_record_is_true(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1_000_000)
    monkeypatch.setattr(roster, "MAX_WATCHERS", 1)
    run_evenings(Promises, 80)
