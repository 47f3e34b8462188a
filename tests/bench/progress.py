"""Home and the record with a full store, each beside the same with an empty or a nearly empty one."""

import os
import select
import time
from pathlib import Path
from statistics import median

from kitchen_tui.table.storage import results
from kitchen_tui.table.storage.preferences import Preferences
from tests.bench.row import Row
from tests.support.saved_games import played, save
from tests.support.terminal import KITCHEN, Terminal

MANY = 3000
HOME, RECORD_ROW, RECORD = b"Host a table", b"Your record", b"Cookbook"


def times_until(home, *landmarks, key=None):
    """Milliseconds from the start to each landmark. With a `key`, from pressing it before the last."""
    start, output, times = time.perf_counter(), b"", []
    with Terminal(KITCHEN, {"KITCHEN_HOME": home}) as terminal:
        for landmark in landmarks:
            if key and landmark == landmarks[-1]:
                terminal.choose(key)
                start = time.perf_counter()
            while landmark not in output:
                assert select.select([terminal.fd], [], [], 60)[0], output
                output += os.read(terminal.fd, 65536)
            times.append((time.perf_counter() - start) * 1000)
    return times


def measure(runs, peers):
    none, one, many = (Path(os.environ["KITCHEN_HOME"]) / name for name in ("none", "one", "many"))
    matches = [
        played(game, bots=["easy", "normal"], seed=seed) for seed in "123" for game in ("cookoff", "rummy")
    ]
    for home, total in (none, 0), (one, 1), (many, MANY):
        os.environ["KITCHEN_HOME"] = str(home)
        Preferences.store("name", "Ann")
        if total:
            save(*matches, total=total)

    def one_run():
        (many / results.FILE).unlink(missing_ok=True)  # as just after an upgrade
        first, later = (times_until(many, HOME, RECORD_ROW) for _ in range(2))
        return *times_until(none, HOME), times_until(one, HOME, RECORD_ROW)[1], first[0], *later

    empty, one_row, first, home, row = map(median, zip(*(one_run() for _ in range(runs)), strict=True))
    yield Row(f"Start to home with {MANY:,} saved games, beside none", home, "ms", empty, "at most 1.1x")
    yield Row("The same, with no cache yet", first, "ms", empty, "at most 1.1x")
    yield Row("Until home also shows the record's row, beside one game", row, "ms", one_row)
    for what in "the first time", "again":
        opening = times_until(many, RECORD_ROW, RECORD, key="w")[-1]
        yield Row(f"Opening the record of {MANY:,} games, {what}", opening, "ms")
