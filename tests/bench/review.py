"""Opening a review: from a record that nothing has read yet to its first moment, laid out and painted."""

import asyncio
import time
from statistics import median

from kitchen_tui import games
from kitchen_tui.present.replay.commands import Jump
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.replay.presenter import ReplayPresenter
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.ui.terminal.replay.screen import ReplayScreen
from tests.bench.row import Row
from tests.support.records import bots_play, record_of
from tests.ui.user import using

SEATS = 3
LONGER = 20


async def opening_time(record):
    """In an app that is running already, as it is at a game's ending."""
    async with using() as user:
        await user.see("Host a table")
        start = time.perf_counter()
        await user.app.push_screen(ReplayScreen(LookBack(Replay(record), [0], 0, is_review=True)))
        await user.until(lambda: user.app.page.board.laid_out and "Review for" in user.text)
        return (time.perf_counter() - start) * 1000


def cost_of_a_step(name, steps):
    """Microseconds, to read a record, review every seat and bring a board to its end."""
    record, start = record_of(name, steps, SEATS), time.process_time()
    replay = Replay(record)
    for seat in range(SEATS):
        replay.moments(seat)
    presenter = ReplayPresenter(LookBack(replay, [0], 0, is_review=False), print, lambda choice: "")
    presenter.perform(Jump(to_end=True))
    return (time.process_time() - start) / len(steps) * 1e6


def measure(runs, peers):
    for name in games.NAMES:
        title = games.load(name).title
        ordinary = [bots_play(name, ["normal"] * SEATS, str(run)) for run in range(runs)]
        times = [asyncio.run(opening_time(record_of(name, steps, SEATS))) for steps in ordinary]
        yield Row(f"Opening the review of a game of {title}", median(times), "ms", target="within 300 ms")
        long = [[*steps[:-1] * LONGER, steps[-1]] for steps in ordinary]  # a record's moves are not re-run
        ours, usual = (median(cost_of_a_step(name, steps) for steps in each) for each in (long, ordinary))
        yield Row(f"The same, for each move of a game {LONGER} times as long", ours, "µs", usual, "about 1x")
