"""The ways in to a table: its port, its advertisement and its doors."""

import asyncio
import socket
import sys
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import partial

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.client.services import Switch, TableOptions
from kitchen_tui.table.client.tokens import SavedToken, Token
from kitchen_tui.table.protocol.messages import Notice
from kitchen_tui.table.server.connection import serve_connection
from kitchen_tui.table.server.create import create_table
from kitchen_tui.table.server.doors import GuestDoors, listen_again
from kitchen_tui.table.server.roster import HOST, is_sharer
from kitchen_tui.table.storage.paths import folder, home
from net.addresses import RECHECK_TIME, is_loopback, local_addresses
from net.advert import Advert
from net.code import lock_on
from net.discovery import Advertiser
from net.errors import Refusal
from net.link import open_link, socket_pair
from net.server import Server
from net.tls import Identity


class Listeners:
    """Creates a table, and opens and closes the ways in to it, all on one event loop.

    `guest_command` is what a door runs for each guest.
    """

    def __init__(
        self,
        options: TableOptions,
        host_name: str | None,
        guest_command: Sequence[str],
        seeds: Iterator[str] | None = None,
    ) -> None:
        self._options = options
        self._guest_command = guest_command
        self._has_screen = host_name is not None
        self._warnings: list[str] = []
        self._server: Server | None = None
        self._advertiser: Advertiser | None = None
        self._doors: GuestDoors | None = None
        self._own_connections: list[asyncio.Task[None]] = []
        self._address_watch: asyncio.Task[None] | None = None
        self.table = create_table(options, host_name, seeds, self._warn, self._on_change)
        self._bind = self.table.doors.bind

    async def open(self) -> None:
        options, doors = self._options, self.table.doors
        resumed_offline = options.resume is not None and doors.port is None
        try:
            offline = options.offline or options.lesson or (resumed_offline and self._has_screen)
            if options.ssh or options.web or not offline:
                await self._open_port()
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
        if self._doors is None:
            raise Refusal("offline", "This game is on this computer alone. Host a table to invite people.")
        if what == "private":
            self.table.set_private(on)
            self.table.changed()
        else:
            await self._doors.switch(what, on)

    async def close(self) -> None:
        await self.table.broadcaster.finish_records()
        self.table.close()
        if self._address_watch:
            self._address_watch.cancel()
        await asyncio.gather(
            *(part.close() for part in (self._doors, self._server, self._advertiser) if part)
        )
        await asyncio.gather(*self._own_connections)

    async def _open_port(self) -> None:
        table = self.table
        with suppress(OSError):
            folder("keys")
        identity = Identity.load(home() / "keys")
        if identity.problem:
            self._warn(identity.problem)
        lock = lock_on(lambda: table.code)
        server = Server(identity, table.id, partial(serve_connection, table), lock, table.knows_token)
        port = await listen_again(server, self._bind, self._options.port, table.doors.port)
        self._server = server
        self._doors = GuestDoors(table, lock, self._options, self._guest_command, self._warn)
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
        await self._doors.open_at_start()

    async def _keep_invite_current(self) -> None:
        """A laptop changes networks, and gets new addresses, while its table is open."""
        table = self.table
        while True:
            await asyncio.sleep(RECHECK_TIME)
            with suppress(OSError):  # an adapter can go while it is being read
                addresses = await asyncio.to_thread(local_addresses, self._bind)
                advertised = self._advertiser is not None and self._advertiser.problem is None
                if (addresses, advertised) != (table.invite.addresses, table.invite.advertised):
                    table.update_invite(addresses=addresses, advertised=advertised)
                    table.changed()

    def _issue_host_token(self, fingerprint: str) -> None:
        """When `serve` resumes a game from the app, those at its terminal need tokens to join."""
        host = next((member.name for member in self.table.roster.seats if member.identity == HOST), "")
        for member in self.table.roster.seats:
            if (member.identity == HOST or is_sharer(member.identity)) and member.token_hash is None:
                token = self.table.new_token(member)
                saved = SavedToken(self.table.id, fingerprint, token, member.name, member.name)
                saved.shares_with = host if is_sharer(member.identity) else ""
                Token.issue(saved).release()

    def _advert(self) -> Advert:
        table = self.table
        game = table.match.game if table.match else table.setup.game
        return Advert(
            table=table.id,
            title=table.title,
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
