"""What a table tells the whole network about itself, and how that is written in a TXT record."""

import re
from collections.abc import Mapping
from dataclasses import dataclass

from net import limits
from net.addresses import format_address
from net.handshake import is_table_id
from net.text import clean

_TEXT_BYTES = 200  # a TXT pair holds 255 with its key


@dataclass(frozen=True)
class Advert:
    table: str
    title: str
    game: str
    seats: int
    capacity: int
    phase: str
    private: bool


@dataclass(frozen=True)
class Listing:
    """A table that was advertised and has answered, at the first of `hosts`."""

    advert: Advert
    hosts: tuple[str, ...]
    port: int

    @property
    def address(self) -> str:
        return format_address(self.hosts[0], self.port)


def to_txt(advert: Advert, revision: int) -> dict[bytes, bytes]:
    fields = {
        "table": advert.table,
        "title": clean(advert.title, limits.MAX_ADVERT_TITLE),
        "game": advert.game,
        "seats": advert.seats,
        "capacity": advert.capacity,
        "phase": advert.phase,
        "private": int(advert.private),
        "rev": revision,  # without it, a quick change from A to B and back leaves browsers on B
    }
    return {key.encode(): str(value).encode()[:_TEXT_BYTES] for key, value in fields.items()}


def from_txt(txt: Mapping[bytes, bytes | None]) -> Advert | None:
    """Read a stranger's record. Return None if it does not describe a table."""

    def field(key: str) -> str:
        return (txt.get(key.encode()) or b"").decode(errors="ignore")

    seats, capacity = field("seats"), field("capacity")
    if not is_table_id(field("table")) or not all(re.fullmatch("[0-9]{1,2}", n) for n in (seats, capacity)):
        return None
    return Advert(
        table=field("table"),
        title=clean(field("title"), limits.MAX_ADVERT_TITLE) or "Untitled table",
        game=clean(field("game"), limits.MAX_ADVERT_WORD),
        seats=int(seats),
        capacity=int(capacity),
        phase=clean(field("phase"), limits.MAX_ADVERT_WORD),
        private=field("private") == "1",
    )
