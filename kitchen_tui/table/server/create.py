"""From a plan to a table: a new one, or one resumed from the store."""

import secrets
from collections.abc import Callable

import msgspec

from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.client.tokens import free_tokens, token_for
from kitchen_tui.table.protocol import records
from kitchen_tui.table.protocol.requests import MAX_TITLE
from kitchen_tui.table.server.autosave import Autosave
from kitchen_tui.table.server.controls import add_bot
from kitchen_tui.table.server.roster import HOST, Member, Roster
from kitchen_tui.table.server.setup import Lobby
from kitchen_tui.table.server.table import Table
from net.code import new_code
from net.errors import Refusal
from net.text import clean

GUIDE_DELAY = 1.5  # a lesson's opponent waits longer, so that the guide's words can be read


def create_table(plan: TableOptions, host_name: str | None, warn: Callable[[str], None]) -> Table:
    """A table that has told nobody anything yet. With no `host_name` it has no screen of its own."""
    saver = Autosave(warn)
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


def _new(plan: TableOptions, host_name: str | None, saver: Autosave) -> Table:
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


def _resumed(plan: TableOptions, host_name: str | None, saver: Autosave) -> Table:
    match, seating = saver.resume(plan.resume or "")
    try:
        roster = Roster(msgspec.convert(seating.members, list[Member]), seating.seats)
    except (ValueError, KeyError):
        raise records.damaged("its seating cannot be read") from None
    lobby = Lobby(match.game, seating.deck_id, match.deck, match.header.settings)
    title = clean(plan.title or "", MAX_TITLE) or match.header.title
    delay = seating.bot_delay if plan.bot_delay == TableOptions.bot_delay else plan.bot_delay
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
    tickets = free_tokens(table.id)
    own = token_for(name, tickets)
    if own and (member := table.roster.with_token(own.place.token)):
        member.identity = HOST
    for ticket in tickets:
        ticket.release()
