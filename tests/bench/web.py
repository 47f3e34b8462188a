"""The browser door, in Chromium's emulation of a phone, beside a bare page on the same transport."""

import contextlib
import re
import statistics
import sys
import time
from pathlib import Path

from tests.bench.row import Row, cpu_seconds, memory_mib
from tests.support.processes import SEEDED_KITCHEN, JsonProcess, Serve
from tests.web.phone import LARGE, chromium

PHONES, FLIPS = 5, 12
STILL = 0.8  # seconds between taps, so that each is made on still screens
GAME = ["--game", "cookoff", "--set", "look_time=0", "--set", "actions=off", "--set", "target=20"]
BARE = [sys.executable, str(Path(__file__).with_name("bare_page.py"))]
# Each page notes by the machine's clock when it is tapped, when its elements change, and when it has painted
# them, which a message posted during that frame waits for. `seen` is the first painting of the table.
PROBE = """
    const now = () => performance.timeOrigin + performance.now();
    Object.assign(window, { arrived: [], painted: [], tapped: 0, seen: 0 });
    addEventListener("touchend", () => (tapped = now()), true);
    const { port1, port2 } = new MessageChannel();
    port2.onmessage = ({ data: isAtTable }) => {
        painted.push(now());
        if (isAtTable) seen ||= now();
    };
    new MutationObserver(() => {
        arrived.push(now());
        const isAtTable = !seen && Boolean(document.querySelector("#root:not([inert]) [data-press]"));
        requestAnimationFrame(() => port1.postMessage(isAtTable));
    }).observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
"""
DOWNLOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def measure(runs, peers):
    with chromium() as new_profile:
        trials = [kitchen(new_profile) | bare(new_profile) | shut_door() for _ in range(runs)]
    got = {name: statistics.median(trial[name] for trial in trials) for name in trials[0]}
    yield Row("A phone, from opening the link to the lobby", got["lobby"], "ms", target="at most 300 ms")
    yield Row("Back in the seat after a reload", got["reload"], "ms", target="at most 300 ms")
    yield Row("Back in the seat after the host resumes", got["resume"], "ms")
    tap = f"A tap to every other screen, with {PHONES} phones"
    yield Row(tap, got["painted"], "ms", got["bare painted"], "within 2x")
    yield Row("The same, until every page has the update", got["arrived"], "ms", got["bare arrived"])
    yield Row("The host's CPU time for that tap", got["cpu"], "ms")
    yield Row("The page's first load, with the lobby", got["load"], "KB", target="under 60 KB")
    yield Row("The host's memory for each phone", got["memory"], "MiB", target="under 3 MB")
    yield Row("The host's memory with the door shut, beside open", got["shut"], "MiB", got["open"])
    yield Row("The host's CPU time in 2 s with the door shut", got["idle"], "ms", target="none")


@contextlib.contextmanager
def blank_pages(new_profile):
    with contextlib.ExitStack() as stack:
        profiles = [stack.enter_context(contextlib.closing(new_profile(LARGE))) for _ in range(PHONES)]
        for profile in profiles:
            profile.add_init_script(PROBE)
        yield [profile.new_page() for profile in profiles]


def kitchen(new_profile):
    with blank_pages(new_profile) as pages:
        first, frames, waits = pages[0], [], []
        first.on("websocket", lambda socket: socket.on("framereceived", lambda frame: frames.append(frame)))
        with Serve("--web-port", 0, *GAME, kitchen=SEEDED_KITCHEN) as host:
            got = {"open": memory_mib(host.process.pid)}
            for number, page in enumerate(pages):
                page.goto(f"{host.seen[0]['web_url']}?name=Cook{number}")
                waits.append(seen(page) - page.evaluate("performance.timeOrigin"))
                if page is first:
                    got["load"] = (page.evaluate(DOWNLOADED) + len("".join(frames).encode())) / 1000
            got["lobby"] = statistics.median(waits)
            time.sleep(STILL)
            first.get_by_role("button", name="Start the game").tap()
            got |= flips(pages, host.process.pid)
            got["memory"] = (memory_mib(host.process.pid) - got["open"]) / PHONES
            time.sleep(STILL)
            first.reload()
            got["reload"] = seen(first) - first.evaluate("performance.timeOrigin")
            for page in pages[1:]:
                page.close()
        first.get_by_text("Reconnecting").wait_for()
        first.evaluate("seen = 0")
        with Serve("--resume"):
            listening = time.time() * 1000
            return got | {"resume": seen(first) - listening}


def flips(pages, host_pid):
    """Each player flips three tiles, and ends their turn."""
    times, cpu = [], []
    while len(times) < FLIPS:
        time.sleep(STILL)
        page = next(page for page in pages if "Your turn" in page.title())
        for _ in range(3):
            before = cpu_seconds(host_pid)
            times.append(tap(page.get_by_role("button", name=re.compile(r"^[A-F]\d$")).first, pages))
            cpu.append(cpu_seconds(host_pid) - before)
        if (pass_up := page.get_by_role("button", name="Don't cook")).count():
            pass_up.tap()
            time.sleep(STILL)
        page.get_by_role("button", name="End turn").tap()
    arrived, painted = map(statistics.median, zip(*times, strict=True))
    return {"arrived": arrived, "painted": painted, "cpu": statistics.mean(cpu) * 1000}


def bare(new_profile):
    with blank_pages(new_profile) as pages, JsonProcess(kitchen=BARE) as host:
        port = host.expect("listening")["port"]
        for page in pages:
            page.goto(f"http://127.0.0.1:{port}/")
            page.wait_for_function("() => document.title === 'Ready'")
        time.sleep(STILL)
        times = [tap(pages[at // 3].get_by_role("button").nth(at), pages) for at in range(FLIPS)]
    arrived, painted = map(statistics.median, zip(*times, strict=True))
    return {"bare arrived": arrived, "bare painted": painted}


def shut_door():
    """That its libraries are not even imported is a test, in tests/end_to_end/test_doors.py."""
    with Serve(*GAME) as host:
        time.sleep(STILL)
        before = cpu_seconds(host.process.pid)
        time.sleep(2)
        return {"shut": memory_mib(host.process.pid), "idle": (cpu_seconds(host.process.pid) - before) * 1000}


def seen(page):
    return page.wait_for_function("() => seen", polling=100).json_value()


def tap(button, pages):
    """The times until the last other page had the change, and until it had painted it."""
    button.tap()
    time.sleep(STILL)  # look at no page meanwhile, which would slow it
    tapped = button.page.evaluate("tapped")
    others = [page for page in pages if page is not button.page]
    arrivals = [next_after(page, "arrived", tapped) for page in others]
    paintings = [next_after(page, "painted", at) for page, at in zip(others, arrivals, strict=True)]
    return max(arrivals) - tapped, max(paintings) - tapped


def next_after(page, times, since):
    return page.wait_for_function(f"() => {times}.find((at) => at > {since})").json_value()
