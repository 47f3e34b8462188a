"""Decides whether an advertised table can be joined, is alive behind an obstacle, or is gone."""

import asyncio
import time
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING

from net.addresses import format_address
from net.advert import Listing, Obstacle
from net.client import dial
from net.errors import NetError, local_network_advice
from net.handshake import VERSIONS, version_mismatch
from net.words import sentences, tr

if TYPE_CHECKING:
    from net.discovery.mdns import Mdns

_PROBE_TIME = 2.5
_FIRST_QUERY_DELAY = 5.0
_LONGEST_QUERY_DELAY = 3600.0
_REFRESH_TIME = 96.0  # 80% of a record's life, when RFC 6762 says to renew one that is on show
_NO_CONNECTION = ("no_answer", "no_table")  # error codes: the port is silent, or it refuses


def query_delays(first: float) -> Iterator[float]:
    """RFC 6762, 5.2: each wait between queries is twice the one before, up to an hour."""
    while True:
        yield first
        first = min(2 * first, _LONGEST_QUERY_DELAY)


class Checker:
    """Probes one advertised name, and remembers how it last answered.

    A blocked port and a killed host look the same over TCP. Only the first still answers multicast DNS.
    """

    def __init__(self, mdns: "Mdns", name: str) -> None:
        self._mdns = mdns
        self._name = name
        self._good_ip: str | None = None  # the last that answered
        self._error: str | None = "no_answer"  # the last probe's code
        self._still_advertised = False
        self._query_at = 0.0
        self._delays = query_delays(_FIRST_QUERY_DELAY)

    async def probe(self, listing: Listing) -> None:
        error = await self._greet(listing)
        if error and not self._error:  # one lost probe must not take a table out of the list
            error = await self._greet(listing)
        self._error = error
        if error not in _NO_CONNECTION:
            self._still_advertised = False
            self._query_at, self._delays = 0.0, query_delays(_FIRST_QUERY_DELAY)

    async def query_if_due(self) -> None:
        """While the table takes no connection, ask now and then whether it is still advertised."""
        if self._error in _NO_CONNECTION and time.monotonic() >= self._query_at:
            self._still_advertised = await self._mdns.is_still_advertised(self._name)
            delay = next(self._delays)
            if self._still_advertised:
                delay = min(delay, _REFRESH_TIME)
            self._query_at = time.monotonic() + delay

    def verdict(self, listing: Listing) -> Listing | None:
        """The listing as it should be shown after the last probe, or None if it should not be."""
        listing = self._good_ip_first(listing)
        if self._error is None:
            return listing
        if self._error == "no_common_version":
            return replace(listing, obstacle=_other_version(listing))
        if self._error in _NO_CONNECTION and self._still_advertised:
            return replace(listing, obstacle=_unreachable(listing))
        return None

    async def _greet(self, listing: Listing) -> str | None:
        """Return the code of the error, if there is one."""
        try:
            async with asyncio.timeout(_PROBE_TIME):
                greeted = await dial(
                    self._good_ip_first(listing).ips, listing.port, table=listing.advert.table
                )
        except TimeoutError:
            return "no_answer"
        except NetError as error:
            return error.code
        greeted.link.close()
        self._good_ip = greeted.hostname
        return None

    def _good_ip_first(self, listing: Listing) -> Listing:
        return replace(listing, ips=tuple(sorted(listing.ips, key=lambda ip: ip != self._good_ip)))


def _unreachable(listing: Listing) -> Obstacle:
    return Obstacle(
        tr("unreachable"),
        tr("{address} does not answer, most likely because of a firewall.", address=listing.address),
        sentences(
            tr("On the host's machine, allow Python through it, or open TCP port {port}.", port=listing.port),
            local_network_advice(),
        ),
    )


def _other_version(listing: Listing) -> Obstacle:
    """The doors run the host's own Kitchen, so they work whatever version the player has."""
    advert, ip = listing.advert, listing.ips[0]
    doors = []
    if advert.ssh_port:
        doors.append(f"`ssh -p {advert.ssh_port} {ip}`")
    if advert.web_port and advert.private:
        doors.append(tr("the browser link in the host's lobby"))
    elif advert.web_port:
        doors.append(tr("a browser at {url}", url=f"http://{format_address(ip, advert.web_port)}"))
    # Translators: each way is an ssh command, "a browser at ..." or "the browser link in the host's lobby".
    if len(doors) == 2:
        remedy = tr("Until then, join with {way} or {other_way}.", way=doors[0], other_way=doors[1])
    elif doors:
        remedy = tr("Until then, join with {way}.", way=doors[0])
    else:
        remedy = tr("The SSH and browser doors need no update, if the host opens one.")
    return Obstacle(tr("other version"), version_mismatch(table=advert.versions, player=VERSIONS), remedy)
