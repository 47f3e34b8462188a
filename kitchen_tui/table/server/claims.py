"""Giving a seat back to a guest whose browser has lost its token.

There are two proofs. One is the rejoin code, which only that guest's page was ever told. The other is a yes
from the host or from a player who is present, who can see who is holding the phone. Either way the member
stays the same, with their seat, name and wins, and only the identity that opens it changes. Whatever opened
it before, a token or a rejoin code, then opens nothing.

A browser also has no token for the address that a table is handed over to. The old host sends it there with a
ticket, which does as a rejoin code does.
"""

import asyncio
import hmac
from collections.abc import Callable
from typing import NamedTuple

from kitchen_tui.table.server.roster import HOST, Roster, is_sharer
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.text import tr
from net.code import link_secret, normalise
from net.errors import Refusal
from net.guests.guest import WEB
from net.ratelimit import TryLimiter

ANSWER_TIME = 120.0  # seconds that a claim waits for its yes


class Claim(NamedTuple):
    identity: str  # of the browser that asks
    answer: asyncio.Future[bool]


class Claims:
    """`secret` gives the table's key for browsers. `on_change` saves the table, and tells everyone."""

    def __init__(
        self, roster: Roster, secret: Callable[[], str | None], on_change: Callable[[], None]
    ) -> None:
        self._roster = roster
        self._secret = secret
        self._on_change = on_change
        self._tries = TryLimiter()
        self._open: dict[Member, Claim] = {}

    def missing(self) -> list[Member]:
        """The players who are not here. Those at the host's own terminal come back only there."""
        absent = [member for member in self._roster.seats if not (member.bot or self._roster.is_here(member))]
        has_claim = (member for member in absent if member.identity or member.token_hash)  # not if removed
        return [member for member in has_claim if member.identity != HOST and not is_sharer(member.identity)]

    @property
    def claimed(self) -> list[Member]:
        """Those whom somebody says that they are."""
        return [member for member, claim in self._open.items() if self._stands(member, claim)]

    def _stands(self, member: Member, claim: Claim) -> bool:
        """A browser that has come in some other way meanwhile could answer its own claim."""
        has_come_in = any(other.identity == claim.identity for other in self._roster.members.values())
        return member in self.missing() and not has_come_in and not claim.answer.done()

    def rejoin_code(self, member: Member, identity: str | None) -> str | None:
        """Only a guest in a browser has one."""
        secret, in_browser = self._secret(), identity is not None and identity.startswith(WEB)
        return link_secret(secret, f"rejoin {member.key} {identity}") if secret and in_browser else None

    def ticket(self, identity: str | None) -> str:
        return hmac.new((self._secret() or "").encode(), f"ticket {identity}".encode(), "sha256").hexdigest()

    def redeem(self, ticket: str, identity: str) -> None:
        """A ticket is too long to guess, so tries are not counted."""
        for member in self._roster.members.values() if self._secret() else ():
            was_in_browser = (member.identity or "").startswith(WEB) and member not in self._roster.connected
            if was_in_browser and hmac.compare_digest(self.ticket(member.identity).encode(), ticket.encode()):
                self._hand_over(member, identity)
                return

    def take_back_by_code(self, typed: str, identity: str, address: str) -> bool:
        """Raises Rejected after too many wrong codes."""
        self._tries.allow(address)
        for member in self.missing():
            code = self.rejoin_code(member, member.identity)
            if code and hmac.compare_digest(code.encode(), normalise(typed).encode()):
                self._hand_over(member, identity)
                return True
        self._tries.record_wrong(address)
        return False

    async def ask(self, person: int, identity: str, address: str) -> bool:
        """Wait for the table's answer. Raises Rejected after too many claims."""
        self._tries.allow(address)
        self._tries.record_wrong(address)  # every claim interrupts the players
        member = next((member for member in self.missing() if member.id == person), None)
        if member is None:
            return False
        if member in self._open:  # a yes could go to the wrong one of the two, so neither stands
            self._settle(member, yes=False)
            return False
        answer = asyncio.get_running_loop().create_future()
        self._open[member] = Claim(identity, answer)
        self._on_change()
        try:
            await asyncio.wait([answer], timeout=ANSWER_TIME)
        finally:
            del self._open[member]
            asyncio.get_running_loop().call_soon(self._on_change)
        return answer.done() and answer.result()

    def answer(self, by: Member, person: int, *, yes: bool) -> Member:
        """Returns whose seat was asked for."""
        if by.identity != HOST and by not in self._roster.seats:
            raise Refusal("not_allowed", tr("Only the host or a player can answer that."))
        member = next((member for member in self.claimed if member.id == person), None)
        if member is None:
            raise Refusal("no_such_person", tr("Nobody is asking for that seat now."))
        self._settle(member, yes=yes)
        if yes:
            self._hand_over(member, self._open[member].identity)
        return member

    def _settle(self, member: Member, *, yes: bool) -> None:
        answer = self._open[member].answer
        if not answer.done():
            answer.set_result(yes)

    def _hand_over(self, member: Member, identity: str) -> None:
        member.identity, member.token_hash = identity, None
        if member in self._open:  # a rejoin code has settled who they are
            self._settle(member, yes=False)
        self._on_change()
