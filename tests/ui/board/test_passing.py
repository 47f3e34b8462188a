"""Passing the computer costs at most two more presses a turn, and one whenever the cards turn down again.

Bots play whole games. Their moves are then made twice with keys alone: on a board to each person, and on one
board for all. On both the Burn! window waits, so a rival with a terminal presses once to let a dish pass.
"""

from collections import Counter, defaultdict
from random import Random

import pytest

from kitchen_tui import games
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import best_claim
from kitchen_tui.games.sharing import Interrupt, Look
from kitchen_tui.ui.terminal.board.cursor import Cursor
from tests.support.kits import copy
from tests.support.play import play_legal, rules_of
from tests.ui.board import hands
from tests.ui.board.stage import Stage
from tests.ui.board.test_curtain import SharedStage

SETTINGS = {"cookoff": {"look_time": "0", "actions": "on"}, "rummy": {"recipes": "3"}}


def bots_game(name, rules, state, seats, seed):
    """The moves that people would choose: an ending turns the tiles back, and a Burn! needs no passes."""
    rng, events, made = Random(seed), [], []
    bots = [games.load(name).bot(("hard", "normal")[n % 2], rules.deck, n, rng) for n in range(seats)]
    while not state.outcome:
        for seat, bot in enumerate(bots):
            bot.observe(rules.view(state, seat), events)
        seat = next(seat for seat in range(seats) if rules.legal(state, seat))
        move = bots[seat].choose(rules.view(state, seat), rules.legal(state, seat))
        while move == moves.Burn() and made[-1][2] == moves.Pass():
            made.pop()
        if move != moves.TurnBack():
            made.append((state.turns, seat, move))
        events = play_legal(rules, state, seat, move)
    return made


class OwnStage(Stage):
    """Stands for everyone's own terminal, by showing the seat that is to move with its own cursor."""

    cursors = None

    def show(self, events=()):
        self.seat = next((n for n in range(len(self.names)) if self.rules.legal(self.state, n)), self.seat)
        self.cursors = self.cursors or defaultdict(Cursor)
        self.board.cursor = self.cursors[self.seat]
        self.prompt += 1
        super().show(events)


async def count_presses(stage, made, *, careful=False):
    """By turn. Everyone looks at their cards before their first move, and to choose one of them.

    The `careful` look again once they have flipped, even if Space would have done.
    """
    presses, board, state, last = Counter(), stage.board, stage.state, (0, None)

    async def press(*keys):
        presses[turn] += len(keys)
        await stage.press(*keys)
        await stage.press()
        board.focus()  # Tab from the last panel leaves the board

    async def look():
        if any(isinstance(move, Look) for move in board.presenter.scene.legal):
            await press("h")
            assert board.presenter.scene.view.hand is not None

    for turn, seat, move in made:
        if state.turns > turn or (move == moves.Pass() and state.step != "burn"):
            continue  # a chef with no cards need not end the turn, and one press passes for all
        flip, before = isinstance(move, moves.Flip), copy(state)
        if turn != last[0] or (
            careful and not flip and isinstance(last[1], moves.Flip) and state.max_flips < 5
        ):
            await look()
        last = turn, move
        if flip:
            await press(*move.at.lower())
        elif move == moves.Pass():
            await press("p")
        elif move == moves.Burn():
            stage.seat = seat
            if Interrupt(seat) in board.presenter.scene.legal:
                await press(str(seat + 1))
            else:
                Stage.show(stage)
                await press("x")
        elif move == (best_claim(stage.rules.deck, stage.rules.legal(state, seat)) or moves.EndTurn()):
            if move != moves.EndTurn() and move != board.laid_out.items.main_action():
                await look()
            while state == before:  # a board that shows the hand asks before it spends Extra Goodies early
                await press("space")
        else:
            await look()
            keys = hands.keys(board, move)
            while state == before:
                await press(next(keys))
    return presses


async def extra_presses(name, seats, seed, *, careful):
    rules = rules_of(name, **SETTINGS[name])
    start = rules.deal(seats, 0, f"{seed:064x}")
    made, counts = bots_game(name, rules, end := copy(start), seats, seed), []
    for kind in (OwnStage, SharedStage):
        async with kind(name, copy(start), rules).open() as stage:
            counts.append(await count_presses(stage, made, careful=careful))
            assert stage.state == end
    # The cards turn down for a dish and for an answer to To the Counter, so each is allowed one more.
    allowed = Counter(turn for turn, _, move in made if isinstance(move, moves.Give | moves.Cook))
    return made, {turn: counts[1][turn] - own - allowed[turn] for turn, own in counts[0].items()}


@pytest.mark.parametrize("careful", [False, True])
async def test_no_turn_of_cook_off_costs_more_than_two_more_presses(careful):
    seen = set()
    for seed, seats in enumerate([2, 2, 2, 2, 3, 4]):
        made, extra = await extra_presses("cookoff", seats, seed, careful=careful)
        assert max(extra.values()) <= 2, [it for it in made if extra[it[0]] > 2]
        seen |= {frozenset(type(it[2]) for it in made if it[0] == turn) for turn in extra}
    for together in ({moves.Cook, moves.Discard}, {moves.Give, moves.Cook}, {moves.ExtraFlip}, {moves.Burn}):
        assert any(together <= kinds for kinds in seen), f"no turn had {together}"


@pytest.mark.parametrize("seats", [2, 3])
async def test_no_turn_of_rummy_costs_more_than_two_more_presses(seats):
    _, extra = await extra_presses("rummy", seats, seats, careful=False)
    assert len(extra) > 10
    assert max(extra.values()) <= 2
