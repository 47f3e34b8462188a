"""Real Chromium as a phone. It can reach nothing but this machine's loopback."""

import contextlib
import re
import shutil
import time

from tests.support.tools import require

SMALL, LARGE = "iPhone SE", "Pixel 7"
_FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
    "--no-proxy-server",
    "--disable-gpu",
]
# One string for each cell, so that wide characters keep their columns.
_CELLS = """() => {
    const terminal = document.getElementById("terminal").terminal;
    const each = (length, make) => Array.from({ length }, (_, at) => make(at));
    return each(terminal?.rows ?? 0, (y) => each(terminal.cols, (x) => {
        const cell = terminal.buffer.active.getLine(y).getCell(x);
        return cell.getWidth() ? cell.getChars() || " " : "";
    }).join("\\0"));
}"""

_POINT = """([x, y]) => {
    const { cols, rows } = document.getElementById("terminal").terminal;
    const { left, top, width, height } = document.querySelector(".xterm-screen").getBoundingClientRect();
    return [left + (x + 0.5) * width / cols, top + (y + 0.5) * height / rows];
}"""

# The canvas once the screen is still, and again once all of it has been painted afresh.
_PICTURES = """async () => {
    const { terminal } = document.getElementById("terminal"), canvas = document.querySelector("canvas");
    const picture = () => new Promise((done) => requestAnimationFrame(() => done(canvas.toDataURL())));
    let writes, seen = 0;
    terminal.onWriteParsed(() => seen++);
    for (;;) {
        writes = seen;
        const before = await picture();
        canvas.dispatchEvent(new Event("contextrestored"));
        const after = await picture();
        if (writes === seen) return [before, after];
    }
}"""


@contextlib.contextmanager
def chromium():
    """Yield a function that makes a browser profile of its own, for one of Playwright's devices."""
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    require(path, "needs Chromium")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=_FLAGS)
        yield lambda device, **changes: browser.new_context(**playwright.devices[device] | changes)
        browser.close()


class Phone:
    """One tab. `received` is all that the host has sent over its WebSockets."""

    def __init__(self, profile, url):
        self.profile = profile
        self.page = profile.new_page()
        self.errors = []
        self.received = bytearray()
        self.page.on("pageerror", self.errors.append)
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._receive))
        self.page.goto(url)

    def _receive(self, frame):
        self.received += frame.encode() if isinstance(frame, str) else frame

    @property
    def cells(self):
        return [row.split("\0") for row in self.page.evaluate(_CELLS)]

    @property
    def size(self):
        cells = self.cells
        return len(cells[0]), len(cells)

    @property
    def text(self):
        """What the guest can read: the page's notice if there is one, and otherwise the terminal."""
        notice = self.page.evaluate("window.notice?.hidden === false && notice.innerText")
        return notice or "\n".join("".join(row) for row in self.cells)

    @property
    def shows_nothing_stale(self):
        before, after = self.page.evaluate(_PICTURES)
        return before == after

    def wait_for(self, wanted, timeout=40):
        deadline = time.monotonic() + timeout
        while not (found := wanted(self.text) if callable(wanted) else wanted in self.text):
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{self.text}\n{self.errors}"
            self.page.wait_for_timeout(20)
        return found

    def find(self, pattern):
        """The column and row of the middle of each match."""
        places = []
        for y, row in enumerate(self.cells):
            columns = [x for x, cell in enumerate(row) for _ in cell]
            places += [(columns[sum(m.span()) // 2], y) for m in re.finditer(pattern, "".join(row))]
        return places

    def tap(self, words):
        """Tap the lowest place that shows these words."""
        self.tap_cell(*self.wait_for(lambda text: words in text and self.find(re.escape(words)))[-1])

    def tap_cell(self, x, y):
        self.page.touchscreen.tap(*self.point(x, y))

    def point(self, x, y):
        return self.page.evaluate(_POINT, [x, y])

    def rotate(self):
        size = self.page.viewport_size
        self.page.set_viewport_size({"width": size["height"], "height": size["width"]})
