"""A seat is never lost, and a door that was shut stays shut, whatever happens in an evening.

A state machine drives real tables, clients and a store. KITCHEN_EVENINGS=2000 makes it a long, unseeded run.
"""

import asyncio
import tempfile
import time
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from types import SimpleNamespace

import pytest
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    initialize,
    precondition,
    rule,
)

import net.discovery
from kitchen_tui.cli.services import GUEST_SCREENS, LocalServices
from kitchen_tui.table.client import joining
from kitchen_tui.table.client.client import attach
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol.requests import Join
from kitchen_tui.table.server.listeners import Listeners
from net import limits
from net.client import dial, show_token
from net.errors import Refusal
from tests.support.tables import Player, kill, seeds, until
from tests.table.evenings import run_evenings, time_limit

HOST, NAMES = "Ann", ["Bob", "Cy", "Eve"]
choice = st.integers(0, 11)


def pick(items, number):
    return items[number % len(items)]


@dataclass(eq=False)
class Evening:
    """A table as its people think of it: it may stop and be resumed, and is still the same table."""

    locked: bool = False
    code: str | None = None
    listeners: Listeners | None = None
    host: Player | None = None
    names: dict = field(default_factory=dict)  # a person's id -> whose account it is

    @property
    def table(self):
        return self.listeners.table


@dataclass
class Game:
    evening: Evening
    seats: dict  # seat -> name


@dataclass
class Session:
    player: Player
    evening: Evening
    mended: asyncio.Event
    attempts: int = 0


