"""This machine's services, with hosting."""

import sys
from collections.abc import Iterator

from kitchen_tui.table.client.services import MachineControls, Services, TableOptions

GUEST_COMMAND = (sys.executable, "-P", "-m", "kitchen_tui.cli.guest")


class LocalServices(Services):
    def __init__(self, seeds: Iterator[str] | None = None) -> None:
        """`seeds` fixes the deals, for tests and screenshots."""
        self._seeds = seeds

    async def host(self, options: TableOptions, name: str, *, plain: bool = False) -> MachineControls:
        from kitchen_tui.table.server.thread import TableThread

        thread = TableThread(options, plain=plain)
        await thread.open(name, GUEST_COMMAND, self._seeds)
        return thread
