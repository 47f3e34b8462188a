"""Shortens a title at its words, to what a person would call the dish."""

import re
import unicodedata
from collections.abc import Iterator

from kitchen_tui.games.decks.names import tidy
from kitchen_tui.games.decks.problems import BadValue
from kitchen_tui.games.decks.widths import too_wide
from kitchen_tui.importing import vocabulary
from kitchen_tui.importing.dishes.mentions import find_all
from kitchen_tui.importing.vocabulary import NOUN_FIRST, UNSPACED, any_of, plain

_ASIDE = re.compile(r"[(（\[{【][^()（）\[\]{}【】]*[)）\]}】]")
_BREAK = re.compile(r" [-–—/] |[|｜:：,，;！]|! ")

Words = list[str]


def shorten(title: str, language: str, cells: int) -> str:
    """The first of the ever shorter names that fits. It is empty if the title has nothing to show."""
    name = ""
    for name in names_for(title, language):
        if not too_wide(name, cells):
            return name
    while too_wide(name, cells):  # one long word; in Chinese, its end says what the dish is
        name = name[1:] if language == UNSPACED else name[:-1]
    return showable(name)


def names_for(title: str, language: str) -> Iterator[str]:
    """Longest first."""
    title = showable(title)
    if title.isupper() or title.islower():
        title = " ".join(word.capitalize() for word in title.split())
    shorter = _shorter_unspaced(title) if language == UNSPACED else map(" ".join, _shorter(title, language))
    for name in map(showable, shorter):
        if name:
            yield name[0].upper() + name[1:]


def _shorter(title: str, language: str) -> Iterator[Words]:
    words = _without("recipe", title.split(" | ")[0].split(), language)
    yield words
    parts = [part.split() for part in _BREAK.split(_ASIDE.sub("", " ".join(words)))]
    words = next((part for part in parts if _has_noun(part, language) or len(part) > 1), parts[0]) or words
    yield words
    yield (words := _without("praise", words, language))
    yield _with_ampersand(words, language)
    yield (words := _without("manner", words, language))
    for place in reversed(range(1, len(words))):
        if place >= len(words):  # a small word went with the clause after it
            continue
        begins_clause = vocabulary.pattern("with", language).match(plain(" ".join(words[place:])))
        # "Tarte aux pommes et aux noix" should lose its nuts before its apples.
        if (begins_clause and "-" not in words[place]) or _begins_second_food(words, place, language):
            if place == 1 and language not in NOUN_FIRST and find_all(words[0], language):
                # "Chicken" alone names no dish, so it keeps one food of its sauce if there is room.
                foods = [it for it in words[2:] if any(not food.is_vague for food in find_all(it, language))]
                yield from ([*words[:2], food] for food in reversed(foods))
            yield (words := _trimmed(words[:place], language))
    words = [part for word in words for part in _parts_of(word, language)]
    yield (words := _with_ampersand(words, language))
    while len(words) > 1:
        del words[_least_telling(words, language)]
        yield (words := _trimmed(words, language))


def _parts_of(word: str, language: str) -> Words:
    """So that Cheddar-Crusted Chicken can keep its Cheddar."""
    parts = word.split("-")
    return [it for it in parts if it] if any(find_all(it, language) for it in parts) else [word]


def _shorter_unspaced(title: str) -> Iterator[str]:
    title = re.sub(any_of(vocabulary.words("recipe", UNSPACED)), "", title) or title
    yield title
    parts = [it for it in re.split(rf"{_BREAK.pattern}| ", _ASIDE.sub("", title)) if it] or [title]
    yield (title := max(parts, key=lambda part: len(find_all(part, UNSPACED))))
    yield (title := title.rpartition("的")[2] or title)
    for kind in ("praise", "manner"):
        yield (title := re.sub(any_of(vocabulary.words(kind, UNSPACED)), "", title) or title)
    yield re.split(any_of(vocabulary.words("with", UNSPACED)), title)[0] or title


def _begins_second_food(words: Words, place: int, language: str) -> bool:
    after_with = vocabulary.pattern("with", language).search(plain(" ".join(words[1:place])))
    is_and = words[place] == "&" or plain(words[place]) in vocabulary.words("and", language)
    return is_and and (bool(after_with) or language in NOUN_FIRST)


def _least_telling(words: Words, language: str) -> int:
    """The word to drop: one well after the dish's noun, or else the one before it that says least."""
    nouns = [place for place, word in enumerate(words) if _has_noun([word], language)]
    if language in NOUN_FIRST or not nouns:
        return len(words) - 1
    if nouns[-1] < len(words) - 2:
        return len(words) - 1
    before = [place for place in range(nouns[-1]) if words[place] != "&"]
    return min(before, key=lambda place: _worth(words[place], language), default=len(words) - 1)


def _worth(word: str, language: str) -> int:
    """Chicken says more than Tomato, Tomato more than Soup, and Soup more than Sunday."""
    foods = [it.food for it in find_all(word, language) if not it.is_made]
    if foods and plain(word) not in vocabulary.words("dishes", language):
        return 3 if any(map(vocabulary.is_meat, foods)) else 2
    return int(_has_noun([word], language))


def _has_noun(words: Words, language: str) -> bool:
    text = " ".join(words)
    return bool(find_all(text, language)) or any(
        plain(word).endswith(vocabulary.words("dishes", language)) for word in words
    )


def _without(kind: str, words: Words, language: str) -> Words:
    """The words without the phrases of one of the lists, unless nothing would be left."""
    phrases = vocabulary.words(kind, language)
    kept, place = [], 0
    while place < len(words):
        length = next((n for n in (3, 2, 1) if plain(" ".join(words[place : place + n])) in phrases), 0)
        if not length:
            kept.append(words[place])
        place += length or 1
    return _trimmed(kept, language) if 0 < len(kept) < len(words) else words


def _with_ampersand(words: Words, language: str) -> Words:
    return ["&" if plain(word) in vocabulary.words("and", language) else word for word in words]


def _trimmed(words: Words, language: str) -> Words:
    """Without a small word or a mark at either end."""
    small = {
        "",
        *(word for kind in ("and", "or", "with", "links") for word in vocabulary.words(kind, language)),
    }
    kept = [place for place, word in enumerate(words) if plain(word) not in small]
    return words[kept[0] : kept[-1] + 1] if kept else words


def showable(text: str) -> str:
    """Without emoji, whose width terminals disagree about, or anything else that a deck would refuse."""
    kept = "".join(
        it for it in text if unicodedata.category(it) not in ("So", "Sk", "Co", "Cn") and it != "\ufe0f"
    )
    words = []
    for word in kept.split():
        try:
            words.append(tidy(word))
        except BadValue:
            words.append(word.encode("ascii", "ignore").decode())
    return " ".join(filter(None, words)).strip(" ,;:-–—")
