"""`kitchen serve` in its own process, and bare TLS clients in this one, so that one clock times a move."""

import asyncio
import json
import multiprocessing
import os
import subprocess
import time
from pathlib import Path
from statistics import mean, median

from net.client import dial
from net.errors import Closed
from net.frames import encode
from tests.bench.row import Row, memory_mib
from tests.support.processes import Serve, eager_move

GAMES = {
    "Cook-Off": ["--game", "cookoff", "--set", "look_time=0"],
    "Recipe Rummy": ["--game", "rummy"],
}
WARM_UP, MOVES = 1000, 3000


async def connect(port, **join):
    link = (await dial(["127.0.0.1"], port)).link
    link.send({"type": "join", **join})
    return link


async def next_view(link, phase=None, sizes=None):
    size = 0
    while True:
        message = await link.receive()
        assert message["type"] != "error", message
        if sizes is not None:
            size += len(encode(message))
        if message["type"] == "view" and phase in (None, message["phase"]):
            if sizes is not None:
                sizes.append(size)
            return message


async def play(port, seats, moves, sizes=None, after=None):
    """Milliseconds from sending each move until every seat holds it. A pass is told to no one else."""
    links = [await connect(port, name=f"Cook {seat}") for seat in range(seats)]
    views = [await next_view(link, "playing") for link in links]
    links, views = zip(*sorted(zip(links, views, strict=True), key=lambda pair: pair[1]["seat"]), strict=True)
    views, times = list(views), []
    while len(times) < moves:
        if views[0]["phase"] == "over":
            links[0].send({"type": "start"})
            views = [await next_view(link, "playing", sizes) for link in links]
        asked = [seat for seat, view in enumerate(views) if view["legal"]]
        request = {"type": "move", "prompt": views[asked[0]]["prompt"], "move": eager_move(views[asked[0]])}
        sent = time.perf_counter()
        links[asked[0]].send(request)
        for seat in range(seats) if len(asked) == 1 else asked[:1]:
            views[seat] = await next_view(links[seat], sizes=sizes)
        if len(asked) == 1:
            times.append((time.perf_counter() - sent) * 1000)
            if after:
                after(len(times))
    for link in links:
        link.close()
    return times


def watch(port, count, ready):
    async def drain(link):
        try:
            while True:
                await link.receive()
        except Closed:
            pass

    async def main():
        links = [await connect(port, name="Fan", watch=True) for _ in range(count)]
        for link in links:
            await next_view(link)
        ready.set()
        await asyncio.gather(*map(drain, links))

    asyncio.run(main())


def latency(options, seats=4, watchers=0):
    with Serve(*options, "--start-at", seats) as host:
        ready = multiprocessing.Event()
        gallery = multiprocessing.Process(target=watch, args=(host.port, watchers, ready))
        gallery.start()
        assert ready.wait(60)
        times = asyncio.run(play(host.port, seats, WARM_UP + MOVES))
        assert not watchers or gallery.is_alive(), "the watchers were dropped"
    gallery.join()
    return median(times[WARM_UP:])


def memory(options):
    sizes = {}
    with Serve(*options, "--start-at", 4) as host:

        def after(moves):
            if moves in (4000, 40_000):
                sizes[moves] = memory_mib(host.process.pid)

        asyncio.run(play(host.port, 4, 40_000, after=after))
    return sizes[4000], sizes[40_000]


def update_size(options):
    sizes = []
    with Serve(*options, "--no-save", "--start-at", 4) as host:
        asyncio.run(play(host.port, 4, MOVES, sizes))
    return mean(sizes)


def boardgame_io(peers):
    """The peer's figures: from a run made now if it is installed, or else from a file."""
    if not peers["node_modules"]:
        return peers.get("one_table", {})
    script = Path(__file__).parent / "peers" / "boardgame-io" / "bench.js"
    env = os.environ | {"NODE_PATH": str(peers["node_modules"].resolve())}
    return json.loads(subprocess.check_output(["node", script, "one_table"], env=env))["one_table"]


def beside_peer(options, runs, peers):
    """Our median and the peer's. The runs alternate, so that both meet the same noise."""
    pairs = [(latency(options), boardgame_io(peers).get("median_ms", 0)) for _ in range(runs)]
    return map(median, zip(*pairs, strict=True))


def measure(runs, peers):
    rummy = GAMES["Recipe Rummy"]

    def typical(*args):
        return median(latency(*args) for _ in range(runs))

    yield Row(
        "A move with 6 players and 50 watchers", typical(rummy, 6, 50), "ms", typical(rummy, 6), "at most 2x"
    )
    early, late = map(median, zip(*(memory(rummy) for _ in range(min(runs, 3))), strict=True))
    yield Row(
        "Memory of `serve` after 4,000 moves",
        early,
        "MiB",
        boardgame_io(peers).get("rss_mib", {}).get("end"),
        "at most 0.5x",
    )
    yield Row("The same after 40,000", late, "MiB", early, "flat")
    for title, options in GAMES.items():
        ours, theirs = beside_peer([*options, "--no-save"], runs, peers)
        yield Row(f"{title}: a move to 4 clients, `--no-save`", ours, "ms", theirs, "at most 1x")
        ours, theirs = beside_peer(options, runs, peers)
        yield Row(f"{title}: the same, saved", ours, "ms", theirs, "at most 2x")
        yield Row(f"{title}: an update to one client", update_size(options), "bytes", target="under 2 KB")
