"""The suite's `kill -9` test, at length. It stops at the first lost move."""

import asyncio

from kitchen_tui import games
from tests.bench.row import Row
from tests.support.killing import kill_and_resume

KILLS = 100


def measure(runs, peers):
    for name in games.NAMES:
        found = asyncio.run(kill_and_resume(name, KILLS, seed=2))
        yield Row(
            f"{games.load(name).title}, killed {KILLS} times: announced and found saved", found, "views"
        )
