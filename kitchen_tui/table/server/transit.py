"""What the rest of a table must know of a hand-over. The exchange itself is in `handover.py`."""

import asyncio
from collections.abc import Callable

from kitchen_tui.table.protocol.messages import Bye
from kitchen_tui.table.protocol.requests import HeirsAnswer
from kitchen_tui.table.storage.formats import Member
from net.link import Link


class Transit:
    def __init__(self) -> None:
        # At the old host
        self.heir: Member | None = None  # whoever has been offered the table
        self.link: Link | None = None  # theirs; the deal goes down no other
        self.answers: asyncio.Queue[HeirsAnswer | None] = asyncio.Queue()  # None when that link ends
        self.decided = asyncio.Event()  # while it is clear, requests and joins wait
        self.decided.set()
        self.identities: dict[str, str | None] = {}  # by key, as the new host was given them
        self.farewell: Callable[[Member], Bye] | None = None  # once the table has gone
        # At the new one
        self.new_host = ""
        self.untold: set[Member] = set()
        self.following: set[Member] = set()  # their coming is no news

    @property
    def is_frozen(self) -> bool:
        return self.farewell is not None or not self.decided.is_set()

    def hear(self, link: Link, answer: HeirsAnswer | None) -> bool:
        """Whether it came from the heir."""
        if link is self.link:
            self.answers.put_nowait(answer)
        return link is self.link
