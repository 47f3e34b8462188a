"""A client keeps the records that its table sends."""

import asyncio
import re
from contextlib import closing

from msgspec import to_builtins
from msgspec.structs import replace

from kitchen_tui.table.client.client import Raw
from kitchen_tui.table.protocol import records
from kitchen_tui.table.protocol.messages import Notice
from kitchen_tui.table.protocol.requests import MAX_TITLE
from net.errors import Refusal
from net.text import clean

MAX_BYTES = 64 * 1024 * 1024  # from one table, so that no host can fill a guest's disk
LATEST_DATE = 2.0**32


class RecordKeeper:
    def __init__(self) -> None:
        self._collector = records.Collector()
        self._received = 0

    async def __call__(self, raw: Raw) -> Raw | None:
        """Take one part. Return a notice if the record could not be kept."""
        try:
            if (data := self._collector.add(raw)) is not None:
                self._received += max(len(data), records.PART_SIZE)
                if self._received > MAX_BYTES:
                    raise ValueError("this table has sent too many")
                await asyncio.to_thread(_keep, data)
        except (ValueError, Refusal) as error:
            notice: Raw = to_builtins(Notice("record_lost", f"This game's replay was not kept. {error}"))
            return notice
        return None


def _keep(data: bytes) -> None:
    from kitchen_tui.table.client.replay import Replay
    from kitchen_tui.table.storage.database import Store

    replay = Replay(data)
    header = replace(replay.header, names=replay.names, title=clean(replay.header.title, MAX_TITLE))
    if not re.fullmatch("[0-9a-f]{8,32}", header.id) or not 0 <= header.started < LATEST_DATE:
        raise records.damaged("its heading cannot be read")
    with closing(Store()) as store:
        store.shelve(header, replay.winners, replay.moves, data, own=False)
