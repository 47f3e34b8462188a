"""Whichever side dies or loses its link, at whichever step, exactly one machine ends up with the game."""

import asyncio
import os
import re
import sqlite3
import sys
from contextlib import asynccontextmanager, suppress

import msgspec
import pytest

from kitchen_tui.present import commands
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.table.server import handover
from kitchen_tui.table.storage import parcel
from kitchen_tui.table.storage.database import Store
from net.errors import Refusal
from tests.support.tables import stop_saving, until
from tests.table.test_handover import deal, freeze, plays_on, views
from tests.ui.plain.listener import Listener

# The methods that take each step, in order. A fault comes just before one, or just after.
STEPS = {
    "accept": "handover.Heir.accept",
    "reach": "handover.Giver._reach",
    "send": "handover.Giver._send",
    "keep": "Store.keep_arrival",
    "let go": "Store.let_go",
    "open": "Store.adopt",
    "follow": "handover.Giver._send_everyone_on",
}
DYING = """
import os, sys
from kitchen_tui.cli import main
from kitchen_tui.table.server import handover
from kitchen_tui.table.storage.database import Store
real = {method}
def die(*arguments):
    if {when!r} == "after":
        real(*arguments)
    os._exit(9)
{method} = die
main()
"""


def before_step(monkeypatch, step, action):
    """Once."""
    owner, _, name = STEPS[step].rpartition(".")
    owner = Store if owner == "Store" else getattr(handover, owner.partition(".")[2])
    real, actions = getattr(owner, name), [action]

    def wrapper(*arguments):
        while actions:
            actions.pop()()
        return real(*arguments)

    monkeypatch.setattr(owner, name, wrapper)


def cut_link_before(monkeypatch, step, client, loop):
    link = client.link

    def cut():
        link.send_frames = link._take = lambda data: None
        loop.call_soon_threadsafe(link.drop)

    before_step(monkeypatch, step, cut)


@asynccontextmanager
async def doomed(machine, when, step, *arguments):
    """The line mode as a real process, which ends with no tidying up, as after `kill -9`."""
    process = await asyncio.create_subprocess_exec(
        *[sys.executable, "-c", DYING.format(method=STEPS[step], when=when)],
        *[*arguments, "--name", machine.name, "--plain"],
        env=os.environ | {"KITCHEN_HOME": str(machine.home)},
        stdin=asyncio.subprocess.PIPE,
        stdout=asyncio.subprocess.PIPE,
    )

    async def read_line():
        return (await process.stdout.readline()).decode()

    try:
        yield Listener(read_line, process.stdin.write)
        assert await asyncio.wait_for(process.wait(), 60) == 9
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


async def stays(ann, why):
    await until(lambda: any(note.endswith("The table stays here.") for note in ann.notes))
    assert f"{why} The table stays here." in ann.notes
    assert ann.at.party.machine


@pytest.mark.parametrize("step", STEPS)
async def test_the_link_is_cut(machines, monkeypatch, step):
    ann, bob, _ = machines
    game_id = await deal(machines)
    before = views(machines)
    cut_link_before(monkeypatch, step, bob.at.party.client, asyncio.get_running_loop())
    await ann.offer(bob)
    await bob.accept()
    if step in ("let go", "open", "follow"):
        host = bob
    else:
        host = ann
        await stays(ann, "Bob has lost the connection.")
    await host.hosts(*machines)
    assert views(machines) == before
    assert [it.own_games for it in machines] == [{game_id} if it is host else set() for it in machines]
    await plays_on(machines)
    assert not any(game.arriving_from for game in bob.history)


@pytest.mark.parametrize(("when", "step"), [("before", "accept"), ("before", "keep"), ("after", "keep")])
async def test_the_heir_dies_before_it_has_promised(machines, when, step):
    ann, bob, cy = machines
    await ann.open_table()
    await cy.go_to(ann.address)
    async with doomed(bob, when, step, "join", ann.address) as line_mode:
        await until(lambda: ann.at.person("Bob"))
        await ann.at.deal()
        await ann.offer(bob)
        await line_mode.hear("Ann asks you to host the table. This computer will hold the whole deal")
        line_mode.type("yes")
    await stays(ann, "Bob has lost the connection.")
    assert (len(ann.own_games), bob.own_games) == (1, set())
    # With a parcel on his disk, Bob's Resume asks Ann, and sits down at her table.
    await (bob.open_table(resume="") if when == "after" else bob.go_to(ann.address))
    await ann.hosts(bob, cy)
    assert bob.history == []
    await plays_on(machines)


