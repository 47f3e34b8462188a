"""Messages as bytes: a 4-byte big-endian length, then a msgpack map. There is no socket here."""

import math
from typing import Any, NoReturn

import msgpack

from net import limits
from net.errors import BadPeer, NetError
from net.words import sentences, tr

Message = dict[str, Any]

HEADER = 4

_SCALARS = frozenset({str, int, bool, type(None)})


def encode(message: Message) -> bytes:
    body: bytes = msgpack.packb(message, unicode_errors="replace")
    return len(body).to_bytes(HEADER, "big") + body


def check_request(message: Message) -> None:
    """Raise NetError for a message that a host would hang up on. Use it on what a user's program wrote."""
    reader = FrameReader(limits.TO_HOST)
    try:
        reader.feed(encode(message))
        reader.read()
    except (BadPeer, OverflowError, ValueError):
        raise NetError(
            "bad_frame",
            f"That message cannot be sent. Keep it under {limits.TO_HOST.size} bytes, {limits.MAX_DEPTH} "
            f"levels and {limits.TO_HOST.items} items a list, with finite numbers that fit in 64 bits.",
        ) from None


class FrameReader:
    """Takes bytes in pieces of any size, and gives back whole messages."""

    def __init__(self, limit: limits.FrameLimit) -> None:
        self._limit = limit
        self._buffer = bytearray()

    @property
    def full(self) -> bool:
        """Whether the next frame is sure to be here already, so that more bytes can wait."""
        return len(self._buffer) >= HEADER + self._limit.size

    def feed(self, data: bytes | memoryview) -> None:
        self._buffer += data

    def read(self) -> Message | None:
        """Return the next message, or None until all of it is here. Raise BadPeer for a bad frame."""
        if len(self._buffer) < HEADER:
            return None
        size = int.from_bytes(self._buffer[:HEADER], "big")
        if size > self._limit.size:
            _refuse(
                tr(
                    "A message is longer than {size} bytes, so the connection was closed.",
                    size=self._limit.size,
                )
            )
        end = HEADER + size
        if len(self._buffer) < end:
            return None
        body = self._buffer[HEADER:end]
        del self._buffer[:end]
        return _decode(body, self._limit.items)


def _decode(body: bytearray, items: int) -> Message:
    try:
        # msgpack makes room for an array as soon as it has read the length, so lengths must be capped.
        message = msgpack.unpackb(body, max_array_len=items, max_map_len=items, max_bin_len=0, max_ext_len=0)
    except ValueError:
        _refuse(tr("A message is not msgpack within the limits, so the connection was closed."))
    if type(message) is not dict:
        _refuse(tr("A message is not a map, so the connection was closed."))
    _check_values(message)
    return message


def _check_values(message: Message) -> None:
    """Allow only what JSON can hold, to a fixed depth."""
    level: list[Any] = [message]
    for _ in range(limits.MAX_DEPTH):
        values: list[Any] = []
        for value in level:
            if type(value) is list:
                values += value
            elif type(value) is dict and b"" not in value:  # the one binary key that msgpack lets by
                values += value.values()
            elif type(value) is not float or not math.isfinite(value):
                _refuse(tr("A message holds a value that JSON cannot, so the connection was closed."))
        level = [value for value in values if type(value) not in _SCALARS]
        if not level:
            return
    if not all(type(value) is float and math.isfinite(value) for value in level):
        _refuse(
            tr(
                "A message is nested more than {depth} deep, so the connection was closed.",
                depth=limits.MAX_DEPTH,
            )
        )


def _refuse(fault: str) -> NoReturn:
    raise BadPeer("bad_frame", sentences(fault, tr("Check that both sides run Kitchen."))) from None
