"""The browser door, in Chromium's emulation of a phone."""

import contextlib
import statistics
import tempfile
import time
from pathlib import Path

from tests.bench.row import Row
from tests.web.conftest import WebEvening
from tests.web.phone import chromium
from tests.web.tap_player import TapPlayer

PHONES, FLIPS = 5, 12
GAME = ["--game", "cookoff", "--set", "look_time=0", "--set", "actions=off", "--set", "target=20"]
# Each page notes by the machine's clock when it is tapped, and when it has painted. A canvas only records its
# strokes until the end of the frame, which a message waits for. `seen` is when some words first stood on its
# screen, counted from the start of its navigation.
PROBE = """
    const now = () => performance.timeOrigin + performance.now();
    Object.assign(window, { arrived: [], painted: [], tapped: 0, seen: 0 });
    addEventListener("touchend", () => (tapped = now()), true);
    const waiting = setInterval(() => {
        const terminal = document.getElementById("terminal")?.terminal;
        if (!terminal) return;
        clearInterval(waiting);
        terminal.onWriteParsed(() => arrived.push(now()));
        const { port1, port2 } = new MessageChannel();
        terminal.onRender(() => {
            let found = false;
            for (let y = 0; y < terminal.rows && !seen; y++)
                found ||= /Table talk|YOUR HAND/.test(terminal.buffer.active.getLine(y).translateToString());
            port1.postMessage(found);
        });
        port2.onmessage = ({ data: found }) => {
            painted.push(now());
            if (found) seen ||= performance.now();
        };
    }, 5);
"""
LOADED = "performance.getEntries().reduce((sum, entry) => sum + (entry.transferSize ?? 0), 0)"


def measure(runs, peers):
    with tempfile.TemporaryDirectory() as folder, chromium() as new_profile:
        trials = []
        for _ in range(runs):
            with contextlib.ExitStack() as stack:
                trials.append(trial(WebEvening(Path(folder), stack, new_profile)))
    lobby, loaded, flip, arrival, reload, resume = map(statistics.median, zip(*trials, strict=True))
    yield Row("From opening the link to the lobby", lobby, "ms", target="at most 1.5 s")
    yield Row("The page's first load", loaded / 1000, "KB", target="under 200 KB")
    yield Row(f"A tap to every other screen, {PHONES} phones", flip, "ms", target="at most 50 ms")
    yield Row("The same, until every page has the update", arrival, "ms")
    yield Row("Back in the seat after a reload", reload, "ms", target="at most 3 s")
    yield Row("Back in the seat after the host resumes", resume, "ms", target="at most 3 s")


def trial(evening):
    evening.serve(*GAME)
    phones, waits = [], []
    for number in range(PHONES):
        profile = evening.profile()
        profile.add_init_script(PROBE)
        phones.append(evening.phone(f"Cook{number}", profile=profile))
        waits.append(seen(phones[-1]))
    first, *others = phones
    loaded = first.page.evaluate(LOADED)
    first.tap("Start the game")
    flip, arrival = map(statistics.median, zip(*flips(phones), strict=True))
    first.page.reload()
    reload = seen(first)

    for phone in others:
        phone.page.close()
    evening.host.kill()
    first.wait_for("Reconnecting")
    first.page.evaluate("document.getElementById('terminal').terminal.reset(); seen = 0")
    evening.serve("--resume", web=[])
    listening = time.time() * 1000
    resume = seen(first) + first.page.evaluate("performance.timeOrigin") - listening
    return statistics.median(waits), loaded, flip, arrival, reload, resume


def seen(phone):
    return phone.page.wait_for_function("() => seen", polling=100).json_value()


def delay(page, what, since):
    return page.wait_for_function(f"() => {what}.find((at) => at > {since})").json_value() - since


def flips(phones):
    """For each flip, made on still screens: the times until the last other page painted it, and had it."""
    players, times = [TapPlayer(phone) for phone in phones], []
    deadline = time.monotonic() + 180
    while len(times) < FLIPS:
        assert time.monotonic() < deadline, phones[0].text
        for player in players:
            if " YOUR " not in player.phone.text.replace("YOUR HAND", ""):
                continue
            while any(phone.page.evaluate("Date.now() - painted.at(-1) < 500") for phone in phones):
                time.sleep(0.1)
            before = player.taps["tile"]
            player.step()
            time.sleep(0.3)  # look at no page meanwhile, which would slow it
            if player.taps["tile"] > before:
                tapped = player.phone.page.evaluate("tapped")
                others = [phone.page for phone in phones if phone is not player.phone]
                times.append(
                    [max(delay(page, what, tapped) for page in others) for what in ("painted", "arrived")]
                )
    return times
