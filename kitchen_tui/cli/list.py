"""`kitchen list`: the live tables on the network."""

import asyncio
import json

import click
from rich.cells import cell_len, set_cell_size

from kitchen_tui import games
from kitchen_tui.present.no_tables import how_to_join_by_address, why_no_tables
from kitchen_tui.table.storage.paths import default_bind
from kitchen_tui.text import in_english, sentences, tr
from net import limits
from net.advert import Listing
from net.discovery import survey

_PHASES = {"lobby": "waiting", "over": "between games"}
_JSON_FIELDS = ("table", "title", "game", "seats", "capacity", "phase", "private")


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
def command(as_json: bool) -> None:
    """List the live tables on the network."""
    tables, unjoinable, problem = asyncio.run(survey(default_bind(), limits.SURVEY_TIME))
    if as_json:  # programs join what they find in it, so it holds only what can be joined
        click.echo(json.dumps([_as_json(table) for table in tables]))
    elif tables or unjoinable:
        click.echo(
            _columns([("Table", "Game", "Seats", "State", "Address"), *map(_row, tables + unjoinable)])
        )
    for table in unjoinable:
        if table.obstacle:
            click.echo(f'"{table.advert.title}": {table.obstacle.advice}', err=True)
    if problem:
        click.echo(problem, err=True)
    elif not tables and not unjoinable and not as_json:
        click.echo(sentences(tr("No tables found."), why_no_tables(), how_to_join_by_address()), err=True)


def _as_json(table: Listing) -> dict[str, object]:
    fields = {name: getattr(table.advert, name) for name in _JSON_FIELDS}
    return fields | {"title": in_english(table.advert.title), "address": table.address}


def _row(table: Listing) -> tuple[str, ...]:
    advert = table.advert
    state = _PHASES.get(advert.phase, advert.phase) + (", private" if advert.private else "")
    if table.obstacle:
        state = table.obstacle.label
    return advert.title, games.title(advert.game), f"{advert.seats}/{advert.capacity}", state, table.address


def _columns(rows: list[tuple[str, ...]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
