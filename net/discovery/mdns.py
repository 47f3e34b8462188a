"""Every use of zeroconf. It is slow to import, so this module is imported only when discovery starts."""

import asyncio
import contextlib
from collections.abc import Callable, Container, Mapping
from typing import NamedTuple

import zeroconf
from zeroconf import DNSOutgoing, DNSPointer, DNSQuestion, DNSQuestionType, IPVersion, ServiceStateChange  # type: ignore[attr-defined]  # its __all__ leaves some of these out
from zeroconf.asyncio import AsyncServiceBrowser, AsyncServiceInfo, AsyncZeroconf

SERVICE = "_kitchentable._tcp.local."

_QUERY, _TYPE_PTR, _TYPE_SRV, _CLASS_IN = 0, 12, 33, 1  # RFC 1035 and 2782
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

    def browse(self, on_update: Callable[[str], None], on_gone: Callable[[str], None]) -> AsyncServiceBrowser:
        """Start following the tables. zeroconf asks for them at 0, 1, 5 and 14 seconds, and then stops."""

        def changed(name: str, state_change: ServiceStateChange, **_: object) -> None:
            (on_gone if state_change is ServiceStateChange.Removed else on_update)(name)

        # Its first question would ask for a unicast answer, which reaches only one process on a machine.
        return AsyncServiceBrowser(
            self._zeroconf.zeroconf, SERVICE, handlers=[changed], question_type=DNSQuestionType.QM
        )

    def ask_for_tables(self, known: Container[str]) -> None:
        """Ask every table to announce itself, except those whose names are `known`."""
        query, now = _query(SERVICE, _TYPE_PTR), zeroconf.current_time_millis()
        for pointer in self._zeroconf.zeroconf.cache.get_all_by_details(SERVICE, _TYPE_PTR, _CLASS_IN):
            if isinstance(pointer, DNSPointer) and pointer.alias in known and not pointer.is_stale(now):
                query.add_answer_at_time(pointer, now)
        self._zeroconf.zeroconf.async_send(query)

    async def is_still_advertised(self, name: str) -> bool:
        """Ask for a record again (RFC 6762, 10.4). The cache keeps a killed host's for minutes."""
        cache, asked_at = self._zeroconf.zeroconf.cache, zeroconf.current_time_millis()
        for _ in range(2):
            self._zeroconf.zeroconf.async_send(_query(name, _TYPE_SRV))
            for _ in range(11):  # over a second, since a responder ignores a repeat within one
                await asyncio.sleep(0.1)
                if any(r.created >= asked_at for r in cache.get_all_by_details(name, _TYPE_SRV, _CLASS_IN)):
                    return True
        return False

    async def resolve(self, name: str) -> ServiceRecord | None:
        """A name's record, from the network if it is not in the cache."""
        with contextlib.suppress(zeroconf.Error):  # a stranger's name may not be a legal one
            await AsyncServiceInfo(SERVICE, name).async_request(self._zeroconf.zeroconf, _RESOLVE_MS)
            return self.cached(name)
        return None

    def cached(self, name: str) -> ServiceRecord | None:
        info = AsyncServiceInfo(SERVICE, name)
        if info.load_from_cache(self._zeroconf.zeroconf) and info.port:
            return ServiceRecord(info.properties, info.parsed_addresses(IPVersion.V4Only), info.port)
        return None

    async def close(self) -> None:
        await self._zeroconf.async_close()


def _query(name: str, kind: int) -> DNSOutgoing:
    query = DNSOutgoing(_QUERY)
    query.add_question(DNSQuestion(name, kind, _CLASS_IN))
    return query
