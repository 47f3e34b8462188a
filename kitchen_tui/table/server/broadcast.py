"""Everyone who is connected, and what each has been told."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

from msgspec import to_builtins

from kitchen_tui.games.api import Event
from kitchen_tui.table.protocol import messages
from kitchen_tui.table.server.roster import Member, Roster
from net.frames import encode
from net.link import Link

WATCHER_DELAY = 0.04  # watchers get their updates in batches, so that fifty of them slow no player


def frame(message: messages.Message) -> bytes:
    return encode(to_builtins(message))


@dataclass
class Line:
    link: Link
    rejoin_code: str | None = None
    backlog: list[bytes] = field(default_factory=list)
    table: bytes = b""
    view: tuple[Any, ...] = ()
    has_deck: bool = False

    def flush(self) -> None:
        if self.backlog:
            self.link.send_frames(b"".join(self.backlog))
            self.backlog.clear()


class Broadcaster:
    def __init__(self, roster: Roster) -> None:
        self.lines: dict[Member, Line] = {}
        self._roster = roster
        self._post: dict[Member, bytes] = {}
        self._batch: asyncio.TimerHandle | None = None

    def connect(self, member: Member, line: Line) -> None:
        self.lines[member] = line
        self._roster.connected.add(member)

    def disconnect(self, member: Member, bye: messages.Bye | None = None) -> None:
        if bye:
            self.tell(member, bye)
        if line := self.lines.pop(member, None):
            line.link.close()
        self._roster.connected.discard(member)

    def tell(self, member: Member, message: messages.Message) -> None:
        if line := self.lines.get(member):
            line.backlog.append(frame(message))
            line.flush()

    def tell_all(self, message: messages.Message, but: Member | None = None) -> None:
        data = frame(message)
        for member, line in self.lines.items():
            if member is not but:
                line.backlog.append(data)
                line.flush()

    def post(self, members: Sequence[Member], parcel: Sequence[messages.Message]) -> None:
        """Leave something to be delivered whenever each of `members` is connected. The latest one is kept."""
        remembered = {m: data for m, data in self._post.items() if m.id in self._roster.members}
        self._post = remembered | dict.fromkeys(members, b"".join(map(frame, parcel)))

    def deliver_post(self) -> None:
        for member in self._post.keys() & self.lines.keys():
            self.lines[member].link.send_frames(self._post.pop(member))

    def queue_deck(self, deck: messages.Deck) -> None:
        lines = [line for line in self.lines.values() if not line.has_deck]
        data = frame(deck) if lines else b""
        for line in lines:
            line.has_deck = True
            line.backlog.append(data)

    def new_game(self) -> None:
        for line in self.lines.values():
            line.has_deck = False

    def queue_table(self, table: messages.TableInfo) -> None:
        shared = to_builtins(table)
        for member, line in self.lines.items():
            data = encode(shared | {"you": member.id, "rejoin_code": line.rejoin_code})
            if data != line.table:
                line.table = data
                line.backlog.append(data)

    def show(self, view_for: Callable[[int | None], messages.View], events: Sequence[Event] = ()) -> None:
        """Send each seat its view, unless it would tell them nothing new. Players go first."""
        news = frame(messages.Events(list(events))) if events else b""
        watching = dict(self.lines)
        for seat, member in enumerate(self._roster.seats):
            if line := watching.pop(member, None):
                self._queue_view([line], view_for(seat), news)
                line.flush()
        if watching:
            self._queue_view(list(watching.values()), view_for(None), news)
            self._batch = self._batch or asyncio.get_running_loop().call_later(WATCHER_DELAY, self.flush)

    def flush(self) -> None:
        if self._batch:
            self._batch.cancel()
            self._batch = None
        for line in self.lines.values():
            line.flush()

    def restart_clocks(self) -> None:
        """Have the next view sent even if only its clocks differ."""
        for line in self.lines.values():
            line.view = ()

    def _queue_view(self, lines: list[Line], view: messages.View, news: bytes) -> None:
        gist = (view.phase, view.seat, view.prompt, view.legal, view.game, view.names, view.hint)
        data = b""
        for line in lines:
            if news or line.view != gist:
                data = data or news + frame(view)
                line.view = gist
                line.backlog.append(data)
