"""Handing a table to another machine, so that its games are never lost and never run in two places.

The old host is the `Giver`, and the guest who takes the table is the `Heir`. They talk on the heir's own
connection to the table, which is encrypted.

1. Offer.   The table names the heir in `offered_to`, and plays on.
2. Accept.  The heir says yes, listens on a port, and sends `accept_table` with its certificate's fingerprint.
3. Reach.   The giver dials that port. So guests can reach it too, and the heir does hold that certificate.
4. Send.    The giver freezes the table, and sends it as a sealed parcel. Inside is a deed: its signed word
            that the table has gone to that certificate. The heir can read only the label.
5. Keep.    The heir commits the parcel to its store, with room to unpack it, and sends `parcel_kept`.
6. Let go.  In one commit, the giver deletes the games and records the parcel's key. This is the hand-over.
7. Open.    The giver sends the key. In one commit the heir turns the parcel into saved games of its own.
            Then it opens the table, and sends `table_opened`.
8. Follow.  The giver sends everyone to the new address. It goes on telling latecomers until its app leaves.

Requests wait at a frozen table. If it goes, each client is told how many of its own were dealt with, and
sends the rest to the new host.

Whatever fails before step 6, the table thaws where it was. The key was never sent, so the heir has learnt no
card and has no deed to show.

From step 6 on, the giver never takes the table back, since it cannot know whether the key arrived. An heir
with a parcel and no key cannot know whether step 6 happened, and cannot play either. It asks by joining the
old address again. A table that lets it sit down has stayed, and the parcel is thrown away. One that has gone
answers with the key. If the old host's app has closed, `kitchen history` there shows the key.
"""

import asyncio
import importlib
from base64 import b64decode, b64encode
from collections.abc import Awaitable, Callable
from contextlib import closing, suppress
from ipaddress import ip_address
from typing import TypeVar

import msgspec
from msgspec.structs import replace

from kitchen_tui.table.client.client import Client
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import Machine, TableOptions
from kitchen_tui.table.client.tokens import Token
from kitchen_tui.table.protocol import messages, records, requests
from kitchen_tui.table.protocol.messages import Bye, Invite, Notice
from kitchen_tui.table.server import farewells, packing
from kitchen_tui.table.server.broadcast import frame
from kitchen_tui.table.server.match import Setup
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage import parcel
from kitchen_tui.table.storage.database import Store
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.table.storage.paths import default_bind, home
from kitchen_tui.text import sentences, tr
from net import deeds, limits
from net.addresses import is_loopback, local_addresses, with_first
from net.client import dial
from net.errors import Closed, NetError, Refusal
from net.link import Link
from net.server import Server
from net.tls import Identity

T = TypeVar("T", bound=requests.HeirsAnswer)
ANSWER_TIME = 120.0  # seconds for a person to say yes
STEP_TIME = 20.0  # and for their machine to take each step


