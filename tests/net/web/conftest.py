import asyncio

import pytest

from net import limits as wire_limits
from tests.net.web.house import House
from tests.support.page import Pages
from tests.support.tables import Tables


@pytest.fixture
async def house(monkeypatch):
    monkeypatch.setattr(wire_limits, "MESSAGE_BURST", 1_000_000)  # Ann asks a lot
    faults = []
    asyncio.get_running_loop().set_exception_handler(lambda loop, fault: faults.append(fault))
    house, tables = House(), Tables()
    async with Pages() as pages:
        await house.open(tables, pages)
        yield house
    await tables.close()
    assert not faults
