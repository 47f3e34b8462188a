"""Sentences for a person. They are English until the program supplies a translator.

`tr` and `sentences` word things for whoever is reading now. A door serves many readers at once, so it
words each line again as it sends it, with `for_guest`.
"""

from collections.abc import Mapping
from typing import Any, Protocol

from net.text import scrub


class Translator(Protocol):
    def tr(self, message: str, /, **arguments: object) -> str: ...

    def sentences(self, *parts: str) -> str: ...

    def retell_for(self, words: str, environment: Mapping[str, str]) -> str: ...

    def to_wire(self, words: str | None) -> dict[str, Any] | None: ...

    def from_wire(self, message: str, wording: object) -> str: ...


class _Marked(str):
    """A constant, which has not been through `tr`."""


_translator: Translator | None = None


def translate_with(translator: Translator) -> None:
    global _translator
    _translator = translator


def tr(message: str, /, **arguments: object) -> str:
    return _translator.tr(message, **arguments) if _translator else message.format_map(arguments)


def mark(message: str) -> str:
    """Lists a constant for the translators. It is given to `for_reader` or `for_guest` when it is shown."""
    return _Marked(message)


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return _translator.sentences(*parts) if _translator else " ".join(filter(None, parts))


def for_reader(words: str) -> str:
    """Words that may be a constant, or may have been through `tr` already."""
    return tr(words) if isinstance(words, _Marked) else words


def for_guest(words: str, environment: Mapping[str, str]) -> str:
    """The words in the language that a guest's locale variables ask for."""
    if _translator is None:
        return words
    return _translator.retell_for(for_reader(words), environment)


def error_message(code: str, sentence: str) -> dict[str, Any]:
    """A refusal as it is sent during the handshake."""
    message: dict[str, Any] = {"type": "error", "code": code, "message": sentence}
    if _translator and (wording := _translator.to_wire(sentence)):
        message["wording"] = {"message": wording}
    return message


def heard(english: str, message: Mapping[str, Any], field: str = "message") -> str:
    """A field of the other side's message, for our reader. `english` is that field, already cleaned."""
    wordings = message.get("wording")
    if _translator is None or not isinstance(wordings, dict):
        return english
    return _translator.from_wire(english, scrub(wordings.get(field)))