class Giver:
    """One offer of a table, on that table's event loop. `on_gone` is called at the hand-over itself."""

    def __init__(
        self, table: Table, identity: Identity, heir: Member, *, leaving: bool, on_gone: Callable[[], None]
    ) -> None:
        self.tokens: dict[str, Token] = {}  # for the people at this terminal, by key
        self._table, self._identity, self._heir = table, identity, heir
        self._leaving, self._on_gone = leaving, on_gone
        self._link = table.broadcaster.outboxes[heir].link
        self._key = parcel.new_key()
        self._at_terminal: list[Member] = []  # the host's, when the table froze
        transit = table.transit
        transit.heir, transit.link, transit.answers = heir, self._link, asyncio.Queue()
        table.changed()

    async def run(self) -> None:
        """If it is cancelled before step 6, the table stays."""
        try:
            accepted = await self._answer(requests.AcceptTable, ANSWER_TIME)
            invite = await self._reach(accepted)
            await self._send(accepted.fingerprint)
            await self._answer(requests.ParcelKept, STEP_TIME)
            self._table.autosave.let_go(self._table.id, self._heir.name, self._key)
        except Refusal as why:
            self._stay(str(why))
            return
        except BaseException:
            self._stay("")
            raise
        opened = None
        try:
            self._on_gone()
            self._link.send_frames(frame(messages.ParcelKey(self._key, self._handled_for_heir())))
            with suppress(Refusal):
                opened = await self._answer(requests.TableOpened, STEP_TIME)
        finally:
            self._send_everyone_on(invite, opened)

    def _handled_for_heir(self) -> list[tuple[int, int]]:
        """Those at the heir's terminal move as soon as the table opens there, and so read no `bye`."""
        roster, heir = self._table.roster, self._heir
        return [
            (member.id, outbox.handled)
            for member, outbox in self._table.broadcaster.outboxes.items()
            if member is heir or roster.sit_together(member, heir)
        ]

    async def _answer(self, kind: type[T], seconds: float) -> T:
        try:
            async with asyncio.timeout(seconds):
                answer = await self._table.transit.answers.get()
        except TimeoutError:
            raise self._failure("silent") from None
        if isinstance(answer, kind):
            return answer
        raise self._failure(answer.cause if isinstance(answer, requests.DeclineTable) else "lost")

    def _failure(self, cause: str) -> Refusal:
        return Refusal(cause, farewells.why_it_stays(cause, self._heir.name))

    async def _reach(self, accepted: requests.AcceptTable) -> Invite:
        """Returns how the new table is expected to be reached."""
        if accepted.fingerprint == self._identity.fingerprint:
            raise self._failure("same_store")
        try:
            addresses = [str(ip_address(it)) for it in accepted.addresses[: limits.MAX_ADDRESSES]]
            seen_at = self._link.address
            if not is_loopback(seen_at):  # or else that would be this machine
                addresses = with_first(seen_at, [it for it in addresses if not is_loopback(it)])
                if seen_at not in addresses:  # as on a VPN. It comes last, since phones may have no way there
                    addresses = [*addresses[: limits.MAX_ADDRESSES - 1], seen_at]
            greeted = await dial(addresses, accepted.port, table=self._table.id)
        except (NetError, ValueError):
            raise self._failure("unreachable") from None
        greeted.link.close()
        if greeted.fingerprint != accepted.fingerprint:
            raise self._failure("unreachable")
        addresses = with_first(greeted.hostname, addresses)
        return replace(self._table.invite, addresses=addresses, port=accepted.port, ssh_fingerprint=None)

    async def _send(self, fingerprint: str) -> None:
        table = self._table
        if table.admission.twins():
            raise Refusal("in_use", tr("Another game of this table is open on this machine. Close it first."))
        table.freeze()
        others = table.autosave.hold_other_games(table.id)
        self.tokens = packing.issue_tokens(table, others, self._identity.fingerprint)
        self._at_terminal = packing.at_hosts_terminal(table)
        deed = deeds.sign(self._identity, table.id, deeds.count_moves(table.deeds) + 1, fingerprint)
        leavers = self._at_terminal if self._leaving else []
        contents = packing.pack(table, others, self._heir, deed, self.tokens, leavers)
        table.transit.identities = {member.key: member.identity for member in contents.seating.members}
        data, setup = msgspec.msgpack.encode(contents, enc_hook=str.__str__), table.setup
        unfinished = contents.games[:-1] if table.phase == "over" else contents.games
        label = parcel.Label(
            format=parcel.FORMAT,
            table=table.id,
            games=[game.listed() for game in unfinished],
            size=len(data),
            game=setup.game.name,
            deck=msgspec.to_builtins(setup.deck),
            settings=setup.settings,
        )
        sealed = msgspec.msgpack.encode(parcel.Parcel(label, parcel.seal(data, self._key)))
        chunks = [sealed[at : at + records.PART_SIZE] for at in range(0, len(sealed), records.PART_SIZE)]
        try:
            async with asyncio.timeout(STEP_TIME):
                for number, chunk in enumerate(chunks, 1):
                    part = messages.ParcelPart(number, len(chunks), b64encode(chunk).decode())
                    self._link.send_frames(frame(part))
                    await self._link.drain()
        except (Closed, TimeoutError):
            raise self._failure("lost") from None

    def _stay(self, why: str) -> None:
        """With no `why`, the host has taken the offer back."""
        table = self._table
        for token in self.tokens.values():
            token.delete()
        table.autosave.release_other_games()
        table.transit.heir = table.transit.link = None
        table.thaw()
        if why:
            notice = Notice("not_handed_over", sentences(why, tr("The table stays here.")))
            for host in packing.at_hosts_terminal(table)[:1]:
                table.broadcaster.tell(host, notice)

    def _send_everyone_on(self, invite: Invite, opened: requests.TableOpened | None) -> None:
        table, heir = self._table, self._heir
        if opened:
            table.autosave.forget_key(table.id)
            invite = replace(invite, **msgspec.structs.asdict(opened))
        table.autosave.close()
        key = None if opened else self._key

        def farewell(member: Member) -> Bye:
            return farewells.moved(table, member, heir, invite, key)

        if table.roster.dealer in self._at_terminal:
            table.broadcaster.tell_all(Notice("dealer", tr("{name} is now the dealer.", name=heir.name)))
        if key:  # even a host who meant to leave stays, since the heir may come back for the key
            for host in self._at_terminal[:1]:
                table.broadcaster.tell(host, Notice("not_opened", farewells.not_opened(heir.name, key)))
        elif self._leaving:
            for member in self._at_terminal:
                table.broadcaster.disconnect(member, farewells.left(table, member, heir))
        following = {member.key for member in table.roster.connected}
        for token in [token for its_key, token in self.tokens.items() if its_key not in following]:
            token.release()
        table.transit.farewell = farewell
        for member in list(table.broadcaster.outboxes):
            table.broadcaster.disconnect(member, farewell(member))
        table.transit.decided.set()


