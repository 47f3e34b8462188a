"""Windows Python under Wine on one machine of a LAN, and Linux on another."""

import json
import subprocess
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import pytest

from tests.support.lan import Lan
from tests.support.processes import KITCHEN, QUICK_COOKOFF, QUICK_RUMMY, Join, Serve, eager_move, play

pytestmark = [pytest.mark.wine, pytest.mark.timeout(600)]

WINE = Path(__file__).parents[2] / ".ci" / "wine"
LINUX, WINDOWS = 1, 2


class Machines:
    """Starts Kitchen's processes on either machine."""

    def __init__(self, lan, folder, cleanup):
        self.lan, self._folder, self._cleanup = lan, folder, cleanup

    def start(self, machine, kind, *args, **options):
        where = {"home": self._folder / str(machine), "wrap": partial(self.lan.command, machine)}
        process = self._cleanup.enter_context(kind(*args, kitchen=self._kitchen(machine), **where, **options))
        self._cleanup.callback(self.kill, machine, process)
        return process

    def kill(self, machine, process):
        if machine == WINDOWS:  # the script then kills what it started
            process.process.terminate()
            process.process.wait()
        process.kill()

    def tables_seen_from(self, machine):
        return json.loads(self.lan.run(machine, [*self._kitchen(machine), "list", "--json"]).stdout)

    def _kitchen(self, machine):
        on_windows = ["env", f"NETNS={self.lan.namespace(WINDOWS)}", WINE, "-m", "kitchen_tui"]
        return on_windows if machine == WINDOWS else KITCHEN


@pytest.fixture
def machines(tmp_path):
    subprocess.run([WINE, "-c", "import kitchen_tui"], check=True)  # the first call installs
    with Lan(hosts=2) as lan, ExitStack() as cleanup:
        yield Machines(lan, tmp_path, cleanup)


@pytest.mark.parametrize(
    ("here", "there", "game"),
    [(WINDOWS, LINUX, QUICK_COOKOFF), (LINUX, WINDOWS, QUICK_RUMMY)],
    ids=["Windows hosts", "Linux hosts"],
)
def test_a_private_table_is_found_joined_killed_resumed_and_played_to_the_end(machines, here, there, game):
    host = machines.start(here, Serve, *game, "--private", "--start-at", 2, port=None)
    address = f"{machines.lan.address(here)}:6742"
    assert [(table["address"], table["private"]) for table in machines.tables_seen_from(there)] == [
        (address, True)
    ]
    ann = machines.start(there, Join, None, "Ann", "--code", host.code)
    bob = machines.start(here, Join, address, "Bob", "--code", host.code)
    play([ann, bob], until=lambda view: view["phase"] == "playing")
    table = next(message for message in ann.seen if message["type"] == "table")
    assert table["invite"]["addresses"] == [machines.lan.address(here)]
    mover = ann if ann.view["legal"] else bob
    mover.move(eager_move(mover.view))
    before = [player.expect("view")["game"] for player in (ann, bob)]

    machines.kill(here, host)
    machines.start(here, Serve, "--resume", port=None)
    for player, view in zip((ann, bob), before, strict=True):
        player.expect("notice", code="reconnected")
        assert player.expect("view")["game"] == view
    play([ann, bob])
    assert ann.view["game"]["outcome"] == bob.view["game"]["outcome"]
    assert ann.view["game"]["outcome"]["ranking"]