class Promises(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        self.patch = pytest.MonkeyPatch()
        self.patch.setenv("KITCHEN_HOME", str(Path(self.folder.name, "home")))
        self.patch.setattr(net.discovery, "Browser", self._browser)
        self.runner, self.minutes = asyncio.Runner(), 0
        self.runner.get_loop().time = lambda: time.monotonic() + 61 * self.minutes
        self.running, self.games, self.sessions = [], {}, {}
        self.tokens = {name: set() for name in [HOST, *NAMES]}  # all that each has been given
        self.dead_tokens, self.dead_codes = set(), set()

    def teardown(self):
        async def close():
            for name in list(self.sessions):
                self.sessions.pop(name).player.drop()
            for evening in list(self.running):
                await self._stop(evening, evening.listeners.close())

        with self.runner:
            self.runner.run(close())
        self.patch.undo()
        self.folder.cleanup()

    # What people do

    @initialize(in_app=st.booleans(), private=st.booleans(), arrivals=st.permutations(NAMES))
    def deal_two_games(self, in_app, private, arrivals):
        """Most of the trouble needs two saved games with different players, so every evening has them."""
        options = TableOptions(game="rummy", bots=["easy"], bot_delay=1e6, port=0, private=private)
        self.step(self._open(Evening(), options, in_app))
        for name in arrivals[:2]:
            self.step(self._join(name, self.running[0], watch=False, tell_code=True))
            self.put_aside(0, deal=True)

    @precondition(lambda self: self.running and self.free_names)
    @rule(who=choice, where=choice, how=st.sampled_from(["play", "play", "watch"]), tell_code=st.booleans())
    def join(self, who, where, how, tell_code):
        name, evening = pick(self.free_names, who), pick(self.running, where)
        self.step(self._join(name, evening, watch=how == "watch", tell_code=tell_code))

    @precondition(lambda self: self.connected)
    @rule(who=choice, request=st.sampled_from(["sit", "watch"]))
    def sit_or_watch(self, who, request):
        self.step(self.sessions[pick(self.connected, who)].player.ask(request))

    @precondition(lambda self: self.connected)
    @rule(who=choice, how=st.sampled_from(["leave", "crash", "cut"]))
    def go(self, who, how):
        self.step(self._go(pick(self.connected, who), how))

    @precondition(lambda self: self.running and len(self.sessions) > len(self.connected))
    @rule(who=choice)
    def reconnect(self, who):
        self.step(self._reconnect(pick([name for name in self.sessions if name not in self.connected], who)))

    @precondition(lambda self: self.controlled)
    @rule(where=choice, who=choice)
    def remove(self, where, who):
        self.step(self._remove(pick(self.controlled, where), who))

    @precondition(lambda self: self.controlled)
    @rule(where=choice)
    def lock_or_unlock(self, where):
        evening = pick(self.controlled, where)
        evening.locked = not evening.locked
        self.step(self.dealer(evening).ask("lock", locked=evening.locked))

    @precondition(lambda self: any(evening.host for evening in self.running))
    @rule()
    def make_private_or_open(self):
        evening = next(evening for evening in self.running if evening.host)
        evening.code = not evening.code
        self.step(evening.listeners.switch("private", evening.code))

    @precondition(lambda self: self.controlled)
    @rule(where=choice, deal=st.booleans())
    def put_aside(self, where, deal):
        evening = pick(self.controlled, where)
        self.step(self.dealer(evening).ask("to_lobby"))
        if deal:
            self.step(self._deal(evening))

    @precondition(lambda self: self.running)
    @rule(where=choice, killed=st.booleans())
    def stop(self, where, killed):
        evening = pick(self.running, where)
        self.step(self._stop(evening, kill(evening.listeners) if killed else evening.listeners.close()))

    @precondition(lambda self: len(self.running) < 2 and self.idle_games)
    @rule(which=choice, in_app=st.booleans(), fetch_players=st.booleans())
    def resume(self, which, in_app, fetch_players):
        game_id = pick(self.idle_games, which)
        game = self.games[game_id]
        if game.evening in self.running:
            game.evening = Evening(game.evening.locked, game.evening.code)
        in_app = in_app and HOST not in self.sessions and not any(e.host for e in self.running)
        self.step(self._open(game.evening, TableOptions(resume=game_id, port=0), in_app))
        if fetch_players:
            self._fetch_players(game.evening)

    @precondition(lambda self: self.running)
    @rule(where=choice, which=choice, killed=st.booleans(), in_app=st.booleans())
    def restart(self, where, which, killed, in_app):
        self.stop(where, killed)
        self.resume(which, in_app, fetch_players=False)
        for name in [name for name in self.sessions if name not in self.connected]:
            self.step(self._reconnect(name))
        self._fetch_players(self.running[-1])

    @precondition(lambda self: self.connected)
    @rule(who=choice)
    def cut_and_mend(self, who):
        name = pick(self.connected, who)
        self.step(self._go(name, "cut"))
        self.step(self._reconnect(name))

    @precondition(lambda self: any(not evening.host for evening in self.running))
    @rule()
    def a_minute_passes(self):
        deserted = [evening for evening in self.running if self.is_deserted(evening)]
        for evening in deserted:
            evening.locked = False
        self.minutes += 1
        self.step(asyncio.sleep(0.001))
        for evening in deserted:
            self.step(self._expect_controls(evening))

    # What must hold

    def step(self, action):
        async def run_and_check():
            await action
            for evening in self.running:
                await self._expect_dead_tokens_refused(evening)
            await self._settle()
            for evening in self.running:
                table = evening.table
                assert table.locked == evening.locked, "3, 4: the lock is not as it was left"
                assert bool(table.code) == bool(evening.code), "3: it is not as private as it was left"
                assert table.code not in self.dead_codes, "2: the code is one that a removed person knows"
                evening.code = table.code

        self.runner.run(run_and_check())

    async def _expect_dead_tokens_refused(self, evening):
        for token in self.dead_tokens:
            greeted = await dial(["127.0.0.1"], evening.table.invite.port)
            with suppress(Refusal):
                if greeted.private:
                    await show_token(greeted, token)
                await joining.ask_to_join(greeted.link, Join("Thief", token=token))
                raise AssertionError("2: a removed person's token still opens the table")
            greeted.link.close()

    async def _expect_controls(self, evening):
        if evening not in self.controlled:
            stranger = f"Zed {self.minutes}"
            player = await self._try_join(stranger, evening, False, evening.code)
            assert player, "4: a deserted table let nobody in"
            await player.catch_up()
            assert player.table["controls"] == player.id, "4: a deserted table gets no dealer"
            await player.client.leave()

    async def _join(self, name, evening, *, watch, tell_code):
        seats = [seat for seat, holder in self.seats_at(evening).items() if holder == name]
        player = await self._try_join(name, evening, watch, evening.code if tell_code else None)
        if seats and not watch:
            assert player, "1: a player was not let back in"
            assert player.view["seat"] in seats, "1: a player did not get their seat back"
        if name != HOST and not self.tokens[name]:
            shut = evening.locked or (evening.code and not tell_code)
            assert bool(player) != bool(shut), "2, 3: the door let a stranger in, or kept one out"
        if player:
            assert not watch or player.view["seat"] is None
            self._follow(name, player, evening)

    async def _reconnect(self, name):
        session = self.sessions[name]
        player, before = session.player, session.attempts
        player.last.pop("view", None)
        session.mended.set()
        await until(lambda: {"view", "bye"} & player.last.keys() or session.attempts > before + 3)
        session.mended.clear()
        if "view" in player.last:
            left = session.evening
            assert left in self.running, "5: a reconnection landed at another table"
            assert player.table["invite"]["port"] == left.table.invite.port, "5: it landed at another table"
            left.names[player.id] = name
        else:
            back = session.evening in self.running and name in self.seats_at(session.evening).values()
            assert not back or self._token_of(player) not in self.tokens[name], (
                "1: a player could not reconnect"
            )
            await self._go(name, "crash")

    async def _open(self, evening, options, in_app):
        evening.listeners = Listeners(options, HOST if in_app else None, GUEST_SCREENS, seeds())
        await evening.listeners.open()
        self.running.append(evening)
        evening.code = evening.code or (options.private or None)
        seats = self.seats_at(evening)
        evening.names = {member.id: seats.get(seat) for seat, member in enumerate(evening.table.roster.seats)}
        if in_app:
            ours = await evening.listeners.seat_host(None)
            try:
                evening.host = Player(await attach(ours, HOST))
            except Refusal:
                raise AssertionError("4: the host is locked out") from None
            await evening.host.catch_up()
            evening.names[evening.host.id] = HOST
            own = [seat for seat, name in seats.items() if name == HOST]
            assert not own or evening.host.view["seat"] in own, "1: the host did not get their seat back"

    # Plumbing

    def _fetch_players(self, evening):
        for name in self.seats_at(evening).values():
            if name in self.free_names:
                self.step(self._join(name, evening, watch=False, tell_code=False))

    async def _deal(self, evening):
        dealer = self.dealer(evening)
        if dealer and await dealer.ask("start") is None:
            seated = [person for person in dealer.table["people"] if person["seat"] is not None]
            seats = {p["seat"]: evening.names[p["id"]] for p in seated if evening.names.get(p["id"])}
            self.games[evening.table.match.header.id] = Game(evening, seats)

    async def _remove(self, evening, who):
        dealer = self.dealer(evening)
        spared = (None, HOST, evening.names.get(dealer.id))
        people = [p["id"] for p in dealer.table["people"] if evening.names.get(p["id"]) not in spared]
        if people and await dealer.ask("remove", person=pick(people, who)) is None:
            name = evening.names[pick(people, who)]
            if name in self.sessions and name in self.connected and self.sessions[name].evening is evening:
                await self.sessions[name].player.bye()
            self.dead_tokens |= self.tokens[name]
            self.dead_codes |= {game.evening.code for game in self.games.values()} - {None}
            self.tokens[name] = set()
            for each in self.running:
                each.names = {person: other for person, other in each.names.items() if other != name}
            for game in self.games.values():
                game.seats = {seat: other for seat, other in game.seats.items() if other != name}

    async def _try_join(self, name, evening, watch, code):
        try:
            address = f"127.0.0.1:{evening.table.invite.port}"
            player = Player(await LocalServices().join(address, name, watch=watch, code=code))
        except Refusal:
            return None
        await player.until(lambda: "view" in player.last)
        return player

    def _follow(self, name, player, evening):
        """Note who this is, and hold back their reconnections until `reconnect` says so."""
        session = self.sessions[name] = Session(player, evening, asyncio.Event())
        evening.names[player.id] = name
        self.tokens[name].add(self._token_of(player))
        route = player.client.route
        try_address = route.try_address

        async def when_mended(*address):
            await session.mended.wait()
            session.attempts += 1
            return await try_address(*address)

        route.try_address = when_mended

    @staticmethod
    def _token_of(player):
        return player.client.route.token

    async def _go(self, name, how):
        player = self.sessions[name].player
        if how == "cut":
            player.client.drop_link()
            await until(lambda: player.client.link is None)
        else:
            if how == "leave":
                await player.client.leave()
            self.sessions.pop(name).player.drop()

    async def _stop(self, evening, stopping):
        await stopping
        self.running.remove(evening)
        if evening.host:
            evening.host.drop()
        evening.host = None
        await until(lambda: not self.players_at(evening))

    async def _settle(self):
        """Wait until each table and its clients agree on who is connected, and have heard everything."""
        for evening in self.running:
            await until(lambda e=evening: len(e.table.roster.connected) == len(self.players_at(e)))
            for player in self.players_at(evening):
                await player.catch_up()
        self.sessions = {name: s for name, s in self.sessions.items() if "bye" not in s.player.last}

    def _browser(self, bind, on_change):
        """Loopback has no multicast. This lists the running tables, as discovery would."""

        async def start():
            on_change([self._listing(evening.table) for evening in reversed(self.running)])

        async def refresh_until_closed():
            while True:
                await start()
                await asyncio.sleep(0.002)

        task = asyncio.create_task(refresh_until_closed())

        async def close():
            task.cancel()

        return SimpleNamespace(start=start, close=close)

    @staticmethod
    def _listing(table):
        return SimpleNamespace(
            advert=SimpleNamespace(table=table.id), ips=["127.0.0.1"], obstacle=None, port=table.invite.port
        )

    def seats_at(self, evening):
        match = evening.table.match
        return self.games[match.header.id].seats if match else {}

    def players_at(self, evening):
        joined = [
            self.sessions[name].player for name in self.connected if self.sessions[name].evening is evening
        ]
        return [*filter(None, [evening.host]), *joined]

    def dealer(self, evening):
        return next((p for p in self.players_at(evening) if p.table["controls"] == p.id), None)

    def is_deserted(self, evening):
        """Neither the dealer is there, nor anyone who takes over from a dealer who stays away."""
        for player in self.players_at(evening):
            me = next(person for person in player.table["people"] if person["id"] == player.id)
            if me["seat"] is not None or (me["wants_seat"] and player.view["phase"] != "playing"):
                return False
        return evening not in self.controlled

    @property
    def connected(self):
        return [name for name, session in self.sessions.items() if session.player.client.link]

    @property
    def controlled(self):
        return [evening for evening in self.running if self.dealer(evening)]

    @property
    def free_names(self):
        host = [] if any(evening.host for evening in self.running) else [HOST]
        return [name for name in NAMES + host if name not in self.sessions]

    @property
    def idle_games(self):
        playing = [evening.table.match.header.id for evening in self.running if evening.table.match]
        return [game_id for game_id in self.games if game_id not in playing]


@time_limit
def test_seats_are_kept_and_doors_stay_shut(monkeypatch):
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1_000_000)
    monkeypatch.setattr(joining, "RETRY_TIME", 0.005)
    run_evenings(Promises, 12)
