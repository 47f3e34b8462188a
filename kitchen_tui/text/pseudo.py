"""A made-up language for tests. It is half as long again as English, and has no plain letter.

So text that does not fit shows up, and so does English that was never offered for translation.
"""

import re
from functools import cache
from string import ascii_letters

_ACCENTED = "áḃçḋéḟĝĥíĵķĺḿñöṕɋŕšţüṽŵẋýž"
_LETTERS = dict(zip(ascii_letters, _ACCENTED + _ACCENTED.upper(), strict=True))


@cache
def translate(template: str) -> str:
    """Its placeholders are kept as they are."""
    pieces = re.split(r"(\{[^{}]*\})", template)
    pieces[::2] = map(_stretch, pieces[::2])  # what lies between the placeholders
    return "".join(pieces)


def _stretch(words: str) -> str:
    stretched = ""
    for length, character in enumerate(words, start=1):
        stretched += _LETTERS.get(character, character)
        if character in _LETTERS:
            stretched = stretched.ljust(length * 3 // 2, _LETTERS[character].lower())
    return stretched
