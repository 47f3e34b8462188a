"""Kitchen's own rulebooks, decks, foods and pictures. They are in seeds/, shipped as a package."""

import re
from collections.abc import Mapping
from importlib.resources import files

from kitchen_tui.text import language

PACKAGE = "kitchen_tui.seeds"


def rulebook(game: str, numbers: Mapping[str, str] | None = None) -> str:
    """A game's rules, in the reader's language if we have them.

    In the file, a number that an option sets is followed by that option's key: `$10<!--target-->`. One that
    is in `numbers` is replaced.
    """
    folder = files(PACKAGE) / game
    translated = folder / f"rulebook.{language()}.md"
    rules = (translated if translated.is_file() else folder / "rulebook.md").read_text(encoding="utf-8")
    return re.sub(r"(\d+)<!--(\w+)-->", lambda found: (numbers or {}).get(found[2], found[1]), rules)


def decks(game: str) -> dict[str, bytes]:
    """A game's deck files, by name without the ending."""
    found = sorted((files(PACKAGE) / game).iterdir(), key=lambda file: file.name)
    return {
        file.name.removesuffix(".toml"): file.read_bytes() for file in found if file.name.endswith(".toml")
    }


def starter_deck(game: str) -> str:
    """What `kitchen deck new` writes."""
    return (files(PACKAGE) / game / "new" / "deck.toml").read_text(encoding="utf-8")


def foods() -> bytes:
    """The file of the foods' names and icons."""
    return (files(PACKAGE) / "foods.toml").read_bytes()


def recipe_words() -> bytes:
    """The file of what importing knows about recipes."""
    return (files(PACKAGE) / "recipe_words.toml").read_bytes()


def pictures() -> bytes:
    """The file of the ingredients' colours and drawings."""
    return (files(PACKAGE) / "pictures.toml").read_bytes()
