"""Turning messages and lists into the reader's words."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kitchen_tui.text import catalogue
from kitchen_tui.text.catalogue import Key
from kitchen_tui.text.languages import ENGLISH, from_environment
from kitchen_tui.text.reader import Reader, language, reading


class Filled(NamedTuple):
    """A message and its arguments. The `number` chooses the form of one that has a plural."""

    key: Key
    arguments: Mapping[str, object]
    number: int = 1


class Joined(NamedTuple):
    """Several items, and which of JOINS goes between them."""

    kind: str
    items: Sequence[str]


class Heard(NamedTuple):
    """What another process said. Its templates are not ours, so they are only ever looked up."""

    say_again: Callable[[], str]


class Sentence(str):
    """Words in the language of whoever was reading when they were made, which remember their `source`.

    Slicing it or adding to it gives an ordinary str. To encode one, msgspec needs `enc_hook=as_plain_str`.
    """

    source: Filled | Joined | Heard


def tr(message: str, /, **arguments: object) -> str:
    """The message in the reader's language, with its arguments filled in."""
    return _say_message(message, "", arguments)


def trn(one: str, many: str, count: int, /, **arguments: object) -> str:
    """The form of a message that suits `count`, which it may use as {count}."""
    return say(Filled(Key(one, plural=many), arguments, count))


def trc(context: str, message: str, /, **arguments: object) -> str:
    """For a word or two whose translation depends on what they are about."""
    return _say_message(message, context, arguments)


def mark(message: str) -> str:
    """Lists a constant for the translators. It is given to `tr` when it is shown."""
    return message


def markc(context: str, message: str) -> str:
    """The same, for a constant that is given to `trc`."""
    return message


# Translators: between the items of a list, as in "A, B, C".
_COMMA = markc("list", "{first}, {second}")
# Translators: between items that may have commas in them.
_SEMICOLON = markc("list", "{first}; {second}")
# Translators: between two whole sentences. Leave the space out if your language has none there.
_SPACE = markc("list", "{first} {second}")
# Translators: before the last item of a list, as in "A, B and C".
_AND = markc("list", "{first} and {second}")
# Translators: before the last item of a list, as in "A, B or C".
_OR = markc("list", "{first} or {second}")

JOINS = {  # what goes between items, and what goes before the last
    "all_of": (_COMMA, _AND),
    "one_of": (_COMMA, _OR),
    "series": (_COMMA, _COMMA),
    "clauses": (_SEMICOLON, _SEMICOLON),
    "sentences": (_SPACE, _SPACE),
}


def all_of(items: Iterable[str]) -> str:
    """The items as "A, B and C"."""
    return say(Joined("all_of", list(items)))


def one_of(items: Iterable[str]) -> str:
    """The items as "A, B or C"."""
    return say(Joined("one_of", list(items)))


def series(items: Iterable[str]) -> str:
    """The items as "A, B, C"."""
    return say(Joined("series", list(items)))


def clauses(items: Iterable[str]) -> str:
    """The items as "A; B; C"."""
    return say(Joined("clauses", list(items)))


def sentences(*parts: str) -> str:
    """Whole sentences, one after another. Empty ones are left out."""
    return say(Joined("sentences", [part for part in parts if part]))


def each_sentence(words: str) -> list[str]:
    """The parts that `sentences` joined. Any other text is one part."""
    if isinstance(words, Sentence) and isinstance(words.source, Joined) and words.source.kind == "sentences":
        return [part for item in words.source.items for part in each_sentence(item)]
    return [words]


def retell(words: str) -> str:
    """Words that were made earlier, in the language that the reader has now. Other text stays as it is."""
    if not isinstance(words, Sentence):
        return words
    source = words.source
    if isinstance(source, Heard):
        return source.say_again()
    if isinstance(source, Joined):
        return say(Joined(source.kind, [retell(item) for item in source.items]))
    arguments = {name: retell(it) if isinstance(it, str) else it for name, it in source.arguments.items()}
    return say(Filled(source.key, arguments, source.number))


def retell_for(words: str, environment: Mapping[str, str]) -> str:
    """Words in the language that someone else's locale variables ask for."""
    with reading(Reader(from_environment(environment) or ENGLISH)):
        return retell(words)


def in_english(words: str) -> str:
    """Words as programs get them, whoever they were made for."""
    with reading(Reader(ENGLISH)):
        return str(retell(words))


def as_plain_str(value: object) -> str:
    """An `enc_hook` for msgspec, which refuses every subclass of str."""
    if not isinstance(value, Sentence):
        raise NotImplementedError(f"Encoding objects of type {type(value).__name__} is unsupported")
    return str(value)


def say(source: Filled | Joined) -> Sentence:
    sentence = Sentence(_fill(source) if isinstance(source, Filled) else _join(source))
    sentence.source = source
    return sentence


def translation(key: Key, count: int = 1) -> str | None:
    """The template in the reader's catalogue, if it is there."""
    found = catalogue.load(language())
    return found.template(key, count) if found else None


def _say_message(message: str, context: str, arguments: Mapping[str, object]) -> Sentence:
    if arguments:
        return say(Filled(Key(message, context), arguments))
    return _constant(message, context, language())


@lru_cache(4096)
def _constant(message: str, context: str, code: str) -> Sentence:
    """A message with no arguments is the same for everyone who reads the language with that code."""
    return say(Filled(Key(message, context), {}))


def _fill(source: Filled) -> str:
    key, arguments, count = source
    template = translation(key, count) or key.english(count)
    words = template.format_map({**arguments, "count": count} if key.plural else arguments)
    if template.endswith(("}.", "}。")) and words[:-1].endswith(("!", "！")):
        return words[:-1]  # "Ann discarded Burn!" needs no full stop
    return words


def _join(source: Joined) -> str:
    if len(source.items) < 2:
        return "".join(source.items)
    between, before_last = (translation(Key(join, "list")) or join for join in JOINS[source.kind])
    words, *middle, last = source.items
    for item in middle:
        words = between.format(first=words, second=item)
    if language() == "es":
        before_last = _spanish_conjunction(before_last, last)
    return before_last.format(first=words, second=last)


def _spanish_conjunction(join: str, last: str) -> str:
    """It changes before its own sound ("Ana e Inés", "Ana u Óscar"), which no catalogue can express."""
    if re.match(r"h?[ií](?![aeo])", last, re.IGNORECASE):
        return join.replace(" y ", " e ")
    if re.match(r"h?[oó]|8", last, re.IGNORECASE):
        return join.replace(" o ", " u ")
    return join
