"""Every use of zeroconf. It is slow to import, so this module is imported only when discovery starts."""

import contextlib
from collections.abc import Callable, Mapping
from typing import NamedTuple

import zeroconf
from zeroconf import IPVersion, ServiceStateChange
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

SERVICE = "_kitchentable._tcp.local."

_QUERY, _TYPE_PTR, _CLASS_IN = 0, 12, 1  # RFC 1035
_RESOLVE_MS = 2000


class ServiceRecord(NamedTuple):
    txt: Mapping[bytes, bytes | None]
    ips: list[str]
    port: int


class Mdns:
    """Multicast DNS on some of this machine's IPv4 addresses."""

    def __init__(self, addresses: list[str]) -> None:
        self._zeroconf = AsyncZeroconf(interfaces=addresses, ip_version=IPVersion.V4Only)
        self._announced: set[str] = set()

    async def announce(self, instance: str, record: ServiceRecord) -> None:
        """Publish a record or a change to it. This takes half a second, as it is sent three times."""
        info = AsyncServiceInfo(
            SERVICE,
            f"{instance}.{SERVICE}",
            server=f"{instance}.local.",
            port=record.port,
            properties=dict(record.txt),
            parsed_addresses=record.ips,
        )
        if instance in self._announced:
            sending = await self._zeroconf.async_update_service(info)
        else:
            # The name is random, so we can skip the 1.2 s of asking whether it is taken.
            sending = await self._zeroconf.async_register_service(info, cooperating_responders=True)
        self._announced.add(instance)
        await sending

    def browse(self, on_news: Callable[[str], None], on_gone: Callable[[str], None]) -> AsyncServiceBrowser:
        def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
            (on_gone if state_change is ServiceStateChange.Removed else on_news)(name)

        return AsyncServiceBrowser(self._zeroconf.zeroconf, SERVICE, handlers=[changed])

    async def ask(self) -> None:
        """Ask every table to speak up, by multicast.

        zeroconf's own first question wants a unicast answer, which reaches only one process on a
        machine, and it soon stops asking, so it would miss a table from which we were cut off.
        """
        await self._zeroconf.zeroconf.async_wait_for_start()
        # zeroconf offers these two classes, but leaves them out of its __all__.
        query = zeroconf.DNSOutgoing(_QUERY)  # type: ignore[attr-defined]
        query.add_question(zeroconf.DNSQuestion(SERVICE, _TYPE_PTR, _CLASS_IN))  # type: ignore[attr-defined]
        self._zeroconf.zeroconf.async_send(query)

    async def resolve(self, name: str) -> ServiceRecord | None:
        with contextlib.suppress(zeroconf.Error):  # a stranger's name may not be a legal one
            info = AsyncServiceInfo(SERVICE, name)
            if await info.async_request(self._zeroconf.zeroconf, _RESOLVE_MS) and info.port:
                return ServiceRecord(info.properties, info.parsed_addresses(IPVersion.V4Only), info.port)
        return None

    async def close(self) -> None:
        await self._zeroconf.async_close()
