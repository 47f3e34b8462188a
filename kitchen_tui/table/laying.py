"""From a plan to a table: a new one, or one resumed from the store."""

import secrets
from collections.abc import Callable

import msgspec

from kitchen_tui.table import record
from kitchen_tui.table.controls import add_bot
from kitchen_tui.table.desk import Plan
from kitchen_tui.table.errors import Refusal
from kitchen_tui.table.lobby import Lobby
from kitchen_tui.table.requests import MAX_TITLE
from kitchen_tui.table.roster import HOST, Member, Roster
from kitchen_tui.table.saver import Saver
from kitchen_tui.table.table import Table
from kitchen_tui.table.tickets import free_tickets, ticket_for
from net.code import new_code
from net.text import clean

GUIDE_DELAY = 1.5  # a lesson's opponent waits longer, so that the guide's words can be read


def lay_table(plan: Plan, host_name: str | None, warn: Callable[[str], None]) -> Table:
    """A table that has told nobody anything yet. With no `host_name` it has no screen of its own."""
    saver = Saver(warn)
    try:
        table = _new(plan, host_name, saver) if plan.resume is None else _resumed(plan, host_name, saver)
    except BaseException:
        saver.close()
        raise
    table.pacing.turn_time = plan.turn_time or table.pacing.turn_time
    table.doors.bind = plan.bind or table.doors.bind
    table.doors.advertise &= plan.advertise
    if plan.private and table.code is None:
        table.code = new_code()
    return table


def _new(plan: Plan, host_name: str | None, saver: Saver) -> Table:
    lobby = Lobby.open(plan.game, plan.deck, plan.settings)
    roster = Roster([], [])
    if host_name is not None:
        roster.seats.append(roster.add(host_name, identity=HOST))
    title = clean(plan.title or "", MAX_TITLE) or (
        f"{roster.seats[0].name}'s table" if roster.seats else "Kitchen"
    )
    delay = plan.bot_delay * (GUIDE_DELAY if plan.lesson else 1)
    table = Table(
        secrets.token_hex(8), title, lobby, roster, saver if plan.save and not plan.lesson else None, delay
    )
    for level in plan.bots:
        add_bot(table, level)
    if plan.start_at and (obstacle := lobby.obstacle(max(plan.start_at, len(roster.next_seats())))):
        raise Refusal("cannot_start", obstacle)
    table.start_at = plan.start_at
    if plan.lesson:
        roster.add("Guide", bot="easy")
        table.start(lobby.game.lesson)
    return table


def _resumed(plan: Plan, host_name: str | None, saver: Saver) -> Table:
    match, seating = saver.resume(plan.resume or "")
    try:
        roster = Roster(msgspec.convert(seating.members, list[Member]), seating.seats)
    except (ValueError, KeyError):
        raise record.damaged("its seating cannot be read") from None
    lobby = Lobby(match.game, seating.deck_id, match.deck, match.header.settings)
    title = clean(plan.title or "", MAX_TITLE) or match.header.title
    delay = seating.bot_delay if plan.bot_delay == Plan.bot_delay else plan.bot_delay
    table = Table(seating.table, title, lobby, roster, saver, delay)
    table.match, table.paused = match, match.outcome is None
    table.starter = roster.members.get(seating.starter or 0)
    table.pacing.turn_time, table.locked, table.code = seating.turn_time, seating.locked, seating.code
    table.doors = seating.doors
    if host_name is not None and all(member.identity != HOST for member in roster.seats):
        _claim_own_seat(table, host_name)
    return table


def _claim_own_seat(table: Table, name: str) -> None:
    """Someone who played at their own `serve` table resumes it in the app. Their ticket says which seat."""
    tickets = free_tickets(table.id)
    own = ticket_for(name, tickets)
    if own and (member := table.roster.with_token(own.place.token)):
        member.identity = HOST
    for ticket in tickets:
        ticket.release()
