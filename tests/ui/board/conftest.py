import pytest


class Clock:
    """The guard's clock. Each reading is `pace` seconds after the last: at first, a player in no hurry."""

    def __init__(self):
        self.now, self.pace = 0.0, 1.0

    def __call__(self):
        self.now += self.pace
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr("kitchen_tui.ui.board.guard.monotonic", ticking := Clock())
    return ticking
