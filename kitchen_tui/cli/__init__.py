"""The `kitchen` command. Each subcommand is a module here, imported only when it is called."""

import io
import sys
from importlib import import_module
from typing import Any

import click

from kitchen_tui.cli.language import language_option
from net.errors import Refusal

COMMANDS = (
    "host",
    "join",
    "serve",
    "list",
    "history",
    "stats",
    "replay",
    "review",
    "deck",
    "simulate",
    "doctor",
)


class Kitchen(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return [*COMMANDS]  # once that command is loaded, `list` here is its module

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return import_module(f"{__name__}.{cmd_name}").command if cmd_name in COMMANDS else None

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except Refusal as error:
            click.echo(str(error), err=True)
            ctx.exit(1)


@click.group(
    cls=Kitchen, invoke_without_command=True, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.option("--plain", is_flag=True, help="Line mode, for screen readers and braille displays.")
@language_option
@click.version_option(package_name="kitchen-tui", prog_name="kitchen")
@click.pass_context
def kitchen(ctx: click.Context, plain: bool) -> None:
    """Two cooking games for the people on your network. With no command, opens the app."""
    if ctx.invoked_subcommand is None:
        from kitchen_tui.cli.screens import open_screens

        open_screens(None, plain=plain)
    elif plain:
        raise click.UsageError("Put --plain after host, join, replay or review, as in: kitchen host --plain")


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a name that the locale cannot spell is no reason to stop
    kitchen(prog_name="kitchen")
