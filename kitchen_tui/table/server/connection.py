"""One connection to the table, from its `join` to its end."""

import asyncio
from contextlib import suppress
from typing import Any

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol import requests, tagged
from kitchen_tui.table.protocol.messages import Bye, Chat, Error, Notice
from kitchen_tui.table.server.broadcast import Outbox, frame
from kitchen_tui.table.server.dealer_requests import carry_out, pause_notice
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.text import tr
from net import limits
from net.errors import Closed, Refusal
from net.link import Link
from net.text import clean

EXAMPLE_REQUEST = '{"type": "move", "prompt": 1, "move": ...}'
BROADCAST_COST = 9  # on top of the 1 that any message costs: the whole table has to hear it
LOCAL_JOIN_TIME = 60.0  # a process of our own may be slow to start on a small machine


async def serve_connection(
    table: Table, link: Link, identity: str | None = None, rejoin_code: str | None = None
) -> None:
    """Serve a link until it ends. `identity` is who this process knows to be at its other end."""
    try:
        async with asyncio.timeout(LOCAL_JOIN_TIME if identity else limits.HANDSHAKE_TIME):
            join = None
            while join is None:
                join = _decode(await link.receive())
        if not isinstance(join, requests.Join):
            raise Refusal("bad_request", tr("The first request must be `join`."))
        await table.transit.decided.wait()
        member = table.admit(join, identity)
        if table.transit.farewell:
            link.send_frames(frame(table.transit.farewell(member)))
            return
        connection = Connection(
            table, member, Outbox(link, rejoin_code or table.claims.rejoin_code(member, identity))
        )
    except (Closed, TimeoutError):
        pass
    except Refusal as refusal:
        link.send_frames(frame(Bye(refusal.code, str(refusal))))
    else:
        await connection.serve(join)
    finally:
        link.close()


def _decode(raw: dict[str, Any]) -> requests.Request | None:
    if "type" not in raw:
        raise Refusal(
            "bad_request", tr("A request needs a `type`, as in {example}.", example=EXAMPLE_REQUEST)
        )
    try:
        request: requests.Request | None = tagged.decode(raw, requests.AnyRequest)
    except ValueError as error:
        raise Refusal(
            "bad_request",
            tr("That `{type}` is malformed: {cause}.", type=raw["type"], cause=clean(str(error), 120)),
        ) from None
    return request


def _stepping_notice(member: Member) -> Notice:
    if member.stepped_away:
        return Notice("stand_in", tr("A bot is playing for {name} until they return.", name=member.name))
    return Notice("back", tr("{name} is back.", name=member.name))


