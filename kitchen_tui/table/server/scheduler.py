"""A table's sense of time. Every timer at a table goes through one `Scheduler`, so that it can be moved."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

LEAST_AFTER_PAUSE = 1.0  # seconds: nothing fires before the players have looked up again


class Delayed(NamedTuple):
    seconds: float
    call: Callable[[], None]


@dataclass(eq=False)
class Alarm:
    due: float
    call: Callable[[], None]


class Scheduler:
    """Calls functions later, on the running event loop."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._skipped = 0.0
        self._pending: dict[Alarm, asyncio.TimerHandle] = {}

    def now(self) -> float:
        return self._loop.time() + self._skipped

    def call_later(self, seconds: float, call: Callable[[], None]) -> Alarm:
        alarm = Alarm(self.now() + seconds, call)
        self._arm(alarm)
        return alarm

    def cancel(self, alarm: Alarm) -> None:
        if handle := self._pending.pop(alarm, None):
            handle.cancel()

    def skip(self, seconds: float) -> None:
        """Let that much time pass at once. All that falls due happens, in order, before this returns."""
        end = self.now() + seconds
        while due := [alarm for alarm in self._pending if alarm.due <= end]:
            first = min(due, key=lambda alarm: alarm.due)
            self._skipped += max(0.0, first.due - self.now())
            self._ring(first)
        self._skipped += max(0.0, end - self.now())
        for alarm in list(self._pending):
            self.cancel(alarm)
            self._arm(alarm)

    def _arm(self, alarm: Alarm) -> None:
        self._pending[alarm] = self._loop.call_at(alarm.due - self._skipped, self._ring, alarm)

    def _ring(self, alarm: Alarm) -> None:
        self.cancel(alarm)
        alarm.call()


class Timers:
    """A set of timers, given in full after every change. One whose key is still listed keeps running."""

    def __init__(self, scheduler: Scheduler) -> None:
        self._scheduler = scheduler
        self._running: dict[Hashable, Alarm] = {}
        self.stopped: dict[Hashable, float] = {}  # the seconds that each had left
        self._topped_up: set[Hashable] = set()  # only once, or pausing again and again would gain time

    def keep(self, wanted: Mapping[Hashable, Delayed]) -> None:
        for key in self._running.keys() - wanted.keys():
            self._scheduler.cancel(self._running.pop(key))
        for key, delayed in wanted.items():
            if key not in self._running:
                seconds = min(delayed.seconds, self.stopped.get(key, delayed.seconds))
                self._running[key] = self._scheduler.call_later(seconds, delayed.call)
        self.stopped = {}
        self._topped_up &= wanted.keys()

    def stop(self) -> None:
        """Stop them all. Those that the next `keep` lists go on from where they were."""
        for key, alarm in self._running.items():
            self._scheduler.cancel(alarm)
            self.stopped[key] = self.left(key)
            if self.stopped[key] < LEAST_AFTER_PAUSE and key not in self._topped_up:
                self.stopped[key] = LEAST_AFTER_PAUSE
                self._topped_up.add(key)
        self._running = {}

    def left(self, key: Hashable) -> float:
        return max(0.0, self._running[key].due - self._scheduler.now())