@pytest.mark.parametrize(("when", "old_host"), [("before", "stays"), ("before", "quits"), ("after", "quits")])
async def test_the_heir_dies_once_the_table_is_its_own(machines, when, old_host):
    ann, bob, cy = machines
    await ann.open_table()
    await cy.go_to(ann.address)
    async with doomed(bob, when, "open", "join", ann.address) as line_mode:
        await until(lambda: ann.at.person("Bob"))
        await ann.at.deal()
        await until(lambda: cy.at.board)
        before = views([ann, cy])
        await ann.offer(bob)
        await line_mode.hear("Type yes or no")
        line_mode.type("yes")
    told = await until(lambda: next((note for note in ann.notes if "--key" in note), None))
    (game,) = ann.history
    assert (game.handed_to, ann.own_games) == ("Bob", set())
    assert told.endswith(f"kitchen host --key {game.key}")
    if old_host == "quits":
        await ann.quit()
    if (when, old_host) == ("before", "quits"):
        with pytest.raises(Refusal, match="Ann was handing that game over, and is out of reach"):
            await bob.open_table(resume=game.id)
        with pytest.raises(Refusal, match="That key opens no table here"):
            await bob.open_table(key=parcel.new_key())
        await bob.open_table(key=game.key.upper())
    else:
        await bob.open_table(resume="")
    if old_host == "quits":
        await ann.go_to(bob.address)
    await bob.hosts(ann, cy)
    assert views([ann, cy]) == before
    await plays_on(machines)
    await bob.quit()
    with pytest.raises(Refusal, match="That key opens no table here"):  # or the game could go back in time
        await bob.open_table(key=game.key)


@pytest.mark.parametrize(
    ("when", "step"),
    [
        ("before", "reach"),
        ("before", "send"),
        ("before", "let go"),
        ("after", "let go"),
        ("before", "follow"),
    ],
)
async def test_the_giver_dies(machines, when, step):
    ann, bob, cy = machines
    async with doomed(ann, when, step, "host", "--port", "0", "--game", "rummy") as line_mode:
        address = (await line_mode.hear(r"kitchen join (\S+)"))[1]
        await bob.go_to(address)
        await cy.go_to(address)
        await line_mode.ask("start", "Playing")
        await until(lambda: bob.at.board and cy.at.board)
        before = views([bob, cy])
        await line_mode.ask("quit", "To hand the table over first, type host Bob or host Cy")
        line_mode.type("host Bob")
        await bob.accept()
    (game,) = ann.history
    assert len(ann.own_games | bob.own_games) == (0 if when == "after" else 1)
    assert not (ann.own_games and bob.own_games)
    if game.can_resume:
        host = ann
        await ann.open_table(resume="")
    else:
        host = bob
        if when == "after":  # nobody knows of the key but Ann's disk
            await bob.quit()
            await bob.open_table(key=game.key)
        await bob.hosts()
        await cy.quit()  # loopback has no discovery
        await cy.go_to(bob.address)
        await ann.go_to(bob.address)
    assert (host is bob) == (when == "after" or step == "follow")
    await host.hosts(*machines)
    assert views([bob, cy]) == before
    await plays_on(machines)
    assert not any(game.arriving_from for game in bob.history)


async def test_a_giver_who_dies_at_a_games_end_cannot_open_the_table_again(machines, monkeypatch):
    """If it could, the heir would be seated there, and would throw away the games that were put aside."""
    ann, bob, _ = machines
    put_aside = await deal([ann, bob], settings={"recipes": "3"}, bot_delay=0)
    ann.perform(requests.ToLobby())
    await until(lambda: ann.at.session.phase == "lobby")
    await ann.at.deal()
    for machine in (ann, bob):
        machine.perform(requests.StepAway(True))
    await until(lambda: bob.at.session.phase == "over" and bob.history)
    finished, autosave = ann.server.match, ann.server.autosave
    monkeypatch.setattr(autosave, "forget_key", lambda table: stop_saving(autosave))
    await ann.hand_to(bob, leaving=True)
    await ann.flow
    assert put_aside in bob.own_games
    with pytest.raises(Refusal, match="That game is over"):
        await ann.open_table(resume=finished.header.id)
    assert ann.call(ann.services.replay, finished.header.id).moves == len(finished.steps) - 1


def fill_the_disk(store):
    store._size_limit._next_check = float("inf")
    pages = store._db.execute("PRAGMA page_count").fetchone()[0]
    store._db.execute(f"PRAGMA max_page_count = {pages}")


