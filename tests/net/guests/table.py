"""Just enough of a table to stand behind a door."""

import asyncio
import sys
from pathlib import Path

import pytest

from net.guests.run import Guests

SCREEN = [sys.executable, "-S", str(Path(__file__).with_name("screen.py"))]


async def until(condition, explain=lambda: ""):
    for _ in range(3000):
        if condition():
            return
        await asyncio.sleep(0.01)
    pytest.fail(f"waited in vain\n{explain()}")


class StubTable:
    until = staticmethod(until)

    def __init__(self):
        self.lock = None
        self.guests = []
        self.links = []
        self.log = []

    def runner(self, command=SCREEN):
        return Guests(command, lambda guest: None, self._sit)

    def identities(self):
        return [guest.identity for guest in self.guests]

    async def _sit(self, link, guest):
        self.guests.append(guest)
        self.links.append(link)
        self.log.append(f"{guest.name} came")
        try:
            await link.receive()
        finally:
            self.log.append(f"{guest.name} went")
