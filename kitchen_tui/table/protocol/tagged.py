"""Decoding one of a union of tagged structs: a message, a request, a move or an event."""

from functools import cache
from typing import Any, get_args

import msgspec


@cache
def kinds(union: Any) -> dict[str, Any]:
    return {kind.__struct_config__.tag: kind for kind in get_args(union)}


def decode(raw: Any, union: Any) -> Any:
    """The struct that `raw` describes, or None if its tag is not in `union`. Raises ValueError.

    msgspec could take the union itself, but it would analyse it again on every call.
    """
    if not isinstance(raw, dict):
        return None
    kind = kinds(union).get(str(raw.get(union.__args__[0].__struct_config__.tag_field)))
    return msgspec.convert(raw, kind) if kind else None
