"""`kitchen join`: sit down at somebody's table."""

import asyncio
from contextlib import suppress

import click

from kitchen_tui.cli.language import language_option
from kitchen_tui.cli.options import name_option, plain_option, share_option
from kitchen_tui.cli.screens import load_preferences, open_screens
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.opening import Joining
from kitchen_tui.table.storage.paths import default_bind
from kitchen_tui.table.storage.preferences import login_name
from net import limits
from net.advert import Listing
from net.errors import Refusal


@click.command("join")
@click.argument("address", required=False)
@name_option
@share_option
@click.option("--watch", is_flag=True, help="Watch, and take no seat.")
@click.option("--code", metavar="CODE", help="A private table's code.")
@plain_option
@language_option
@click.option("--json", "as_json", is_flag=True, help="JSON lines in and out, for programs.")
def command(
    address: str | None,
    name: str | None,
    share: list[str],
    watch: bool,
    code: str | None,
    plain: bool,
    as_json: bool,
) -> None:
    """Join the table at HOST[:PORT], or pick one from the network."""
    if plain and as_json:
        raise click.UsageError("Choose one of --plain and --json.")
    if share and (watch or as_json):
        raise click.UsageError(
            f"--share is for people who play. Leave out {'--watch' if watch else '--json'}."
        )
    joining = Joining(address, watch, code, share)
    if as_json:
        with suppress(KeyboardInterrupt):
            asyncio.run(_join_as_json(joining, name or load_preferences().name or login_name()))
    else:
        open_screens(joining, name, plain=plain)


async def _join_as_json(joining: Joining, name: str) -> None:
    from kitchen_tui.cli.json_lines import relay

    where = joining.address or await _the_only_table()
    await relay(await LocalServices().join(where, name, watch=joining.watch, code=joining.code))


async def _the_only_table() -> Listing:
    from net.discovery import survey

    tables, unjoinable, _ = await survey(default_bind(), limits.SURVEY_TIME)
    if not tables and len(unjoinable) == 1 and unjoinable[0].obstacle:
        raise Refusal("no_table", unjoinable[0].obstacle.advice)
    if len(tables) != 1:
        raise Refusal("no_table", f"Found {len(tables)} tables. Give an address; `kitchen list` shows them.")
    return tables[0]
