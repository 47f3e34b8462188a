"""The ways in to a table: its port, its advertisement and its doors."""

import asyncio
import importlib
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING, Literal, TypeVar

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.client.services import Switch, TableOptions
from kitchen_tui.table.client.tokens import SavedToken, Token
from kitchen_tui.table.protocol.messages import Notice
from kitchen_tui.table.server import farewells
from kitchen_tui.table.server.connection import serve_connection
from kitchen_tui.table.server.create import create_table
from kitchen_tui.table.server.handover import Giver
from kitchen_tui.table.server.roster import HOST, is_sharer
from kitchen_tui.table.server.screens import GuestScreens
from kitchen_tui.table.storage.paths import folder, home
from kitchen_tui.text import in_english, mark, sentences, tr
from net.addresses import RECHECK_TIME, is_loopback, local_addresses, with_first
from net.advert import Advert, usual_title
from net.code import lock_on
from net.deeds import count_moves
from net.discovery import Advertiser
from net.errors import NetError, Refusal
from net.guests.guest import Guest
from net.guests.run import Guests
from net.limits import CLOSE_TIME
from net.link import Link, open_link, socket_pair
from net.ports import Listener
from net.server import Server
from net.text import clean
from net.tls import Identity

if TYPE_CHECKING:
    from net.ssh.door import SshDoor
    from net.web.door import WebDoor

Door = Literal["ssh", "web"]
T = TypeVar("T")
_NO_SSH = mark("The SSH door cannot open, because a library did not load ({cause}).")
_NO_WEB = mark("The browser door cannot open, because a library did not load ({cause}).")


