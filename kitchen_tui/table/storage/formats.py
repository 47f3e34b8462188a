"""What the store keeps besides records. Fields are only ever added, with defaults."""

from dataclasses import dataclass, field
from itertools import count
from typing import NamedTuple

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from kitchen_tui.table.protocol.records import BOT_PLAYED
from kitchen_tui.text import in_english, tr
from net.deeds import Deed
from net.guests.guest import WEB


class SavedGame(NamedTuple):
    """One line of the list of saved games."""

    id: str
    game: str
    title: str
    names: list[str]
    started: float  # seconds since the epoch
    moves: int
    finished: bool
    winners: list[str]
    handed_to: str | None = None  # the name of whoever's machine has it now
    key: str | None = None  # what opens it there, until that machine has said that it is open
    arriving_from: str | None = None  # the name of a host whose hand-over was cut short

    @property
    def can_resume(self) -> bool:
        return not self.finished and self.handed_to is None

    @property
    def shown_title(self) -> str:
        """A title is saved in English. The usual one is shown in the reader's language."""
        usual = (tr("{name}'s table", name=name) for name in self.names)
        return next((title for title in usual if in_english(title) == self.title), self.title)

    @property
    def shown_names(self) -> list[str]:
        return [_shown_name(name) for name in self.names]

    @property
    def shown_winners(self) -> list[str]:
        return [_shown_name(name) for name in self.winners]


def _shown_name(saved: str) -> str:
    if not saved.endswith(BOT_PLAYED):
        return saved
    # Translators: in the list of saved games, a person whose seat a bot played.
    return tr("{name} (bot)", name=saved.removesuffix(BOT_PLAYED))


class Member(Struct, eq=False):
    """A person or a bot."""

    id: int
    name: str
    bot: str | None = None
    token_hash: str | None = None
    identity: str | None = None  # vouched for by this process: HOST, or a guest's key, code or browser
    plain: bool = False
    wants_seat: bool = True
    gone: bool = False  # left, or stayed away between games: not to be dealt in or waited for
    stand_in: bool = False
    wins: int = 0
    prompt: int = 0  # between games, or reserved for after a pause; otherwise the match counts
    key: str = ""  # the same in every saved game of the table, unlike `id`
    aliases: list[str] = []  # the keys of other members who have shown themselves to be this person
    arrived: float = 0.0  # when they last joined this instance
    aided: bool = False
    asked_as: str = ""  # the name in their first `join`
    stepped_away: bool = False  # they asked for their `stand_in`, and are shown no hand meanwhile
    can_host: bool = False  # as their last `join` said

    def __post_init__(self) -> None:
        # The first release saved no key.
        self.key = self.key or (f"{self.identity} {self.name}" if self.identity else self.token_hash or "")


class Doors(Struct, frozen=True):
    """How a table could be reached, so that resuming it opens no more than that. A shut door has no port."""

    bind: str | None = None
    advertise: bool = True
    port: int | None = None
    ssh_port: int | None = None
    web_port: int | None = None
    web_key: str | None = None  # with a private table's code, it makes the secret in the browser's link


class Seating(Struct):
    """The table around a game. It holds secrets, so it is saved by the host and is never in a record."""

    table: str
    members: list[Member] = []
    seats: list[int] = []
    starter: int | None = None
    deck_id: str = ""
    turn_time: float | None = None
    bot_delay: float = 1.0
    locked: bool = False
    code: str | None = None
    doors: Doors = Doors()
    instance: str = ""  # a table that is resumed while it is still open has two
    match: str | None = None
    revoked: list[str] = []  # the keys of those who were removed
    pace: str | None = None  # if given, it decides in place of `bot_delay`
    let_in: list[str] | None = None  # the keys that pass the lock and the code; None for all that are known
    dealer: str | None = None  # a key
    deeds: list[Deed] = []  # by which the table came to this machine

    def __post_init__(self) -> None:
        self.instance = self.instance or self.table
        if not {*self.seats} <= {member.id for member in self.members}:
            raise ValueError("a seat has no member")

    def seated(self) -> list[Member]:
        return [member for member in self.members if member.id in self.seats]


def read_seating(data: bytes, match: str | None = None) -> Seating:
    """Raises ValueError."""
    seating = msgspec.json.decode(data, type=Seating)
    seating.match = match or seating.match
    return seating


@dataclass
class Seatings:
    """The seatings saved under one table id, the latest first.

    A game's seating says who holds its seats. An instance's says who may enter, as it was last left.
    """

    games: list[Seating] = field(default_factory=list)
    instances: list[Seating] = field(default_factory=list)
    finished: set[str] = field(default_factory=set)  # the ids of those `games` that are over

    def members(self) -> list[Member]:
        return [member for seating in self.instances + self.games for member in seating.members]

    def seat_holders(self, *, but: str | None = None) -> set[str]:
        """The keys of those who have a seat in an unfinished game, leaving out the game `but`."""
        return {it.key for game, seated in self.seated_by_game().items() if game != but for it in seated}

    def seated_by_game(self) -> dict[str, list[Member]]:
        """The players of each unfinished game, by its id."""
        return {it.match: it.seated() for it in self.games if it.match and it.match not in self.finished}

    def revoked(self) -> set[str]:
        if not self.instances:
            return self._revoked_by_first_release()
        return {key for seating in self.instances + self.games for key in seating.revoked}

    def last_left(self, game: Seating) -> Seating:
        """The latest state of the instance that a game was saved at."""
        own = [seating for seating in self.instances if seating.instance == game.instance]
        return next(iter(own or self.games), game)  # the first release saved it only with a game

    def resumed(self, game: Seating) -> Seating:
        """A game's own seats, at its table as that was last left."""
        last = self.last_left(game)
        others = {member.key: member for member in last.members if member.key and not member.bot}
        members = []
        for member in game.seated():
            now = others.pop(member.key, member)
            token_hash = member.token_hash or now.token_hash
            # A seat that was claimed from another browser is that browser's in every game.
            identity = now.identity if (now.identity or "").startswith(WEB) else member.identity
            changes = {"wins": now.wins, "wants_seat": now.wants_seat, "identity": identity}
            members.append(replace(member, token_hash=token_hash, **changes))
        spare_ids = count(max(member.id for member in game.members + last.members) + 1)
        for member in others.values():
            member_id = next(spare_ids) if member.id in game.seats else member.id
            members.append(replace(member, id=member_id, gone=True, stand_in=False, stepped_away=False))
        return replace(
            game,
            members=members,
            starter=game.starter if game.starter in game.seats else None,
            locked=last.locked,
            code=last.code,
            doors=last.doors,
            revoked=last.revoked,
            let_in=last.let_in,
            deeds=last.deeds,
            dealer=last.dealer if last.match == game.match else None,
        )

    def _revoked_by_first_release(self) -> set[str]:
        """That version erased a removed member's token and identity, but only in the games saved after."""
        keys: dict[tuple[int, str], str] = {}
        revoked: set[str] = set()
        for game in reversed(self.games):
            for member in game.members:
                if member.key:
                    keys[member.id, member.name] = member.key
                    revoked.discard(member.key)
                elif key := keys.get((member.id, member.name)):
                    revoked.add(key)
        return revoked
