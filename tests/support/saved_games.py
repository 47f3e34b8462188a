"""Finished games in the store, without the wait of playing them at a table."""

import secrets
from contextlib import closing
from itertools import count, cycle, islice
from random import Random

from kitchen_tui.games.simulate import next_move
from kitchen_tui.table.protocol import records
from kitchen_tui.table.server.match import Match, Setup
from kitchen_tui.table.storage.database import Store
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.table.storage.last_options import LastOptions

_starts = count(1_790_000_000, 40_000)


def played(game="cookoff", people=None, bots=("easy",), seed="1", deck=None, **settings):
    """A finished match. `people` maps each name to the level of bot that they play like."""
    people = people or {"Ann": "hard"}
    members = [Member(0, name) for name in people]
    members += [Member(0, name, level) for name, level in zip(["Basil", "Sage", "Clove"], bots, strict=False)]
    match = Match.deal(Setup.open(game, deck, settings, LastOptions()), "Kitchen", members, 0, seed, None)
    levels, events = [*people.values(), *bots], []
    players = [match.game.bot(level, match.deck, seat, Random(seed)) for seat, level in enumerate(levels)]
    while not match.outcome:
        for seat, player in enumerate(players):
            player.observe(match.rules.view(match.state, seat), events)
        events = match.advance(*next_move(match.rules, match.state, players))
    return match


def won(game="cookoff", **how):
    """One that Ann won."""
    matches = (played(game, seed=str(seed), **how) for seed in range(100))
    return next(match for match in matches if match.winners == ["Ann"])


def save(*matches, total=None):
    """Each is saved as a new game, later than the last. With a `total`, they are repeated to make it up."""
    with closing(Store()) as store:
        store._db.execute("PRAGMA synchronous = OFF")
        for match in islice(cycle(matches), total or len(matches)):
            match.header.id, match.header.started = secrets.token_hex(4), float(next(_starts))
            data = match.record if total else records.pack(match.header, match.steps)
            store.archive(match.header, match.winners, len(match.steps) - 1, data, own=True)
