"""A real table on loopback, and real clients, on the test's own event loop."""

import asyncio
import contextlib
import itertools
from hashlib import sha256

from kitchen_tui.cli.services import GUEST_SCREENS, LocalServices
from kitchen_tui.table.client.client import attach
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.server.connection import serve_connection
from kitchen_tui.table.server.listeners import Listeners
from net.link import open_link, socket_pair
from tests.support.processes import eager_move

QUICK = {
    "cookoff": {"look_time": "0", "target": "5", "burn_window": "off"},
    "rummy": {"recipes": "4"},
}


def seeds(label=0):
    return (sha256(f"{label}:{n}".encode()).hexdigest() for n in itertools.count())


async def until(condition, timeout=30):
    async with asyncio.timeout(timeout):
        while not (result := condition()):  # noqa: ASYNC110 (any condition at all, so no event to wait on)
            await asyncio.sleep(0.001)
    return result


class Player:
    def __init__(self, client):
        self.client = client
        self.seen = []
        self.last = {}
        self._news = asyncio.Event()
        self._listening = asyncio.create_task(self._listen())

    @property
    def view(self):
        return self.last["view"]

    @property
    def table(self):
        return self.last["table"]

    @property
    def id(self):
        return self.table["you"]

    @property
    def is_connected(self):
        return (
            self.client.link is not None and not self._listening.done() and not self._listening.cancelling()
        )

    def person(self, name):
        return next(person for person in self.table["people"] if person["name"] == name)

    def all(self, kind):
        return [message for message in self.seen if message["type"] == kind]

    def send(self, kind, **fields):
        self.client.send_raw({"type": kind, **fields})

    async def until(self, condition):
        async with asyncio.timeout(30):
            while not (result := condition()):
                self._news.clear()
                await self._news.wait()
        return result

    async def ask(self, kind, **fields):
        """Make a request and wait until the table has dealt with it. Returns its error's code, if any."""
        start = len(self.seen)
        self.send(kind, **fields)
        await self.catch_up()
        errors = [message for message in self.seen[start:] if message["type"] == "error"]
        self.error = errors[0] if errors else None
        return self.error and self.error["code"]

    async def catch_up(self):
        """A malformed request is answered to us alone, after all that was sent before it."""
        self.send("chat")
        marker = await self.until(lambda: next((m for m in self.seen[::-1] if _is_marker(m)), None))
        self.seen.remove(marker)

    async def move(self, move):
        return await self.ask("move", prompt=self.view["prompt"], move=move)

    async def bye(self):
        return await self.until(lambda: self.last.get("bye"))

    def drop(self):
        """Vanish without a word, as a killed process does. Returns the token."""
        self._listening.cancel()
        route = self.client.route
        self.client.drop_link()
        if route:
            route.end()
        return route and route.token

    async def cut(self):
        """Lose the link, and stay out of reach until `mend`."""
        self.client.drop_link(stay_away=True)
        await until(lambda: self.client.link is None)

    async def mend(self):
        self.last.pop("view", None)
        self.client.may_reconnect.set()
        await self.until(lambda: "view" in self.last or "bye" in self.last)

    def notices(self, code):
        return [notice["message"] for notice in self.all("notice") if notice["code"] == code]

    async def _listen(self):
        async for message in self.client.messages():
            self.seen.append(message)
            self.last[message["type"]] = message
            self._news.set()


def _is_marker(message):
    return message["type"] == "error" and "missing required field `text`" in message["message"]


class Tables:
    """Opens tables and seats players, and closes them all at the end."""

    def __init__(self):
        self.players = []
        self._guests = []
        self._cleanup = contextlib.AsyncExitStack()

    async def open(self, game="cookoff", seed=0, settings=None, **options):
        options = TableOptions(
            **{"game": game, "settings": QUICK[game] | (settings or {}), "port": 0, "bot_delay": 0} | options
        )
        self.listeners = Listeners(options, None, GUEST_SCREENS, seeds(seed))
        await self.listeners.open()
        self._cleanup.push_async_callback(self.listeners.close)
        self.table = self.listeners.table
        self.address = f"127.0.0.1:{self.table.invite.port}"
        return self.table

    async def host(self, name="Ann", seed=0, **options):
        """A table on its own thread with its host seated, as the app has it."""
        host = await LocalServices(seeds(seed)).host(
            TableOptions(**{"port": 0, "bot_delay": 0} | options), name
        )
        self._cleanup.push_async_callback(host.close)
        player = await self._seat(host.client)
        self.address = f"127.0.0.1:{player.table['invite']['port']}"
        return host, player

    async def join(self, name, **options):
        return await self._seat(await LocalServices().join(self.address, name, **options))

    async def join_as_guest(self, name, identity):
        """As a door seats someone whom it has identified."""
        ours, theirs = socket_pair()
        link = await open_link(theirs, host_side=True)
        self._guests.append(asyncio.create_task(serve_connection(self.table, link, identity)))
        return await self._seat(await attach(ours, name))

    async def deal(self, *names, **options):
        """Open a table and start a game in which the first of `names` begins."""
        await self.open(**options)
        players = [await self.join(name) for name in names]
        await players[0].ask("configure", starter=players[0].id)
        await players[0].ask("start")
        await catch_up(*players)
        return players

    async def skip(self, seconds):
        """Once the table knows who has dropped, let that much time pass at it, and hear what happened."""
        here = [player for player in self.players if player.is_connected]
        await until(lambda: len(self.table.roster.connected) <= len(here))
        await catch_up(*here)
        self.table.scheduler.skip(seconds)
        await catch_up(*here)

    async def close(self):
        for player in self.players:
            player.drop()
        await self._cleanup.aclose()

    async def _seat(self, client):
        self.players.append(player := Player(client))
        await player.until(lambda: "view" in player.last)
        return player


def stop_saving(autosave):
    """Write nothing more, as if the process had been killed. `close` still frees the locks."""
    if autosave._retry:
        autosave._retry.cancel()
    if autosave._store:
        autosave._store.close()
    autosave.is_on = False
    autosave._match = autosave._store = autosave._retry = None


async def kill(listeners):
    """Stop a table as `kill -9` would: nothing more is saved, and nobody is told."""
    stop_saving(listeners.table.autosave)
    for outbox in listeners.table.broadcaster.outboxes.values():
        outbox.link.close()
    await listeners.close()


async def catch_up(*players):
    for player in players:
        await player.catch_up()


async def play(players, stop=lambda view: False, choose=eager_move):
    """Play until the game is over, or until some player's view passes `stop`."""

    def has_stopped(player):
        return player.view["phase"] == "over" or stop(player.view)

    while not any(map(has_stopped, players)):
        mover = await until(lambda: next((p for p in players if p.view["legal"] or has_stopped(p)), None))
        if not has_stopped(mover):
            await mover.move(choose(mover.view))
            await catch_up(*(player for player in players if player is not mover))
    await catch_up(*players)
