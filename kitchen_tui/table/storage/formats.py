"""What the store keeps besides records. Fields are only ever added, with defaults."""

from typing import NamedTuple

import msgspec
from msgspec import Struct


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
