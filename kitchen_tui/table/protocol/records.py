"""A finished game as everyone who played gets it: gzipped JSON lines, the header and then each step."""

import gzip
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence
from io import BytesIO
from typing import Any

import msgspec
from msgspec import Struct

from kitchen_tui.games.options import Settings
from kitchen_tui.table.protocol import messages
from kitchen_tui.text import sentences, tr
from net.errors import Refusal

FORMAT = 1  # fields are only ever added
PART_SIZE = 96 * 1024
MAX_PARTS = 640
MAX_PACKED = 64 * 1024 * 1024
MAX_UNPACKED = 128 * 1024 * 1024
# No real record comes near these two. A made-up one could otherwise take gigabytes to read.
MAX_LINES = 1_000_000
MAX_LINE = 4 * 1024 * 1024
LATEST_DATE = 2.0**32
GZIP = 16 + zlib.MAX_WBITS


class Header(Struct):
    """What stays the same through a game. It holds its own copy of the deck."""

    format: int
    id: str
    game: str
    title: str
    started: float
    names: list[str]
    settings: Settings
    deck: Any
    bots: list[str | None] | None = None  # each seat's level; the first release did not keep them
    bot_played: list[int] = []  # people's seats that count for a bot, once the game is over


class Step(Struct):
    """A move and the state that it led to. Step 0 is the deal; the table's own moves have no seat."""

    seat: int | None
    move: Any
    events: list[Any]
    state: Any
    prompts: list[int]
    auto: bool = False  # the table made this move in a person's place


encode = msgspec.json.Encoder().encode
BOT_PLAYED = " (bot)"


def credited_names(header: Header) -> list[str]:
    """The names that a game counts for. Where a bot played Bob's seat, that is "Bob (bot)"."""
    names = header.names[:]
    for seat, name in enumerate(header.names):
        while seat in header.bot_played and name in names:  # winners are stored by name, so each is unique
            name += BOT_PLAYED
        names[seat] = name
    return names


def read_step(line: bytes, state_type: Any, event_type: Any) -> Step:
    """Raises ValueError."""
    step = msgspec.json.decode(line, type=Step)
    step.state = msgspec.convert(step.state, state_type)
    step.events = [msgspec.convert(event, event_type) for event in step.events]
    return step


def pack(header: Header, steps: Sequence[bytes]) -> bytes:
    return gzip.compress(b"\n".join([encode(header), *steps]), compresslevel=5, mtime=0)


def unpack(data: bytes) -> tuple[Header, list[bytes]]:
    unzip = zlib.decompressobj(GZIP)
    try:
        first, *steps = unzip.decompress(data, MAX_UNPACKED).split(b"\n", MAX_LINES)
    except zlib.error:
        raise damaged(tr("That saved game is damaged: its bytes fail their checksum.")) from None
    if not unzip.eof:
        if unzip.unconsumed_tail:
            raise damaged(tr("That saved game is damaged: it is too large."))
        raise damaged(tr("That saved game is damaged: its end is missing."))
    if len(steps) >= MAX_LINES or any(len(line) > MAX_LINE for line in [first, *steps]):
        raise damaged(tr("That saved game is damaged: it is too large."))
    if not steps:
        raise damaged(tr("That saved game is damaged: it has no moves."))
    return read_header(first), steps


def unpack_header(data: bytes) -> Header:
    """Without unpacking the steps."""
    try:
        return read_header(gzip.open(BytesIO(data)).readline(MAX_UNPACKED))
    except (OSError, EOFError, zlib.error):
        raise damaged(tr("That saved game is damaged: its heading cannot be read.")) from None


def read_header(line: bytes) -> Header:
    try:
        if msgspec.json.decode(line, type=_Versioned).format > FORMAT:
            raise Refusal("newer_format", tr("That game was saved by a newer Kitchen. Update to open it."))
        return msgspec.json.decode(line, type=Header)
    except (ValueError, RecursionError):
        raise damaged(tr("That saved game is damaged: its heading cannot be read.")) from None


def damaged(sentence: str) -> Refusal:
    return Refusal("damaged", sentences(sentence, tr("It has been left as it is.")))


def parts(game_id: str, data: bytes) -> list[messages.Record]:
    chunks = [data[at : at + PART_SIZE] for at in range(0, len(data), PART_SIZE)]
    return [
        messages.Record(game_id, number, len(chunks), b64encode(chunk).decode())
        for number, chunk in enumerate(chunks, 1)
    ]


class Assembler:
    """Puts records together from their parts."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def take(self, raw: dict[str, Any]) -> bytes | None:
        """The whole record, if this part was its last. Raises ValueError or Refusal."""
        part = msgspec.convert(raw, messages.Record)
        if part.part == 1:
            self._chunks = []
        # Translators: "it" is the replay, in "This game's replay was not kept."
        if part.part != len(self._chunks) + 1 or not part.part <= part.parts <= MAX_PARTS:
            raise Refusal("record_lost", tr("A part of it came out of order."))
        if sum(map(len, self._chunks)) > MAX_PACKED:
            raise Refusal("record_lost", tr("It is too large."))
        self._chunks.append(b64decode(part.data))
        if part.part < part.parts:
            return None
        chunks, self._chunks = self._chunks, []
        return b"".join(chunks)


class _Versioned(Struct):
    format: int
