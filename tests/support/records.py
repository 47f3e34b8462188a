"""Records of seeded games, as a table would have written them."""

from random import Random

import msgspec

from kitchen_tui import games
from kitchen_tui.games.options import settle
from kitchen_tui.games.simulate import next_move
from kitchen_tui.table.protocol import records
from tests.support.kits import copy
from tests.support.play import NAMES, Step, default_deck, rules_of


def bots_play(name, levels, seed, **settings):
    """The steps of a game in which each seat is played by a bot of that level."""
    rules, steps, events = rules_of(name, **settings), [], []
    state = rules.deal(len(levels), 0, seed)
    bots = [
        games.load(name).bot(it, rules.deck, seat, Random(f"{seed}{seat}")) for seat, it in enumerate(levels)
    ]
    before = copy(state)
    while not state.outcome:
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat), events)
        seat, move = next_move(rules, state, bots)
        events = rules.apply(state, seat, move)
        steps.append(Step(before, seat, move, events, before := copy(state)))
    return steps


def record_of(name, steps, seats, auto=(), **settings):
    """`auto` are the seats whose moves the table made."""
    options, deck = settle(games.load(name).options, settings), msgspec.to_builtins(default_deck(name))
    header = records.Header(records.FORMAT, "0badcafe", name, "Tea", 1e9, [*NAMES[:seats]], options, deck)
    lines = [records.Step(None, None, [], steps[0].before, [0] * seats)]
    lines += [
        records.Step(it.seat, it.move, it.events, it.after, [0] * seats, it.seat in auto) for it in steps
    ]
    return records.pack(header, [*map(records.encode, lines)])
