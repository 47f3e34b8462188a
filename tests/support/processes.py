"""`kitchen serve --json` and `kitchen join --json` as real processes."""

import json
import os
import queue
import subprocess
import sys
import threading
import time

KITCHEN = [sys.executable, "-m", "kitchen_tui"]
WITH_SEEDS = """
from itertools import count
from kitchen_tui.cli import main
from kitchen_tui.table.server.listeners import Listeners
init, seeds = Listeners.__init__, (f"{number:064x}" for number in count(1))
Listeners.__init__ = lambda self, options, name, command, _=None: init(self, options, name, command, seeds)
main()
"""
SEEDED_KITCHEN = [sys.executable, "-c", WITH_SEEDS]  # there is no flag for it, or a host could cheat
QUICK_COOKOFF = ["--game", "cookoff", "--set", "look_time=0", "--set", "target=5", "--bot-delay", "0"]
QUICK_RUMMY = ["--game", "rummy", "--set", "recipes=3", "--bot-delay", "0"]


def run(*args, env=None, **options):
    """Run `kitchen` to its end."""
    argv = [*KITCHEN, *map(str, args)]
    environment = os.environ | (env or {})
    return subprocess.run(argv, capture_output=True, text=True, timeout=120, env=environment, **options)


class JsonProcess:
    """`wrap` turns the command into the one to run, for example inside a network namespace."""

    def __init__(self, *args, home=None, wrap=list, kitchen=KITCHEN, **popen):
        self.seen = []
        self.view = None
        self._lines = queue.Queue()
        self.process = subprocess.Popen(
            wrap([*kitchen, *map(str, args), "--json"]),
            env=os.environ | ({"KITCHEN_HOME": str(home)} if home else {}),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            **popen,
        )
        self._reader = threading.Thread(target=self._read, daemon=True)
        self._reader.start()

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.kill()

    def send(self, message):
        self.process.stdin.write(json.dumps(message).encode() + b"\n")
        self.process.stdin.flush()

    def next(self, timeout=40):
        """The next message, or None if none comes in time."""
        try:
            line = self._lines.get(timeout=timeout)
        except queue.Empty:
            return None
        assert line, f"it ended: {self.process.stderr.read().decode()}"
        self.seen.append(message := json.loads(line))
        if message["type"] == "view":
            self.view = message
        return message

    def expect(self, kind, test=None, timeout=40, **fields):
        """Skip to the next message of a type that has these fields and passes `test`."""
        deadline = time.monotonic() + timeout
        while message := self.next(max(0, deadline - time.monotonic())):
            if message["type"] == kind and fields.items() <= message.items() and (not test or test(message)):
                return message
        raise AssertionError(f"no {kind} with {fields}; the last were {self.seen[-3:]}")

    def move(self, move):
        self.send({"type": "move", "prompt": self.view["prompt"], "move": move})

    def kill(self):
        """End it at once, and return what it wrote to standard error."""
        self.process.kill()
        self.process.wait()
        self._reader.join()
        if self.process.stderr.closed:
            return ""
        with self.process:
            return self.process.stderr.read().decode()

    def _read(self):
        for line in self.process.stdout:
            self._lines.put(line)
        self._lines.put(b"")


class Serve(JsonProcess):
    def __init__(self, *args, port=0, **options):
        super().__init__("serve", *(["--port", port] if port is not None else []), *args, **options)
        try:
            listening = self.expect("listening", timeout=120)  # both doors, under Wine, on a busy machine
        except BaseException:
            self.kill()
            raise
        self.port, self.ssh_port, self.code = listening["port"], listening["ssh_port"], listening["code"]
        self.address = f"127.0.0.1:{self.port}"


class Join(JsonProcess):
    def __init__(self, address, name, *args, **options):
        super().__init__("join", *([address] if address else []), "--name", name, *args, **options)


def eager_move(view):
    """A move that gets a game somewhere without any memory."""
    legal = view["legal"]
    for wanted in ("cook", "lay_down", "swap", "pass", "give"):
        if found := [move for move in legal if move["do"] == wanted]:
            return found[0]
    flips = [move for move in legal if move["do"] == "flip"]
    return flips[view["prompt"] * 7 % len(flips)] if flips else legal[0 if legal[0]["do"] == "draw" else -1]


def play(players, until=lambda view: view["phase"] == "over", timeout=120):
    """Answer every prompt of each process until all their views pass `until`."""
    deadline, answered = time.monotonic() + timeout, {}
    while not all(player.view and until(player.view) for player in players):
        assert time.monotonic() < deadline, [player.view for player in players]
        for player in players:
            view = player.view
            if view and view["legal"] and not until(view) and answered.get(player) != view["prompt"]:
                answered[player] = view["prompt"]
                player.move(eager_move(view))
            player.next(0.002)
