"""How a table looks to its members, and in the store. Nothing here changes it."""

from typing import Protocol

from msgspec.structs import replace

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol import messages
from kitchen_tui.table.server.admission import Admission
from kitchen_tui.table.server.claims import Claims
from kitchen_tui.table.server.match import Match, Setup
from kitchen_tui.table.server.pause import Pause
from kitchen_tui.table.server.roster import HOST, Roster, is_sharer
from kitchen_tui.table.server.timers import MoveTimers
from kitchen_tui.table.server.transit import Transit
from kitchen_tui.table.storage.formats import Doors, Member, Seating
from net.addresses import format_address
from net.deeds import Deed
from net.guests.guest import WEB

PERSONS_TURN = 10  # seconds; a guess, since only the number of turns can be simulated


class TableParts(Protocol):
    """What is read from a `Table` here."""

    id: str
    instance: str
    title: str
    setup: Setup
    match: Match | None
    roster: Roster
    starter: Member | None
    admission: Admission
    claims: Claims
    pause: Pause
    move_timers: MoveTimers
    doors: Doors
    invite: messages.Invite
    deeds: list[Deed]
    transit: Transit

    @property
    def phase(self) -> messages.Phase: ...

    @property
    def link_secret(self) -> str | None: ...


def view(table: TableParts, seat: int | None) -> messages.View:
    match, seats = table.match, table.roster.seats
    if match is None:
        prompt = 0 if seat is None else seats[seat].prompt
        return messages.View("lobby", seat, prompt, [], None, [member.name for member in seats], [])
    return messages.View(
        phase=table.phase,
        seat=seat,
        prompt=0 if seat is None else match.prompts[seat],
        legal=[] if seat is None or table.pause.by else list(match.legal[seat]),
        game=match.rules.view(match.state, seat),
        names=match.header.names[:],
        clocks=table.move_timers.clocks(seat),
        hint=match.hint,
        cue=match.cue,
    )


def table_info(table: TableParts) -> messages.TableInfo:
    setup, roster = table.setup, table.roster
    seats = len(roster.next_seats())
    obstacle = setup.obstacle(seats)
    return messages.TableInfo(
        title=table.title,
        you=0,  # the broadcaster fills in this and the rejoin code for each reader
        dealer=_id(roster.dealer),
        people=_people(table),
        game=setup.game.name,
        deck=setup.deck_id,
        decks=setup.decks,
        settings=setup.settings,
        starter=_id(table.starter),
        turn_time=table.move_timers.turn_time,
        locked=table.admission.locked,
        paused=table.pause.is_on,
        obstacle=obstacle,
        warning=None if obstacle else setup.rules.warning(seats),
        invite=invitation(table),
        rejoin_code=None,
        paused_by=_id(table.pause.by),
        pace=table.move_timers.pace or "custom",
        waiting=waiting(table),
        host=next((member.id for member in roster.shown() if member.identity == HOST), None),
        one_terminal=roster.at_one_terminal(),
        claimed=[member.id for member in table.claims.claimed],
        minutes=_minutes(table),
        offered_to=_id(table.transit.heir),
    )


def _minutes(table: TableParts) -> dict[str, int]:
    """For those who would be dealt in. Someone who is alone is taken to be waiting for one friend."""
    setup, players, timers = table.setup, table.roster.next_seats(), table.move_timers
    if table.phase != "lobby" or setup.game.lengths is None or not table.roster.connected:
        return {}  # a quick game is dealt as its player arrives, so it never waits for this
    seats = max(len(players), SEATS[0])
    bots = sum(player.bot is not None for player in players)
    delay = setup.game.bot_delays.get(timers.pace or "", timers.bot_delay)
    minutes = {}
    for value, length in setup.game.lengths.estimate(setup.deck, setup.settings, seats).items():
        seconds = ((seats - bots) * length.turns * PERSONS_TURN + bots * length.moves * delay) / seats
        minutes[value] = max(1, round(seconds / 60))
    return minutes


def invitation(table: TableParts) -> messages.Invite:
    invite, url = table.invite, None
    if invite.web_port:
        url = f"http://{format_address(invite.addresses[0], invite.web_port)}/{table.link_secret or ''}"
    key = invite.ssh_fingerprint if invite.ssh_port else None
    return replace(
        invite, private=bool(table.admission.code and invite.port), web_url=url, ssh_fingerprint=key
    )


def waiting(table: TableParts) -> messages.Waiting | None:
    roster, match = table.roster, table.match
    if match is None or match.outcome:
        return _waiting_for("dealer", [member for member in roster.dropped if member is roster.dealer])
    if table.pause.by:
        return _waiting_for("pause", [table.pause.by])
    if table.pause.for_resume:
        return _waiting_for("resume" if table.pause.expected is None else "moving", table.pause.awaited())
    if match.has_window():
        return _waiting_in_a_window(table, match)
    return _waiting_for("away", [it for it in roster.awaited() if match.legal[roster.seats.index(it)]])


def seating(table: TableParts) -> Seating:
    roster, admission = table.roster, table.admission
    return Seating(
        table=table.id,
        members=list(roster.members.values()),
        seats=[member.id for member in roster.seats],
        starter=_id(table.starter),
        deck_id=table.setup.deck_id,
        turn_time=table.move_timers.turn_time,
        bot_delay=table.move_timers.bot_delay,
        pace=table.move_timers.pace,
        locked=table.admission.locked,
        code=table.admission.code,
        doors=table.doors,
        instance=table.instance,
        match=table.match.header.id if table.match else None,
        revoked=sorted(admission.revoked),
        let_in=None if admission.let_in is None else sorted(admission.let_in),
        dealer=roster.dealer.key if roster.dealer else None,
        deeds=table.deeds,
    )


def is_by_ssh(member: Member) -> bool:
    identity = member.identity
    return identity is not None and not (identity == HOST or is_sharer(identity) or identity.startswith(WEB))


def _waiting_in_a_window(table: TableParts, match: Match) -> messages.Waiting | None:
    """Who has answered is a secret, so this depends only on who was asked: every rival."""
    roster = table.roster
    if match.has_deadline():
        return _waiting_for("shared", roster.players() if table.move_timers.holds_window(match) else [])
    rivals = [member for member in roster.awaited() if member is not roster.seats[match.state.turn]]
    return _waiting_for("away", [member for member in rivals if table.move_timers.may_yet_answer(member)])


def _waiting_for(reason: str, people: list[Member]) -> messages.Waiting | None:
    return messages.Waiting(reason, [member.id for member in people]) if people else None


def _people(table: TableParts) -> list[messages.Person]:
    roster = table.roster
    coming, games = roster.next_seats(), table.admission.games_by_holder()
    return [
        messages.Person(
            id=member.id,
            name=member.name,
            seat=roster.seat_of(member),
            bot=member.bot,
            away=not roster.is_here(member),
            stand_in=member.stand_in,
            plain=member.plain,
            wins=member.wins,
            plays_next=member in coming,
            aided=member.aided and table.setup.game.aid is not None,
            wants_seat=member.wants_seat,
            seats_in=sorted(games.get(member.key, ())),
            can_host=member.can_host and member in roster.connected and member.identity is None,
        )
        for member in roster.shown()
    ]


def _id(member: Member | None) -> int | None:
    return member.id if member else None
