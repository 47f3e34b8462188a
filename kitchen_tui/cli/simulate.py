"""`kitchen simulate`: bots play many games, and it reports who won and how long they took."""

import json
import math
import secrets
import sys
from collections import Counter
from collections.abc import Iterator, Sequence

import click

from kitchen_tui import games
from kitchen_tui.cli.options import read_bots, settings_option
from kitchen_tui.games.game import SEATS
from kitchen_tui.games.options import BadOption, settle
from kitchen_tui.games.phrases import count
from kitchen_tui.games.simulate import Summary, simulate
from kitchen_tui.table.storage import decks
from net.errors import Refusal

BAR_WIDTH = 40
HISTOGRAM_ROWS = 10


@click.command("simulate")
@click.option("--game", "name", type=click.Choice(games.NAMES, case_sensitive=False), help="Which game.")
@click.option(
    "--bots",
    "levels",
    required=True,
    metavar="LIST",
    callback=read_bots,
    help="One level per bot: hard,normal.",
)
@click.option(
    "--games", "rounds", type=click.IntRange(min=1), default=1000, show_default=True, help="How many."
)
@click.option("--seed", metavar="S", help="The same seed plays the same games.")
@click.option("--deck", "deck_name", metavar="FILE", help="A deck file, or a built-in deck's name.")
@settings_option
@click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")
def command(
    name: str | None,
    levels: list[str],
    rounds: int,
    seed: str | None,
    deck_name: str | None,
    settings: dict[str, str],
    as_json: bool,
) -> None:
    """Let bots play many games, and see who wins."""
    if len(levels) not in SEATS:
        raise click.UsageError(f"List {SEATS[0]} to {SEATS[-1]} bots, like --bots hard,normal.")
    if deck_name is None:
        if name is None:
            raise click.UsageError(f"Say which game to play: --game {' or --game '.join(games.NAMES)}.")
        deck_name = games.load(name).default_deck
    game, deck = decks.load(name, deck_name)
    try:
        settings = settle(game.options, settings)
    except BadOption as error:
        raise click.BadParameter(str(error), param_hint="'--set'") from None
    if obstacle := game.rules(deck, settings).obstacle(len(levels)):
        raise Refusal("bad_option", obstacle)

    seed = secrets.token_hex(4) if seed is None else seed
    with click.progressbar(
        range(rounds), label="Playing", file=sys.stderr, hidden=not sys.stderr.isatty()
    ) as bar:
        summary = simulate(game, deck, settings, levels, bar, seed)
    if as_json:
        fields = ("games", "wins", "median_turns", "stalled")
        click.echo(json.dumps({field: getattr(summary, field) for field in fields}))
    else:
        click.echo(f"{game.title}: {count(rounds, 'game')}, the starter rotating, seed {seed!a}\n")
        click.echo("\n".join(_report(summary, levels)))


def _report(summary: Summary, levels: Sequence[str]) -> Iterator[str]:
    yield "Bot         Wins   Share (95% margin)"
    for seat, (level, wins) in enumerate(zip(levels, summary.wins, strict=True), start=1):
        share = wins / summary.games
        rate = f"{share:6.1%} +/- {100 * margin(wins, summary.games):4.1f}"
        yield f"{seat} {level:<7}{wins:>7}  {rate}  {_bar(share)}".rstrip()
    yield ""
    yield f"Turns      Games   (median {summary.median_turns:g})"
    yield from histogram(summary.turns)
    yield ""
    yield f"{count(summary.stalled, 'game')} ended by a stall rule."


def margin(wins: int, played: int) -> float:
    """Half the 95% Agresti-Coull interval, which unlike the plain one is not 0 for a clean sweep."""
    z = 1.96
    padded = played + z**2
    share = (wins + z**2 / 2) / padded
    return z * math.sqrt(share * (1 - share) / padded)


def histogram(turns: Sequence[int]) -> Iterator[str]:
    shortest = min(turns)
    width = (max(turns) - shortest) // HISTOGRAM_ROWS + 1
    rows = Counter((length - shortest) // width for length in turns)
    for row in range(max(rows) + 1):
        low = shortest + row * width
        label = f"{low}-{low + width - 1}" if width > 1 else str(low)
        yield f"{label:<9}{rows[row]:>7}   {_bar(rows[row] / max(rows.values()))}".rstrip()


def _bar(share: float) -> str:
    return "#" * math.ceil(share * BAR_WIDTH)
