import json
import struct

import msgpack
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from net import limits
from net.errors import BadPeer, NetError
from net.frames import FrameReader, check_request, encode

seeded = settings(derandomize=True, database=None, deadline=None, max_examples=60)

scalars = (
    st.none()
    | st.booleans()
    | st.integers(-(2**63), 2**64 - 1)
    | st.floats(allow_nan=False, allow_infinity=False)
    | st.text(max_size=20)
)
keys = st.text(max_size=5)
values = st.recursive(scalars, lambda inner: st.lists(inner) | st.dictionaries(keys, inner), max_leaves=6)
messages = st.dictionaries(keys, values, max_size=3)


def framed(body):
    return struct.pack(">I", len(body)) + body


def read_all(pieces, limit=limits.TO_HOST):
    reader, found = FrameReader(limit), []
    for piece in pieces:
        reader.feed(piece)
        found += iter(reader.read, None)
    return found


def nested(depth, core):
    for _ in range(depth - 1):
        core = [core]
    return {"a": core}


def test_a_frame_is_a_length_and_a_msgpack_map():
    assert encode({"type": "ping"}).hex(" ") == "00 00 00 0b 81 a4 74 79 70 65 a4 70 69 6e 67"


def test_a_message_appears_with_its_last_byte_and_not_before():
    reader = FrameReader(limits.TO_HOST)
    for message in [{"text": "crème brûlée"}, {}, {"n": [1, 2.5, None]}]:
        for byte in encode(message):
            assert reader.read() is None
            reader.feed(bytes([byte]))
        assert reader.read() == message


@seeded
@given(st.lists(messages, max_size=3), st.integers(1, 40))
def test_messages_survive_being_cut_anywhere(sent, size):
    stream = b"".join(map(encode, sent))
    assert read_all(stream[at : at + size] for at in range(0, len(stream), size)) == sent


@seeded
@given(messages, st.randoms(use_true_random=True))
def test_a_damaged_frame_is_refused_or_is_still_json(message, random):
    for _ in range(50):
        body = bytearray(msgpack.packb(message))
        at = random.randrange(len(body))
        body[at : at + random.randrange(3)] = random.randbytes(random.randrange(4))
        try:
            (found,) = read_all([framed(body)])
        except BadPeer:
            continue
        assert json.loads(json.dumps(found, allow_nan=False)) == found


BAD_BODIES = {
    "empty": b"",
    "not a map": msgpack.packb([1]),
    "cut short": msgpack.packb({"a": "long"})[:-1],
    "two values": msgpack.packb({}) * 2,
    "unused byte": b"\x81\xa1a\xc1",
    "bad UTF-8": b"\x81\xa1a\xa1\xff",
    "number as key": msgpack.packb({1: 1}),
    "list as key": b"\x81\x90\x01",
    "binary": msgpack.packb({"a": b"x"}),
    "empty binary": msgpack.packb({"a": b""}),
    "empty binary key": msgpack.packb({"a": {b"": 1}}),
    "extension": msgpack.packb({"a": msgpack.ExtType(1, b"x")}),
    "empty extension": msgpack.packb({"a": msgpack.ExtType(1, b"")}),
    "timestamp": msgpack.packb({"a": msgpack.Timestamp(1)}),
    "NaN": msgpack.packb({"a": float("nan")}),
    "infinity at the deepest level": msgpack.packb(nested(limits.MAX_DEPTH, float("inf"))),
    "one level too deep": msgpack.packb(nested(limits.MAX_DEPTH, [])),
    "thousands deep": b"\x81\xa1a" + b"\x91" * 5000 + b"\x01",
    "one item too many": msgpack.packb({"a": [0] * (limits.TO_HOST.items + 1)}),
    "promises billions": b"\x81\xa1a\xdd\xff\xff\xff\xff",
}


@pytest.mark.parametrize("fault", BAD_BODIES)
def test_a_bad_body_is_the_peers_fault(fault):
    with pytest.raises(BadPeer) as caught:
        read_all([framed(BAD_BODIES[fault])])
    assert caught.value.code == "bad_frame"


@pytest.mark.parametrize("limit", [limits.TO_HOST, limits.TO_CLIENT])
def test_the_limits_themselves_are_allowed(limit):
    sent = [nested(limits.MAX_DEPTH, 1.5), {"a": [0] * limit.items}]
    padding = len(msgpack.packb({"a": "x" * limit.size})) - limit.size
    sent.append({"a": "x" * (limit.size - padding)})
    assert len(encode(sent[-1])) == 4 + limit.size
    assert read_all(map(encode, sent), limit) == sent


@pytest.mark.parametrize("limit", [limits.TO_HOST, limits.TO_CLIENT])
def test_an_oversized_frame_is_refused_on_its_length_alone(limit):
    with pytest.raises(BadPeer, match="longer than"):
        read_all([struct.pack(">I", limit.size + 1)], limit)


def test_a_lone_surrogate_can_be_sent():
    assert read_all([encode({"name": "A\udc80"})]) == [{"name": "A?"}]


@pytest.mark.parametrize("message", [{"a": 2**64}, {"a": "x" * 20_000}, nested(17, 0), nested(5000, 0)])
def test_a_request_that_a_host_would_hang_up_on_is_caught_first(message):
    check_request({"type": "move"})
    with pytest.raises(NetError, match="cannot be sent"):
        check_request(message)