class Heir:
    """The other side, on the event loop of the app whose person has said yes. It implements `Inheriting`."""

    def __init__(
        self, party: Party, client: Client, host: Callable[[TableOptions, str], Awaitable[Machine]]
    ) -> None:
        assert client.route
        self._party, self._client, self._route, self._host = party, client, client.route, host
        self._bind = (party.signpost and party.signpost.options.bind) or default_bind()
        self._listener: Server | None = None
        self._port, self._sender, self._name = 0, "", ""
        self._chunks: list[bytes] = []
        self._has_kept = False

    async def accept(self, table: messages.TableInfo) -> None:
        """Raises Refusal, after telling the host."""
        self._sender, self._name = table.name_of(table.host), table.name_of(table.offered_to)
        await self._party.close_signpost()  # a table that comes back wants its old ports
        try:
            identity = await asyncio.to_thread(_get_ready, table.invite)
            listener = Server(identity, self._route.table, _hang_up)
            try:
                self._port = await listener.listen(self._bind, table.invite.port)
            except NetError:
                self._port = await listener.listen(self._bind, 0)
            self._listener = listener
        except Refusal as refusal:
            self._client.send(requests.DeclineTable(refusal.code))
            raise
        self._client.on_handover = self._hear
        self._client.send(requests.AcceptTable(identity.fingerprint, local_addresses(self._bind), self._port))

    async def close(self) -> None:
        """A parcel that was kept stays kept, since the giver may have let go."""
        self._client.on_handover = None
        await self._stop_listening()

    async def _stop_listening(self) -> None:
        listener, self._listener = self._listener, None
        if listener:
            await listener.close()

    async def _hear(self, message: messages.Message) -> Notice | None:
        try:
            match message:
                case messages.ParcelPart() if not self._has_kept:
                    await self._take_part(message)
                case messages.ParcelKey(key, handled) if self._has_kept:
                    for client in self._party.clients:
                        client.sent.handled = next((n for who, n in handled if who == client.person), None)
                    await self._open(key)
                case messages.TableInfo() if self._has_kept or message.offered_to != message.you:
                    await self.close()  # a frozen table says nothing, so this one has stayed
                    await asyncio.to_thread(self._route.drop_parcel)
        except Refusal as refusal:
            self._client.send(requests.DeclineTable(refusal.code))
            await self.close()
            return Notice("not_handed_over", str(refusal))
        return None

    async def _take_part(self, part: messages.ParcelPart) -> None:
        if part.part != len(self._chunks) + 1 or not part.part <= part.parts <= records.MAX_PARTS:
            raise parcel.unreadable()
        try:
            self._chunks.append(b64decode(part.data))
        except ValueError:
            raise parcel.unreadable() from None
        if part.part == part.parts:
            await asyncio.to_thread(self._keep, b"".join(self._chunks))
            self._has_kept = True
            self._client.send(requests.ParcelKept())

    def _keep(self, data: bytes) -> None:
        arrived, route = parcel.read_parcel(data), self._route
        Setup.from_label(arrived.label, "")  # to see that this Kitchen has the game, and its options
        if arrived.label.table != route.table:
            raise parcel.unreadable()
        with closing(Store()) as store:
            store.keep_arrival(
                parcel.Arrival(
                    arrived,
                    self._sender,
                    route.address,
                    route.fingerprint,
                    self._name,
                    self._port,
                    self._bind,
                )
            )

    async def _open(self, key: str) -> None:
        await self.close()
        machine = await self._host(TableOptions(key=key, seats_host=False), self._name)
        it = machine.invite
        assert it.port
        self._client.send(requests.TableOpened(it.port, it.ssh_port, it.ssh_fingerprint, it.web_port))
        own_address = local_addresses(self._bind or "localhost")[0]
        self._party.take_machine(machine, own_address, self._name)


def _get_ready(invite: Invite) -> Identity:
    """All that is slow or may fail is done now, while the game still goes on."""
    doors = {"net.ssh.door": invite.ssh_port, "net.web.door": invite.web_port}
    doors |= {"net.discovery.mdns": invite.advertised}
    try:
        for module in (module for module, is_open in doors.items() if is_open):
            importlib.import_module(module)
    except ImportError:
        raise Refusal("no_library", tr("A library did not load. Reinstall Kitchen to mend it.")) from None
    Store().close()
    identity = Identity.load(home() / "keys")
    if identity.problem:
        raise Refusal("cannot_save", identity.problem)
    return identity


async def _hang_up(link: Link) -> None:
    """The greeting was all that the giver wanted."""
