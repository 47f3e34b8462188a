"""One sitting at Make a deck: the recipes so far, what their owner has changed, and a deck for each game."""

import re
from collections.abc import Sequence
from itertools import count
from pathlib import Path

from kitchen_tui import games
from kitchen_tui.games.decks.names import tidy
from kitchen_tui.games.words import fold
from kitchen_tui.importing.dishes.dish import Dish, understand
from kitchen_tui.importing.making import MadeDeck, Wishes, make_deck
from kitchen_tui.importing.reading.files import Progress, RecipeCollector
from kitchen_tui.table.storage import decks, paths
from kitchen_tui.text import tr
from net.errors import Refusal


class Project:
    """Its methods take a while with many recipes, so a screen calls them in a thread, one at a time."""

    def __init__(self) -> None:
        self.name = tr("Family Recipes")
        self.collector = RecipeCollector()
        self.wishes = Wishes()
        self.dishes: list[Dish] = []
        self.decks: list[MadeDeck] = []  # one for each game, once there is a dish

    @property
    def playable(self) -> list[MadeDeck]:
        return [made for made in self.decks if made.loaded]

    def has_card(self, dish: Dish) -> bool:
        return any(dish in made.used or dish in made.added for made in self.decks)

    def add_paths(self, sources: Sequence[Path], progress: Progress) -> None:
        self.collector.add_paths(sources, progress)
        self._remake()

    def add_text(self, text: str) -> None:
        self.collector.add_text(text, tr("What you pasted"))
        self._remake()

    def untick(self, dish: Dish) -> None:
        self.wishes.unticked.add(dish)
        self.wishes.pinned.discard(dish)
        self._remake()

    def tick(self, dish: Dish) -> None:
        """A dish that had no room gets it, at the cost of others."""
        self.wishes.unticked.discard(dish)
        self._remake()
        if any(dish in made.left_out for made in self.decks):
            self.wishes.pinned.add(dish)
            self._remake()

    def rename(self, dish: Dish, name: str) -> None:
        self.wishes.names[dish] = tidy(name)
        self._remake()

    def save(self, name: str) -> dict[str, Path]:
        """Write each deck to a new file in the data folder, where the lobby finds it. Raises Refusal."""
        self.name = name
        self._remake()
        try:
            return {made.game.name: self._write(made) for made in self.playable}
        except OSError as error:
            raise Refusal(
                "cannot_write", tr("The deck was not saved: {cause}.", cause=error.strerror)
            ) from None

    def _remake(self) -> None:
        dishes = [*self.dishes, *map(understand, self.collector.recipes[len(self.dishes) :])]
        made = [make_deck(games.load(it), dishes, self.name, self.wishes) for it in games.NAMES if dishes]
        self.dishes, self.decks = dishes, made

    def _write(self, made: MadeDeck) -> Path:
        stem = "-".join([*re.findall(r"\w+", fold(self.name)), made.game.name])
        for number in count(1):
            path = paths.folder("decks") / (f"{stem}.toml" if number == 1 else f"{stem}-{number}.toml")
            if not path.is_symlink() and not path.exists():
                break
        with path.open("xb") as file:
            file.write(made.text.encode())
        decks.remember(str(path))
        return path
