"""A clock for `Presses` that a test moves."""

from dataclasses import dataclass
from typing import Any


@dataclass(eq=False)
class _Timer:
    due: float
    callback: Any

    def cancel(self):
        self.callback = None


class PressClock:
    """It begins as the clock of someone in no hurry: each reading is a second after the last."""

    def __init__(self):
        self.now, self._pace, self._timers = 0.0, 1.0, []

    def time(self):
        self.now += self._pace
        return self.now

    def call_later(self, delay, callback):
        self._timers.append(timer := _Timer(self.now + delay, callback))
        return timer

    def stop(self):
        """All that is on show has been seen, and from here on time passes only in `wait`."""
        self._pace = 0
        self.wait(10)
        return self

    def wait(self, seconds):
        end = self.now + seconds
        while due := [timer for timer in self._timers if timer.due <= end]:
            self._timers.remove(timer := min(due, key=lambda it: it.due))
            self.now = max(self.now, timer.due)
            if timer.callback:
                timer.callback()
        self.now = end
