"""Random play with no table: list the moves, apply one, build one view. Dealing costs time and is no move."""

import time
from random import Random
from statistics import median

from kitchen_tui import games
from tests.bench.row import Row
from tests.support.play import rules_of

SECONDS = 1.5
SEATS = 2  # as in the peer's gin rummy


def play_one(rules, rng):
    state, moves = rules.deal(SEATS, 0, str(rng.random())), 0
    while not state.outcome:
        for seat in (state.turn, 1 - state.turn):
            if legal := rules.legal(state, seat):
                rules.apply(state, seat, rng.choice(legal))
                rules.view(state, seat)
                moves += 1
                break
        else:
            rules.apply(state, None, rules.timers(state)[0].move)
    return moves


def rate(rules, rng):
    moves, start = 0, time.process_time()
    while (spent := time.process_time() - start) < SECONDS:
        moves += play_one(rules, rng)
    return moves / spent


def measure(runs, peers):
    peer = peers.get("rlcard/gin-rummy/dict_view", {}).get("moves_per_cpu_s")
    for name in games.NAMES:
        ours = median(rate(rules_of(name), Random(run)) for run in range(runs))
        yield Row(f"Rules of {games.load(name).title}, per CPU second", ours, "moves", peer, "at least 1x")
