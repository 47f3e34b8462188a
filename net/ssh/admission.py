"""Who gets in, and as whom. No process is started for a guest until this is settled."""

import asyncio
import hmac
from collections.abc import Collection

from net.code import CodeLock, CurrentLock, new_short_code, normalise
from net.errors import Rejected
from net.guests import limits
from net.guests.guest import Guest, Identities
from net.guests.run import Guests, Run, replace
from net.ratelimit import TryLimiter
from net.ssh.channel import Channel
from net.text import clean
from net.words import tr

KEY = "key:"  # an identity is this and the fingerprint of a proven key,
CODE = "code:"  # or this and a normalised rejoin code
TRIES_PER_QUESTION = 3
# Logins that are nobody's name: what people copy from an invitation, and what their systems suggest.
PLACEHOLDERS = {"", "name", "yourname", "you", "user", "username", "guest", "root", "admin"}


class SshAdmission:
    """Asks a new channel for what the table needs: its code, a rejoin code, a name.

    `lock` gives a private table's lock, and `seated` the identities that hold a seat.
    """

    def __init__(
        self, guests: Guests, channels: Collection[Channel], lock: CurrentLock, seated: Identities
    ) -> None:
        self._guests = guests
        self._channels = channels
        self._lock = lock
        self._seated = seated
        self._rejoin_tries = TryLimiter()

    async def admit(self, channel: Channel) -> Guest:
        """Return who is on this channel, or raise Rejected."""
        channel.check_request()
        address, fingerprint = channel.connection.address, channel.connection.fingerprint
        key = KEY + fingerprint if fingerprint else None
        # A key that holds a seat is as good as a token. Everyone else hears nothing before the code.
        lock, code = self._lock(), None
        if lock and key not in self._seated():
            code = await self._ask_table_code(channel, lock)
        if not (key or code):
            code = await self._rejoin_code(channel)
        identity = key or f"{CODE}{code}"
        if key:  # a second live terminal with the same key is a new player
            await replace(await self._silent(self._guests.runs_of(key)))
        name = channel.user
        returning = identity in self._seated() and not (key and self._guests.runs_of(key))
        if (normalise(name) or name) in PLACEHOLDERS and not returning:
            name = clean(await channel.ask(tr("Your name:")), limits.MAX_NAME)

        # The table may have turned private, or changed its code, while we waited for an answer.
        while (latest := self._lock()) and latest is not lock and identity not in self._seated():
            await self._ask_table_code(channel, lock := latest)

        shown = code and f"{code[:3]}-{code[3:]}".upper()
        if shown and not channel.run.terminal.plain:
            # The screens show it too, but this line is still in the scroll-back after a drop.
            channel.say(tr("If you are cut off, your rejoin code is {code}.", code=shown))
        channel.admitted = True
        return Guest(name or "Guest", address, identity, shown, takes_over=not key)

    async def _ask_table_code(self, channel: Channel, lock: CodeLock) -> str | None:
        """A rejoin code will do too, since the table's code may have changed. Return it if it was one."""
        address, keyless = channel.connection.address, not channel.connection.fingerprint
        channel.say(tr("This table is private. Its host has the code."))
        if keyless:
            channel.say(tr("If you are coming back to a seat, type your rejoin code instead."))
        for _ in range(TRIES_PER_QUESTION):
            typed = normalise(await channel.ask(tr("Table code:")))
            lock.tries.allow(address)
            if keyless and self._opens_a_seat(typed):
                return typed
            if lock.check(address, typed):
                return None
            channel.say(tr("That is not the code."))
        raise Rejected("wrong_code", tr("Ask the host for the code, and connect again."))

    async def _rejoin_code(self, channel: Channel) -> str:
        """The code of the seat that a guest with no key comes back to, or else a new one."""
        if not await self._may_be_returning(channel):
            return new_short_code()
        address = channel.connection.address
        channel.say(tr("Coming back? Type your rejoin code. New here? Just press Enter."))
        for _ in range(TRIES_PER_QUESTION):
            if not (typed := normalise(await channel.ask(tr("Rejoin code:")))):
                return new_short_code()
            self._rejoin_tries.allow(address)
            if self._opens_a_seat(typed):
                return typed
            self._rejoin_tries.record_wrong(address)
            channel.say(tr("No seat has that code."))
        raise Rejected("wrong_code", tr("Connect again to try once more, or to join as a new player."))

    def _opens_a_seat(self, code: str) -> bool:
        return any(hmac.compare_digest((CODE + code).encode(), held.encode()) for held in self._seated())

    async def _may_be_returning(self, channel: Channel) -> bool:
        """Is a keyless seat empty, held under this login, or held by a connection that has died?"""
        codes = {identity for identity in self._seated() if identity.startswith(CODE)}
        holders = {run: guest for run, guest in self._guests.running.items() if guest.identity in codes}
        return bool(
            codes - {guest.identity for guest in holders.values()}
            or any(guest.name.casefold() == channel.user.casefold() for guest in holders.values())
            or await self._silent(holders)
        )

    async def _silent(self, runs: Collection[Run]) -> list[Run]:
        probed = [channel for channel in self._channels if channel.run in runs]
        answers = await asyncio.gather(*(channel.connection.answers() for channel in probed))
        return [channel.run for channel, answered in zip(probed, answers, strict=True) if not answered]
