"""Reading what a player typed, forgiving case, spacing, accents and abbreviation.

Words and names are understood in the reader's language, and always in English too.
"""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple, TypeVar

from kitchen_tui.text import mark, one_of, sentences, tr, trc, trn

T = TypeVar("T")
Label = Callable[[str], str]  # from a name to what is shown for it

MAX_CHOICES = 12  # a longer list is no help when it is read aloud
MAX_QUOTED = 30
MAX_VERB_WORDS = 4
TYPED_WORDS = "words to type"  # their context in the catalogues
GAP = "…"  # where the rest of the line goes, in a verb that does not come first: "wirf … ab"


class Questions(NamedTuple):
    """What to say when typed words fit several things of one kind, or none, or are missing."""

    several: str
    unknown: str
    unsaid: str


QUESTIONS = {
    "card": Questions(
        mark("Which card: {choices}?"), mark('No card is called "{typed}".'), mark("Say which card.")
    ),
    "recipe": Questions(
        mark("Which recipe: {choices}?"), mark('No recipe is called "{typed}".'), mark("Say which recipe.")
    ),
    "person": Questions(
        mark("Which person: {choices}?"), mark('No person is called "{typed}".'), mark("Say which person.")
    ),
}
ANY_QUESTIONS = Questions(
    mark("Which one: {choices}?"), mark('"{typed}" is not one of the choices.'), mark("Say which one.")
)


class Unclear(Exception):
    """Typed words that name no one thing. The text says what can be typed."""


def fold(text: str) -> str:
    """Lower-case words without accents or punctuation: "Crêpes!" is "crepes", and "½" is "1/2"."""
    letters = unicodedata.normalize("NFKD", text.casefold()).replace("\u2044", "/")
    letters = letters.replace("œ", "oe").replace("æ", "ae")  # few keyboards have them
    kept = (char for char in letters if not unicodedata.combining(char) and char not in "'’")
    return " ".join("".join(" " if _separates(char) else char for char in kept).split())


def _separates(char: str) -> bool:
    return char != "/" and unicodedata.category(char)[0] in "PZC"


def mark_words(synonyms: str) -> str:
    """Lists words to type for the translators, such as "back, turn back". They mean the same."""
    return synonyms


def _translated(synonyms: str) -> list[str]:
    return _split(trc(TYPED_WORDS, synonyms))


def _split(synonyms: str) -> list[str]:
    return [each.strip() for each in re.split("[,，、]", synonyms) if each.strip()]


def word(synonyms: str) -> str:
    """The one of some marked words that the reader is told to type."""
    return _translated(synonyms)[0]


def spellings(synonyms: str) -> list[str]:
    """Every way to type some marked words, the reader's own first."""
    return list(dict.fromkeys([*_translated(synonyms), *_split(synonyms)]))


def any_word(synonyms: str) -> str:
    """A pattern for any of some marked words, in folded text or not."""
    return f"(?:{'|'.join(map(re.escape, _forms(synonyms)))})"


def whole_word(synonyms: str) -> str:
    """The same, but only between spaces, unless the word's script has none."""
    patterns = [
        re.escape(form) if _is_unspaced(form) else rf"(?<!\S){re.escape(form)}(?!\S)"
        for form in _forms(synonyms)
    ]
    return f"(?:{'|'.join(patterns)})"


def _forms(synonyms: str) -> list[str]:
    return list(dict.fromkeys(form for each in spellings(synonyms) for form in (each, fold(each))))


def vocabulary(meanings: Mapping[str, T]) -> dict[str, T]:
    """From marked words to each way of typing them, for `command`. An English word keeps its meaning."""
    own = {each: meaning for synonyms, meaning in meanings.items() for each in _translated(synonyms)}
    english = {each: meaning for synonyms, meaning in meanings.items() for each in _split(synonyms)}
    return own | english


def matches(typed: str, names: Iterable[str], label: Label = str) -> list[str]:
    """The names that fit best: as written, then in full, then by their start, then word by word.

    At each of those steps, what `label` shows for a name is tried before the name itself.
    """
    words = fold(typed).split()
    joined = "".join(words)
    tests: list[Callable[[str], bool]] = [lambda text: text == typed.strip()]
    if joined:
        tests += [
            lambda text: _squeeze(text) == joined,
            lambda text: _squeeze(text).startswith(joined),
            lambda text: _abbreviates(words, fold(text).split()),
            lambda text: _is_unspaced(joined) and all(each in _squeeze(text) for each in words),
        ]
    labels = {name: label(name) for name in names}
    for fits in tests:
        found = [name for name in labels if fits(labels[name])] or [name for name in labels if fits(name)]
        if found:
            return found
    return []