class Listeners:
    """Creates a table, and opens and closes the ways in to it, all on one event loop.

    `screens` are what the doors show their guests. A door's library is imported only when it opens.
    """

    def __init__(
        self,
        options: TableOptions,
        host_name: str | None,
        screens: GuestScreens,
        seeds: Iterator[str] | None = None,
    ) -> None:
        self._options = options
        self._screens = screens
        self._has_screen = host_name is not None
        self._warnings: list[str] = []
        self.table = table = create_table(options, host_name, seeds, self._warn, self._on_change)
        self._bind = table.doors.bind
        self._code_lock = lock_on(lambda: table.code)
        self._link_lock = lock_on(lambda: table.link_secret)
        self._server: Server | None = None
        self._identity: Identity | None = None
        self.giver: Giver | None = None  # of the latest offer
        self._giving: asyncio.Task[None] | None = None
        self._withdrawing: asyncio.Task[None] | None = None  # the advertisement, once the table has gone
        self._advertiser: Advertiser | None = None
        self._own_connections: list[asyncio.Task[None]] = []
        self._address_watch: asyncio.Task[None] | None = None
        self._preferred_address: str | None = None
        self.guests = Guests(
            screens.command, self._check_guest, self._serve_guest, table.admission.places_kept_for
        )
        self._doors: dict[Door, SshDoor | WebDoor] = {}  # those that are open
        self._last_ports = {"ssh": table.doors.ssh_port, "web": table.doors.web_port}  # guests wait there
        self._named_ports = {"ssh": options.ssh_port, "web": options.web_port}
        self._changing_doors = asyncio.Lock()  # opening takes a while, and a key can be pressed twice

    async def open(self) -> None:
        options, doors = self._options, self.table.doors
        resumed_offline = options.resume is not None and doors.port is None
        try:
            offline = options.offline or options.lesson or (resumed_offline and self._has_screen)
            if options.ssh or options.web or not offline:
                await self._open_port()
                await self._open_first_doors()
        except BaseException:
            await self.close()
            raise
        if not self._has_screen:
            self.table.changed()

    async def seat_host(self, sharer: str | None) -> socket.socket:
        """Serve the host, or someone who shares their terminal, on a socket pair. Returns their end."""
        ours, theirs = socket_pair()
        identity = HOST if sharer is None else self.table.roster.sharer_identity(sharer)
        link = await open_link(ours, host_side=True)
        self._own_connections.append(asyncio.create_task(serve_connection(self.table, link, identity)))
        return theirs

    async def switch(self, what: Switch, on: bool) -> None:
        if self._server is None:
            raise Refusal(
                "offline", tr("This game is on this computer alone. Host a table to invite people.")
            )
        self._check_not_moving()
        if what == "private":
            self.table.admission.set_private(on)
            self.table.changed()
        else:
            await self._switch_door(what, on)

    async def prefer_address(self, address: str) -> None:
        if address not in self.table.invite.addresses:
            raise Refusal("no_such_address", tr("This computer no longer has that address. Choose another."))
        self._preferred_address = address
        self.table.update_invite(addresses=with_first(address, self.table.invite.addresses))
        self.table.changed()

    async def offer(self, person: int, *, leaving: bool) -> None:
        """Ask someone to take the table. If it stays after all, the host gets a notice that says why."""
        table = self.table
        heir = table.roster.members.get(person)
        if heir is None or self._identity is None:
            raise Refusal("no_such_person", tr("That person is no longer at the table."))
        if table.transit.heir:
            raise Refusal("moving", tr("Waiting for {name} to take the table.", name=table.transit.heir.name))
        if heir.bot or heir.identity:
            raise Refusal("not_allowed", farewells.why_it_stays("guest", heir.name))
        if heir not in table.roster.connected:
            raise Refusal("no_such_person", tr("{name} is away. Choose someone who is here.", name=heir.name))
        if not heir.can_host:
            raise Refusal("not_allowed", farewells.why_it_stays("too_old", heir.name))
        self.giver = Giver(table, self._identity, heir, leaving=leaving, on_gone=self._stop_advertising)
        self._giving = asyncio.create_task(self.giver.run())
        await asyncio.sleep(0)  # a task that has not begun would not tidy up if it were cancelled

    async def withdraw_offer(self) -> None:
        """Once the table has gone it is too late, and this only waits for the end."""
        if self._giving:
            if not self._withdrawing:
                self._giving.cancel()
            await asyncio.wait([self._giving])

    def _check_not_moving(self) -> None:
        if self.table.transit.is_frozen:
            raise Refusal("moving", tr("The table is being handed over. Try again in a moment."))

    def _stop_advertising(self) -> None:
        async def withdraw(advertiser: Advertiser | None) -> None:
            if advertiser:
                await advertiser.close()

        self._withdrawing, self._advertiser = asyncio.create_task(withdraw(self._advertiser)), None

    async def close(self) -> None:
        await self.withdraw_offer()
        if self._withdrawing:  # the guests' screens have been told where to go, and must get to say it
            with suppress(TimeoutError):
                async with asyncio.timeout(CLOSE_TIME):
                    await asyncio.gather(*(run.over.wait() for run in self.guests.running))
            await self._withdrawing
        await self.table.broadcaster.finish_records()
        self.table.close()
        if self._address_watch:
            self._address_watch.cancel()
        closing = [part.close() for part in (self._server, self._advertiser) if part]
        await asyncio.gather(self._close_doors(), *closing)
        await asyncio.gather(*self._own_connections)

    # The port and the advertisement

    async def _open_port(self) -> None:
        table = self.table
        with suppress(OSError):
            folder("keys")
        identity = self._identity = Identity.load(home() / "keys")
        if identity.problem:
            self._warn(identity.problem)
        server = Server(
            identity,
            table.id,
            partial(serve_connection, table),
            self._code_lock,
            table.admission.lets_in_token,
            table.deeds,
        )
        port = await self._listen(server, self._options.port, table.doors.port)
        self._server = server
        table.set_ports(port=port)
        table.update_invite(addresses=local_addresses(self._bind))
        if not self._has_screen:
            self._issue_host_token(identity.fingerprint)
        if table.doors.advertise and not is_loopback(self._bind):
            self._advertiser = Advertiser(self._bind, self._advert(), port)
            await self._advertiser.start()
            table.update_invite(advertised=self._advertiser.problem is None)
        if not is_loopback(self._bind):
            self._address_watch = asyncio.create_task(self._keep_invite_current())

    async def _listen(self, listener: Listener, named: int | None, old: int | None) -> int:
        """A resumed table goes back to its old port if it can, since its members are reconnecting there."""
        if not named and old:
            with suppress(NetError):
                return await listener.listen(self._bind, old)
        return await listener.listen(self._bind, named)

    async def _keep_invite_current(self) -> None:
        """A laptop changes networks, and gets new addresses, while its table is open."""
        table = self.table
        while True:
            await asyncio.sleep(RECHECK_TIME)
            with suppress(OSError):  # an adapter can go while it is being read
                addresses = await asyncio.to_thread(local_addresses, self._bind)
                addresses = with_first(self._preferred_address, addresses)
                advertised = self._advertiser is not None and self._advertiser.problem is None
                if (addresses, advertised) != (table.invite.addresses, table.invite.advertised):
                    table.update_invite(addresses=addresses, advertised=advertised)
                    table.changed()

    def _issue_host_token(self, fingerprint: str) -> None:
        """When `serve` resumes a game from the app, those at its terminal need tokens to join."""
        host = next((member.name for member in self.table.roster.seats if member.identity == HOST), "")
        for member in self.table.roster.seats:
            if (member.identity == HOST or is_sharer(member.identity)) and member.token_hash is None:
                token = self.table.roster.new_token(member)
                saved = SavedToken(self.table.id, fingerprint, token, member.name, member.name)
                saved.shares_with = host if is_sharer(member.identity) else ""
                saved.moves = count_moves(self.table.deeds)
                Token.issue(saved).release()

    def _advert(self) -> Advert:
        table = self.table
        game = table.match.game if table.match else table.setup.game
        names = [member.name for member in table.roster.members.values()]
        return Advert(
            table=table.id,
            title=in_english(table.title),
            named_after=next((name for name in names if usual_title(name) == table.title), ""),
            game=game.name,
            seats=len(table.roster.seats),
            capacity=SEATS[-1],
            phase=table.phase,
            private=table.code is not None,
            ssh_port=table.invite.ssh_port,
            web_port=table.invite.web_port,
        )

    def _on_change(self) -> None:
        if self._advertiser:
            self._advertiser.update(self._advert())
        self._pass_on_warnings()

    # The doors, which are kept in step with the table's saved `Doors` and its invitation

    async def _open_first_doors(self) -> None:
        """If a door cannot open, warn and go on, unless the host asked for that very port."""
        asked: dict[Door, bool] = {"ssh": self._options.ssh, "web": self._options.web}
        for name, wanted in asked.items():
            try:
                if wanted or self._last_ports[name]:
                    await self._open_door(name)
            except NetError as error:
                if self._named_ports[name] and error.code != "no_library":
                    raise
                self._warn(str(error))

    async def _switch_door(self, name: Door, on: bool) -> None:
        async with self._changing_doors:
            if on and name not in self._doors:
                await self._open_door(name)
                self.table.changed()
            elif not on and (door := self._doors.pop(name, None)):
                self.table.set_ports(**{f"{name}_port": None})
                self.table.changed()  # saved now, since closing takes a while
                await door.close()

    async def _close_doors(self) -> None:
        async with self._changing_doors:
            await asyncio.gather(*(door.close() for door in self._doors.values()))

    async def _open_door(self, name: Door) -> None:
        door = await (self._ssh_door() if name == "ssh" else self._web_door())
        port = await self._listen(door, self._named_ports[name], self._last_ports[name])
        self._doors[name], self._last_ports[name] = door, port
        self.table.set_ports(**{f"{name}_port": port})

    async def _ssh_door(self) -> "SshDoor":
        await _load(partial(importlib.import_module, "net.ssh.door"), _NO_SSH)
        from net.ssh.door import SshDoor

        door = SshDoor(
            home() / "keys", self.guests, self._code_lock, self.table.admission.identities_with_a_place
        )
        self.table.update_invite(ssh_fingerprint=door.fingerprint)
        if door.problem:
            self._warn(door.problem)
        return door

    async def _web_door(self) -> "WebDoor":
        await _load(partial(importlib.import_module, "net.web.door"), _NO_WEB)
        from kitchen_tui.table.server.reception import TableReception
        from net.web.door import WebDoor

        site = await _load(self._screens.load_site, _NO_WEB)
        return WebDoor(site, TableReception(self.table), self.guests, self._link_lock)

    def _check_guest(self, guest: Guest) -> None:
        """The table would say the same, but only after a screen had started."""
        admission = self.table.admission
        admission.check_lock(is_let_in=guest.identity in admission.identities_let_in())

    async def _serve_guest(self, link: Link, guest: Guest) -> None:
        await serve_connection(self.table, link, guest.identity, guest.rejoin_code)

    # Warnings

    def _warn(self, sentence: str) -> None:
        """Warnings name paths on this machine, so they go to its own screen alone."""
        if self._has_screen:
            self._warnings.append(sentence)
            asyncio.get_running_loop().call_soon(self._pass_on_warnings)
        else:
            with suppress(OSError):  # the log may be on the disk that is full
                print(sentence, file=sys.stderr, flush=True)

    def _pass_on_warnings(self) -> None:
        for member in self.table.broadcaster.outboxes:
            while member.identity == HOST and self._warnings:
                self.table.broadcaster.tell(member, Notice("host_warning", self._warnings.pop(0)))


async def _load(load: Callable[[], T], failure: str) -> T:
    """Import a door in a thread, so that the table plays on. Its library may be broken where ours work."""
    try:
        return await asyncio.to_thread(load)
    except ImportError as error:
        raise NetError(
            "no_library",
            sentences(
                tr(failure, cause=clean(str(error), 150)),
                tr("Everything else works. Reinstall Kitchen to mend it."),
            ),
        ) from error
