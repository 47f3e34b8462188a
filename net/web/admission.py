"""Who gets in at the browser door."""

from collections.abc import Callable
from hashlib import sha256

from net.code import CodeLock
from net.errors import Rejected
from net.guests import limits
from net.guests.guest import WEB, Guest
from net.text import clean
from net.web.messages import Hello
from net.web.site import Missing, Reception


def check_hello(hello: Hello, address: str, reception: Reception, lock: CodeLock | None) -> None:
    """Raises Rejected. Until a page has passed this, it is told nothing about the table.

    `lock` is on a private table's link.
    """
    identity = _identity(hello)
    if hello.elsewhere:
        raise Rejected("replaced", "Your seat is now open in a newer tab.")
    if hello.left == reception.table_id:
        raise Rejected("left", "You left the table.")
    if hello.ticket and not reception.knows(identity):
        reception.redeem(hello.ticket, identity)
    if not reception.knows(identity):
        _check_not_gone(hello, reception.table_id)
    if lock and not reception.lets_in(identity):
        _check_link(hello.secret, address, lock)


async def admit(
    hello: Hello, address: str, reception: Reception, on_asking: Callable[[Missing], None]
) -> Guest:
    """Call it after `check_hello`. Raises Rejected, also where the guest must answer a question."""
    identity, name = _identity(hello), clean(hello.name, limits.MAX_NAME)
    if not reception.knows(identity):
        await _offer_missing_seats(hello, identity, address, reception, on_asking)
    if not reception.knows(identity):
        reception.check_lock()
        if not name:
            raise Rejected("name_needed", "What shall we call you?")
    return Guest(name or "Guest", address, identity)


def _identity(hello: Hello) -> str:
    return WEB + sha256(hello.token.encode()).hexdigest()


def _check_not_gone(hello: Hello, table_id: str) -> None:
    """A page that had a place must not sit down as a newcomer unless it is asked to."""
    if hello.table == table_id:
        raise Rejected("unknown_token", "Your place at this table has gone: you were removed, or replaced.")
    if hello.table and hello.reconnecting:
        raise Rejected("wrong_table", "The host has opened a new table.")


def _check_link(secret: str, address: str, lock: CodeLock) -> None:
    if not secret:
        raise Rejected("link_needed", "This table is private, and needs its whole link.")
    if not lock.check(address, secret):
        raise Rejected("wrong_code", "This table is private, and this link does not open it.")


async def _offer_missing_seats(
    hello: Hello, identity: str, address: str, reception: Reception, on_asking: Callable[[Missing], None]
) -> None:
    """A browser forgets its token when the host's address changes, and some scanners' browsers always do."""
    missing = reception.missing()
    if hello.code:
        if not reception.take_back_by_code(hello.code, identity, address):
            raise Rejected("wrong_rejoin_code", "That code opens no seat here.")
    elif claimed := next((person for person in missing if person.id == hello.claim), None):
        reception.check_lock()  # so that players can stop a stranger from asking
        on_asking(claimed)
        if not await reception.ask_for_seat(claimed.id, identity, address):
            raise Rejected("claim_refused", "Nobody at the table said yes.")
    elif missing and not hello.is_new:
        raise Rejected("seat_kept", "Are you one of the missing players?")
