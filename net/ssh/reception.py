"""Who gets in, and as whom. No process is started for a guest until this is settled."""

import asyncio
import hmac
from collections.abc import Callable, Collection, Iterable

from net.code import CodeLock, normalise
from net.errors import Rejected
from net.ratelimit import TryLimiter
from net.ssh import limits
from net.ssh.guest import CODE, KEY, Guest, new_rejoin_code
from net.ssh.session import Session
from net.ssh.visit import Visit

MOVED = "Your seat has been taken back from another terminal."


class Reception:
    def __init__(self, lock: Callable[[], CodeLock | None], kept: Callable[[], Collection[str]]) -> None:
        self._lock = lock
        self._kept = kept
        self._rejoin_tries = TryLimiter()
        self._inside: dict[Visit, Guest] = {}

    async def admit(self, visit: Visit) -> Guest:
        """Give the visit one of the places for guests, or raise Rejected."""
        session = visit.session
        session.check_request()
        # A key that holds a seat is as good as a token. Everyone else hears nothing before the code.
        known = session.fingerprint is not None and KEY + session.fingerprint in self._kept()
        if (lock := self._lock()) and not known:
            await _ask_table_code(session, lock)

        if session.fingerprint:
            guest = Guest.with_key(session.name, session.connection.address, session.fingerprint)
            await _show_out(await _silent(self._visits_of(guest)))
        else:
            guest = await self._guest_without_key(session)
            if (new_lock := self._lock()) and not lock:  # it turned private while we waited for an answer
                await _ask_table_code(session, new_lock)
            while earlier := self._visits_of(guest):
                await _show_out(earlier)

        if len(self._inside) >= limits.MAX_GUESTS:
            raise Rejected(
                "full",
                f"This table already has {limits.MAX_GUESTS} SSH guests, which is its limit. "
                "Try again later, or join with kitchen.",
            )
        self._inside[visit] = guest
        return guest

    def release(self, visit: Visit) -> None:
        self._inside.pop(visit, None)
        visit.left.set()

    def _visits_of(self, guest: Guest) -> list[Visit]:
        return [visit for visit, other in self._inside.items() if other.identity == guest.identity]

    async def _guest_without_key(self, session: Session) -> Guest:
        if await self._may_be_returning(session) and (guest := await self._ask_rejoin_code(session)):
            return guest
        return Guest.with_code(session.name, session.connection.address, new_rejoin_code())

    async def _may_be_returning(self, session: Session) -> bool:
        """Is a keyless seat empty, held under this name, or held by a connection that has died?"""
        codes = {identity for identity in self._kept() if identity.startswith(CODE)}
        holders = {visit: guest for visit, guest in self._inside.items() if guest.identity in codes}
        return bool(
            codes - {guest.identity for guest in holders.values()}
            or any(guest.name.casefold() == session.name.casefold() for guest in holders.values())
            or await _silent(holders)
        )

    async def _ask_rejoin_code(self, session: Session) -> Guest | None:
        address = session.connection.address
        session.say("Coming back? Type your rejoin code. New here? Just press Enter.")
        for _ in range(limits.TRIES_PER_QUESTION):
            typed = normalise(await session.ask("Rejoin code:"))
            if not typed:
                return None
            self._rejoin_tries.allow(address)
            guest = Guest.with_code(session.name, address, typed)
            if any(hmac.compare_digest(guest.identity, identity) for identity in self._kept()):
                return guest
            self._rejoin_tries.record_wrong(address)
            session.say("No seat has that code.")
        raise Rejected("wrong_code", "Connect again to try once more, or to join as a new player.")


async def _ask_table_code(session: Session, lock: CodeLock) -> None:
    session.say("This table is private. Its host has the code.")
    for _ in range(limits.TRIES_PER_QUESTION):
        typed = await session.ask("Table code:")
        if lock.check(session.connection.address, typed):
            return
        session.say("That is not the code.")
    raise Rejected("wrong_code", "Ask the host for the code, and connect again.")


async def _silent(visits: Iterable[Visit]) -> list[Visit]:
    probed = list(visits)
    answers = await asyncio.gather(*(visit.session.connection.answers() for visit in probed))
    return [visit for visit, answered in zip(probed, answers, strict=True) if not answered]


async def _show_out(visits: list[Visit]) -> None:
    for visit in visits:
        visit.end(MOVED)
    for visit in visits:
        await visit.left.wait()
