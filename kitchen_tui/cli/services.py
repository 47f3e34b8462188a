"""This machine's services, with hosting."""

import sys
from collections.abc import Iterator
from typing import TYPE_CHECKING

from kitchen_tui.cli import garbage
from kitchen_tui.table.client.services import Inheriting, Machine, Services, TableOptions
from kitchen_tui.table.server.screens import GuestScreens

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from kitchen_tui.table.client.party import Party
    from net.web.site import Site


def _load_site() -> "Site":
    from kitchen_tui.ui.web.site import KitchenSite

    garbage.keep_all_so_far()
    return KitchenSite(LocalServices())


GUEST_SCREENS = GuestScreens((sys.executable, "-P", "-m", "kitchen_tui.cli.guest"), _load_site)


class LocalServices(Services):
    def __init__(self, seeds: Iterator[str] | None = None) -> None:
        """`seeds` fixes the deals, for tests and screenshots."""
        self._seeds = seeds

    async def host(self, options: TableOptions, name: str, *, plain: bool = False) -> Machine:
        from kitchen_tui.table.server.thread import TableThread

        thread = TableThread(options, plain=plain)
        await thread.open(name, GUEST_SCREENS, self._seeds)
        return thread

    def heir(self, party: "Party", client: "Client", *, plain: bool = False) -> Inheriting:
        from kitchen_tui.table.server.handover import Heir

        return Heir(party, client, lambda options, name: self.host(options, name, plain=plain))
