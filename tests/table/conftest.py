import pytest

from net import limits
from tests.support.room import Room


@pytest.fixture
async def room(monkeypatch):
    monkeypatch.setattr(
        limits, "MESSAGE_BURST", 1_000_000
    )  # `catch_up` asks a lot; test_guards.py undoes this
    room = Room()
    yield room
    await room.close()
