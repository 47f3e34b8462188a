"""The live list of tables. An advertisement is only a claim: a table is listed while it answers."""

import asyncio
import contextlib
import ipaddress
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

from net import limits
from net.addresses import Interface, is_loopback
from net.advert import Listing, from_txt
from net.client import dial
from net.discovery.runner import MdnsRunner
from net.errors import NetError

if TYPE_CHECKING:
    from net.discovery.mdns import Mdns

_ASK_TIME = 4.0
# zeroconf remembers a killed host for up to 75 minutes, so each table is greeted now and then.
# A dead one is gone after one rest and two tries: 8 seconds at most.
_PROBE_INTERVAL = 3.0
_PROBE_TIME = 2.5
_UPDATE_INTERVAL = 0.1  # between looks at a record that keeps changing


@dataclass
class _Advertised:
    """One advertised name."""

    news: asyncio.Event = field(default_factory=asyncio.Event)
    task: asyncio.Task[None] | None = None
    listing: Listing | None = None
    answers: bool = False


class Browser(MdnsRunner):
    """Calls `on_change` with the whole list whenever the list, or `problem`, changes."""

    def __init__(self, bind: str | None, on_change: Callable[[list[Listing]], None]) -> None:
        super().__init__(bind)
        self.tables: list[Listing] = []
        self._on_change = on_change
        self._advertised: dict[str, _Advertised] = {}

    @property
    def unreachable(self) -> list[Listing]:
        """Tables that are advertised, but have not answered."""
        live = {listing.advert.table for listing in self.tables}
        return [listing for listing in self._listings(answers=False) if listing.advert.table not in live]

    async def start(self) -> None:
        if is_loopback(self._bind):
            self.problem = (
                f"Kitchen is confined to this machine ({self._bind}), so it does not look for tables. "
                "Type an address, or unset KITCHEN_BIND."
            )
        await self._begin()

    def _report(self, problem: str | None) -> None:
        changed = problem != self.problem
        super()._report(problem)
        if changed:
            self._on_change(self.tables)

    async def _work(self, mdns: "Mdns", networks: list[Interface]) -> None:
        def on_news(name: str) -> None:
            if name in self._advertised:
                self._advertised[name].news.set()
            elif self._make_room():
                entry = self._advertised[name] = _Advertised()
                entry.task = asyncio.create_task(self._follow(name, entry, mdns, networks))

        browsing = mdns.browse(on_news, self._forget)
        try:
            while True:
                await mdns.ask()
                await asyncio.sleep(_ASK_TIME)
        finally:
            await browsing.async_cancel()
            for name in list(self._advertised):
                self._forget(name)

    async def _follow(self, name: str, entry: _Advertised, mdns: "Mdns", networks: list[Interface]) -> None:
        loop = asyncio.get_running_loop()
        probe_at = 0.0
        hosts: tuple[str, ...] = ()
        while record := await mdns.resolve(name):
            entry.news.clear()
            advert = from_txt(record.txt)
            nearby = [host for host in record.ips if self._is_nearby(host, networks)]
            if advert is None or not nearby:
                break
            # Whichever address answered last time stays first.
            hosts = tuple(sorted(nearby, key=lambda host: (host not in hosts[:1], host)))
            hosts = hosts[: limits.MAX_ADDRESSES]
            entry.listing = Listing(advert, hosts, record.port)
            if loop.time() >= probe_at:
                answered = await _probe(entry.listing) or await _probe(entry.listing)
                entry.answers = answered is not None
                if answered:
                    hosts = (answered, *(host for host in hosts if host != answered))
                    entry.listing = Listing(advert, hosts, record.port)
                probe_at = loop.time() + _PROBE_INTERVAL
            self._publish()
            await asyncio.sleep(_UPDATE_INTERVAL)
            with contextlib.suppress(TimeoutError):
                async with asyncio.timeout_at(probe_at):
                    await entry.news.wait()
        self._forget(name)

    def _is_nearby(self, host: str, networks: list[Interface]) -> bool:
        """A stranger's record must not send us to the internet, nor to services on our own loopback."""
        address = ipaddress.IPv4Address(host)
        if any(address in network.address.network for network in networks):
            return True
        odd = address.is_loopback or address.is_link_local or address.is_unspecified or address.is_reserved
        return self._bind is None and address.is_private and not odd

    def _make_room(self) -> bool:
        """A heap of false advertisements gives way to a new one. A table that answers never does."""
        if len(self._advertised) >= limits.MAX_LISTED_TABLES:
            oldest = next((name for name, seen in self._advertised.items() if not seen.answers), None)
            if oldest is None:
                return False
            self._forget(oldest)
        return True

    def _forget(self, name: str) -> None:
        entry = self._advertised.pop(name, None)
        if entry and entry.task:
            entry.task.cancel()
        self._publish()

    def _publish(self) -> None:
        tables = self._listings(answers=True)
        if tables != self.tables and self._task:
            self.tables = tables
            self._on_change(tables)

    def _listings(self, *, answers: bool) -> list[Listing]:
        # A resumed table also answers for the record that its killed self left behind: keep the newer.
        found = {
            (seen.listing.advert.table, seen.listing.port, frozenset(seen.listing.hosts)): seen.listing
            for seen in self._advertised.values()
            if seen.listing and seen.answers is answers
        }
        return sorted(found.values(), key=lambda listing: (listing.advert.title.casefold(), listing.address))


class Survey(NamedTuple):
    tables: list[Listing]
    unreachable: list[Listing]
    problem: str | None


async def survey(bind: str | None, seconds: float) -> Survey:
    """Look for `seconds`, or not at all if discovery cannot work."""
    browser = Browser(bind, lambda tables: None)
    try:
        await browser.start()
        if browser.problem is None:
            await asyncio.sleep(seconds)
        return Survey(browser.tables, browser.unreachable, browser.problem)
    finally:
        await browser.close()


async def _probe(listing: Listing) -> str | None:
    """Return the address at which the table answers."""
    try:
        async with asyncio.timeout(_PROBE_TIME):
            greeted = await dial(listing.hosts, listing.port, table=listing.advert.table)
    except (NetError, TimeoutError):
        return None
    greeted.link.close()
    return greeted.host
