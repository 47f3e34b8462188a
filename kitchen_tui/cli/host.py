"""`kitchen host`: open a table and sit down at it."""

import click

from kitchen_tui.cli.language import language_option
from kitchen_tui.cli.options import name_option, plain_option, share_option, table_options
from kitchen_tui.cli.screens import open_screens
from kitchen_tui.games.game import SEATS
from kitchen_tui.present.opening import Hosting
from kitchen_tui.table.client.services import TableOptions


@click.command("host")
@table_options
@name_option
@share_option
@plain_option
@language_option
def command(options: TableOptions, name: str | None, plain: bool) -> None:
    """Host a table and sit down at it."""
    if options.share and options.resume is None and 1 + len(options.share) + len(options.bots) > SEATS[-1]:
        raise click.UsageError(f"A table has {SEATS[-1]} seats. Name fewer people, or fewer bots.")
    open_screens(Hosting(options), name, plain=plain)
