import pytest

from tests.present.sitters import Evening


@pytest.fixture
async def evening():
    evening = Evening()
    yield evening
    await evening.close()