class Connection:
    """Turns an admitted member's requests into calls on the table, and announces their coming and going."""

    def __init__(self, table: Table, member: Member, outbox: Outbox) -> None:
        self.table = table
        self.member = member
        self.outbox = outbox
        self._is_simple_program = False  # it left `instance` out of its `join`

    async def serve(self, join: requests.Join) -> None:
        link, transit = self.outbox.link, self.table.transit
        try:
            self._arrive(join)
            with suppress(Closed):
                while True:
                    raw = await link.receive()
                    if link is not transit.link:  # the heir's answers are what a frozen table waits for
                        await transit.decided.wait()
                    if transit.farewell:
                        return
                    self.outbox.handled += 1
                    self._handle(raw)
        finally:
            transit.hear(link, None)
            if self.table.broadcaster.outboxes.get(self.member) is self.outbox:
                self.table.disconnect(self.member)
                self._departed("away", tr("{name} has lost the connection.", name=self.member.name))

    def _arrive(self, join: requests.Join) -> None:
        table, member = self.table, self.member
        was_seated = member in table.roster.seats
        self._is_simple_program = join.instance is None and member.identity is None
        table.connect(member, join, self.outbox)
        table.changed()
        if table.admission.take_displaced(member):
            other = tr(
                "This is another saved game. The one that you were in is put aside, with your seat kept."
            )
            table.broadcaster.tell(member, Notice("put_aside", other))
        if member in table.transit.untold:
            table.transit.untold.remove(member)
            news = tr("{name} hosts the table now.", name=table.transit.new_host)
            table.broadcaster.tell(member, Notice("moved", news))
        if member in table.transit.following:
            table.transit.following.remove(member)
        elif was_seated:
            self._announce("back", tr("{name} is back.", name=member.name))
        elif member in table.roster.seats:
            self._announce("joined", tr("{name} sat down.", name=member.name))
        elif member.wants_seat:
            self._announce("joined", tr("{name} is watching, and waiting for a seat.", name=member.name))
            if not join.instance:  # someone who is reconnecting has been told
                self._explain_wait()

    def _departed(self, code: str, sentence: str) -> None:
        was_seated = self.member in self.table.roster.seats
        self.table.changed()
        if was_seated:
            self._announce(code, sentence)

    def _handle(self, raw: dict[str, Any]) -> None:
        try:
            request = _decode(raw)
            if isinstance(request, requests.HeirsAnswer):
                if not self.table.transit.hear(self.outbox.link, request):
                    raise Refusal("not_offered", tr("The table is not being offered to you."))
            elif self.table.transit.is_frozen:
                raise Refusal("moving", tr("The table is being handed over. Try again in a moment."))
            elif isinstance(request, requests.Move):
                self.table.play(self.member, request)
                self.outbox.link.charge(-1)  # a legal move does not count against the rate limit
            elif request:
                self.outbox.link.charge(BROADCAST_COST)
                self._carry_out(request)
        except Refusal as refusal:
            self.table.broadcaster.tell(self.member, Error(refusal.code, str(refusal)))

    def _carry_out(self, request: requests.Request) -> None:
        table, member = self.table, self.member
        match request:
            case requests.Chat(text):
                if len(text) > requests.MAX_CHAT:
                    raise Refusal(
                        "too_long",
                        tr("A chat line holds {limit} characters. Split it.", limit=requests.MAX_CHAT),
                    )
                if text := clean(text, requests.MAX_CHAT):
                    table.broadcaster.chat(Chat(member.name, text))
            case requests.Sit() | requests.Watch():
                table.want_seat(member, isinstance(request, requests.Sit))
                if self._is_simple_program and not member.wants_seat and table.roster.connected == {member}:
                    table.succession.resign(member)  # it may not know of `give_controls`
                table.changed()
                if member.wants_seat and member not in table.roster.seats:
                    self._explain_wait()
            case requests.Rename(name):
                before = member.name
                table.rename(member, name)
                table.changed()
                if member.name != before:
                    table.broadcaster.tell_all(
                        Notice("renamed", tr("{old_name} is now {name}.", old_name=before, name=member.name))
                    )
            case requests.Pause(paused):
                if table.set_paused(member, paused):
                    table.broadcaster.tell_all(pause_notice(member, paused))  # ahead of any new question
                    table.changed()
            case requests.StepAway(away):
                if table.step_away(member, away):
                    table.broadcaster.tell_all(_stepping_notice(member))  # ahead of any new question
                    table.changed()
            case requests.Share(terminal):
                table.share(member, terminal[: requests.MAX_TERMINAL])
                table.changed()
            case requests.AnswerClaim(person, yes):
                claimed = table.claims.answer(member, person, yes=yes)
                if yes:
                    said = tr(
                        "{name} gave {player} their seat back, on another device.",
                        name=member.name,
                        player=claimed.name,
                    )
                    table.broadcaster.tell_all(Notice("seat_given", said))
            case requests.Leave():
                table.leave(member)
                self._departed("left", tr("{name} left.", name=member.name))
            case requests.DealerRequest():
                notice = carry_out(table, member, request)
                table.changed()
                if notice:
                    table.broadcaster.tell_all(notice)
            case requests.Join():
                raise Refusal("bad_request", tr("You have joined already."))

    def _explain_wait(self) -> None:
        if self.member not in self.table.roster.next_seats():
            notice = Notice(
                "no_seat",
                tr(
                    "All {seats} seats are taken, so you are watching. You will sit when one is free.",
                    seats=SEATS[-1],
                ),
            )
        elif self.table.phase == "playing":
            notice = Notice(
                "latecomer", tr("A game is under way, so you are watching. You have a seat in the next one.")
            )
        else:
            notice = Notice(
                "latecomer",
                tr("A game has just ended, so you are watching. You have a seat in the next one."),
            )
        self.table.broadcaster.tell(self.member, notice)

    def _announce(self, code: str, sentence: str) -> None:
        self.table.broadcaster.tell_all(Notice(code, sentence), but=self.member)
