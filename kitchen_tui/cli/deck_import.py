"""`kitchen deck import`, apart from its arguments."""

import json
import sys
from collections.abc import Sequence
from pathlib import Path

import click

from kitchen_tui.cli.deck_report import Report
from kitchen_tui.games.game import Game
from kitchen_tui.importing import report
from kitchen_tui.importing.deck_file import for_play_only
from kitchen_tui.importing.dishes.dish import understand
from kitchen_tui.importing.making import MadeDeck, make_deck
from kitchen_tui.importing.reading.files import RecipeCollector

_MANY_FILES = 10


def read_and_make(game: Game, name: str, sources: Sequence[str]) -> tuple[RecipeCollector, MadeDeck | None]:
    collector = RecipeCollector()
    with click.progressbar(length=100, label="Reading", file=sys.stderr, hidden=True, show_eta=False) as bar:

        def progress(done: int, total: int) -> None:
            bar.hidden = total < _MANY_FILES or not sys.stderr.isatty()
            bar.update(max(0, 100 * done // total - bar.pos))

        collector.add_paths(list(map(Path, sources)), progress)
    dishes = list(map(understand, collector.recipes))
    return collector, make_deck(game, dishes, name) if dishes else None


def print_guesses(out: Report, collector: RecipeCollector, made: MadeDeck | None) -> None:
    sections = [*report.about_deck(made), *report.about_foods(made)] if made else []
    for heading, items in (*sections, *report.about_files(collector.skipped)):
        out.section(heading, items)
    if made and made.loaded:
        out.section("Not a cookbook", [for_play_only()])


def print_json(collector: RecipeCollector, made: MadeDeck | None) -> None:
    left_out = made.left_out if made else {}
    facts = {
        "ok": bool(made and made.loaded),
        "read": [{"source": it.source, "title": it.title, "lines": it.lines} for it in collector.recipes],
        "used": [dish.recipe.title for dish in made.used] if made else [],
        "skipped": [
            *(it._asdict() for it in collector.skipped),
            *({"title": dish.recipe.title, "reason": reason} for dish, reason in left_out.items()),
        ],
        "added": [made.names[dish] for dish in made.added] if made else [],
        "shortened": [{"title": title, "name": name} for title, name in made.shortened] if made else [],
        "unknown": made.unknown if made else [],
    }
    click.echo(json.dumps(facts))
