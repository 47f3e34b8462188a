"""Reaching a table: from a typed address to a link that is ready for the table's own messages."""

import asyncio
import errno
import ipaddress
import re
import socket
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import dataclass

from net import handshake, limits
from net.addresses import format_address
from net.deeds import Deed
from net.errors import BadPeer, Closed, NetError, Rejected, Unreachable, local_network_advice
from net.link import Link
from net.ports import DEFAULT_PORT
from net.text import clean
from net.tls import TlsSession
from net.words import sentences, tr

_HEAD_START = 0.1  # for each address over the next one
_ADDRESS = re.compile(r"(?:\[(?P<ipv6>[^\]]+)\]|(?P<name>[\w.-]{1,253}))(?::(?P<port>.*))?")


@dataclass(frozen=True)
class Greeted:
    """A table that has answered. If it is private, prove the code or show a token at once."""

    link: Link
    hostname: str
    port: int
    table: str
    private: bool
    fingerprint: str
    deeds: Sequence[Deed] = ()


def parse_address(text: str) -> tuple[str, int]:
    """Read HOST or HOST:PORT. An IPv6 address needs brackets if a port follows it."""
    text = text.strip()
    if _is_ipv6(text):
        return text, DEFAULT_PORT
    match = _ADDRESS.fullmatch(text)
    if not match or (match["ipv6"] and not _is_ipv6(match["ipv6"])) or "://" in text:
        raise NetError(
            "bad_address",
            tr(
                '"{typed}" is not an address. '
                "Type it as the host's lobby shows it, like 192.168.1.20:{port}.",
                typed=clean(text, 60),
                port=DEFAULT_PORT,
            ),
        )
    port = str(DEFAULT_PORT) if match["port"] is None else match["port"]
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) <= 65535:
        raise NetError(
            "bad_address",
            tr(
                '"{typed}" is not a port. After the colon, type a number from 1 to 65535.',
                typed=clean(port, 20),
            ),
        )
    return match["ipv6"] or match["name"], int(port)


async def dial(hostnames: Sequence[str], port: int, *, table: str | None = None) -> Greeted:
    """Try a machine's addresses together. Return the first that greets us (as `table`, if that is given)."""
    attempts = [
        asyncio.create_task(_attempt(hostname, port, table, delay=place * _HEAD_START))
        for place, hostname in enumerate(hostnames[: limits.MAX_ADDRESSES])
    ]
    winner = None
    failures: list[NetError] = []
    try:
        for finished in asyncio.as_completed(attempts):
            if isinstance(result := await finished, Greeted):
                winner = result
                return winner
            failures.append(result)
    finally:
        for attempt in attempts:
            if not attempt.cancel() and not attempt.cancelled():
                result = attempt.result()
                if isinstance(result, Greeted) and result is not winner:
                    result.link.close()
    # An address that answered has more to tell than one that did not.
    raise min(
        failures,
        key=lambda failure: (isinstance(failure, Unreachable), failure.code == "no_answer"),
        default=Unreachable("no_answer", tr("That table has no address to try. Ask its host for one.")),
    )


async def prove_code(greeted: Greeted, code: str) -> None:
    """Get into a private table."""
    async with _handshake_step(greeted):
        if not greeted.private:
            raise Rejected(
                "not_private",
                tr(
                    "That table asks for no code, so it may not be the one you mean. "
                    "Check the address, or join without a code."
                ),
            )
        await handshake.offer_code(greeted.link, code, greeted.fingerprint)


async def show_token(greeted: Greeted, token: str) -> None:
    """Get back into a table, if it is private. An open one reads the token in the `join`."""
    if greeted.private:
        async with _handshake_step(greeted):
            await handshake.offer_token(greeted.link, token)


@asynccontextmanager
async def _handshake_step(greeted: Greeted) -> AsyncIterator[None]:
    """If the step fails or is slow, the link is closed: dial again for another try."""
    try:
        async with asyncio.timeout(limits.HANDSHAKE_TIME):
            yield
    except BaseException as error:
        greeted.link.close()
        if isinstance(error, TimeoutError):
            raise _explain(error, greeted.hostname, greeted.port) from None
        raise


async def _attempt(hostname: str, port: int, table: str | None, delay: float) -> Greeted | NetError:
    await asyncio.sleep(delay)
    try:
        async with asyncio.timeout(limits.DIAL_TIME):
            return await _connect(hostname, port, table)
    except (OSError, ValueError, Closed) as error:  # ValueError: a name that DNS cannot spell
        return _explain(error, hostname, port)
    except NetError as error:
        return error


async def _connect(hostname: str, port: int, table: str | None) -> Greeted:
    tls = TlsSession()
    _, link = await asyncio.get_running_loop().create_connection(
        lambda: Link(host_side=False, tls=tls), hostname, port, happy_eyeballs_delay=_HEAD_START
    )
    try:
        found, private, deeds = await handshake.greet(link)
        if table not in (None, found):
            where = format_address(hostname, port)
            raise Unreachable(
                "wrong_table",
                tr("Another table is at {address} now. Ask your host for the new address.", address=where),
            )
    except BaseException:
        link.close()
        raise
    return Greeted(link, hostname, port, found, private, tls.peer_fingerprint, deeds)


def _explain(error: Exception, hostname: str, port: int) -> NetError:
    where = format_address(hostname, port)
    if isinstance(error, socket.gaierror | ValueError):
        return Unreachable(
            "unknown_host",
            tr(
                'No machine is called "{name}". Type the address that the host\'s lobby shows.', name=hostname
            ),
        )
    # For a name with several addresses, asyncio folds their errors into one that has no number.
    if isinstance(error, ConnectionRefusedError) or (type(error) is OSError and error.errno is None):
        return Unreachable(
            "no_table",
            tr(
                "There is no table at {address}. Check the address and port in the host's lobby.",
                address=where,
            ),
        )
    if isinstance(error, Closed) and error.code in ("bad_tls", "bad_frame"):
        return BadPeer(
            "not_a_table",
            tr("What answers at {address} is not a Kitchen table. Check the port.", address=where),
        )
    if isinstance(error, Closed):
        return Unreachable(
            "hung_up",
            tr(
                "{address} hung up without a greeting. Check the port, or try again in a moment.",
                address=where,
            ),
        )
    sentence = tr(
        "{address} does not answer. Check the address, or run `kitchen doctor {address}`.", address=where
    )
    if isinstance(error, OSError) and error.errno == errno.EHOSTUNREACH:
        sentence = sentences(sentence, local_network_advice())
    return Unreachable("no_answer", sentence)


def _is_ipv6(text: str) -> bool:
    try:
        ipaddress.IPv6Address(text)
    except ValueError:
        return False
    return text.isprintable()
