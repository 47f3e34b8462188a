"""Real processes on pseudo-terminals. A time runs from writing a key to reading what it caused."""

import os
import re
import select
import sys
import time
from pathlib import Path
from statistics import median

from kitchen_tui.text import Reader, reading, tr
from tests.bench.row import Row, cpu_seconds
from tests.support.terminal import KITCHEN, LEFT, RIGHT, Terminal

BARE = [sys.executable, Path(__file__).with_name("bare.py")]
KEYS = 40
IDLE_SECONDS = 10
INGREDIENT = re.compile("Bread|Cheese|Egg|Tomato|Chicken|Lettuce|Potato|Rice|Fish|Noodles")


def start_time(argv, landmark):
    """Reads bytes and not the screen, so that emulating a terminal costs neither side anything."""
    start, output = time.perf_counter(), b""
    with Terminal(argv) as terminal:
        while landmark not in output:
            assert select.select([terminal.fd], [], [], 30)[0], output
            output += os.read(terminal.fd, 65536)
        return (time.perf_counter() - start) * 1000


def start_in(language):
    with reading(Reader(language)):
        return start_time([*KITCHEN, "--lang", language], tr("Host a table").encode())


def settle(*terminals, quiet=0.1):
    while any([terminal.read(quiet) for terminal in terminals]):  # noqa: C419 (each must be read)
        pass


def reaction(keyboard, key, screen):
    """Milliseconds until `screen` is written to, and the bytes of that frame."""
    start = time.perf_counter()
    keyboard.send(key)
    assert select.select([screen.fd], [], [], 10)[0], screen.text
    return (time.perf_counter() - start) * 1000, len(screen.read())


def cursor(terminal):
    samples = []
    for key in [RIGHT, LEFT] * (KEYS // 2):
        settle(terminal, quiet=0.05)
        samples.append(reaction(terminal, key, terminal))
    return tuple(map(median, zip(*samples, strict=True)))


def bare_cursor():
    with Terminal([*BARE, "grid"]) as terminal:
        terminal.wait_for("Ready")
        return cursor(terminal)[0]


def flips(mover, other):
    """One turn of four flips: each one's time, and all that it has written once it has stopped flashing."""
    samples = []
    settle(mover, other)
    for row, column in re.findall(r"\b([A-F])([1-7])\b", other.text)[:4]:  # a cooked dish leaves holes
        mover.send(row.lower())
        settle(mover, other)
        names, written = len(INGREDIENT.findall(other.text)), [len(it.output) for it in (mover, other)]
        milliseconds = reaction(mover, column, other)[0]
        assert len(INGREDIENT.findall(other.text)) > names, f"that frame was not the flip:\n{other.text}"
        settle(mover, other, quiet=0.35)
        samples.append((milliseconds, max(len(mover.output) - written[0], len(other.output) - written[1])))
    while " YOUR TURN " not in other.text:
        mover.send("0 ")
        settle(mover, other)
    return samples


def idle(terminals):
    settle(*terminals, quiet=1.5)
    before = [cpu_seconds(terminal.process.pid) for terminal in terminals]
    time.sleep(IDLE_SECONDS)
    spent = [cpu_seconds(terminal.process.pid) - was for terminal, was in zip(terminals, before, strict=True)]
    return sum(len(terminal.read(0)) for terminal in terminals), max(spent) / IDLE_SECONDS * 100


def one_game(size):
    options = ["--port", 0, "--start-at", 2, "--set", "look_time=0", "--set", "actions=off"]
    with Terminal([*KITCHEN, "host", "--name", "Ann", *options], size=size) as ann:
        address = ann.wait_for(lambda text: re.search(r"127\.0\.0\.1:\d+", text))[0]
        with Terminal([*KITCHEN, "join", address, "--name", "Bob"], size=size) as bob:
            ann.wait_for("PANTRY"), bob.wait_for("PANTRY")
            written, cpu = idle([ann, bob])
            order = [ann, bob] if " YOUR TURN " in ann.text else [bob, ann]
            key_time, key_bytes = cursor(order[0])
            samples = [it for turn in range(4) for it in flips(order[turn % 2], order[1 - turn % 2])]
            flip_times, flip_bytes = zip(*samples, strict=True)
            return key_time, key_bytes, median(flip_times), max(flip_bytes), written, cpu


def measure(runs, peers):
    starts = [(start_in("en"), start_in("de"), start_time(BARE, b"Ready")) for _ in range(3 * runs)]
    english, german, bare = map(median, zip(*starts, strict=True))
    yield Row("Start to home screen", english, "ms", bare, "at most 1.5x")
    yield Row("What German adds to that", german - english, "ms", target="at most 50 ms")
    games = [(*one_game((80, 24)), bare_cursor()) for _ in range(runs)]
    key_time, key_bytes, flip_time, _, written, cpu, grid = map(median, zip(*games, strict=True))
    yield Row("Cursor key to repaint", key_time, "ms", grid, "at most 2x")
    yield Row("A flip key to the other player's terminal", flip_time, "ms", grid, "at most 5x")
    yield Row("Written for a cursor key", key_bytes, "bytes", target="under 1.5 KB")
    yield Row(f"Written by two idle boards in {IDLE_SECONDS} s", written, "bytes", target="none")
    yield Row("CPU of an idle board", cpu, "%", target="under 1%")
    games = [one_game((200, 55)) for _ in range(runs)]
    _, _, flip_time, flip_bytes, written, _ = map(median, zip(*games, strict=True))
    yield Row("At 200x55: a flip key to the other player's terminal", flip_time, "ms", target="within 16 ms")
    yield Row("At 200x55: the most written for a flip", flip_bytes, "bytes", target="under 4 KB")
    yield Row(f"At 200x55: written by two idle boards in {IDLE_SECONDS} s", written, "bytes", target="none")
