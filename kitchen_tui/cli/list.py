"""`kitchen list`: the live tables on the network."""

import asyncio
import json
from dataclasses import asdict

import click
from rich.cells import cell_len

from kitchen_tui import games
from kitchen_tui.table.storage.paths import default_bind
from net import limits
from net.advert import Listing
from net.discovery import survey

_PHASES = {"lobby": "waiting", "over": "between games"}


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
def command(as_json: bool) -> None:
    """List the live tables on the network."""
    heard = asyncio.run(survey(default_bind(), limits.SURVEY_TIME))
    if as_json:
        click.echo(json.dumps([{**asdict(table.advert), "address": table.address} for table in heard.tables]))
    elif heard.tables:
        click.echo(_columns([("Table", "Game", "Seats", "State", "Address"), *map(_row, heard.tables)]))
    if heard.problem:
        click.echo(heard.problem, err=True)
    elif not heard.tables and not as_json:
        click.echo(
            "No tables found. If someone is hosting, type `kitchen join ADDRESS` with the address in "
            "their lobby, or run `kitchen doctor`.",
            err=True,
        )


def _row(table: Listing) -> tuple[str, ...]:
    advert = table.advert
    game = games.title(advert.game)
    state = _PHASES.get(advert.phase, advert.phase) + (", private" if advert.private else "")
    return advert.title, game, f"{advert.seats}/{advert.capacity}", state, table.address


def _columns(rows: list[tuple[str, ...]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    )