@pytest.mark.parametrize(
    ("fault", "why"),
    [
        ("no", "Bob said no."),
        ("silence", "Bob did not answer in time."),
        ("full disk", "Bob's computer cannot save the game. Its disk may be full."),
        ("newer parcel", "Bob's Kitchen is too old to host this table, or is run by a program."),
        ("firewall", "Bob's computer cannot be reached from here. Its firewall may be in the way."),
    ],
)
async def test_the_host_is_told_why_it_stays(machines, monkeypatch, fault, why):
    ann, bob, _ = machines
    game_id = await deal(machines)
    if fault == "silence":
        monkeypatch.setattr(handover, "ANSWER_TIME", 0.01)
    elif fault == "full disk":
        keep = Store.keep_arrival
        monkeypatch.setattr(Store, "keep_arrival", lambda it, arrival: (fill_the_disk(it), keep(it, arrival)))
    elif fault == "newer parcel":
        before_step(monkeypatch, "send", lambda: monkeypatch.setattr(parcel, "FORMAT", 2))
        read = parcel.read_parcel
        monkeypatch.setattr(parcel, "read_parcel", lambda data: (setattr(parcel, "FORMAT", 1), read(data))[1])
    elif fault == "firewall":
        monkeypatch.setattr(handover.Server, "accept", lambda server, transport: transport.abort())
    await ann.offer(bob)
    if fault == "no":
        await until(bob.at.presenter.dialog)
        bob.call(bob.at.choose, "No")
    elif fault != "silence":
        await bob.accept()
    await stays(ann, why)
    assert (ann.own_games, bob.history) == ({game_id}, [])
    assert not list(ann.home.glob("seats/*"))
    await plays_on(machines)


async def test_a_host_who_cannot_record_it_keeps_the_table(machines, monkeypatch):
    ann, bob, _ = machines
    game_id = await deal(machines)
    database = ann.server.autosave._store._db
    before_step(monkeypatch, "let go", lambda: database.execute("PRAGMA query_only = ON"))
    await ann.offer(bob)
    await bob.accept()
    await until(lambda: any(re.match("Saved games cannot be kept.* stays here", it) for it in ann.notes))
    await until(lambda: not bob.history)
    assert ann.own_games == {game_id}
    await plays_on(machines)


async def test_two_terminals_of_one_account_are_told_to_resume_instead(machines):
    ann, bob, _ = machines
    bob.home = ann.home
    await deal([ann, bob])
    await ann.offer(bob)
    await bob.accept()
    await stays(ann, "Bob shares this computer's saved games. Stop the table, and they can resume it.")


@pytest.mark.parametrize("outcome", ["withdrawn", "handed over"])
async def test_a_frozen_table_loses_no_move_and_its_parcel_shows_no_card(machines, monkeypatch, outcome):
    ann, bob, _ = machines
    await deal(machines)
    table, go_on = ann.server, await freeze(ann, bob, monkeypatch)
    with sqlite3.connect(bob.home / "games.sqlite3") as database:
        (kept,) = database.execute("SELECT arrival FROM arrivals").fetchone()
    database.close()
    arrival = msgspec.msgpack.decode(kept, type=parcel.Arrival)
    assert table.match.state.seed.encode() not in kept
    assert parcel.unseal(arrival.parcel, parcel.new_key()) is None
    contents = parcel.unseal(arrival.parcel, ann.at.party.machine._listeners.giver._key)
    assert contents.games[0].steps == table.match.steps
    assert b"PRIVATE KEY" not in msgspec.msgpack.encode(contents)

    ann.perform(commands.Play(ann.at.board.scene.legal[0]))
    if outcome == "withdrawn":
        ann.perform(commands.WithdrawOffer())
    else:
        go_on()
    host = ann if outcome == "withdrawn" else bob
    await until(lambda: host.at.party.machine and len(host.server.match.steps) == 2)
    await host.hosts(*machines)
    assert len(table.match.steps) == (2 if outcome == "withdrawn" else 1)


async def test_a_host_cannot_make_a_guest_take_a_table(machines):
    ann, bob, _ = machines
    await deal([ann, bob])
    loop, broadcaster = ann.at.party.machine._loop, ann.server.broadcaster
    for message in (messages.ParcelPart(1, 1, ""), messages.ParcelKey("key"), messages.Chat("Ann", "hi")):
        loop.call_soon_threadsafe(broadcaster.tell_all, message)
    await until(lambda: "Ann: hi" in bob.notes)
    assert not (bob.home / "games.sqlite3").exists()
    assert bob.at.party.machine is None
