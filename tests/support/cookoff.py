"""A game of Cook-Off put into a known position, with no real table."""

from kitchen_tui.games.cookoff import wording
from kitchen_tui.games.cookoff.deck import POSITIONS
from kitchen_tui.games.cookoff.moves import (
    CloseWindow,
    Cook,
    EndTurn,
    Flip,
    TurnBack,
)
from tests.support.play import play_legal, rules_of, scene_of

ANN, BOB, MEI = range(3)
ROW_A = {"A1": "Bread", "A2": "Cheese", "A3": "Tomato", "A4": "Egg", "A5": "Bread", "A6": "Potato"}
TOAST = Cook("French Toast", ("A1", "A4"))
CAPRESE = Cook("Caprese", ("A2", "A3"))
GRILLED = Cook("Grilled Cheese", ("A1", "A2"))


class Table:
    """Three chefs, Ann to play, with chosen hands and known tiles in row A."""

    def __init__(self, ann=(), bob=(), mei=(), counter=(), deck=None, **options):
        self.rules = rules_of("cookoff", deck, **{"look_time": "0", **options})
        self.state = self.rules.deal(3, ANN, "rules")
        self.state.pantry |= ROW_A
        self.state.counter = list(counter)
        for chef, hand in zip(self.state.chefs, (ann, bob, mei), strict=True):
            chef.hand = list(hand)

    def play(self, *moves, seat=None):
        seat = self.state.turn if seat is None else seat
        return [event for move in moves for event in play_legal(self.rules, self.state, seat, move)]

    def flip(self, positions):
        return self.play(*map(Flip, positions.split()))

    def time_up(self, move):
        assert move in [timer.move for timer in self.rules.timers(self.state)]
        return self.rules.apply(self.state, None, move)

    def serve(self, claim):
        return self.play(claim) + self.time_up(CloseWindow())

    def idle_turn(self):
        return self.play(*map(Flip, list(self.state.pantry)[:2]), TurnBack(), EndTurn())

    def keep_tiles(self, tiles):
        self.state.pantry = tiles
        self.state.holes = [at for at in POSITIONS if at not in tiles]

    def legal(self, kind=object, seat=ANN):
        return [move for move in self.rules.legal(self.state, seat) if isinstance(move, kind)]

    def view(self, seat=ANN):
        return self.rules.view(self.state, seat)

    def refusal(self, move, seat=ANN):
        assert move not in self.legal(seat=seat)
        return wording.why_not(scene_of(self.rules, self.state, seat, 3), move)


def claimed(**setup):
    table = Table(ann=["Grilled Cheese"], **setup)
    table.flip("A1 A2")
    table.play(GRILLED)
    return table
