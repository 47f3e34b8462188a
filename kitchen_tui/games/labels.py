"""Which names are Kitchen's own, and so are translated when they are shown.

A saved game and a table's message hold a deck's cards, and nothing about where it came from. So a built-in
deck is known by its name and a fingerprint of its recipes. An author's changed copy has another.
"""

import zlib
from typing import Any, NamedTuple

from kitchen_tui.text import markc, trc


class BuiltIn(NamedTuple):
    name: str
    fingerprints: set[int]  # add one when its recipes change, and keep those that saved games have


BUILT_IN = {  # by id
    "diner": BuiltIn(markc("deck", "Diner"), {0xA437C34A}),
    "sweets": BuiltIn(markc("deck", "Sweet Shop"), {0x37841662}),
    "bakery": BuiltIn(markc("deck", "Bakery"), {0x635992EB}),
    "supper": BuiltIn(markc("deck", "Supper (metric)"), {0xE6F72904}),
}
# Translators: Cook-Off's action cards, and Recipe Rummy's wildcard.
IN_EVERY_DECK = {
    markc("card", "Extra Flip"),
    markc("card", "To the Counter"),
    markc("card", "Extra Goodies"),
    markc("card", "Burn!"),
    markc("card", "Wildcard"),
}


def fingerprint(deck: Any) -> int:
    """Of each recipe's name, and the tiles or cards that make it."""
    recipes = [(it.name, it.needs if hasattr(it, "needs") else it.cards) for it in deck.recipes]
    return zlib.crc32(ascii(recipes).encode())


def is_built_in(deck: Any) -> bool:
    return any(deck.name == it.name and fingerprint(deck) in it.fingerprints for it in BUILT_IN.values())


def deck_title(deck_id: str, name: str) -> str:
    """What to call one of the decks that a lobby offers."""
    return translate_deck(BUILT_IN[deck_id].name) if deck_id in BUILT_IN else name


def translate_deck(name: str) -> str:
    return trc("deck", name)


def translate_card(name: str) -> str:
    """A bare number, such as the measure of "2 Eggs", has nothing to translate."""
    if not any(character.isalpha() for character in name):
        return name
    message = name.replace("{", "{{").replace("}", "}}")
    return trc("card", message)
