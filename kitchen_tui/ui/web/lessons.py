"""The lessons that a phone takes by itself. Each has a table of its own, which no one else can reach."""

import asyncio
from collections.abc import Callable

from kitchen_tui.present.device import Device
from kitchen_tui.present.news import Changed, News
from kitchen_tui.present.table import TablePresenter
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import Services, TableOptions


class Lessons:
    """One browser's, one at a time. A lesson goes on through a reload or a drop, until it is stopped."""

    def __init__(self, services: Services, device: Device, listener: Callable[[News], object]) -> None:
        self._services, self._device, self._listener = services, device, listener
        self._presenter: TablePresenter | None = None
        self._task: asyncio.Task[None] | None = None
        self._is_stopping = False

    @property
    def showing(self) -> TablePresenter | None:
        presenter = self._presenter
        is_ready = presenter and presenter.board and not presenter.session.ended
        return presenter if is_ready and not self._is_stopping else None

    def start(self, game: str, name: str) -> None:
        if self._task is None or self._task.done():
            self._is_stopping = False
            self._task = asyncio.create_task(self._run(game, name))
            self._task.add_done_callback(lambda task: self._listener(Changed()))

    def raise_any_fault(self) -> None:
        if self._task and self._task.done() and not self._task.cancelled():
            self._task.result()

    def stop(self) -> None:
        if self._task and not self._is_stopping:
            self._is_stopping = True
            self._task.cancel()

    async def close(self) -> None:
        self.stop()
        if self._task:
            await asyncio.wait([self._task])

    async def _run(self, game: str, name: str) -> None:
        machine = await self._services.host(TableOptions(game=game, lesson=True), name)
        party = Party(machine.client, machine=machine)
        try:
            self._presenter = TablePresenter(party, self._device)
            self._presenter.listener = self._listener
            await self._presenter.run()
        finally:
            self._presenter, self._is_stopping = None, True
            await party.leave()
