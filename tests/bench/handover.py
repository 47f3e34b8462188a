"""From "yes" until the game goes on, between line modes on a LAN of network namespaces. It needs root."""

import statistics
import tempfile
import time
from contextlib import ExitStack
from functools import partial
from pathlib import Path

from tests.bench.row import Row
from tests.support.lan import Lan
from tests.support.processes import KITCHEN, Join
from tests.support.terminal import Terminal


def hand_over_once(folder):
    """Both doors are open, and the new host has never hosted, so it loads their libraries and makes keys."""
    with Lan(hosts=3) as lan, ExitStack() as stack:

        def line_mode(host, *arguments):
            command = lan.command(host, [*KITCHEN, *arguments, "--plain"])
            return stack.enter_context(
                Terminal(command, {"KITCHEN_HOME": folder / str(host)}, size=(200, 80))
            )

        ann = line_mode(1, "host", "--name", "Ann", "--game", "rummy", "--ssh", "--web", "--start-at", 3)
        ann.wait_for("kitchen join")
        bob = line_mode(2, "join", lan.address(1), "--name", "Bob")
        cy = stack.enter_context(Join(lan.address(1), "Cy", wrap=partial(lan.command, 3), home=folder / "3"))
        ann.wait_for("Playing")
        ann.send("host Bob\r")
        bob.wait_for("Ann asks you")
        began = time.monotonic()
        bob.send("yes\r")
        cy.expect(
            "table", lambda table: table["invite"]["addresses"] == [lan.address(2)] and not table["paused"]
        )
        return time.monotonic() - began


def measure(runs, peers):
    with tempfile.TemporaryDirectory() as folder:
        times = [hand_over_once(Path(folder, str(run))) for run in range(runs)]
    yield Row("A hand-over, from yes until all three play on", statistics.median(times), "s", target="3 s")
