"""Kill a host at random moments of flat-out play, and check what comes back."""

import asyncio
import json
from contextlib import closing
from random import Random

import msgspec

from kitchen_tui.table.protocol import records
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.storage.database import Store
from tests.support.processes import Serve, eager_move
from tests.support.tables import Tables, until

OPTIONS = {"cookoff": ["--set", "look_time=0", "--set", "target=20"], "rummy": []}


def saved_views():
    """For each saved step of the latest game, what each seat was to be told."""
    with closing(Store()) as store:
        header, _, steps = store.load(store.resumable()[0])
    header = records.read_header(header)
    told = []
    for number in range(len(steps)):
        match = Match(header, steps[: number + 1])
        views = [(match.prompts[s], match.legal[s], match.rules.view(match.state, s)) for s in (0, 1)]
        told.append(json.loads(msgspec.json.encode(views)))
    return told


def gist(view):
    return [view["prompt"], view["legal"], view["game"]]


async def keep_playing(player):
    answered = None
    while True:
        await player.until(lambda last=answered: player.view["legal"] and player.view["prompt"] != last)
        answered = player.view["prompt"]
        player.send("move", prompt=answered, move=eager_move(player.view))


async def kill_and_resume(game, kills, seed):
    """Returns how many updates were announced and found saved. A finished game is followed by a new one."""
    rng, checked = Random(seed), 0
    while kills:
        tables = Tables()
        host = await asyncio.to_thread(Serve, "--game", game, *OPTIONS[game], "--start-at", 2)
        try:
            tables.address = host.address
            players = [await tables.join("Ann"), await tables.join("Bob")]
            await players[0].until(lambda ann=players[0]: ann.view["phase"] == "playing")
            while kills and players[0].view["phase"] == "playing":
                checked += await _kill(host, players, rng.uniform(0, 0.06))
                host = await _resume(players)
                kills -= 1
        finally:
            host.kill()
            await tables.close()
    return checked


async def _kill(host, players, after):
    heard = [len(player.all("view")) for player in players]
    playing = [asyncio.create_task(keep_playing(player)) for player in players]
    await asyncio.sleep(after)  # the random moment
    host.process.kill()
    for task in playing:
        task.cancel()
    await until(lambda: all(player.client.link is None for player in players))
    assert host.kill() == ""
    saved, checked = saved_views(), 0
    for seat, player in enumerate(players):
        remaining = (step[seat] for step in saved)
        for view in player.all("view")[heard[seat] :]:
            assert gist(view) in remaining, "an announced move was lost"
            checked += 1
        if player.client._last_move:  # it would be sent again, and the comparison below would race it
            player.client._last_move = None
    return checked


async def _resume(players):
    saved = saved_views()[-1]
    for player in players:
        del player.last["view"]
    host = await asyncio.to_thread(Serve, "--resume", port=None)
    try:
        await until(lambda: all("view" in p.last and not p.table["paused"] for p in players))
        first = [next(m for m in p.seen[_last_return(p) :] if m["type"] == "view") for p in players]
        assert [gist(view) for view in first] == saved
    except BaseException:
        host.kill()
        raise
    return host


def _last_return(player):
    return max(at for at, message in enumerate(player.seen) if message.get("code") == "reconnected")
