"""Work that a command starts and does not wait for, such as opening a door."""

import asyncio
from collections.abc import Awaitable, Callable

from net.errors import Refusal


class BackgroundTasks:
    """A refusal's sentence goes to `refuse`, and any other exception to `fail`."""

    def __init__(self, refuse: Callable[[str], None], fail: Callable[[BaseException], None]) -> None:
        self._refuse, self._fail = refuse, fail
        self._tasks: set[asyncio.Task[None]] = set()

    def start(self, work: Awaitable[None]) -> None:
        task = asyncio.ensure_future(work)
        self._tasks.add(task)
        task.add_done_callback(self._finish)

    def cancel(self) -> list[asyncio.Task[None]]:
        """Returns the tasks, so that their ends can be awaited."""
        for task in self._tasks:
            task.cancel()
        return list(self._tasks)

    def _finish(self, task: asyncio.Task[None]) -> None:
        self._tasks.discard(task)
        fault = None if task.cancelled() else task.exception()
        if isinstance(fault, Refusal):
            self._refuse(str(fault))
        elif fault:
            self._fail(fault)
