"""Kitchen's own rulebooks, decks, foods and pictures. They are in seeds/, shipped as a package."""

from importlib.resources import files

PACKAGE = "kitchen_tui.seeds"


def rulebook(game: str) -> str:
    return (files(PACKAGE) / game / "rulebook.md").read_text(encoding="utf-8")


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


def pictures() -> bytes:
    """The file of the ingredients' colours and drawings."""
    return (files(PACKAGE) / "pictures.toml").read_bytes()
