"""Opening the app, or the plain line mode in its place."""

import asyncio
import os
import sys

import click

from kitchen_tui.cli.desk import LocalDesk
from kitchen_tui.table.errors import CRASH, Refusal
from kitchen_tui.table.prefs import Prefs, login_name
from kitchen_tui.ui.opening import Hosting, Joining, Opening, Replaying
from net.errors import NetError


def open_screens(opening: Opening | None, name: str | None = None, *, plain: bool) -> None:
    prefs = Prefs.load()
    if name:
        worth_keeping = plain or not prefs.name  # the app has a place to change it; the line mode has not
        prefs.name = name
        if worth_keeping:
            prefs.save()
    if parting := (_open_plain if plain else _open_app)(opening, prefs):
        click.echo(parting)


def _open_app(opening: Opening | None, prefs: Prefs) -> str | None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise Refusal("no_terminal", "The app needs a terminal. Add --plain, or for a program use --json.")
    from kitchen_tui.ui.app import run_app

    return run_app(desk=LocalDesk(), prefs=prefs, opening=opening)


def _open_plain(opening: Opening | None, prefs: Prefs) -> str | None:
    try:
        return asyncio.run(_speak(opening, prefs.name or login_name()))
    except KeyboardInterrupt:
        return None
    except Exception as fault:
        if isinstance(fault, Refusal | NetError | BrokenPipeError) or os.environ.get("KITCHEN_DEBUG"):
            raise
        raise Refusal("crash", CRASH) from fault


async def _speak(opening: Opening | None, name: str) -> str | None:
    from kitchen_tui.ui import plain

    desk = LocalDesk()
    match opening:
        case Hosting(plan):
            host = await desk.host(plan, name, plain=True)
            return await plain.run_plain(host.client, host)
        case Joining(address, watch, code):
            if where := address or await plain.pick_table(desk):
                return await plain.run_plain(
                    await plain.join_table(desk, where, name, watch=watch, code=code)
                )
        case Replaying(game_id):
            finished = (game.id for game in desk.saved_games() if game.finished)
            if not (game_id := game_id or next(finished, None)):
                raise Refusal("no_such_game", "There is no finished game to replay. Play one first.")
            await plain.step_through(desk.replay(game_id))
        case _:
            await plain.run_plain_home(desk, name)
    return None
