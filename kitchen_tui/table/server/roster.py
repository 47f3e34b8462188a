"""Who belongs to the table: seats, watchers, tokens and the lobby controls."""

import secrets
import time
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from kitchen_tui.games import BOT_NAMES
from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.formats import Member
from net.errors import Refusal
from net.text import clean

HOST = "host"  # the identity of whoever sits at the hosting app
SHARER = "share:"  # begins the identity of anyone else who sits there
MAX_WATCHERS = 50
MAX_REMEMBERED = 100  # people who have gone, kept for their tally and their token


class Roster:
    """A table's members: who is seated, who is connected, and who is the controller."""

    def __init__(self, members: list[Member], seats: list[int]) -> None:
        self.members = {member.id: member for member in members}
        self.seats = [self.members[member_id] for member_id in seats]
        self.connected: set[Member] = set()
        self.controller: Member | None = None
        self._ids = count(max(self.members, default=0) + 1)

    def add(self, name: str, *, bot: str | None = None, identity: str | None = None) -> Member:
        member = self.adopt(Member(0, "", bot=bot, identity=identity, key=secrets.token_hex(8)))
        self.rename(member, name)
        return member

    def adopt(self, member: Member) -> Member:
        """Add a copy of a member, such as one from another saved game, under a new id."""
        shown = self.shown()
        for forgotten in [m for m in self.members.values() if m not in shown][:-MAX_REMEMBERED]:
            del self.members[forgotten.id]
        member = replace(member, id=next(self._ids))
        self.members[member.id] = member
        return member

    def free_bot_name(self) -> str:
        taken = {member.name for member in self.shown()}
        return next((name for name in BOT_NAMES if name not in taken), BOT_NAMES[0])

    def rename(self, member: Member, wanted: str) -> None:
        """Give a name that nobody else here has: a second Ann is "Ann 2"."""
        taken = {fold_name(other.name) for other in self.shown() if other is not member} | {"you"}
        member.name = wanted = clean(wanted, MAX_NAME) or "Guest"
        numbers = count(2)
        while fold_name(member.name) in taken:
            member.name = f"{wanted[: MAX_NAME - 3].rstrip()} {next(numbers)}"

    def arrive(self, member: Member, *, watch: bool, plain: bool) -> None:
        member.plain, member.gone, member.stand_in, member.arrived = plain, False, False, time.time()
        if member not in self.seats:
            member.wants_seat = not watch
            self.rename(member, member.name)  # somebody may have taken the name while they were gone

    def check_watcher_limit(self, member: Member | None) -> None:
        if member not in self.shown() and len(self.watchers()) >= MAX_WATCHERS:
            raise Refusal("table_full", f"This table already has {MAX_WATCHERS} watchers. Try again later.")

    def new_token(self, member: Member) -> str:
        token = secrets.token_urlsafe(32)
        member.token_hash = hash_token(token)
        return token

    def with_token(self, token: str, saved: Iterable[Member] = ()) -> Member | None:
        """The member whose token this is. One who is only among the `saved` is adopted."""
        hashed = hash_token(token)
        if member := next((m for m in self.members.values() if m.token_hash == hashed), None):
            return member
        return next((self.adopt(m) for m in saved if m.token_hash == hashed), None)

    def with_identity(self, identity: str, name: str, saved: Iterable[Member] = ()) -> Member | None:
        """The absent member with this identity. Prefer one with a seat, then one called `name`."""
        name = clean(name, MAX_NAME)
        shared = identity.startswith("key:")  # a household may have one SSH key, so the name counts too

        def fits(member: Member) -> bool:
            return member.identity == identity and (member in self.seats or member.name == name or not shared)

        if absent := [m for m in self.members.values() if fits(m) and m not in self.connected]:
            return min(absent, key=lambda m: (m not in self.seats, m.name != name))
        here = {member.key for member in self.members.values()}
        return next((self.adopt(m) for m in saved if fits(m) and m.key not in here), None)

    def sharer_identity(self, name: str) -> str:
        """That of whoever has shared the host's terminal under this name, or else a new one."""
        for member in [*self.seats, *self.members.values()]:
            if member.identity and is_sharer(member.identity) and fold_name(member.name) == fold_name(name):
                return member.identity
        return SHARER + secrets.token_hex(8)

    def make_host(self, host: Member) -> None:
        for member in self.members.values():
            member.identity = None if member.identity == HOST else member.identity
        host.identity = HOST

    def make_sharer(self, member: Member) -> None:
        member.identity = member.identity or self.sharer_identity(member.name)

    def seat_of(self, member: Member) -> int | None:
        return self.seats.index(member) if member in self.seats else None

    def is_here(self, member: Member) -> bool:
        return member in self.connected or (member.bot is not None and not member.gone)

    def watchers(self) -> list[Member]:
        return [m for m in self.members.values() if m not in self.seats and self.is_here(m)]

    def shown(self) -> list[Member]:
        return self.seats + self.watchers()

    def next_seats(self) -> list[Member]:
        """Who would be dealt in now: those who stay, then those who wait. People sit before bots."""
        willing = [member for member in self.shown() if member.wants_seat and not member.gone]
        return sorted(willing[: SEATS[-1]], key=lambda member: member.bot is not None)

    def choose_controller(self, *, latecomers: bool) -> None:
        """The host has the controls. With no host they stay with a seated person until that person goes.

        With `latecomers`, someone who waits for a seat gets them if nobody else can.
        """
        seated = [member for member in self.seats if member in self.connected]
        waiting = [member for member in self.watchers() if member.wants_seat and not member.bot]
        if host := next((member for member in self.connected if member.identity == HOST), None):
            self.controller = host
        elif self.controller not in (seated or waiting):
            self.controller = next(iter(seated or (waiting if latecomers else [])), None)

    def people(self, *, has_aid: bool) -> list[Person]:
        coming = self.next_seats()
        return [
            Person(
                id=member.id,
                name=member.name,
                seat=self.seat_of(member),
                bot=member.bot,
                away=not self.is_here(member),
                stand_in=member.stand_in,
                plain=member.plain,
                wins=member.wins,
                plays_next=member in coming,
                aided=member.aided and has_aid,
            )
            for member in self.shown()
        ]


def is_sharer(identity: str | None) -> bool:
    return identity is not None and identity.startswith(SHARER)


def hash_token(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def fold_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
