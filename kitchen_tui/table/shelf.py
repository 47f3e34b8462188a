"""The decks that a table can offer."""

from pathlib import Path

from kitchen_tui import games, seeds
from kitchen_tui.games.api import Deck
from kitchen_tui.games.decks.draft import Draft
from kitchen_tui.games.game import Game
from kitchen_tui.table.errors import Refusal
from kitchen_tui.table.messages import DeckChoice


def choices(game: str) -> list[DeckChoice]:
    return [DeckChoice(name, Draft(data).table["name"]) for name, data in seeds.decks(game).items()]


def load_choice(game: str, choice: str) -> tuple[Game, Deck]:
    if choice not in seeds.decks(game):
        raise Refusal("bad_deck", "This table has no such deck.")
    return load(game, choice)


def load(game: str | None, id_or_path: str) -> tuple[Game, Deck]:
    built_in = {
        name: data for each in ([game] if game else games.NAMES) for name, data in seeds.decks(each).items()
    }
    draft = Draft(built_in.get(id_or_path) or Path(id_or_path).read_bytes())
    chosen = games.load(draft.game)
    return chosen, chosen.build_deck(draft)
