"""This machine's tables, network and saved games, as the screens ask for them.

Imports wait until they are needed, so that the home screen does not.
"""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import partial
from typing import TYPE_CHECKING

from kitchen_tui.table.client.services import MachineControls, TableOptions
from kitchen_tui.table.storage.paths import default_bind
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from kitchen_tui.table.client.joining import AskRejoin
    from kitchen_tui.table.client.replay import Replay
    from kitchen_tui.table.storage.formats import SavedGame
    from kitchen_tui.table.storage.stats import Stats
    from net.advert import Listing
    from net.discovery import Browser

GUEST_COMMAND = (sys.executable, "-P", "-m", "kitchen_tui.cli.guest")


class LocalServices:
    """Implements `Services`."""

    def __init__(self, seeds: Iterator[str] | None = None) -> None:
        """`seeds` fixes the deals, for tests and screenshots."""
        self._seeds = seeds

    async def host(self, options: TableOptions, name: str, *, plain: bool = False) -> MachineControls:
        from kitchen_tui.table.server.listeners import Listeners
        from kitchen_tui.table.server.thread import TableThread

        make = partial(Listeners, options, name, GUEST_COMMAND, self._seeds)
        return await TableThread.open(make, name, plain=plain)

    async def join(
        self,
        where: "str | Listing",
        name: str,
        *,
        watch: bool = False,
        code: str | None = None,
        plain: bool = False,
        rejoin: "AskRejoin | None" = None,
        shares_with: str = "",
        only_returning: bool = False,
    ) -> "Client":
        from kitchen_tui.table.client.client import Client
        from kitchen_tui.table.client.joining import join_table
        from kitchen_tui.table.client.replay import RecordKeeper
        from kitchen_tui.table.protocol.requests import MAX_NAME, Join
        from net.client import parse_address
        from net.text import clean

        if isinstance(where, str):
            host, port = parse_address(where)
            hosts: tuple[str, ...] = (host,)
        else:
            hosts, port = where.ips, where.port
        link, route = await join_table(
            hosts,
            port,
            Join(clean(name, MAX_NAME), watch, plain),
            code,
            rejoin,
            shares_with=shares_with,
            only_returning=only_returning,
        )
        return Client(link, route, RecordKeeper())

    async def browse(self, on_change: "Callable[[list[Listing]], None]") -> "Browser":
        from net.discovery import Browser

        browser = Browser(default_bind(), on_change)
        await browser.start()
        return browser

    def saved_games(self) -> "list[SavedGame]":
        from kitchen_tui.table.storage.database import saved_games

        return saved_games()

    def stats(self, name: str) -> "list[Stats]":
        from kitchen_tui.table.storage.database import results
        from kitchen_tui.table.storage.preferences import login_name
        from kitchen_tui.table.storage.stats import work_out

        return work_out(results(), name, login_name())

    def replay(self, game_id: str) -> "Replay":
        from kitchen_tui.table.client.replay import Replay
        from kitchen_tui.table.storage import database

        with closing(database.Store()) as saved:
            game = saved.find(game_id)
            if not game.finished:
                advice = f"Resume it with `kitchen host --resume {game.id}`."
                raise Refusal("unfinished", f"That game is not over, so its cards are still secret. {advice}")
            return Replay(saved.record(game.id))
