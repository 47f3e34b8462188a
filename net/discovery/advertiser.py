"""Tells the network about one table."""

import asyncio
import secrets
from typing import TYPE_CHECKING

from net.addresses import Interface, local_addresses
from net.advert import Advert, to_txt
from net.discovery.runner import MdnsRunner

if TYPE_CHECKING:
    from net.discovery.mdns import Mdns


class Advertiser(MdnsRunner):
    """Publishes one table's advert, and publishes it again after each `update`."""

    def __init__(self, bind: str | None, advert: Advert, port: int) -> None:
        super().__init__(bind)
        # Not the title: a name with a dot in it can be registered and never seen.
        self._instance = f"kitchen-{secrets.token_hex(6)}"
        self._advert = advert
        self._port = port
        self._revision = 0
        self._changed = asyncio.Event()

    def update(self, advert: Advert) -> None:
        if advert != self._advert:
            self._advert = advert
            self._changed.set()

    async def _work(self, mdns: "Mdns", networks: list[Interface]) -> None:
        from net.discovery.mdns import ServiceRecord

        ips = local_addresses(self._bind)
        while True:
            self._changed.clear()
            self._revision += 1
            await mdns.announce(
                self._instance, ServiceRecord(to_txt(self._advert, self._revision), ips, self._port)
            )
            await self._changed.wait()
