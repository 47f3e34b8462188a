"""`kitchen deck`: turn your own recipes into a deck."""

import json
import os
import sys
import time
from pathlib import Path

import click

from kitchen_tui import games
from kitchen_tui.cli.deck_report import Report
from kitchen_tui.games import playtest
from kitchen_tui.games.deck_reader import LoadedDeck, game_called, no_such_game
from kitchen_tui.games.decks.problems import BadDeck, printable
from kitchen_tui.games.decks.source import IMPORT_IT
from kitchen_tui.games.game import Game
from kitchen_tui.games.simulate import Summary
from kitchen_tui.table.storage import decks
from net.errors import Refusal

_PLAY_TIME = 2.5  # seconds; a slow machine or a long deck gets fewer games, not a longer wait


@click.group("deck")
def command() -> None:
    """Turn your own recipes into a deck."""


@command.command(epilog=f"GAME is {' or '.join(games.NAMES)}.")
@click.argument("game")
@click.argument("file")
def new(game: str, file: str) -> None:
    """Write a small deck to FILE, to start from."""
    chosen = _game_for_new_file(game, file)
    _write(file, decks.template(chosen.name, Path(file)))
    Report().written(chosen, decks.name_for(Path(file)), file, in_lobby=bool(decks.remember(file)))


@command.command("import", epilog=f"GAME is {' or '.join(games.NAMES)}.")
@click.argument("game")
@click.argument("file")
@click.argument("sources", metavar="SOURCE...", nargs=-1, required=True)
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object, and skip the play-test.")
def import_recipes(game: str, file: str, sources: tuple[str, ...], as_json: bool) -> None:
    """Write a deck to FILE, made from your recipes.

    A SOURCE is a folder, a saved web page, a text or Markdown note, a Cooklang file, or an export from
    Paprika, Mealie or Nextcloud. Nothing is fetched.
    """
    from kitchen_tui.cli import deck_import

    chosen = _game_for_new_file(game, file)
    collector, made = deck_import.read_and_make(chosen, decks.name_for(Path(file)), sources)
    if not made or not made.loaded:
        if as_json:
            deck_import.print_json(collector, made)
        else:
            deck_import.print_guesses(Report(err=True), collector, made)
        raise Refusal("no_recipes", f"No recipe could be used, so {printable(file)} was not written.")
    _write(file, made.text)
    in_lobby = bool(decks.remember(file))
    if as_json:
        deck_import.print_json(collector, made)
        return
    report = Report()
    report.cards(made.loaded)
    deck_import.print_guesses(report, collector, made)
    tables = _play(made.loaded)
    report.play_test(made.loaded, tables)
    report.imported(file, len(made.used), len(collector.recipes))
    report.verdict(made.loaded, tables, file, in_lobby=in_lobby)


def _game_for_new_file(game: str, file: str) -> Game:
    chosen = game_called(game)
    if chosen is None:
        raise click.BadParameter(no_such_game(game), param_hint="GAME")
    if decks.is_built_in(file):
        raise Refusal("exists", f"{file} is the name of a built-in deck. Call your file {file}.toml.")
    if os.path.lexists(file):
        raise _already_there(file)
    return chosen


def _write(file: str, text: str) -> None:
    try:
        with Path(file).open("x", encoding="utf-8") as out:
            out.write(text)
    except FileExistsError:
        raise _already_there(file) from None
    except OSError as error:
        raise Refusal(
            "cannot_write", f"Cannot write {printable(file)}: {error.strerror}. Choose another place."
        ) from None


def _already_there(file: str) -> Refusal:
    return Refusal("exists", f"{printable(file)} is already there, and was left alone. Choose another name.")


@command.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def check(file: str, as_json: bool) -> None:
    """List every problem in FILE, or show its cards and have bots play it.

    FILE may also be the name of a built-in deck, like diner.
    """
    try:
        loaded = decks.read(None, file)
    except BadDeck as refusal:
        bad = _pointing_to_import(file, refusal)
        if as_json:
            click.echo(json.dumps({"ok": False, "problems": bad.problems, "recipes": []}))
        else:
            Report(err=True).problems(file, bad)
        sys.exit(1)
    in_lobby = bool(decks.remember(file))
    if as_json:
        click.echo(json.dumps(_as_json(loaded, _play(loaded))))
        return
    report = Report()
    report.deck(loaded)
    tables = _play(loaded)
    report.play_test(loaded, tables)
    report.verdict(loaded, tables, file, in_lobby=in_lobby)


def _pointing_to_import(file: str, bad: BadDeck) -> BadDeck:
    """The deck reader's complaints are no help to someone who gave it their recipes."""
    from kitchen_tui.importing.reading.files import NOTES, is_readable

    if IMPORT_IT in str(bad) or not os.path.exists(file):  # noqa: PTH110 (never raises)
        return bad
    is_note = Path(file).suffix.lower() in NOTES  # which may yet be a deck
    if Path(file).is_dir() or (is_readable(file) and not is_note):
        return BadDeck(f"This is not a deck. {IMPORT_IT}")
    if is_note and ".toml" not in file.lower():
        return BadDeck(*bad.problems[:-1], f"{bad.problems[-1]}\n{IMPORT_IT}")
    return bad


def _play(loaded: LoadedDeck) -> dict[int, Summary]:
    started = time.monotonic()
    hidden = not sys.stderr.isatty()
    with click.progressbar(
        length=100, label="Bots are playing", file=sys.stderr, hidden=hidden, show_eta=False
    ) as bar:

        def go_on(played: float) -> bool:
            spent = (time.monotonic() - started) / _PLAY_TIME
            bar.update(min(100, int(100 * max(played, spent))) - bar.pos)
            return spent < 1

        return playtest.play_test(loaded.game, loaded.deck, go_on)


def _as_json(loaded: LoadedDeck, tables: dict[int, Summary]) -> dict[str, object]:
    game, deck = loaded.game, loaded.deck
    cards = game.preview(deck).recipes
    seats = playtest.capacity(game, deck).seats
    return {
        "ok": True,
        "problems": [],
        "game": game.name,
        "name": deck.name,
        "max_players": seats[-1],
        "recipes": [{"name": card.name, **card.facts} for card in cards],
        "chosen": loaded.chosen,
        "advice": loaded.flaws + loaded.advice + playtest.findings(tables),
        "play_tests": [
            {
                "players": count,
                "games": summary.games,
                "median_turns": summary.median_turns,
                "stalled": summary.stalled,
                "wins": summary.wins_by_position,
            }
            for count, summary in tables.items()
        ],
        "never_cooked": playtest.never_cooked(game, deck, tables),
    }
