"""JSON that is nested too deeply to read counts as damage, wherever in the data folder it is."""

import sqlite3
from contextlib import closing

import pytest

from kitchen_tui.table.storage import database
from tests.support.processes import QUICK_RUMMY, Join, Serve, run

NESTED = b'{"later": ' + b"[" * 1_000_000


def test_a_table_opens_and_is_joined_whatever_the_small_files_hold(home):
    paths = [home / name for name in ("settings.json", "options/network.json", "decks/recent.json")]
    paths.append(home / "seats/table.0.json")
    for path in paths:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(NESTED)
    with Serve() as host, Join(host.address, "Ann") as ann:
        ann.expect("view", phase="lobby")
    hosted = run("host", "--plain", "--port", 0, "--name", "Ann", input="quit\n")
    assert hosted.returncode == 0
    assert "settings.json cannot be read (it is nested too deeply)" in hosted.stderr
    assert all(path.read_bytes() == NESTED for path in paths)


@pytest.mark.parametrize("column", ["seating", "header"])
def test_a_saved_game_is_called_damaged(home, column):
    with Serve(*QUICK_RUMMY, "--bots", "easy", "--start-at", 2) as host, Join(host.address, "Ann") as ann:
        ann.expect("view", phase="playing")
    with closing(sqlite3.connect(home / database.FILE)) as store, store:
        store.execute(f"UPDATE games SET {column} = ?", [NESTED])
    resumed = run("serve", "--port", 0, "--resume")
    assert resumed.returncode == 1
    assert "is damaged" in resumed.stderr
