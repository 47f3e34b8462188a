import pytest


class Clock:
    """The repeat filter's clock. Each reading is `pace` seconds after the last: at first, no hurry."""

    def __init__(self):
        self.now, self.pace = 0.0, 1.0

    def __call__(self):
        self.now += self.pace
        return self.now


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    monkeypatch.setattr("kitchen_tui.ui.terminal.board.presses.monotonic", ticking := Clock())
    monkeypatch.setattr("kitchen_tui.ui.terminal.board.presses.ANSWER_TIMEOUT", 1e9)
    return ticking
