"""`kitchen list`: the live tables on the network."""

import asyncio
import json

import click
from rich.cells import cell_len, set_cell_size

from kitchen_tui import games
from kitchen_tui.cli.language import in_own_language, language_option
from kitchen_tui.present.no_tables import how_to_join_by_address, why_no_tables
from kitchen_tui.table.storage.paths import default_bind
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import in_english, sentences, series, tr, trc
from net import limits
from net.advert import Listing
from net.discovery import survey

_JSON_FIELDS = ("table", "title", "game", "seats", "capacity", "phase", "private")


@click.command("list")
@click.option("--json", "as_json", is_flag=True, help="Print one JSON array.")
@language_option
def command(as_json: bool) -> None:
    """List the live tables on the network."""
    if as_json:
        _list_tables(as_json=True)
    else:
        with in_own_language(Preferences.load().language):
            _list_tables(as_json=False)


def _list_tables(*, as_json: bool) -> None:
    tables, unjoinable, problem = asyncio.run(survey(default_bind(), limits.SURVEY_TIME))
    if as_json:  # programs join what they find in it, so it holds only what can be joined
        click.echo(json.dumps([_as_json(table) for table in tables]))
    elif tables or unjoinable:
        click.echo(_columns([_headings(), *map(_row, tables + unjoinable)]))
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


def _headings() -> tuple[str, ...]:
    return (
        trc("a column of tables", "Table"),
        trc("a column of tables", "Game"),
        trc("a column of tables", "Seats"),
        trc("a column of tables", "State"),
        trc("a column of tables", "Address"),
    )


def _row(table: Listing) -> tuple[str, ...]:
    advert = table.advert
    phases = {
        "lobby": trc("a table", "waiting"),
        "playing": trc("a table", "playing"),
        "over": trc("a table", "between games"),
    }
    state = phases.get(advert.phase, advert.phase)
    if advert.private:
        state = series([state, trc("a table", "private")])
    if table.obstacle:
        state = table.obstacle.label
    return advert.title, games.title(advert.game), f"{advert.seats}/{advert.capacity}", state, table.address


def _columns(rows: list[tuple[str, ...]]) -> str:
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return "\n".join("  ".join(map(set_cell_size, row, widths)).rstrip() for row in rows)
