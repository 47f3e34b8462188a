"""Opening the app, or the plain line mode in its place."""

import asyncio
import os
import sys

import click

from kitchen_tui.cli import garbage
from kitchen_tui.cli.language import in_own_language
from kitchen_tui.cli.services import LocalServices
from kitchen_tui.present.opening import Opening
from kitchen_tui.table.storage.preferences import Preferences, login_name
from kitchen_tui.text import retell, tr
from kitchen_tui.ui import CRASH
from net.errors import Refusal


def load_preferences() -> Preferences:
    preferences = Preferences.load()
    if preferences.problem:
        with in_own_language(preferences.language):
            preferences.problem = retell(preferences.problem)
        click.echo(preferences.problem, err=True)
    return preferences


def open_screens(opening: Opening | None, name: str | None = None, *, plain: bool) -> None:
    preferences = load_preferences()
    if name:
        if plain or not preferences.name:  # only the app has a place to change it
            Preferences.store("name", name)
        preferences.name = name
    with in_own_language(preferences.language):
        try:
            parting = (_open_plain if plain else _open_app)(opening, preferences)
        except Exception as fault:  # a traceback could show the deal
            if isinstance(fault, Refusal | BrokenPipeError) or os.environ.get("KITCHEN_DEBUG"):
                raise
            raise Refusal("crash", tr(CRASH)) from fault
    if parting:
        click.echo(parting)


def _open_app(opening: Opening | None, preferences: Preferences) -> str | None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        problem = tr("The app needs a terminal. Add --plain, or for a program use --json.")
        raise Refusal("no_terminal", problem)
    with garbage.loading():
        from kitchen_tui.ui.terminal.app import KitchenApp
    return KitchenApp(LocalServices(), preferences, opening).play()


def _open_plain(opening: Opening | None, preferences: Preferences) -> str | None:
    from kitchen_tui.ui.plain.home import LineFlows

    try:
        return asyncio.run(LineFlows(LocalServices(), preferences.name or login_name()).open(opening))
    except KeyboardInterrupt:
        return None
