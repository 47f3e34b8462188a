import pytest

from net import limits
from tests.support.tables import Tables


@pytest.fixture
async def tables(monkeypatch):
    monkeypatch.setattr(
        limits, "MESSAGE_BURST", 1_000_000
    )  # `catch_up` asks a lot; test_guards.py undoes this
    tables = Tables()
    yield tables
    await tables.close()
