"""The live list of tables. An advertisement is only a claim, so each table is also greeted over TCP."""

import asyncio
import contextlib
import ipaddress
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from net import limits
from net.addresses import Interface, is_loopback
from net.advert import Listing, from_txt
from net.discovery.checker import Checker, query_delays
from net.discovery.runner import MdnsRunner
from net.words import tr

if TYPE_CHECKING:
    from net.discovery.mdns import Mdns, ServiceRecord

# A new table announces itself, so queries only make up for announcements that were lost.
_FIRST_QUERY_DELAY = 35.0  # zeroconf's own queries are 1, 4 and 9 seconds apart, and end at 14
_PROBE_INTERVAL = 3.0  # a dead table leaves the list after this and two probes: 8 seconds at most
_UPDATE_INTERVAL = 0.1  # between looks at a record that keeps changing
_VERDICT_TIME = 4.0  # a probe that times out, and then the question whether the table is still advertised


@dataclass
class _Advertised:
    """What is known about one advertised name."""

    task: asyncio.Task[None] = field(init=False)
    updated: asyncio.Event = field(default_factory=asyncio.Event)
    checked: asyncio.Event = field(default_factory=asyncio.Event)
    listing: Listing | None = None  # None until it is checked, and while it seems dead or false

    @property
    def is_joinable(self) -> bool:
        return self.listing is not None and self.listing.obstacle is None


class Browser(MdnsRunner):
    """Follows the advertised tables, and calls `on_change(tables)` when they or `problem` change.

    Those that can be joined come first. The rest are alive too, but each has an `obstacle`.
    """

    def __init__(self, bind: str | None, on_change: Callable[[list[Listing]], None]) -> None:
        super().__init__(bind)
        self.tables: list[Listing] = []
        self._on_change = on_change
        self._advertised: dict[str, _Advertised] = {}

        if is_loopback(bind):
            self.problem = tr(
                "Kitchen is confined to this machine ({address}), so it does not look for tables. "
                "Type an address, or unset KITCHEN_BIND.",
                address=self._bind,
            )

    async def wait_until_checked(self) -> None:
        """Wait until every table that has been heard of so far is either listed or ruled out."""
        for entry in list(self._advertised.values()):
            await entry.checked.wait()

    def _report(self, problem: str | None) -> None:
        changed = problem != self.problem
        super()._report(problem)
        if changed:
            self._on_change(self.tables)

    async def _work(self, mdns: "Mdns", networks: list[Interface]) -> None:
        def on_update(name: str) -> None:
            if name in self._advertised:
                self._advertised[name].updated.set()
            elif self._make_room():
                entry = self._advertised[name] = _Advertised()
                entry.task = asyncio.create_task(self._follow(name, entry, mdns, networks))

        browsing = mdns.browse(on_update, self._forget)
        try:
            for delay in query_delays(_FIRST_QUERY_DELAY):
                await asyncio.sleep(delay)
                mdns.ask_for_tables(known=self._advertised)
        finally:
            await browsing.async_cancel()
            for name in list(self._advertised):
                self._forget(name)

    async def _follow(self, name: str, entry: _Advertised, mdns: "Mdns", networks: list[Interface]) -> None:
        """Keep one name's listing up to date, until the name is withdrawn."""
        loop = asyncio.get_running_loop()
        checker = Checker(mdns, name)
        probe_at = 0.0
        record = await mdns.resolve(name)
        while record and (claimed := self._read(record, networks)):
            entry.updated.clear()
            if loop.time() >= probe_at:
                await checker.probe(claimed)
                probe_at = loop.time() + _PROBE_INTERVAL
                self._show(entry, checker.verdict(claimed))
                await checker.query_if_due()
            self._show(entry, checker.verdict(claimed))
            entry.checked.set()
            await asyncio.sleep(_UPDATE_INTERVAL)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(probe_at):
                    await entry.updated.wait()
            record = mdns.cached(name) or record  # the cache drops addresses after two minutes
        self._forget(name)

    def _show(self, entry: _Advertised, listing: Listing | None) -> None:
        entry.listing = listing
        self._publish()

    def _read(self, record: "ServiceRecord", networks: list[Interface]) -> Listing | None:
        advert = from_txt(record.txt)
        nearby = sorted(ip for ip in record.ips if self._is_nearby(ip, networks))
        return (
            Listing(advert, tuple(nearby[: limits.MAX_ADDRESSES]), record.port) if advert and nearby else None
        )

    def _is_nearby(self, ip: str, networks: list[Interface]) -> bool:
        """A stranger's record must not send us to the internet, nor to services on our own loopback."""
        address = ipaddress.IPv4Address(ip)
        if any(address in network.address.network for network in networks):
            return True
        odd = address.is_loopback or address.is_link_local or address.is_unspecified or address.is_reserved
        return self._bind is None and address.is_private and not odd

    def _make_room(self) -> bool:
        """At the limit, drop the oldest name that cannot be joined. A joinable table is never dropped."""
        if len(self._advertised) >= limits.MAX_LISTED_TABLES:
            oldest = next((name for name, entry in self._advertised.items() if not entry.is_joinable), None)
            if oldest is None:
                return False
            self._forget(oldest)
        return True

    def _forget(self, name: str) -> None:
        if entry := self._advertised.pop(name, None):
            entry.task.cancel()
            entry.checked.set()
        self._publish()

    def _publish(self) -> None:
        # A resumed table also answers for the record that it left behind when it was killed: keep the newer.
        unique = {
            (listing.advert.table, listing.port, frozenset(listing.ips)): listing
            for entry in self._advertised.values()
            if (listing := entry.listing)
        }
        found = sorted(
            unique.values(), key=lambda listing: (listing.advert.title.casefold(), listing.address)
        )
        tables = [listing for listing in found if not listing.obstacle]
        joinable = {listing.advert.table for listing in tables}
        tables += [listing for listing in found if listing.advert.table not in joinable]
        if tables != self.tables and self._task:
            self.tables = tables
            self._on_change(tables)


class Survey(NamedTuple):
    tables: list[Listing]
    unjoinable: list[Listing]
    problem: str | None


async def survey(bind: str | None, seconds: float) -> Survey:
    """Look for `seconds`, longer if a table is slow to answer, or not at all if discovery cannot work."""
    browser = Browser(bind, lambda tables: None)
    try:
        await browser.start()
        if browser.problem is None:
            await asyncio.sleep(seconds)
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(browser.wait_until_checked(), _VERDICT_TIME)
        joinable = [table for table in browser.tables if not table.obstacle]
        return Survey(joinable, [table for table in browser.tables if table.obstacle], browser.problem)
    finally:
        await browser.close()
