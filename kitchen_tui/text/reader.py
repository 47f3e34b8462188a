"""Whose language is in force."""

from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from kitchen_tui.text.languages import ENGLISH


@dataclass
class Reader:
    """One person. All their tasks share this object, so to set `language` switches them all at once."""

    language: str = ENGLISH


_reader: ContextVar[Reader | None] = ContextVar("reader", default=None)


@contextmanager
def reading(reader: Reader) -> Iterator[Reader]:
    """Word everything for this reader: inside the block, and for good in the tasks that start there."""
    token = _reader.set(reader)
    try:
        yield reader
    finally:
        _reader.reset(token)


def switch_language(code: str) -> None:
    """Change the current reader's language, in all their tasks."""
    reader = _reader.get()
    assert reader, "only someone who is `reading` has a language to change"
    reader.language = code


def language() -> str:
    """The current reader's language."""
    reader = _reader.get()
    return reader.language if reader else ENGLISH
