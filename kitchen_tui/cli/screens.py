"""Opening the app, or the plain line mode in its place."""

import asyncio
import os
import sys

import click

from kitchen_tui.cli.services import LocalServices
from kitchen_tui.table.storage.preferences import Preferences, login_name
from kitchen_tui.ui import CRASH
from kitchen_tui.ui.opening import Hosting, Joining, Opening, Replaying
from net.errors import Refusal


def open_screens(opening: Opening | None, name: str | None = None, *, plain: bool) -> None:
    preferences = Preferences.load()
    if name:
        worth_keeping = (
            plain or not preferences.name
        )  # the app has a place to change it; the line mode has not
        preferences.name = name
        if worth_keeping:
            preferences.save()
    if parting := (_open_plain if plain else _open_app)(opening, preferences):
        click.echo(parting)


def _open_app(opening: Opening | None, preferences: Preferences) -> str | None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("no_terminal", "The app needs a terminal. Add --plain, or for a program use --json.")
    from kitchen_tui.ui.app import run_app

    return run_app(services=LocalServices(), preferences=preferences, opening=opening)


def _open_plain(opening: Opening | None, preferences: Preferences) -> str | None:
    try:
        return asyncio.run(_speak(opening, preferences.name or login_name()))
    except KeyboardInterrupt:
        return None
    except Exception as fault:
        if isinstance(fault, Refusal | BrokenPipeError) or os.environ.get("KITCHEN_DEBUG"):
            raise
        raise Refusal("crash", CRASH) from fault


async def _speak(opening: Opening | None, name: str) -> str | None:
    from kitchen_tui.ui import plain

    services = LocalServices()
    match opening:
        case Hosting(plan):
            host = await services.host(plan, name, plain=True)
            return await plain.run_plain(host.client, host)
        case Joining(address, watch, code):
            if where := address or await plain.pick_table(services):
                return await plain.run_plain(
                    await plain.join_table(services, where, name, watch=watch, code=code)
                )
        case Replaying(game_id):
            finished = (game.id for game in services.saved_games() if game.finished)
            if not (game_id := game_id or next(finished, None)):
                raise Refusal("no_such_game", "There is no finished game to replay. Play one first.")
            await plain.step_through(services.replay(game_id))
        case _:
            await plain.run_plain_home(services, name)
    return None
