"""How good imported decks are, and how long they take.

python -m tests.bench.importing FOLDER [SETS]    the verdicts on random sets of the recipes in FOLDER
"""

import itertools
import statistics
import sys
import tempfile
import time
from pathlib import Path
from random import Random

from kitchen_tui import games
from kitchen_tui.games import playtest
from kitchen_tui.importing.dishes.dish import understand
from kitchen_tui.importing.making import make_deck
from kitchen_tui.importing.reading.files import RecipeCollector
from tests.bench.row import Row
from tests.support.processes import run
from tests.support.recipes import write_notes

SIZES = (6, 15, 40)


def measure(runs, peers):
    """The command from start to end, play-test included, on made-up notes."""
    for game in games.NAMES:
        few, many = (
            statistics.median(seconds(game, count) for _ in range(min(runs, 3))) for count in (40, 400)
        )
        yield Row(f"`deck import {game}`, 40 notes", few, "s", target="under 10 s")
        yield Row(f"`deck import {game}`, 400 notes, against 40", many, "s", few, "at most 10x")


def seconds(game, count):
    with tempfile.TemporaryDirectory() as folder:
        write_notes(Path(folder), count)
        started = time.perf_counter()
        done = run("deck", "import", game, Path(folder, "deck.toml"), folder)
        assert done.returncode == 0, done.stderr
        return time.perf_counter() - started


def is_good_for_four(loaded):
    """What `deck check` asks before it says "makes a good game", with all of its games played."""
    tables = playtest.play_test(loaded.game, loaded.deck, lambda played: True)
    complaints = [*playtest.findings(tables), *loaded.flaws, *loaded.advice]
    return not complaints and 4 in playtest.capacity(loaded.game, loaded.deck).comfortable


def verdicts(folder, sets):
    collector = RecipeCollector()
    collector.add_paths([folder])
    dishes = list(map(understand, collector.recipes))
    print("| Game | Recipes | Good games | Recipes with a card | Built-in dishes |\n" + "| --- " * 5 + "|")
    for game, size in itertools.product(map(games.load, games.NAMES), SIZES):
        made = [make_deck(game, Random(seed).sample(dishes, size), "Ours") for seed in range(sets)]
        good = sum(is_good_for_four(deck.loaded) for deck in made)
        used, added = (statistics.mean(len(getattr(it, kind)) for it in made) for kind in ("used", "added"))
        print(f"| {game.title} | {size} | {good} of {sets} | {used:.1f} | {added:.1f} |", flush=True)


if __name__ == "__main__":
    verdicts(Path(sys.argv[1]), int(sys.argv[2]) if sys.argv[2:] else 10)
