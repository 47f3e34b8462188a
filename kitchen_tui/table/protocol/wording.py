"""How a message's sentences cross the wire: in English, with a `wording` from which to say them again."""

from typing import Any

from msgspec import to_builtins

from kitchen_tui.table.protocol import messages
from kitchen_tui.text import as_plain_str, in_english, to_wire
from net.words import heard

SENTENCES: dict[type[messages.Message], tuple[str, ...]] = {
    messages.Notice: ("message",),
    messages.Error: ("message",),
    messages.Bye: ("message",),
    messages.TableInfo: ("title", "obstacle", "warning"),
}


def for_programs(message: messages.Message) -> dict[str, Any]:
    """The message in English, whoever it was made for."""
    raw: dict[str, Any] = to_builtins(message, enc_hook=as_plain_str)
    return raw | {field: in_english(words) for field, words in _sentences(message).items()}


def for_the_wire(message: messages.Message) -> dict[str, Any]:
    raw = for_programs(message)
    wordings = {field: wording for field, words in _sentences(message).items() if (wording := to_wire(words))}
    if wordings:
        raw["wording"] = wordings
    return raw


def without_wording(raw: dict[str, Any]) -> dict[str, Any]:
    return {field: value for field, value in raw.items() if field != "wording"}


def translate(message: messages.Message, raw: dict[str, Any]) -> None:
    """Put the sentences of a message, which was decoded from `raw`, into the reader's language."""
    for field, english in _sentences(message).items():
        setattr(message, field, heard(english, raw, field))


def _sentences(message: messages.Message) -> dict[str, str]:
    return {field: words for field in SENTENCES.get(type(message), ()) if (words := getattr(message, field))}
