"""Everything at a table that happens by itself, after a while."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from typing import NamedTuple


class Alarm(NamedTuple):
    seconds: float
    ring: Callable[[], None]


class Clocks:
    """Told after every change which alarms should be set. One whose key is still listed runs on."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running: dict[Hashable, asyncio.TimerHandle] = {}

    def keep(self, wanted: Mapping[Hashable, Alarm]) -> None:
        for key in self._running.keys() - wanted.keys():
            self._running.pop(key).cancel()
        for key, alarm in wanted.items():
            if key not in self._running:
                self._running[key] = self._loop.call_later(alarm.seconds, alarm.ring)

    def left(self, key: Hashable) -> float:
        return round(max(0.0, self._running[key].when() - self._loop.time()), 1)