def _squeeze(text: str) -> str:
    return fold(text).replace(" ", "")


def _is_unspaced(text: str) -> bool:
    """Whether it ends in a script that puts no spaces between words, as Chinese does not."""
    return bool(text) and unicodedata.east_asian_width(text[-1]) == "W"


def _abbreviates(words: Sequence[str], name: Sequence[str]) -> bool:
    """Each word begins a later word of the name. A number must be whole: 1 is not short for 1/2."""
    rest = iter(name)
    return all(
        any(full == word if word[-1].isdigit() else full.startswith(word) for full in rest) for word in words
    )


def pick(typed: str, what: str, likely: Iterable[str], others: Iterable[str] = (), label: Label = str) -> str:
    """The one name that was meant. An abbreviation is tried on the `likely` ones before the `others`.

    `what` is the kind of thing. Those in QUESTIONS are asked for by name, and any other as "one".
    """
    near, far = list(dict.fromkeys(likely)), list(dict.fromkeys(others))
    fitting = matches(typed, near + far, label)
    in_full = [name for name in fitting if fold(typed) in (fold(name), fold(label(name)))]
    found = in_full or matches(typed, near, label) or matches(typed, far, label)
    if len(found) == 1:
        return found[0]
    questions = QUESTIONS.get(what, ANY_QUESTIONS)
    if found:
        raise Unclear(tr(questions.several, choices=either([label(name) for name in found])))
    opening = (
        tr(questions.unknown, typed=typed.strip()[:MAX_QUOTED]) if typed.strip() else tr(questions.unsaid)
    )
    if not near:
        raise Unclear(opening)
    raise Unclear(sentences(opening, tr("Choose {choices}.", choices=either([label(name) for name in near]))))


def command(typed: str, verbs: Mapping[str, T], *, short: bool = True) -> tuple[T, str] | None:
    """What the line's verb means, and the rest as it was typed. `short` allows abbreviation."""
    words = set_apart(typed.strip(), verbs).split()
    joined = {_squeeze(verb): meaning for verb, meaning in verbs.items()}
    if _squeeze(typed) not in joined and (around := _verb_around(words, verbs)):
        return around
    for size in range(min(len(words), MAX_VERB_WORDS), 0, -1):
        start = _squeeze("".join(words[:size]))
        if start in joined and fold(words[size - 1]):  # "say :)" keeps its smile
            return joined[start], " ".join(words[size:])
    first = fold(words[0]) if words and short else ""
    found: dict[T, str] = {}
    for verb, meaning in verbs.items():
        if first and GAP not in verb and fold(verb).startswith(first):
            found.setdefault(meaning, verb)
    if len(found) > 1:
        raise Unclear(tr("Did you mean {choices}?", choices=either(list(found.values()))))
    return (next(iter(found)), " ".join(words[1:])) if found else None


def _verb_around(words: Sequence[str], verbs: Mapping[str, T]) -> tuple[T, str] | None:
    """The meaning of the first verb with a gap that fits, and the words in its gap."""
    folded = [fold(each) for each in words]
    for verb, meaning in verbs.items():
        if GAP in verb:
            before, _, after = (fold(part).split() for part in verb.partition(GAP))
            start, end = len(before), len(words) - len(after)
            if start < end and folded[:start] == before and folded[end:] == after:
                return meaning, " ".join(words[start:end])
    return None


def set_apart(typed: str, openings: Iterable[str]) -> str:
    """Put a space after the longest of the `openings` that begins the line, if its script has none."""
    opening = max(
        (each for each in openings if _is_unspaced(each) and typed.startswith(each)), key=len, default=""
    )
    return f"{opening} {typed.removeprefix(opening)}"


def without(fillers: str, typed: str) -> str:
    """The line without its opening filler words, which are marked words. The last word is never a filler."""
    return re.sub(rf"^\s*({whole_word(fillers)}\s*(?=\S))+", "", typed, flags=re.IGNORECASE)


def unelided(typed: str) -> str:
    """With an elided article as a word of its own: "l'omelette" is "l omelette"."""
    return re.sub("['’]", " ", typed)


def quote(typed: str) -> str:
    # Translators: what the player typed, in your language's quotation marks.
    return tr('"{typed}"', typed=typed.strip()[:MAX_QUOTED])


def either(items: Sequence[str]) -> str:
    if len(items) <= MAX_CHOICES + 1:  # "or 1 more" is no shorter than the item
        return one_of(items)
    # Translators: ends a list that is too long to read out: "A, B or 3 more".
    more = trn("{count} more", "{count} more", len(items) - MAX_CHOICES)
    return one_of([*items[:MAX_CHOICES], more])
