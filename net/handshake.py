"""The first messages on a connection: the greeting, then at a private table a code or a token.

Each step has its two halves side by side: the client's, then the host's.
"""

import asyncio
import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

import msgspec

from net import limits
from net.code import CodeLock
from net.deeds import MAX_DEEDS, Deed
from net.errors import BadPeer, Rejected
from net.frames import Message
from net.link import Link
from net.text import clean
from net.words import error_message, heard, sentences, tr

if TYPE_CHECKING:
    from net.pake import KeyExchange, Side

VERSIONS = (1,)

_STEPS = ("hello", "token", "admitted", "code", "confirm", "error")


def is_identifier(value: object) -> bool:
    """Whether it will do as a table's id or an error's code."""
    return isinstance(value, str) and re.fullmatch(r"[A-Za-z0-9_-]{1,64}", value) is not None


def version_mismatch(*, table: Sequence[int], player: Sequence[int]) -> str:
    """Tell a player which protocol each side speaks, and who should update."""
    if not table or not player or max(table) == max(player):
        return tr("This table speaks another version of the protocol. Update Kitchen on both machines.")
    theirs, yours = max(table), max(player)
    advice = tr("Update your Kitchen.") if theirs > yours else tr("Ask its host to update Kitchen.")
    return sentences(
        tr(
            "This table speaks version {theirs} of the protocol, and you speak version {yours}.",
            theirs=theirs,
            yours=yours,
        ),
        advice,
    )


async def greet(link: Link) -> tuple[str, bool, list[Deed]]:
    """Returns the table's id, whether it is private, and the deeds by which it came to this machine."""
    link.send({"type": "hello", "versions": list(VERSIONS)})
    reply = await _expect_from_host(link, "hello")
    if reply.get("version") not in VERSIONS or not is_identifier(reply.get("table")):
        raise _bad_handshake()
    try:
        deeds = msgspec.convert(reply.get("deeds", []), list[Deed])
    except ValueError:
        raise _bad_handshake() from None
    return reply["table"], reply.get("private") is True, deeds[-MAX_DEEDS:]


async def answer_greeting(link: Link, table: str, *, private: bool, deeds: Sequence[Deed] = ()) -> None:
    hello = await link.receive()
    offered = hello.get("versions")
    if hello.get("type") != "hello" or not isinstance(offered, list):
        raise _bad_handshake()
    offered = [version for version in offered if type(version) is int]
    common = [version for version in offered if version in VERSIONS]
    if not common:
        raise Rejected("no_common_version", version_mismatch(table=VERSIONS, player=offered))
    reply = {"type": "hello", "version": max(common), "table": table, "private": private}
    link.send(reply | {"deeds": msgspec.to_builtins(deeds)} if deeds else reply)


async def offer_token(link: Link, token: str) -> None:
    link.send({"type": "token", "token": token})
    await _expect_from_host(link, "admitted")


async def offer_code(link: Link, code: str, fingerprint: str) -> None:
    exchange = await asyncio.to_thread(_start_exchange, "client", code, fingerprint)
    link.send({"type": "code", "share": exchange.share})
    await asyncio.to_thread(exchange.accept, (await _expect_from_host(link, "code")).get("share"))
    link.send({"type": "confirm", "mac": exchange.confirmation()})
    if not exchange.confirms((await _expect_from_host(link, "confirm")).get("mac")):
        raise Rejected(
            "wrong_code", tr("That table does not know this code. Check the address with your host.")
        )


async def admit(link: Link, lock: CodeLock, knows_token: Callable[[str], bool], fingerprint: str) -> None:
    """Return once the client has shown a token or proved the code. It gets one try at each."""
    message = await _next_step(link)
    if message["type"] == "token":
        token = message.get("token")
        if isinstance(token, str) and knows_token(token):
            link.send({"type": "admitted"})
            return
        sentence = tr("This table no longer keeps a seat for you. Join with its code.")
        link.send(error_message("unknown_token", sentence))
        message = await _next_step(link)
    if message["type"] != "code":
        raise _code_required()
    lock.tries.allow(link.address)
    try:
        await _check_code(link, message, lock, fingerprint)
    except BaseException:  # an abandoned exchange counts too, since it costs us CPU time
        lock.tries.record_wrong(link.address)
        raise


async def _check_code(link: Link, opening: Message, lock: CodeLock, fingerprint: str) -> None:
    exchange = await asyncio.to_thread(_start_exchange, "host", lock.code, fingerprint)
    await asyncio.to_thread(exchange.accept, opening.get("share"))
    link.send({"type": "code", "share": exchange.share})
    reply = await _next_step(link)
    lock.tries.allow(link.address)  # again, or many exchanges opened at once would each get a guess
    if not exchange.confirms(reply.get("mac")):
        raise Rejected("wrong_code", tr("That is not this table's code. Ask the host to say it again."))
    link.send({"type": "confirm", "mac": exchange.confirmation()})


def _start_exchange(side: "Side", code: str, fingerprint: str) -> "KeyExchange":
    from net.pake import KeyExchange  # slow to import, and only a private table needs it

    return KeyExchange(side, code, fingerprint)


async def _next_step(link: Link) -> Message:
    message = await link.receive()
    if message.get("type") not in _STEPS:
        raise _code_required()
    return message


async def _expect_from_host(link: Link, kind: str) -> Message:
    message = await link.receive()
    while message.get("type") not in _STEPS:  # something that a later version has added
        message = await link.receive()
    if message["type"] == kind:
        return message
    code, sentence = message.get("code"), message.get("message")
    if message["type"] != "error" or not isinstance(code, str) or not isinstance(sentence, str):
        raise _bad_handshake()
    raise Rejected(
        code if is_identifier(code) else "refused",
        heard(clean(sentence, limits.MAX_ERROR_TEXT), message)
        or tr("The table would not let you in. Ask its host."),
    )


def _code_required() -> Rejected:
    return Rejected("code_required", tr("This table is private. Ask the host for its code."))


def _bad_handshake() -> BadPeer:
    return BadPeer("bad_handshake", tr("That was not Kitchen's greeting. Check the address and the port."))
