"""What each game grows from: one folder per game, with its rulebook and built-in decks."""

from importlib.resources import files


def rulebook(game: str) -> str:
    return (files(__name__) / game / "rulebook.md").read_text(encoding="utf-8")


def decks(game: str) -> dict[str, bytes]:
    """A game's built-in deck files, by name without the ending."""
    found = sorted((files(__name__) / game).iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".toml"): file.read_bytes() for file in found if file.name.endswith(".toml")}
