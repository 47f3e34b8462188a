"""Measure the door with the real client: python -m tests.bench.ssh"""

import contextlib
import os
import signal
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

from tests.ssh.conftest import Evening
from tests.ssh.test_screens import SCREENS, cursor_costs


def measure(evening):
    evening.serve()
    waits = []
    for number in range(5):
        evening.client.key(f"guest{number}")
        began = time.monotonic()
        guest = evening.ssh("bob", key=f"guest{number}")
        guest.wait_for("On the menu")
        waits.append(time.monotonic() - began)
    print(f"ssh to the lobby: median {statistics.median(waits):.2f} s of {len(waits)}")
    size = subprocess.check_output(["ps", "-o", "rss=", "-p", str(evening.children()[0])])
    print(f"one guest's process: {int(size) // 1024} MB resident")

    guest.process.send_signal(signal.SIGSTOP)
    began = time.monotonic()
    guest.wait_for(lambda text: len(evening.children()) < len(waits))
    print(f"a silent guest is dropped after {time.monotonic() - began:.1f} s")

    for name, screen in SCREENS.items():
        print(f"bytes for each cursor move, {name}: {cursor_costs(evening, *screen)}")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as stack:
        os.environ.update(KITCHEN_HOME=f"{folder}/home", KITCHEN_BIND="127.0.0.1")
        measure(Evening(Path(folder), stack))
