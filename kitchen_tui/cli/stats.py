"""`kitchen stats`: the record of everyone who has finished a game on this machine."""

import json
from dataclasses import asdict

import click

from kitchen_tui.cli.screens import load_preferences
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.preferences import login_name
from kitchen_tui.table.storage.stats import Stats


@click.command("stats")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
def command(as_json: bool) -> None:
    """Show games, wins, streaks and the record against each bot."""
    people = LocalServices().stats(load_preferences().name or login_name())
    if as_json:
        click.echo(json.dumps([asdict(stats) for stats in people]))
    else:
        click.echo("\n\n".join(map(describe, people)) or "No finished games yet. Run `kitchen` to play one.")


def describe(stats: Stats) -> str:
    rows = [f"  {label:<21}{value}" for label, value in stats.details()]
    return "\n".join([f"{stats.name}: {stats.summary()}", *rows])
