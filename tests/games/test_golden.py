"""A whole game of each kind, written out, so that a change of rules or wording shows up as a diff.

The moves are read from the file itself, so tuning a bot changes nothing. To write the files afresh, run
these tests with UPDATE_GOLDEN=1: a recorded move is kept while it is legal, and bots play on from there.
"""

import os
import re
from pathlib import Path
from random import Random
from typing import get_args

import msgspec
import pytest

from kitchen_tui import games
from kitchen_tui.games.simulate import next_move
from tests.support.play import NAMES, rules_of, scene_of

SEATS = 3
SETUPS = {"cookoff": ("golden 20", {}), "rummy": ("golden", {"recipes": "short"})}
TABLE = "(table)"


def recorded_move(rules, state, line):
    """The move that a recorded line stands for, if it can be made now."""
    open_moves = [(seat, move) for seat in range(SEATS) for move in rules.legal(state, seat)]
    open_moves += [(None, timer.move) for timer in rules.timers(state)]
    return next((choice for choice in open_moves if spell(*choice) == line), None)


def spell(seat, move):
    return f"{TABLE if seat is None else NAMES[seat]}> {msgspec.json.encode(move).decode()}"


def playthrough(name, recorded):
    game, (seed, options) = games.load(name), SETUPS[name]
    rules, wording = rules_of(name, **options), game.wording
    state = rules.deal(SEATS, 0, seed)
    bots = [game.bot("normal", rules.deck, seat, Random(seat)) for seat in range(SEATS)]
    yield f"{game.title} with the {rules.deck.name} deck, seed {seed!r}"
    turn, events = 0, []
    while not state.outcome:
        if state.turns != turn:
            turn, cards = state.turns, wording.holding(scene_of(rules, state, state.turn, SEATS))
            yield f"\nTurn {turn}, {NAMES[state.turn]}. {cards}"
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat), events)
        seat, move = recorded_move(rules, state, next(recorded, "")) or next_move(rules, state, bots)
        if seat is not None:
            yield f"    [{wording.status(scene_of(rules, state, seat, SEATS))}]"
        yield spell(seat, move)
        events = rules.apply(state, seat, move)
        watched = scene_of(rules, state, None, SEATS)
        yield from (f"    {line.text}" for event in events if (line := wording.tell(watched, event)))
    yield f"\n{wording.status(watched)}"
    for standing in state.outcome.ranking:
        yield f"{standing.place}. {NAMES[standing.seat]}: {wording.score(standing)}"


@pytest.mark.parametrize("name", games.NAMES)
def test_the_golden_game_plays_as_written(name):
    file = Path(__file__).parent / "golden" / f"{name}.txt"
    golden = file.read_text(encoding="utf-8") if file.exists() else ""
    played = "\n".join(playthrough(name, iter(re.findall(r"^\S+> .*", golden, re.M)))) + "\n"
    if os.environ.get("UPDATE_GOLDEN"):
        file.write_text(played, encoding="utf-8")
    assert played == file.read_text(encoding="utf-8")
    told = set(re.findall(r'"do":"(\w+)"', played))
    assert told >= {kind.__struct_config__.tag for kind in get_args(games.load(name).move_type)}
