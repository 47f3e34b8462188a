"""`kitchen host`: open a table and sit down at it."""

import click

from kitchen_tui.cli.options import name_option, plain_option, table_options
from kitchen_tui.cli.screens import open_screens
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.ui.opening import Hosting


@click.command("host")
@table_options
@name_option
@plain_option
def command(options: TableOptions, name: str | None, plain: bool) -> None:
    """Host a table and sit down at it."""
    open_screens(Hosting(options), name, plain=plain)
