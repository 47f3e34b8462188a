"""A whole table, packed for another machine. Its label is public, and the rest opens only with a key."""

import re
import secrets
import zlib
from hashlib import sha256
from typing import Any

import msgspec
from msgspec import Struct

from kitchen_tui.games.options import Settings
from kitchen_tui.table.protocol import records
from kitchen_tui.table.storage.formats import Seating
from kitchen_tui.text import tr
from net.code import new_short_code, normalise
from net.errors import Refusal
from net.handshake import is_identifier

FORMAT = 1  # raise it if a machine that reads the last one could not play on from the new one
NONCE = 12  # bytes


class Listed(Struct):
    """As much of an unfinished game as the history shows."""

    id: str
    game: str
    title: str
    names: list[str]
    started: float
    moves: int

    def __post_init__(self) -> None:
        if not 0 <= self.started < records.LATEST_DATE:
            raise ValueError("not a date")


class Label(Struct):
    """What a machine must know to promise that it can take the table. Every player may see all of it."""

    format: int
    table: str
    games: list[Listed]
    size: int  # of the contents, unpacked
    game: str  # this and the rest are the lobby's choices
    deck: Any
    settings: Settings

    def __post_init__(self) -> None:
        if not is_identifier(self.table) or not 0 <= self.size <= records.MAX_UNPACKED:
            raise ValueError("not a table")


class PackedGame(Struct):
    header: records.Header
    seating: Seating
    steps: list[bytes]

    def __post_init__(self) -> None:
        if not (re.fullmatch("[0-9a-f]{8,32}", self.header.id) and self.steps):  # the id names a lock file
            raise ValueError("not a game")

    def listed(self) -> Listed:
        it = self.header
        return Listed(it.id, it.game, it.title, it.names, it.started, len(self.steps) - 1)


class Clocks(Struct):
    """A match's timers, stopped. People are given by id."""

    left: list[tuple[Any, float]] = []  # each timer's key, and its seconds
    asked_at: list[int] = []
    overdue: dict[int, int] = {}
    saw_window: list[int] = []


class Contents(Struct):
    """The table as its new host is to have it. Most is as a store has it, and the rest is never saved."""

    title: str
    seating: Seating
    games: list[PackedGame]  # those that were put aside, and then any that is on the table
    host: int
    present: list[int]  # they were connected, or had only just dropped
    following: list[int]  # their screens will come by themselves
    clocks: Clocks
    paused_by: int | None = None
    awaits_players: bool = False  # it had been resumed, and they were not all back
    start_at: int | None = None  # if the first game has yet to be dealt by itself
    other_instances: list[Seating] = []  # where games were put aside that have a lock and a code of their own

    def seatings(self) -> list[Seating]:
        return [self.seating, *self.other_instances, *(game.seating for game in self.games)]


class Parcel(Struct):
    label: Label
    sealed: bytes


class Arrival(Struct):
    """A parcel that this machine has promised to open, if it is given the key."""

    parcel: Parcel
    sender: str  # the old host's name,
    address: str  # address
    fingerprint: str  # and certificate
    name: str  # of the person who accepted it
    port: int  # which they promised
    bind: str | None = None


def new_key() -> str:
    """79 bits that a person can type, if they have to."""
    return "-".join(new_short_code() for _ in range(3))


def seal(contents: bytes, key: str) -> bytes:
    nonce = secrets.token_bytes(NONCE)
    sealed: bytes = _cipher(key).encrypt(nonce, zlib.compress(contents, 1), None)
    return nonce + sealed


def unseal(parcel: Parcel, key: str) -> Contents | None:
    """None if that is not its key. Raises Refusal if it does not hold what its label says."""
    from cryptography.exceptions import InvalidTag

    try:
        packed = _cipher(key).decrypt(parcel.sealed[:NONCE], parcel.sealed[NONCE:], None)
        data = zlib.decompressobj().decompress(packed, parcel.label.size + 1)
        contents = msgspec.msgpack.decode(data, type=Contents)
    except InvalidTag:
        return None
    except (ValueError, zlib.error, RecursionError):
        raise unreadable() from None
    if not all(it.table == parcel.label.table and is_identifier(it.instance) for it in contents.seatings()):
        raise unreadable()
    return contents


def read_parcel(data: bytes) -> Parcel:
    try:
        parcel = msgspec.msgpack.decode(data, type=Parcel)
    except (ValueError, RecursionError):
        raise unreadable() from None
    if parcel.label.format > FORMAT:
        raise unreadable()
    return parcel


def unreadable() -> Refusal:
    return Refusal("too_old", tr("This Kitchen cannot read that table. Update Kitchen on both sides."))


def _cipher(key: str) -> Any:
    from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

    return ChaCha20Poly1305(sha256(f"kitchen parcel {normalise(key)}".encode()).digest())
