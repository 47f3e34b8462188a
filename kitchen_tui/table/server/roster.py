"""Who belongs to the table: seats, watchers, tokens and names."""

import secrets
import time
import unicodedata
from collections.abc import Iterable
from hashlib import sha256
from itertools import count

from msgspec.structs import replace

from kitchen_tui.games import BOT_NAMES
from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol.requests import MAX_NAME, Join
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.text import tr
from net.errors import Refusal
from net.text import clean

HOST = "host"  # the identity of whoever sits at the hosting app
SHARER = "share:"  # begins the identity of anyone else who sits there
GRACE_TIME = 60.0  # seconds; a drop that is shorter than this changes nothing
MAX_WATCHERS = 50
MAX_REMEMBERED = 100  # people who have gone, kept for their tally and their token


class Roster:
    """A table's members: who is seated, who is connected, and who is the dealer."""

    def __init__(self, members: list[Member], seats: list[int]) -> None:
        self.members = {member.id: member for member in members}
        self.seats = [self.members[member_id] for member_id in seats]
        self.connected: set[Member] = set()
        self.dropped: set[Member] = set()  # lost their connection less than GRACE_TIME ago
        self.dealer: Member | None = None
        self.terminals: dict[Member, str] = {}  # for those who have said that they share one
        self._ids = count(max(self.members, default=0) + 1)

    def add(self, name: str, *, bot: str | None = None, identity: str | None = None) -> Member:
        member = self.adopt(Member(0, "", bot=bot, identity=identity, key=secrets.token_hex(8)))
        member.asked_as = clean(name, MAX_NAME)
        self.rename(member, name)
        return member

    def adopt(self, member: Member) -> Member:
        """Add a copy of a member, such as one from another saved game, under a new id."""
        kept = {*self.shown(), *self.dropped}
        for forgotten in [m for m in self.members.values() if m not in kept][:-MAX_REMEMBERED]:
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
            member.name = f"{_stem(wanted)} {next(numbers)}"

    def arrive(self, member: Member, join: Join) -> None:
        """A choice to watch stands until its owner sits or leaves: a guest's door cannot repeat it."""
        member.plain, member.gone, member.arrived = join.plain, False, time.time()
        member.can_host = join.can_host
        # After a blip, nobody may be at that screen, and the whole room can see it.
        member.stand_in = member.stepped_away = member.stepped_away and bool(join.instance)
        self.dropped.discard(member)
        if not join.instance:  # it is not a reconnection, so it may be from another terminal
            self.terminals.pop(member, None)
        if member not in self.seats:
            member.wants_seat = member.wants_seat and not join.watch
            self.rename(member, member.name)  # somebody may have taken the name while they were gone

    def await_dealer(self, key: str | None) -> None:
        """To the dealer of a resumed table, its stopping was a drop like any other."""
        for member in self.members.values():
            if key and member.key == key:
                self.dealer, member.gone = member, False
                self.dropped.add(member)

    def release_the_gone(self) -> None:
        """Someone who has gone is not waited for, and no longer shares a terminal."""
        self.dropped = {member for member in self.dropped if not member.gone}
        shown = [member for member in self.shown() if not member.gone]
        self.terminals = {member: name for member, name in self.terminals.items() if member in shown}

    def check_watcher_limit(self) -> None:
        if len(self.watchers()) >= MAX_WATCHERS:
            raise Refusal(
                "table_full",
                tr("This table already has {limit} watchers. Try again later.", limit=MAX_WATCHERS),
            )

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
        """The absent member with this identity. Prefer a namesake who just dropped, then a player."""
        name = clean(name, MAX_NAME)
        shared = identity.startswith("key:")  # a household may have one SSH key, so the name counts too

        def fits(member: Member) -> bool:
            named = name in (member.name, member.asked_as)
            return member.identity == identity and (member in self.seats or named or not shared)

        if absent := [m for m in self.members.values() if fits(m) and m not in self.connected]:
            blipped = [m for m in absent if m in self.dropped and name in (m.name, m.asked_as)]
            return min(
                blipped or absent, key=lambda m: (m not in self.seats, name not in (m.name, m.asked_as))
            )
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
        """Those with no seat. One who has dropped stays listed if they deal, or wait for a seat."""
        kept = {member for member in self.dropped if member.wants_seat or member is self.dealer}
        return [m for m in self.members.values() if m not in self.seats and (self.is_here(m) or m in kept)]

    def players(self) -> list[Member]:
        """The people who play their own seats."""
        return [member for member in self.seats if not member.bot and not member.stand_in]

    def awaited(self) -> list[Member]:
        return [member for member in self.players() if member not in self.connected]

    def sit_together(self, one: Member, other: Member) -> bool:
        return one is other or (one in self.terminals and self.terminals[one] == self.terminals.get(other))

    def at_one_terminal(self) -> bool:
        """Whether all the players are at one shared terminal."""
        players = self.players()
        if not players or not all(self.sit_together(players[0], other) for other in players):
            return False
        return sum(self.sit_together(players[0], other) for other in self.terminals) > 1

    def shown(self) -> list[Member]:
        return self.seats + self.watchers()

    def next_seats(self) -> list[Member]:
        """Who would be dealt in now: those who stay, then those who wait. People sit before bots."""
        willing = [member for member in self.shown() if member.wants_seat and not member.gone]
        return sorted(willing[: SEATS[-1]], key=lambda member: member.bot is not None)


def is_sharer(identity: str | None) -> bool:
    return identity is not None and identity.startswith(SHARER)


def is_numbered_after(name: str, original: str) -> bool:
    """Whether `name` is what someone gets who asks for `original` while that is taken."""
    stem, _, number = name.rpartition(" ")
    return number.isdigit() and fold_name(stem) == fold_name(_stem(original))


def _stem(name: str) -> str:
    return name[: MAX_NAME - 3].rstrip()


def hash_token(token: str) -> str:
    return sha256(token.encode()).hexdigest()


def fold_name(name: str) -> str:
    return unicodedata.normalize("NFKC", name).casefold()
