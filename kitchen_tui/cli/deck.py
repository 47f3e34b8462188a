"""`kitchen deck`: turn your own recipes into a deck."""

import json
import sys
import time
from pathlib import Path

import click

from kitchen_tui import games
from kitchen_tui.cli.deck_report import Report
from kitchen_tui.games import playtest
from kitchen_tui.games.deck_reader import LoadedDeck, game_called, no_such_game
from kitchen_tui.games.decks.problems import BadDeck, printable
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
    chosen = game_called(game)
    if chosen is None:
        raise click.BadParameter(no_such_game(game), param_hint="GAME")
    if decks.is_built_in(file):
        raise Refusal("exists", f"{file} is the name of a built-in deck. Call your file {file}.toml.")
    path = Path(file)
    try:
        with path.open("x", encoding="utf-8") as out:
            out.write(decks.template(chosen.name, path))
    except FileExistsError:
        raise Refusal(
            "exists", f"{printable(file)} is already there, and was left alone. Choose another name."
        ) from None
    except OSError as error:
        raise Refusal(
            "cannot_write", f"Cannot write {printable(file)}: {error.strerror}. Choose another place."
        ) from None
    Report().written(chosen, decks.name_for(path), file, in_lobby=bool(decks.remember(file)))


@command.command()
@click.argument("file")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def check(file: str, as_json: bool) -> None:
    """List every problem in FILE, or show its cards and have bots play it.

    FILE may also be the name of a built-in deck, like diner.
    """
    try:
        loaded = decks.read(None, file)
    except BadDeck as bad:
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
