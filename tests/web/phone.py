"""Real Chromium as a phone, used by roles and names. It can reach nothing but what a test has opened."""

import contextlib
import json
import re
import shutil
import time

from kitchen_tui.present.presses import SEEN
from tests.support.tools import require

PATIENCE = 40  # seconds

_PHONE = {"has_touch": True, "is_mobile": True}
TINY = {"viewport": {"width": 320, "height": 454}, **_PHONE}
SMALL = {"viewport": {"width": 375, "height": 553}, **_PHONE}
LARGE = {"viewport": {"width": 412, "height": 839}, **_PHONE}
SIDEWAYS = {"viewport": {"width": 667, "height": 331}, **_PHONE}
DESKTOP = {"viewport": {"width": 1280, "height": 720}}

# This list replaces Playwright's. The last five would draw a toolbar for every profile, which nobody sees.
_FEATURES_OFF = (
    "AimEnabled,DestroyProfileOnBrowserClose,HttpsFirstBalancedModeAutoEnable,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,PreconnectToSearch,"
    "SpareRendererForSitePerProcess,"
    "InitialWebUI,PreloadTopChromeWebUI,WebUIOmniboxAimPopup,WebUIOmniboxPopup,WebUIReloadButton"
)
_FLAGS = [
    f"--disable-features={_FEATURES_OFF}",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--disable-gpu",
]


@contextlib.contextmanager
def chromium(launcher=None, reachable="127.0.0.1"):
    """Yield a function that makes a browser profile of its own, for one of the devices above.

    A `launcher` is a script that starts it in a network namespace, whose addresses are then the `reachable`.
    """
    from playwright.sync_api import sync_playwright

    path = shutil.which("chromium")
    require(path, "needs Chromium")
    with sync_playwright() as playwright:
        flags = [*_FLAGS, f"--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE {reachable}"]
        browser = playwright.chromium.launch(executable_path=launcher or path, args=flags)
        yield lambda device, **changes: browser.new_context(**device | changes)
        browser.close()


class Phone:
    """One tab. `sent` and `received` are the messages on its WebSockets, less the pings."""

    def __init__(self, profile, url):
        self.profile = profile
        self.page = profile.new_page()
        self.page.set_default_timeout(PATIENCE * 1000)
        self.errors, self.sent, self.received = [], [], []
        self._changed_at = 0
        self.page.on("pageerror", lambda error: self.errors.append(error.stack))
        self.page.on("websocket", self._follow)
        self.page.goto(url)
        self._has_touch = self.page.evaluate("navigator.maxTouchPoints > 0")

    def _follow(self, socket):
        socket.on("framesent", lambda frame: self._note(self.sent, frame))
        socket.on("framereceived", lambda frame: self._note(self.received, frame))

    def _note(self, messages, frame):
        message = json.loads(frame)
        if message["type"] not in ("ping", "pong"):
            messages.append(message)
            self._changed_at = time.monotonic()

    # Reading

    def find(self, role, name=None):
        """A name that is text must be the whole name."""
        return self.page.get_by_role(role, name=name, exact=True)

    def button(self, name):
        return self.find("button", name)

    @property
    def text(self):
        """What a screen reader can find: a line for each element, with its role and its name."""
        return self.page.locator("body").aria_snapshot()

    @property
    def announcement(self):
        return self.find("status").inner_text()

    def wait_for(self, wanted):
        """`wanted` is words on the page, or a function of all its text."""
        deadline = time.monotonic() + PATIENCE
        while True:
            text = self.text
            if found := wanted(text) if callable(wanted) else wanted in text:
                return found
            assert time.monotonic() < deadline, f"never saw {wanted!r} on:\n{text}\n{self.errors}"
            self.page.wait_for_timeout(100)

    def until(self, condition, what="it"):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"waited in vain for {what} on:\n{self.text}\n{self.errors}"
            self.page.wait_for_timeout(30)
        return found

    def messages(self):
        """The lines of the log and the chat, which must be showing."""
        return self.find("group", "Messages").get_by_role("listitem").all_inner_texts()

    # Acting

    def press(self, name, within=None):
        """Press a button whose name is or starts with these words, and again if that was too soon."""
        if isinstance(name, str):  # Playwright puts a pattern between slashes
            name = re.compile(rf"^{re.escape(name)}(\W|$)".replace("/", r"\/"))
        self.press_on((within or self.page).get_by_role("button", name=name).first)

    def press_on(self, button):
        for _ in range(10):
            self.until(button.count, button)
            self.look()
            if self.tap(button):
                return
        raise AssertionError(f"{button} never took a press on:\n{self.text}")

    def look(self):
        """Take as long as a person does to take in the last change."""
        self.page.wait_for_timeout(max(self._changed_at + SEEN + 0.05 - time.monotonic(), 0) * 1000)

    def tap(self, button, timeout=PATIENCE):
        """Returns whether the host let it count."""
        marks = len(self.sent), len(self.received)
        (button.tap if self._has_touch else button.click)(timeout=timeout * 1000)
        self.page.evaluate("0")  # by now Playwright has passed on all that the tap sent
        presses = [it for it in self.sent[marks[0] :] if it["type"] == "press"]
        return not presses or self.verdict(presses[-1], marks[1])

    def verdict(self, press, since):
        """Wait until the host has dealt with a press, and return whether it counted."""

        def is_answer(message):
            return message["type"] == "end" or message.get("heard", 0) >= press["number"]

        answer = self.until(lambda: next(filter(is_answer, self.received[since:]), None))
        return press["key"] not in answer.get("ignored", ())

    def enter(self, label, text):
        field = self.find("textbox", label)
        field.fill(text)
        field.press("Enter")

    def choose(self, *names):
        """Go through the menu."""
        self.press("Menu")
        for name in names:
            self.press(name, within=self.find("dialog"))
