"""Whom a finished game counts for.

It counts for whoever holds each seat at the end, if they played it: they made its last move themselves, or
at least half of its moves. Otherwise, and always for someone who was removed, it counts for a bot.
"""

from typing import Any

import msgspec

from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.timers import STAND_IN_LEVEL
from kitchen_tui.table.storage.formats import Member
from net.guests.guest import WEB


class _Step(msgspec.Struct):
    """As much of a record's step as says who moved."""

    seat: int | None
    events: list[Any]
    auto: bool = False


def credit(match: Match, seats: list[Member]) -> None:
    """Add to the winners' tallies, and complete the header that the record and the stats are made from."""
    assert match.outcome
    header, decode = match.header, msgspec.json.Decoder(_Step).decode
    steps = [step for step in map(decode, match.steps) if step.events]  # a pass has none
    header.bots = [member.bot for member in seats]
    for seat, member in enumerate(seats):
        if member.bot or _has_played(member, [step for step in steps if step.seat == seat]):
            if seat in match.outcome.winners:
                member.wins += 1
            if member.identity and member.identity.startswith(WEB):
                match.guests[seat] = member.identity
        else:
            header.bots[seat] = STAND_IN_LEVEL
            header.bot_played.append(seat)


def _has_played(member: Member, moves: list[_Step]) -> bool:
    if member.token_hash is None and member.identity is None:  # they were removed
        return False
    if not moves:
        return not member.stand_in
    own = [move for move in moves if not move.auto]
    return not moves[-1].auto or 2 * len(own) >= len(moves)
