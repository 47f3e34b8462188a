"""Everyone who is connected, and what each has been told."""

import asyncio
import secrets
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any

from kitchen_tui.table.protocol import messages, records, wording
from kitchen_tui.table.server.roster import Roster
from kitchen_tui.table.storage.formats import Member
from net.errors import Closed
from net.frames import encode
from net.link import Link

WATCHER_DELAY = 0.04  # watchers get their updates in batches, so that fifty of them slow no player
KEPT_CHAT = 100  # lines, for those who reconnect
RECORD_TIME = 15.0  # a closing table waits this long for records that are on their way


def frame(message: messages.Message) -> bytes:
    return encode(wording.for_the_wire(message))


@dataclass
class Outbox:
    """What is queued for one connection, and what it was last told."""

    link: Link
    rejoin_code: str | None = None
    backlog: list[bytes] = field(default_factory=list)
    table: bytes = b""
    view: tuple[Any, ...] = ()
    deck_of: str = ""  # the id of a match
    sending_record: asyncio.Task[None] | None = None
    handled: int = 0  # requests that came on the link after its `join`

    def flush(self) -> None:
        if self.backlog:
            self.link.send_frames(b"".join(self.backlog))
            self.backlog.clear()


class Broadcaster:
    """Sends messages to the connected members, leaving out those that would tell them nothing new."""

    def __init__(self, roster: Roster) -> None:
        self.outboxes: dict[Member, Outbox] = {}
        self._roster = roster
        self._pending_records: dict[Member, tuple[bytes, ...]] = {}
        self._chat: deque[messages.Chat] = deque(maxlen=KEPT_CHAT)
        self._chat_count = secrets.randbits(48)  # so that a count from before a restart means nothing
        self._first_chat: dict[Member, int] = {}  # nobody is sent what was said before they came
        self._batch: asyncio.TimerHandle | None = None

    def connect(self, member: Member, outbox: Outbox, welcome: messages.Welcome, heard: int | None) -> None:
        """`heard` is how far the chat had got when this member's last connection dropped."""
        welcome.chat_count = now = self._chat_count
        self._first_chat = {m: count for m, count in self._first_chat.items() if m.id in self._roster.members}
        if heard is None or member not in self._first_chat:
            self._first_chat[member] = now
        elif max(self._first_chat[member], now - len(self._chat)) <= heard <= now:
            welcome.missed_chat = list(self._chat)[len(self._chat) - (now - heard) :]
        outbox.backlog.append(frame(welcome))
        self.outboxes[member] = outbox
        self._roster.connected.add(member)

    def disconnect(self, member: Member, bye: messages.Bye | None = None) -> None:
        if bye:
            self.tell(member, bye)
        if outbox := self.outboxes.pop(member, None):
            outbox.link.close()
        self._roster.connected.discard(member)

    def tell(self, member: Member, message: messages.Message) -> None:
        if outbox := self.outboxes.get(member):
            outbox.backlog.append(frame(message))
            outbox.flush()

    def tell_all(self, message: messages.Message, but: Member | None = None) -> None:
        data = frame(message)
        for member, outbox in self.outboxes.items():
            if member is not but:
                outbox.backlog.append(data)
                outbox.flush()

    def chat(self, line: messages.Chat) -> None:
        self._chat.append(line)
        self._chat_count += 1
        self.tell_all(line)

    def queue_record(self, members: Sequence[Member], parts: Sequence[messages.Message]) -> None:
        """Keep a record for each of `members` until they are connected. It replaces an earlier one."""
        remembered = {m: data for m, data in self._pending_records.items() if m.id in self._roster.members}
        self._pending_records = remembered | dict.fromkeys(members, tuple(map(frame, parts)))

    def send_records(self) -> None:
        for member in self._pending_records.keys() & self.outboxes.keys():
            outbox = self.outboxes[member]
            if outbox.sending_record is None or outbox.sending_record.done():
                outbox.sending_record = asyncio.create_task(self._send_record(member, outbox.link))

    async def finish_records(self) -> None:
        """Wait for the records that are on their way to other machines."""
        if tasks := [o.sending_record for o in self.outboxes.values() if o.sending_record and o.link.address]:
            await asyncio.wait(tasks, timeout=RECORD_TIME)

    def queue_deck(self, match: records.Header) -> None:
        outboxes = [outbox for outbox in self.outboxes.values() if outbox.deck_of != match.id]
        data = frame(messages.Deck(match.game, match.deck)) if outboxes else b""
        for outbox in outboxes:
            outbox.deck_of = match.id
            outbox.backlog.append(data)

    def queue_table(self, table: messages.TableInfo) -> None:
        shared = wording.for_the_wire(table)
        for member, outbox in self.outboxes.items():
            data = encode(shared | {"you": member.id, "rejoin_code": outbox.rejoin_code})
            if data != outbox.table:
                outbox.table = data
                outbox.backlog.append(data)

    def send_views(
        self, view_for: Callable[[int | None], messages.View], events: messages.Events | None = None
    ) -> None:
        """Send each seat its view, unless it would tell them nothing new. Players go first."""
        news = frame(events) if events and events.events else b""
        watching = dict(self.outboxes)
        for seat, member in enumerate(self._roster.seats):
            if not member.stepped_away and (outbox := watching.pop(member, None)):
                self._queue_view([outbox], view_for(seat), news)
                outbox.flush()
        if watching:
            self._queue_view(list(watching.values()), view_for(None), news)
            self._batch = self._batch or asyncio.get_running_loop().call_later(WATCHER_DELAY, self.flush)

    def flush(self) -> None:
        if self._batch:
            self._batch.cancel()
            self._batch = None
        for outbox in self.outboxes.values():
            outbox.flush()

    def forget_views(self) -> None:
        """Have the next view sent even if only its clocks differ."""
        for outbox in self.outboxes.values():
            outbox.view = ()

    async def _send_record(self, member: Member, link: Link) -> None:
        """Each part waits for its reader. If the link drops, the record starts again on the next one."""
        with suppress(Closed):
            while parts := self._pending_records.get(member):
                for part in parts:
                    link.send_frames(part)
                    await link.drain()
                if self._pending_records.get(member) is parts:
                    del self._pending_records[member]

    def _queue_view(self, outboxes: list[Outbox], view: messages.View, news: bytes) -> None:
        content = (view.phase, view.seat, view.prompt, view.legal, view.game, view.names, view.hint)
        data = b""
        for outbox in outboxes:
            if news or outbox.view != content:
                data = data or news + frame(view)
                outbox.view = content
                outbox.backlog.append(data)
