import gzip
import json
import sqlite3
import sys
from contextlib import closing

import psutil
import pytest

from kitchen_tui import builtin, games
from kitchen_tui.cli.services import GUEST_SCREENS, LocalServices
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.server import autosave, listeners
from kitchen_tui.table.storage import database
from net.errors import Refusal
from net.link import Link
from tests.support.killing import kill_and_resume
from tests.support.processes import QUICK_RUMMY, Join, Serve
from tests.support.processes import play as play_processes
from tests.support.rigging import claim_toast
from tests.support.tables import play


def after_moves(tables, moves):
    return lambda view: len(tables.table.match.steps) > moves


@pytest.mark.parametrize("game", games.NAMES)
async def test_no_announced_move_is_lost_to_kill_9(game):
    await kill_and_resume(game, kills=3, seed=1)


async def test_a_move_is_committed_before_anyone_hears_of_it(tables, monkeypatch):
    players = await tables.deal("Ann", "Bob")
    unsaved, send = [], Link.send_frames

    def watched(link, data):
        unsaved.append(len(tables.table.match.steps) - 1 - database.saved_games()[0].moves)
        send(link, data)

    with monkeypatch.context() as patch:
        patch.setattr(Link, "send_frames", watched)
        await play(players, stop=after_moves(tables, 5))
    assert set(unsaved) == {0}


async def test_a_resumed_game_waits_for_its_players_before_its_clocks_run(tables):
    ann, bob = await tables.deal("Ann", "Bob", settings={"burn_window": "30"}, turn_time=99)
    await claim_toast(tables.table, ann, holders=[1])
    await bob.catch_up()
    await tables.listeners.close()
    await ann.bye(), await bob.bye()
    await tables.open(resume="")
    ann_again = await tables.join("Ann")
    await ann_again.catch_up()
    assert (ann_again.table["paused"], ann_again.view["clocks"]) == (True, [])
    assert (ann_again.view["game"], ann_again.table["turn_time"]) == (ann.view["game"], 99)
    bob_again = await tables.join("Bob")
    assert (bob_again.view["prompt"], bob_again.view["legal"]) == (bob.view["prompt"], bob.view["legal"])
    await ann_again.until(lambda: ann_again.view["clocks"])


async def test_the_host_can_carry_on_without_the_others(tables):
    ann, _ = await tables.deal("Ann", "Bob")
    await claim_toast(tables.table, ann, holders=[1])
    await tables.listeners.close()
    await ann.bye()
    await tables.open(resume="")
    ann = await tables.join("Ann")
    await ann.ask("carry_on")
    await ann.until(lambda: ann.view["game"]["step"] == "cook")


async def test_a_saved_game_has_its_own_copy_of_the_deck(tables, tmp_path):
    deck = tmp_path / "ours.toml"
    deck.write_bytes(builtin.decks("cookoff")["diner"].replace(b"Pizza", b"Calzone"))
    (ann,) = await tables.deal("Ann", bots=["normal"], deck=str(deck))
    assert str(tmp_path) not in str(ann.seen)
    await play([ann], stop=after_moves(tables, 12))
    await tables.listeners.close()
    await ann.bye()
    deck.unlink()
    await tables.open(resume="")
    again = await tables.join("Ann")
    assert again.last["deck"] == ann.last["deck"]
    await play([again])


async def test_two_tables_share_the_store_but_never_a_game(tables):
    first = await tables.deal("Ann", "Bob")
    game_id = tables.table.match.header.id
    second = await tables.deal("Mei", "Raj", game="rummy")
    for typed in ("", game_id):
        with pytest.raises(Refusal, match="being played at another table"):
            await tables.open(resume=typed)
    await play(first)
    await play(second)
    assert [(game.game, game.finished) for game in database.saved_games()] == [
        ("rummy", True),
        ("cookoff", True),
    ]


async def test_a_finished_game_is_replayed_and_not_resumed(tables):
    ann, _ = players = await tables.deal("Ann", "Bob")
    game_id = tables.table.match.header.id
    with pytest.raises(Refusal, match="not over"):
        LocalServices().replay(game_id)
    await play(players)
    await tables.listeners.close()
    with pytest.raises(Refusal, match="kitchen replay"):
        await tables.open(resume=game_id)
    replay = LocalServices().replay(game_id[:4])
    assert replay.scene(0, 0).view.hand == next(v for v in ann.all("view") if v["game"])["game"]["hand"]
    assert (replay.scene(0, 0).view.revealed, len(replay.scene(0, None).view.revealed)) == (None, 42)
    assert replay.scene(len(replay) - 1, 1).view.outcome.winners == ann.view["game"]["outcome"]["winners"]


@pytest.fixture
async def finished(tables):
    players = await tables.deal("Ann", "Bob", game="rummy", seed=2)
    await play(players)
    with closing(database.Store()) as saved:
        return saved.record(tables.table.match.header.id)


def edited(data, old, new):
    text = gzip.decompress(data)
    assert old in text
    return gzip.compress(text.replace(old, new))


