"""Meeting a table that is run by the first release."""

import pytest

from kitchen_tui.table.client.client import attach
from net.errors import Refusal
from net.link import open_link, socket_pair


async def test_its_guest_is_told_to_have_it_updated_and_takes_no_seat():
    ours, theirs = socket_pair()
    host = await open_link(theirs, host_side=True)
    host.send({"type": "welcome", "token": "t", "name": "Ann"})
    with pytest.raises(Refusal, match="Ask its host to update it"):
        await attach(ours, "Ann")
    assert [(await host.receive())["type"] for _ in range(2)] == ["join", "leave"]
    host.close()
