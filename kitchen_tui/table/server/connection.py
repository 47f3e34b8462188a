"""One connection's stay at the table, from its `join` to its end."""

import asyncio
from contextlib import suppress
from typing import Any

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol import requests, tagged
from kitchen_tui.table.protocol.messages import Bye, Chat, Error, Notice, Welcome
from kitchen_tui.table.server.broadcast import Line, frame
from kitchen_tui.table.server.controls import use_controls
from kitchen_tui.table.server.roster import MAX_WATCHERS, Member
from kitchen_tui.table.server.table import Table
from net import limits
from net.errors import Closed, Refusal
from net.link import Link
from net.text import clean

BROADCAST_COST = 9  # on top of the 1 that any message costs: the whole room has to hear it
LOCAL_JOIN_TIME = 60.0  # a process of our own may be slow to start on a small machine


async def serve_connection(
    table: Table, link: Link, identity: str | None = None, rejoin_code: str | None = None
) -> None:
    """Serve a link until it ends. `identity` is who this process knows the visitor to be."""
    try:
        async with asyncio.timeout(LOCAL_JOIN_TIME if identity else limits.HANDSHAKE_TIME):
            join = None
            while join is None:
                join = _decode(await link.receive())
        if not isinstance(join, requests.Join):
            raise Refusal("bad_request", "The first request must be `join`.")
        visit = Visit(table, _member_for(table, join, identity), Line(link, rejoin_code))
    except (Closed, TimeoutError):
        pass
    except Refusal as refusal:
        link.send_frames(frame(Bye(refusal.code, str(refusal))))
    else:
        await visit.stay(join)
    finally:
        link.close()


def _decode(raw: dict[str, Any]) -> requests.Request | None:
    if "type" not in raw:
        raise Refusal(
            "bad_request", 'A request needs a `type`, as in {"type": "move", "prompt": 1, "move": ...}.'
        )
    try:
        request: requests.Request | None = tagged.decode(raw, requests.AnyRequest)
    except ValueError as error:
        raise Refusal(
            "bad_request", f"That `{raw['type']}` is malformed: {clean(str(error), 120)}."
        ) from None
    return request


def _member_for(table: Table, join: requests.Join, identity: str | None) -> Member:
    roster = table.roster
    if table.closed:
        raise Refusal("closed", "The host has closed the table.")
    member = roster.with_identity(identity, clean(join.name, requests.MAX_NAME)) if identity else None
    if join.token is not None and not (member := roster.with_token(join.token)):
        raise Refusal("unknown_token", "Your place at this table has gone to someone else. Join again.")
    if member is None and table.locked:
        raise Refusal("locked", "This table is locked. Ask its host to unlock it.")
    seat_free = table.phase == "lobby" and not join.watch and len(roster.seats) < SEATS[-1]
    if member not in roster.shown() and not seat_free and len(roster.watchers()) >= MAX_WATCHERS:
        raise Refusal("table_full", f"This table already has {MAX_WATCHERS} watchers. Try again later.")
    if member is None:
        member = roster.add(join.name, identity=identity)
    if member not in roster.seats:
        member.wants_seat = not join.watch
        roster.rename(member, member.name)  # somebody may have taken the name while they were gone
    return member


class Visit:
    def __init__(self, table: Table, member: Member, line: Line) -> None:
        self.table = table
        self.member = member
        self.line = line

    async def stay(self, join: requests.Join) -> None:
        try:
            self._arrive(join)
            with suppress(Closed):
                while True:
                    self._handle(await self.line.link.receive())
        finally:
            if self.table.audience.lines.get(self.member) is self.line:
                self._depart("away", f"{self.member.name} has lost the connection.")

    def _arrive(self, join: requests.Join) -> None:
        table, member = self.table, self.member
        was_seated = member in table.roster.seats
        # The old connection may look open long after its laptop went to sleep.
        table.audience.disconnect(member, Bye("replaced", "Your seat was opened from another terminal."))
        member.plain, member.gone, member.stand_in = join.plain, False, False
        token = join.token or ("" if member.identity else member.new_token())  # an identity needs none
        self.line.backlog.append(frame(Welcome(token, member.name)))
        table.audience.connect(member, self.line)
        table.changed()
        if was_seated:
            self._announce("back", f"{member.name} is back.")
        elif member in table.roster.seats:
            self._announce("joined", f"{member.name} sat down.")
        elif member.wants_seat:
            self._announce("joined", f"{member.name} is watching, and waiting for a seat.")
            self._explain_wait()

    def _depart(self, code: str, sentence: str, bye: Bye | None = None) -> None:
        was_seated = self.member in self.table.roster.seats
        self.table.audience.disconnect(self.member, bye)
        self.table.changed()
        if was_seated:
            self._announce(code, sentence)

    def _handle(self, raw: dict[str, Any]) -> None:
        try:
            request = _decode(raw)
            if isinstance(request, requests.Move):
                self.table.play(self.member, request)
                self.line.link.charge(-1)  # the rules pace accepted moves
            elif request:
                self.line.link.charge(BROADCAST_COST)
                self._grant(request)
        except Refusal as refusal:
            self.table.audience.tell(self.member, Error(refusal.code, str(refusal)))

    def _grant(self, request: requests.Request) -> None:
        table, member = self.table, self.member
        match request:
            case requests.Chat(text):
                if len(text) > requests.MAX_CHAT:
                    raise Refusal("too_long", f"A chat line holds {requests.MAX_CHAT} characters. Split it.")
                if text := clean(text, requests.MAX_CHAT):
                    table.audience.tell_all(Chat(member.name, text))
            case requests.Sit():
                member.wants_seat = True
                table.changed()
                if member not in table.roster.seats:
                    self._explain_wait()
            case requests.Watch():
                if table.phase == "playing" and member in table.roster.seats:
                    raise Refusal("game_on", "You are in this game. Play it out, or leave the table.")
                member.wants_seat = False
                table.changed()
            case requests.Leave():
                member.gone = True
                self._depart("left", f"{member.name} left.", Bye("left", "You left the table."))
            case requests.Control():
                notice = use_controls(table, member, request)
                table.changed()
                if notice:
                    table.audience.tell_all(notice)
            case requests.Join():
                raise Refusal("bad_request", "You have joined already.")

    def _explain_wait(self) -> None:
        if self.member in self.table.roster.next_seats():
            why = "A game is under way" if self.table.phase == "playing" else "A game has just ended"
            notice = Notice("latecomer", f"{why}, so you are watching. You have a seat in the next one.")
        else:
            full = f"All {SEATS[-1]} seats are taken, so you are watching."
            notice = Notice("no_seat", f"{full} You will sit when one is free.")
        self.table.audience.tell(self.member, notice)

    def _announce(self, code: str, sentence: str) -> None:
        self.table.audience.tell_all(Notice(code, sentence), but=self.member)
