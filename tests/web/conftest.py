import contextlib
import sys

import pytest

from kitchen_tui.present.board import presenter
from kitchen_tui.present.presses import Presses
from kitchen_tui.table.server import broadcast
from kitchen_tui.ui.web import visit
from net import limits
from net.guests import limits as guest_limits
from tests.ssh.conftest import Evening
from tests.support.processes import WITH_SEEDS, Serve
from tests.web.phone import SMALL, Phone, chromium

# The same deals every time. A fault in a guest's screen, which a host keeps quiet about, is printed.
KITCHEN = [sys.executable, "-c", "import logging; logging.basicConfig()" + WITH_SEEDS]


class WebEvening(Evening):
    """A real table with its browser door open, and whoever comes to it."""

    def __init__(self, folder, stack, new_profile):
        super().__init__(folder, stack)
        self._new_profile = new_profile
        self.hosts, self.phones = [], []

    def serve(self, *options, web=("--web-port", 0), kitchen=KITCHEN, **popen):
        self.host = self.keep(Serve(*web, *options, kitchen=kitchen, **popen))
        self.hosts.append(self.host)
        self.url, self.web_port = self.host.seen[0]["web_url"], self.host.seen[0]["web_port"]
        return self.host

    def profile(self, device=SMALL, **changes):
        """A browser of its own, with its own storage."""
        return self.keep(contextlib.closing(self._new_profile(device, **changes)))

    def phone(self, name=None, device=SMALL, profile=None):
        url = f"{self.url}?name={name}" if name else self.url
        self.phones.append(Phone(profile or self.profile(device), url))
        return self.phones[-1]

    def seat(self, name, device=SMALL, profile=None):
        """A phone that has got as far as the table."""
        phone = self.phone(name, device, profile)
        phone.button("Menu").wait_for()
        return phone


@pytest.fixture(scope="module")  # no wider: Playwright holds the thread's event loop while it is open
def new_profile():
    with chromium() as new_profile:
        yield new_profile


@pytest.fixture
def evening(tmp_path, new_profile):
    with contextlib.ExitStack() as stack:
        evening = WebEvening(tmp_path, stack, new_profile)
        yield evening
        faults = "".join(host.kill() for host in evening.hosts)
    assert not faults, faults
    assert not [error for phone in evening.phones for error in phone.errors]


@pytest.fixture
def no_hurry(monkeypatch):
    """A phone presses faster than any person, and nothing that it is sent depends on the real time."""
    monkeypatch.setattr(Presses, "tap", lambda *press: True)
    monkeypatch.setattr(presenter, "monotonic", lambda: 0)
    monkeypatch.setattr(broadcast, "WATCHER_DELAY", 60)
    monkeypatch.setattr(visit, "ANSWER_TIME", 60)
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1_000_000)
    monkeypatch.setattr(guest_limits, "BYTES_BURST", 1_000_000_000)
