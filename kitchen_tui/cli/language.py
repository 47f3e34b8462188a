"""`--lang`, and the language that a command speaks."""

import os
from contextlib import AbstractContextManager

import click

from kitchen_tui.text import Reader, choose, known, offered, reading

_GIVEN = f"{__name__}.given"


def _note(ctx: click.Context, param: click.Parameter, tag: str | None) -> None:
    """It is kept in `meta`, which a command shares with `kitchen` itself, so it may come before or after."""
    if tag is None:
        return
    if known(tag) is None:
        choices = ", ".join(f"{code} ({name})" for code, name in offered().items())
        raise click.BadParameter(f"Kitchen has no language {tag!r}. It has {choices}.")
    ctx.meta[_GIVEN] = tag


language_option = click.option(
    "--lang",
    metavar="CODE",
    callback=_note,
    expose_value=False,
    help="Your language for this run, such as es. Default: your setting, or your locale's.",
)


def in_own_language(setting: str) -> AbstractContextManager[Reader]:
    """Word everything inside the block for the person who ran this command."""
    given = click.get_current_context().meta.get(_GIVEN)
    return reading(Reader(choose(given, setting, os.environ)))
