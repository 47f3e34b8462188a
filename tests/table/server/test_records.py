"""A large record waits for its reader, and a nearly full disk still takes a finished game."""

import asyncio
import random
import shutil

import pytest

from kitchen_tui.table.protocol import records
from kitchen_tui.table.storage import database
from net import limits
from tests.support.processes import QUICK_RUMMY, Join, Serve
from tests.support.processes import play as play_processes
from tests.support.tables import play, until


@pytest.fixture
def large_records(monkeypatch):
    """As large as 200 recipes make them, without the thousands of moves: readers ignore what follows gzip."""
    pack, padding = records.pack, random.Random(1).randbytes(4 * limits.MAX_UNSENT)
    monkeypatch.setattr(records, "pack", lambda header, steps: pack(header, steps) + padding)


def whole_records(player):
    return [part["id"] for part in player.all("record") if part["part"] == part["parts"]]


def codes(player):
    return {notice["code"] for notice in player.all("notice")}


@pytest.mark.usefixtures("large_records")
async def test_a_large_record_reaches_a_seated_host_and_a_guest_though_the_table_closes_at_once(tables):
    host, ann = await tables.host(game="rummy", settings={"recipes": "3"}, start_at=2)
    bob = await tables.join("Bob")
    await play([ann, bob])
    await ann.until(lambda: whole_records(ann))
    await host.close()
    assert (await bob.bye())["code"] == (await ann.bye())["code"] == "closed"
    assert whole_records(bob) == whole_records(ann)
    assert not codes(bob) & {"reconnecting", "record_lost"}


@pytest.mark.usefixtures("large_records")
async def test_a_record_waits_for_its_reader_and_starts_again_after_a_drop(tables):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy")
    reading, keep = asyncio.Event(), bob.client._keep_record

    async def slowly(part):
        await reading.wait()
        return await keep(part)

    bob.client._keep_record = slowly
    playing = asyncio.create_task(play([ann, bob]))
    await ann.until(lambda: whole_records(ann))
    assert (ann.person("Bob")["away"], whole_records(bob)) == (False, [])
    playing.cancel()
    bob.client.drop_link()
    reading.set()
    await until(lambda: whole_records(bob))
    assert "record_lost" not in codes(bob)


@pytest.mark.usefixtures("large_records")
async def test_leaving_while_a_record_arrives_waits_for_the_rest(tables):
    ann, bob = await tables.deal("Ann", "Bob", game="rummy")
    playing = asyncio.create_task(play([ann, bob]))
    await bob.until(lambda: bob.view["phase"] == "over")
    playing.cancel()
    assert whole_records(bob) == []
    await bob.client.leave()
    assert (await bob.bye())["code"] == "left"
    assert (len(whole_records(bob)), bob.notices("record_lost")) == (1, [])


def test_a_long_game_fits_in_little_more_room_than_its_moves(home, tmp_path):
    resource = pytest.importorskip("resource")
    if not hasattr(resource, "prlimit"):
        pytest.skip("needs Linux, to shrink a running process's disk")
    with Serve(*QUICK_RUMMY, "--set", "recipes=6", "--bots", "normal", "--start-at", 2) as host:
        resource.prlimit(host.process.pid, resource.RLIMIT_FSIZE, (2**20, 2**20))
        with Join(host.address, "Ann", home=tmp_path / "ann") as ann:
            play_processes([ann])
        assert (home / f"{database.FILE}-wal").stat().st_size < 2**18
        assert host.kill() == ""
    assert database.saved_games()[0].finished


async def test_a_finished_game_is_kept_as_a_record_when_there_is_no_room_for_its_moves(
    tables, home, monkeypatch, capsys
):
    disk = shutil.disk_usage(home.parent)

    def small_disk(path):
        return disk._replace(free=300_000 - sum(file.stat().st_size for file in home.glob("games.*")))

    monkeypatch.setattr(shutil, "disk_usage", small_disk)
    players = await tables.deal("Ann", "Bob", game="rummy", settings={"recipes": "8"})
    await play(players)
    warnings = capsys.readouterr().err.splitlines()
    assert "disk is full" in warnings[0]
    assert warnings[1] == "The finished game is saved after all."
    assert [game.finished for game in database.saved_games()] == [True]
