"""Sentences that are made at a table and read by a client, perhaps in another language.

Next to its English, a sentence travels as its *wording*, which is one of:

    "Ann", 3 or 0.5                                   shown as it is
    {"id": "{name} left.", "arguments": {...}}        a message; also `context`, or `plural` and `count`
    {"list": "all_of", "items": [...]}                a list, of one of the kinds in JOINS

Each argument and item is a wording again. An `id` is only ever looked up, and never itself filled in.
"""

from functools import partial
from typing import Any

from kitchen_tui.text.catalogue import Key
from kitchen_tui.text.saying import JOINS, Filled, Heard, Joined, Sentence, say, translation

MAX_DEPTH = 6  # each takes two of the 16 levels that a frame may have
MAX_ITEMS = 100
MAX_LENGTH = 10_000


def to_wire(words: str | None) -> dict[str, Any] | None:
    """The wording of what `tr` or one of its kin made. Other text has none."""
    wording = _pack_value(words, MAX_DEPTH)
    return wording if isinstance(wording, dict) else None


def from_wire(message: str, wording: object) -> str:
    """What a table said, in the reader's language if their catalogue has all of it, or else `message`.

    The wording may be anything at all. Its names are the host's text, to be cleaned as `message` is.
    """
    if not isinstance(wording, dict) or _is_too_large(wording):
        return message
    try:
        sentence = _unpack(wording, MAX_DEPTH)
    except (KeyError, ValueError, TypeError, OverflowError):  # also what `format` raises for a bad argument
        sentence = Sentence(message)
    sentence.source = Heard(partial(from_wire, message, wording))  # the reader may switch language later
    return sentence


def _is_too_large(wording: dict[str, Any]) -> bool:
    """It is kept for as long as its sentence is, as in a log."""
    try:
        return len(repr(wording)) > MAX_LENGTH
    except (RecursionError, ValueError):
        return True


def _pack(source: Filled | Joined, depth: int) -> dict[str, Any]:
    if isinstance(source, Joined):
        return {"list": source.kind, "items": [_pack_value(item, depth - 1) for item in source.items]}
    wording: dict[str, Any] = {"id": source.key.message}
    if source.key.context:
        wording["context"] = source.key.context
    if source.key.plural:
        wording |= {"plural": source.key.plural, "count": source.number}
    if source.arguments:
        wording["arguments"] = {
            name: _pack_value(value, depth - 1) for name, value in source.arguments.items()
        }
    return wording


def _pack_value(value: object, depth: int) -> object:
    if isinstance(value, Sentence) and not isinstance(value.source, Heard) and depth > 0:
        return _pack(value.source, depth)
    return value if isinstance(value, int | float) else str(value)


def _unpack(wording: dict[str, Any], depth: int) -> Sentence:
    if depth == 0:
        raise ValueError("nested too deeply")
    sentence = say(_unpack_list(wording, depth) if "list" in wording else _unpack_message(wording, depth))
    if len(sentence) > MAX_LENGTH:
        raise ValueError("too long")
    return sentence


def _unpack_list(wording: dict[str, Any], depth: int) -> Joined:
    kind, items = wording["list"], wording["items"]
    if not isinstance(items, list) or len(items) > MAX_ITEMS:
        raise ValueError("not a list that we would send")
    if translation(Key(JOINS[kind][0], "list")) is None:
        raise KeyError(kind)
    return Joined(kind, [_unpack_value(item, depth) for item in items])


def _unpack_message(wording: dict[str, Any], depth: int) -> Filled:
    key = Key(wording["id"], wording.get("context", ""), wording.get("plural", ""))
    count, arguments = wording.get("count", 1), wording.get("arguments", {})
    if not (
        all(isinstance(part, str) for part in key) and type(count) is int and isinstance(arguments, dict)
    ):
        raise ValueError("not a message that we would send")
    if translation(key, count) is None:
        raise KeyError(key)
    return Filled(key, {name: _unpack_value(value, depth) for name, value in arguments.items()}, count)


def _unpack_value(value: object, depth: int) -> Any:
    if isinstance(value, dict):
        return _unpack(value, depth - 1)
    if not isinstance(value, str | int | float):
        raise ValueError("not an argument that we would send")
    return value
