import pytest

from kitchen_tui.table.client import joining
from net import limits
from tests.support.machines import Computer, give_each_machine_a_home
from tests.support.tables import Tables


@pytest.fixture
async def tables(monkeypatch):
    monkeypatch.setattr(
        limits, "MESSAGE_BURST", 1_000_000
    )  # `catch_up` asks a lot; test_guards.py undoes this
    tables = Tables()
    yield tables
    await tables.close()


@pytest.fixture
async def machines(monkeypatch, tmp_path):
    """Ann's, Bob's and Cy's."""
    monkeypatch.setattr(limits, "MESSAGE_BURST", 1_000_000)
    monkeypatch.setattr(joining, "RETRY_TIME", 0.02)
    give_each_machine_a_home(monkeypatch)
    machines = [Computer(name, tmp_path) for name in ("Ann", "Bob", "Cy")]
    yield machines
    for machine in machines:
        await machine.quit()
