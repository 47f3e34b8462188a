"""What Kitchen says, in its reader's language.

A message is a whole sentence with named arguments, and its English is its id, as in gettext.
"""

from collections.abc import Iterable


def tr(message: str, /, **arguments: object) -> str:
    """The message in the reader's language, with its arguments filled in."""
    return message.format(**arguments)


def trn(one: str, many: str, count: int, /, **arguments: object) -> str:
    """The form of a message that suits `count`, which it may use as {count}."""
    return (one if count == 1 else many).format(count=count, **arguments)


def trc(context: str, message: str, /, **arguments: object) -> str:
    """For a word or two whose translation depends on what they are about."""
    return message.format(**arguments)


def mark(message: str) -> str:
    """Lists a constant for the translators. It is given to `tr` when it is shown."""
    return message


def all_of(items: Iterable[str]) -> str:
    """The items as "A, B and C"."""
    *others, last = [*items] or [""]
    return tr("{others} and {last}", others=series(others), last=last) if others else last


def one_of(items: Iterable[str]) -> str:
    """The items as "A, B or C"."""
    *others, last = [*items] or [""]
    return tr("{others} or {last}", others=series(others), last=last) if others else last


def series(items: Iterable[str]) -> str:
    """The items as "A, B, C"."""
    return ", ".join(items)


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return " ".join(part for part in parts if part)
