import contextlib

import pytest

from tests.ssh.conftest import Evening
from tests.support.processes import Serve
from tests.web.phone import LARGE, Phone, chromium


class WebEvening(Evening):
    """A real table with its browser door open, and whoever comes to it."""

    def __init__(self, folder, stack, new_profile):
        super().__init__(folder, stack)
        self._new_profile = new_profile
        self.phones = []

    def serve(self, *options, web=("--web-port", 0), **popen):
        self.host = self.keep(Serve(*web, *options, **popen))
        self.url = self.host.seen[0]["web_url"]
        return self.host

    def profile(self, device=LARGE, *, sharp=False):
        """Unless it is `sharp`, it has a ninth of the pixels to draw, with no graphics card to help."""
        changes = {} if sharp else {"device_scale_factor": 1}
        return self.keep(contextlib.closing(self._new_profile(device, **changes)))

    def phone(self, name=None, device=LARGE, profile=None):
        self.phones.append(
            Phone(profile or self.profile(device), self.url + (f"?name={name}" if name else ""))
        )
        return self.phones[-1]


@pytest.fixture(scope="module")  # no wider: Playwright holds the thread's event loop while it is open
def new_profile():
    with chromium() as new_profile:
        yield new_profile


@pytest.fixture
def evening(tmp_path, new_profile):
    with contextlib.ExitStack() as stack:
        evening = WebEvening(tmp_path, stack, new_profile)
        yield evening
    assert not [error for phone in evening.phones for error in phone.errors]
