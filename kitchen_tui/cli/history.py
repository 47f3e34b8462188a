"""`kitchen history`: the saved games."""

import json
from datetime import UTC, datetime

import click

from kitchen_tui import games
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.formats import SavedGame


@click.command("history")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
def command(as_json: bool) -> None:
    """List the saved games, newest first."""
    saved = LocalServices().saved_games()
    if as_json:
        click.echo(json.dumps([game._asdict() | {"started": _started(game).isoformat()} for game in saved]))
    elif not saved:
        click.echo("No games yet. Run `kitchen` to play one.")
    else:
        click.echo("\n".join(map(describe, saved)))
        click.echo("\nCarry one on with `kitchen host --resume ID`, or watch one with `kitchen replay ID`.")


def describe(game: SavedGame) -> str:
    title = games.title(game.game)
    result = f"won by {' and '.join(game.winners) or 'nobody'}" if game.finished else "unfinished"
    when = f"{_started(game).astimezone():%Y-%m-%d %H:%M}"
    return f"{game.id}  {when}  {title:<12}  {', '.join(game.names)}: {result}, {game.moves} moves"


def _started(game: SavedGame) -> datetime:
    return datetime.fromtimestamp(int(game.started), UTC)
