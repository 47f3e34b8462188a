"""What a table tells the whole network about itself, and how that is written in a TXT record."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from net import limits
from net.addresses import format_address
from net.handshake import VERSIONS, is_identifier
from net.text import clean
from net.words import sentences, tr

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
    ssh_port: int | None = None
    web_port: int | None = None
    versions: tuple[int, ...] = VERSIONS  # of the protocol
    named_after: str = ""  # whose name is in the title, if that is the usual one


def usual_title(name: str) -> str:
    return tr("{name}'s table", name=name)


@dataclass(frozen=True)
class Obstacle:
    """Why a listed table cannot be joined from here."""

    label: str  # for a column
    cause: str
    remedy: str

    @property
    def advice(self) -> str:
        return sentences(self.cause, self.remedy)


@dataclass(frozen=True)
class Listing:
    """An advertised table. Unless there is an `obstacle`, it has answered at the first of `ips`."""

    advert: Advert
    ips: tuple[str, ...]
    port: int
    obstacle: Obstacle | None = None

    @property
    def address(self) -> str:
        return format_address(self.ips[0], self.port)

    def shares_title(self, listings: "Iterable[Listing]") -> bool:
        """Whether another table has this title, so that a list must show the address too."""
        title = self.advert.title.casefold()
        return any(other != self and other.advert.title.casefold() == title for other in listings)


def to_txt(advert: Advert, revision: int) -> dict[bytes, bytes]:
    fields = {
        "table": advert.table,
        "title": clean(advert.title, limits.MAX_ADVERT_TITLE),
        "named_after": advert.named_after or None,
        "game": advert.game,
        "seats": advert.seats,
        "capacity": advert.capacity,
        "phase": advert.phase,
        "private": int(advert.private),
        "ssh": advert.ssh_port,
        "web": advert.web_port,
        "versions": ",".join(map(str, advert.versions)),
        "rev": revision,  # without it, a quick change from A to B and back leaves browsers on B
    }
    return {
        key.encode(): str(value).encode()[:_TEXT_BYTES] for key, value in fields.items() if value is not None
    }


def from_txt(txt: Mapping[bytes, bytes | None]) -> Advert | None:
    """Read a stranger's record. Return None if it does not describe a table."""

    def field(key: str) -> str:
        return (txt.get(key.encode()) or b"").decode(errors="ignore")

    def port(key: str) -> int | None:
        text = field(key)
        return int(text) if re.fullmatch("[0-9]{1,5}", text) and 0 < int(text) <= 65535 else None

    seats, capacity = field("seats"), field("capacity")
    if not is_identifier(field("table")) or not all(re.fullmatch("[0-9]{1,2}", n) for n in (seats, capacity)):
        return None
    name = clean(field("named_after"), limits.MAX_ADVERT_WORD)
    title = usual_title(name) if name else clean(field("title"), limits.MAX_ADVERT_TITLE)
    return Advert(
        table=field("table"),
        title=title or tr("Untitled table"),
        game=clean(field("game"), limits.MAX_ADVERT_WORD),
        seats=int(seats),
        capacity=int(capacity),
        phase=clean(field("phase"), limits.MAX_ADVERT_WORD),
        private=field("private") == "1",
        ssh_port=port("ssh"),
        web_port=port("web"),
        versions=tuple(map(int, re.findall("[0-9]{1,4}", field("versions")))),
        named_after=name,
    )
