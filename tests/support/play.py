"""Seeded games for tests, and all that a seat is shown of one."""

from functools import cache
from random import Random
from typing import Any, NamedTuple

import msgspec

from kitchen_tui import games
from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.options import settle
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.storage import decks
from kitchen_tui.text import as_plain_str
from tests.support.kits import copy

NAMES = ("Ann", "Bob", "Mei", "Dev", "Eve", "Fay")


@cache
def default_deck(name):
    return decks.load(name, games.load(name).default_deck)[1]


def rules_of(name, deck=None, **chosen):
    game = games.load(name)
    return game.rules(deck or default_deck(name), settle(game.options, chosen))


def play_legal(rules, state, seat, move):
    assert move in rules.legal(state, seat)
    return rules.apply(state, seat, move)


def scene_of(rules, state, seat, seats):
    legal = [] if seat is None else rules.legal(state, seat)
    return Scene(rules.deck, rules.view(state, seat), NAMES[:seats], seat, legal)


class Step(NamedTuple):
    before: Any
    seat: int | None
    move: Move
    events: list[Event]
    after: Any


def wander(name, rules, seats, seed, whim=0.25):
    """A whole game of bots who sometimes move at random, with the timers running out at any moment."""
    rng = Random(seed)
    state = rules.deal(seats, rng.randrange(seats), seed)
    bots = [games.load(name).bot(games.LEVELS[seat % 3], rules.deck, seat, rng) for seat in range(seats)]
    steps, events, before = [], [], copy(state)
    while not state.outcome:
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat), events)
        timers = rules.timers(state)
        waited_for = [seat for seat in range(seats) if rules.legal(state, seat)]
        if timers and (not waited_for or rng.random() < 0.15):
            seat, move = None, rng.choice(timers).move
        else:
            seat = rng.choice(waited_for)
            legal = rules.legal(state, seat)
            move = (
                rng.choice(legal)
                if rng.random() < whim
                else bots[seat].choose(rules.view(state, seat), legal)
            )
        events = rules.apply(state, None, move) if seat is None else play_legal(rules, state, seat, move)
        steps.append(Step(before, seat, move, events, before := copy(state)))
    return steps


def packed(value):
    return msgspec.msgpack.encode(value, enc_hook=as_plain_str)
