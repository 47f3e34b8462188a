"""The options that several commands share."""

import math
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from kitchen_tui.games import LEVELS, NAMES
from kitchen_tui.games.game import SEATS
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.protocol.requests import MAX_NAME, TURN_TIMES
from net.text import clean

PORT = click.IntRange(0, 65535)


class Seconds(click.FloatRange):
    name = "seconds"

    def convert(self, value: Any, param: click.Parameter | None, ctx: click.Context | None) -> Any:
        seconds = super().convert(value, param, ctx)
        if math.isnan(seconds):
            self.fail("give a number of seconds.", param, ctx)
        return seconds


def read_settings(ctx: click.Context, param: click.Parameter, pairs: tuple[str, ...]) -> dict[str, str]:
    if wrong := [pair for pair in pairs if "=" not in pair]:
        raise click.BadParameter(f"{wrong[0]!r} has no value. Write KEY=VALUE, like target=15.")
    return {key.strip().lower(): value for key, _, value in (pair.partition("=") for pair in pairs)}


def read_bots(ctx: click.Context, param: click.Parameter, text: str | None) -> list[str]:
    levels = [level.strip().lower() for level in text.split(",")] if text else []
    if any(level not in LEVELS for level in levels) or len(levels) > SEATS[-1]:
        raise click.BadParameter(f"list up to {SEATS[-1]} of {', '.join(LEVELS)}, like easy,normal.")
    return levels


def read_sharers(ctx: click.Context, param: click.Parameter, given: tuple[str, ...]) -> list[str]:
    names = [clean(name, MAX_NAME) for name in given]
    if not all(names) or len({name.casefold() for name in names}) < len(names) or len(names) >= SEATS[-1]:
        raise click.BadParameter(f"give up to {SEATS[-1] - 1} different names, like --share Bob --share Cy.")
    return names


name_option = click.option("--name", metavar="NAME", help="Your name at the table.")
share_option = click.option(
    "--share",
    metavar="NAME",
    multiple=True,
    callback=read_sharers,
    help="One more person who plays at this terminal. Repeat it for each.",
)
plain_option = click.option(
    "--plain", is_flag=True, help="Line mode, for screen readers and braille displays."
)
settings_option = click.option(
    "--set",
    "settings",
    metavar="KEY=VALUE",
    multiple=True,
    callback=read_settings,
    help="One of the game's options.",
)

_TABLE_OPTIONS = (
    click.option("--game", type=click.Choice(NAMES, case_sensitive=False), help="What to play first."),
    click.option("--deck", metavar="FILE", help="A deck file, or the name of a built-in deck."),
    settings_option,
    click.option("--title", metavar="TEXT", help="What the table is called on the network."),
    click.option("--bots", metavar="LIST", callback=read_bots, help="One level per bot: easy,normal,hard."),
    click.option(
        "--bot-delay",
        type=Seconds(0, 60),
        help="A bot's pause before a move, in place of the lobby's pace.",
    ),
    click.option("--turn-time", type=Seconds(*TURN_TIMES), help="A bot moves for whoever takes longer."),
    click.option(
        "--start-at", metavar="N", type=click.IntRange(SEATS[0], SEATS[-1]), help="Deal at N seats."
    ),
    click.option("--bind", metavar="ADDRESS", help="Listen on this address only."),
    click.option(
        "--port", metavar="N", type=PORT, help="This port, or 0 for any. Default: 6742 or a free one."
    ),
    click.option(
        "--no-advertise", "advertise", flag_value=False, default=True, help="Stay off the list of tables."
    ),
    click.option("--private", is_flag=True, help="Let in only those who are told a short code."),
    click.option("--ssh", is_flag=True, help="Let guests join with plain ssh."),
    click.option("--ssh-port", metavar="N", type=PORT, help="Implies --ssh. Default: 6722 or a free one."),
    click.option("--web", is_flag=True, help="Let guests join from a phone or any browser."),
    click.option("--web-port", metavar="N", type=PORT, help="Implies --web. Default: 6780 or a free one."),
    click.option(
        "--resume",
        metavar="[ID]",
        is_flag=False,
        flag_value="",
        help="Carry on a saved game, with its own deck, options and bots.",
    ),
    click.option("--key", metavar="KEY", help="Open a table whose hand-over to this machine was cut short."),
    click.option("--no-save", "save", flag_value=False, default=True, help="Keep no saved game."),
)


def table_options(command: Callable[..., None]) -> Callable[..., None]:
    """Give a command the table options, gathered into its `options` argument."""

    @wraps(command)
    def with_options(**given: Any) -> None:
        options = TableOptions(
            **{key: given.pop(key) for key in list(given) if key in TableOptions.__dataclass_fields__}
        )
        options.ssh = options.ssh or options.ssh_port is not None
        options.web = options.web or options.web_port is not None
        if (options.resume is not None or options.key is not None) and not options.save:
            raise click.UsageError("A resumed game goes on being saved. Leave out --no-save.")
        command(options=options, **given)

    for option in reversed(_TABLE_OPTIONS):
        with_options = option(with_options)
    return with_options
