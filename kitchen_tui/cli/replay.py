"""`kitchen replay`: watch a finished game again."""

import click

from kitchen_tui.cli.language import language_option
from kitchen_tui.cli.options import plain_option
from kitchen_tui.cli.screens import open_screens
from kitchen_tui.present.opening import Replaying


@click.command("replay")
@click.argument("game_id", metavar="[ID]", required=False)
@plain_option
@language_option
def command(game_id: str | None, plain: bool) -> None:
    """Watch a finished game. `kitchen history` lists the ids."""
    open_screens(Replaying(game_id), plain=plain)