async def test_a_record_holds_no_token_code_or_key(tables, finished):
    header, *steps = map(json.loads, gzip.decompress(finished).splitlines())
    assert set(header) == {
        "format",
        "id",
        "game",
        "title",
        "started",
        "names",
        "settings",
        "deck",
        "bots",
        "bot_played",
    }
    assert {key for step in steps for key in step} == {"seat", "move", "events", "state", "prompts", "auto"}


async def test_a_damaged_record_is_refused_with_the_reason(finished):
    middle = len(finished) // 2
    lines = gzip.decompress(finished).split(b"\n")
    for data, reason in [
        (finished[:middle], "its end is missing"),
        (
            finished[:middle] + bytes([finished[middle] ^ 1]) + finished[middle + 1 :],
            "checksum|end is missing",
        ),
        (b"hello", "checksum"),
        (gzip.compress(lines[0]), "no moves"),
        (gzip.compress(b"\n".join(lines[:-1])), "not over"),
        (edited(finished, b'"format":1', b'"format":2'), "newer Kitchen"),
        (edited(finished, b'"names":["Ann","Bob"]', b'"names":[]'), "players"),
        (edited(finished, b'"turn":0', b'"turn":9'), "step 0"),
        (edited(finished, b'"winners":[', b'"winners":[7,'), "cannot be read"),
    ]:
        with pytest.raises(Refusal, match=reason):
            Replay(data)
    assert Replay(edited(finished, b'"Ann"', b'"\\u001b[2J"')).names[0] == "[2J"


def newer_store(path):
    with closing(sqlite3.connect(path)) as db:
        db.executescript("CREATE TABLE future (x); PRAGMA user_version = 2")


def torn_store(path):
    database.Store().close()
    data = path.read_bytes()
    path.write_bytes(data[:4096] + b"\xff" * (len(data) - 4096))


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda path: path.write_bytes(b"a letter to Gran"), "damaged"),
        (torn_store, "damaged"),
        (newer_store, "newer"),
    ],
)
async def test_a_damaged_or_newer_store_is_never_overwritten(tables, home, spoil, reason):
    home.mkdir()
    spoil(path := home / database.FILE)
    before = path.read_bytes()
    host, ann = await tables.host(game="rummy", settings={"recipes": "3"}, bots=["normal"], start_at=2)
    await play([ann])
    await host.close()
    (warning,) = [notice["message"] for notice in ann.all("notice") if notice["code"] == "host_warning"]
    assert reason in warning
    with pytest.raises(Refusal, match=reason):
        database.saved_games()
    assert path.read_bytes() == before


async def test_a_home_that_cannot_be_written_is_reported_to_the_host_alone(tables, home, monkeypatch):
    monkeypatch.setattr(autosave, "RETRY_TIME", 0.01)
    home.write_text("a file, so nothing can be made inside it, even by root")
    _, ann = await tables.host(game="rummy", settings={"recipes": "4"}, start_at=2)
    bob = await tables.join("Bob")
    await ann.until(lambda: "goes on unsaved" in str(ann.all("notice")))
    await play([ann, bob], stop=lambda view: view["prompt"] > 3)
    assert str(home) not in str(bob.seen)
    home.unlink()
    await play([ann, bob])
    assert "Saving works again" in str(ann.all("notice"))
    assert len(LocalServices().replay(database.saved_games()[0].id)) > 10


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux, to shrink a running process's disk")
def test_a_disk_that_fills_up_is_reported_and_the_game_goes_on(home, tmp_path):
    with Serve(*QUICK_RUMMY, "--bots", "normal", "--start-at", 2) as host:
        with Join(host.address, "Ann", home=tmp_path / "ann") as ann:
            ann.expect("view", phase="playing")
            room_left = (home / "games.sqlite3-wal").stat().st_size
            psutil.Process(host.process.pid).rlimit(psutil.RLIMIT_FSIZE, (room_left, room_left))
            play_processes([ann])
        assert host.kill().count("The game goes on unsaved.") == 1
    assert not database.saved_games()[0].finished


async def test_resuming_opens_no_more_doors_than_the_table_had(tables, monkeypatch):
    await tables.deal("Ann", bots=["easy"], advertise=False, bot_delay=7)
    await tables.listeners.close()
    monkeypatch.delenv("KITCHEN_BIND")
    resumed = listeners.Listeners(
        TableOptions(resume=""), None, GUEST_SCREENS
    )  # never opened: a mistake here would listen everywhere
    resumed.table.close()
    assert (resumed.table.doors.bind, resumed.table.doors.advertise, resumed.table.move_timers.bot_delay) == (
        "127.0.0.1",
        False,
        7,
    )


async def test_a_resumed_game_waits_even_for_those_who_had_left_on_purpose(tables):
    for player in await tables.deal("Ann", "Bob", turn_time=99):
        await player.client.leave()
    await tables.listeners.close()
    assert (await tables.open(resume="")).pause.is_on
