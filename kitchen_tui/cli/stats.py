"""`kitchen stats`: the record of everyone who has finished a game on this machine."""

import json
from dataclasses import asdict

import click
from rich.cells import cell_len, set_cell_size

from kitchen_tui.cli.language import in_own_language, language_option
from kitchen_tui.cli.screens import load_preferences
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.table.storage.stats import Stats
from kitchen_tui.text import tr


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
@language_option
def command(as_json: bool) -> None:
    """Show games, wins, streaks and the record against each bot."""
    preferences = load_preferences()
    name = preferences.name or login_name()
    if as_json:
        click.echo(json.dumps([asdict(stats) for stats in LocalServices().stats(name)]))
    else:
        with in_own_language(preferences.language):
            nothing = tr("No finished games yet. Run {command} to play one.", command="`kitchen`")
            click.echo("\n\n".join(map(describe, LocalServices().stats(name))) or nothing)


def describe(stats: Stats) -> str:
    width = max(cell_len(label) for label, _ in stats.details())
    rows = [f"  {set_cell_size(label, width)}  {value}" for label, value in stats.details()]
    return "\n".join([f"{stats.name}: {stats.summary()}", *rows])
