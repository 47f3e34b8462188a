"""A finished game as everyone who played gets it: gzipped JSON lines, the header and then each step."""

import gzip
import zlib
from base64 import b64decode, b64encode
from collections.abc import Sequence

import msgspec

from kitchen_tui.table.protocol import messages
from kitchen_tui.table.storage import formats
from net.errors import Refusal

PART_SIZE = 96 * 1024
MAX_PARTS = 64
MAX_UNPACKED = 128 * 1024 * 1024
GZIP = 16 + zlib.MAX_WBITS


def pack(header: formats.Header, steps: Sequence[bytes]) -> bytes:
    return gzip.compress(b"\n".join([formats.encode(header), *steps]), compresslevel=5, mtime=0)


def unpack(data: bytes) -> tuple[formats.Header, list[bytes]]:
    unzip = zlib.decompressobj(GZIP)
    try:
        first, *steps = unzip.decompress(data, MAX_UNPACKED).split(b"\n")
    except zlib.error:
        raise damaged("its bytes fail their checksum") from None
    if not unzip.eof:
        raise damaged("it is too large" if unzip.unconsumed_tail else "its end is missing")
    if not steps:
        raise damaged("it has no moves")
    return read_header(first), steps


def read_header(line: bytes) -> formats.Header:
    try:
        if msgspec.json.decode(line, type=_Versioned).format > formats.FORMAT:
            raise Refusal("newer_format", "That game was saved by a newer Kitchen. Update to open it.")
        return msgspec.json.decode(line, type=formats.Header)
    except (ValueError, RecursionError):
        raise damaged("its heading cannot be read") from None


def damaged(reason: str) -> Refusal:
    return Refusal("damaged", f"That saved game is damaged: {reason}. It has been left as it is.")


def parts(game_id: str, data: bytes) -> list[messages.Record]:
    chunks = [data[at : at + PART_SIZE] for at in range(0, len(data), PART_SIZE)]
    return [
        messages.Record(game_id, number, len(chunks), b64encode(chunk).decode())
        for number, chunk in enumerate(chunks, 1)
    ]


class Collector:
    """Puts a record together from its parts."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def add(self, raw: dict[str, object]) -> bytes | None:
        """The whole record, once this is its last part. Raises ValueError."""
        part = msgspec.convert(raw, messages.Record)
        if part.part == 1:
            self._chunks = []
        if part.part != len(self._chunks) + 1 or not part.part <= part.parts <= MAX_PARTS:
            raise ValueError("a part is out of order")
        self._chunks.append(b64decode(part.data))
        return b"".join(self._chunks) if part.part == part.parts else None


class _Versioned(msgspec.Struct):
    format: int
