"""Games between bots, with no waiting, and what many of them add up to."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import median
from typing import Any

from kitchen_tui.games.api import Event, Move, Outcome, Rules, State
from kitchen_tui.games.game import Bot, Game
from kitchen_tui.games.options import Settings


@dataclass
class Summary:
    """A shared win counts for each who shares it."""

    wins: list[int]  # for each bot, as listed
    wins_by_position: list[int]  # the starter first
    turns: list[int] = field(default_factory=list)  # each game's length
    stalled: int = 0  # games that a stall rule ended
    cooked: Counter[str] = field(default_factory=Counter)  # in how many games each recipe was finished

    @property
    def games(self) -> int:
        return len(self.turns)

    @property
    def median_turns(self) -> float:
        return median(self.turns)


def next_move(rules: Rules[Any, Any], state: State, bots: Sequence[Bot]) -> tuple[int | None, Move]:
    """The move of the first bot that has one, going round from whoever's turn it is, or else a timer's."""
    for offset in range(len(bots)):
        seat = (state.turn + offset) % len(bots)
        if legal := rules.legal(state, seat):
            return seat, bots[seat].choose(rules.view(state, seat), legal)
    return None, rules.timers(state)[0].move


def play_out(rules: Rules[Any, Any], state: State, bots: Sequence[Bot]) -> Outcome:
    """Let bots finish a game, each seeing only its own seat's views."""
    events: list[Event] = []
    while state.outcome is None:
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat), events)
        events = rules.apply(state, *next_move(rules, state, bots))
    return state.outcome


def simulate(
    game: Game,
    deck: Any,
    settings: Settings,
    levels: Sequence[str],
    numbers: Iterable[int],
    seed: str,
    summary: Summary | None = None,
) -> Summary:
    """Play a game for each of the numbers, with the starter rotating, and add them to `summary`."""
    rules, seats = game.rules(deck, settings), len(levels)
    summary = summary or Summary([0] * seats, [0] * seats)
    for number in numbers:
        starter = number % seats
        state = rules.deal(seats, starter, f"{seed}:{number}")
        bots = [game.bot(level, deck, n, Random(f"{seed}:{number}:{n}")) for n, level in enumerate(levels)]
        outcome = play_out(rules, state, bots)
        for seat in outcome.winners:
            summary.wins[seat] += 1
            summary.wins_by_position[(seat - starter) % seats] += 1
        summary.turns.append(outcome.turns)
        summary.stalled += outcome.stalled
        summary.cooked.update(rules.cooked(state))
    return summary
