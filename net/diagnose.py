"""Gathers the facts for `kitchen doctor`: our networks, what discovery hears, and how a host answers."""

import asyncio
import contextlib
import ipaddress
from dataclasses import dataclass
from typing import Literal

from net import limits
from net.addresses import Interface, all_interfaces
from net.client import Greeted, dial
from net.discovery import Survey, survey
from net.errors import NetError
from net.ports import DEFAULT_SSH_PORT, DEFAULT_WEB_PORT

_LISTEN_TIME = 2.5

DoorAnswer = Literal["open", "closed", "silent"]


@dataclass(frozen=True)
class ProbedAddress:
    """How the address that was given to `doctor` answered."""

    hostname: str
    port: int
    table: Greeted | NetError
    ssh: DoorAnswer
    web: DoorAnswer


@dataclass(frozen=True)
class Diagnosis:
    """All that `doctor` found out."""

    interfaces: list[Interface]
    heard: Survey
    target: ProbedAddress | None

    @property
    def networks(self) -> list[Interface]:
        return [interface for interface in self.interfaces if interface.is_connected]

    def is_elsewhere(self, hostname: str) -> bool:
        """Whether `hostname` is an IPv4 address that is on none of our networks."""
        try:
            address = ipaddress.IPv4Address(hostname)
        except ValueError:
            return False
        return not address.is_loopback and all(address not in n.address.network for n in self.networks)


async def diagnose(bind: str | None, address: tuple[str, int] | None) -> Diagnosis:
    listening = asyncio.create_task(survey(bind, _LISTEN_TIME))
    target = None
    if address:
        hostname, port = address
        answers = await asyncio.gather(
            _try_table(hostname, port),
            _try_door(hostname, DEFAULT_SSH_PORT, b"", b"SSH-"),
            _try_door(hostname, DEFAULT_WEB_PORT, b"HEAD / HTTP/1.0\r\n\r\n", b"HTTP"),
        )
        target = ProbedAddress(hostname, port, *answers)
    return Diagnosis(all_interfaces(), await listening, target)


async def _try_table(hostname: str, port: int) -> Greeted | NetError:
    try:
        greeted = await dial([hostname], port)
    except NetError as error:
        return error
    greeted.link.close()
    await greeted.link.wait_closed()
    return greeted


async def _try_door(hostname: str, port: int, request: bytes, greeting: bytes) -> DoorAnswer:
    try:
        async with asyncio.timeout(limits.DIAL_TIME):
            reader, writer = await asyncio.open_connection(hostname, port)
            with contextlib.closing(writer):
                writer.write(request)
                return "open" if await reader.readexactly(len(greeting)) == greeting else "closed"
    except (ConnectionError, EOFError):
        return "closed"
    except (OSError, ValueError):
        return "silent"
