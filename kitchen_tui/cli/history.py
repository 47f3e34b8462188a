"""`kitchen history`: the saved games."""

import json
from datetime import UTC, datetime

import click
from rich.cells import cell_len, set_cell_size

from kitchen_tui import games
from kitchen_tui.cli.language import in_own_language, language_option
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.formats import SavedGame
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import all_of, series, tr, trn


@click.command("history")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
@language_option
def command(as_json: bool) -> None:
    """List the saved games, newest first."""
    if as_json:
        saved = LocalServices().saved_games()
        click.echo(json.dumps([game._asdict() | {"started": _started(game).isoformat()} for game in saved]))
    else:
        with in_own_language(Preferences.load().language):
            click.echo(_listing(LocalServices().saved_games()))


def _listing(saved: list[SavedGame]) -> str:
    if not saved:
        return tr("No games yet. Run {command} to play one.", command="`kitchen`")
    width = max(cell_len(games.title(game.game)) for game in saved)
    advice = tr(
        "Carry one on with {resume}, or watch one with {replay}.",
        resume="`kitchen host --resume ID`",
        replay="`kitchen replay ID`",
    )
    return "\n".join([*(_describe(game, width) for game in saved), "", advice])


def _describe(game: SavedGame, title_width: int) -> str:
    title = set_cell_size(games.title(game.game), title_width)
    result = tr("unfinished")
    if game.handed_to:
        result = tr("handed over to {name}", name=game.handed_to)
    elif game.arriving_from:
        result = tr("on its way from {name}", name=game.arriving_from)
    elif game.finished:
        result = (
            tr("won by {names}", names=all_of(game.shown_winners)) if game.winners else tr("won by nobody")
        )
    facts = series([result, trn("{count} move", "{count} moves", game.moves)])
    when = f"{_started(game).astimezone():%Y-%m-%d %H:%M}"
    line = f"{game.id}  {when}  {title}  {series(game.shown_names)}: {facts}"
    if game.key:
        advice = tr(
            "If it has not opened there, this opens it: {command}", command=f"kitchen host --key {game.key}"
        )
        return f"{line}\n  {advice}"
    return line


def _started(game: SavedGame) -> datetime:
    return datetime.fromtimestamp(int(game.started), UTC)
