"""Recipe Rummy's bots."""

from collections.abc import Sequence
from random import Random

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.rummy import moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.events import Discarded, Drew, LaidDown, Took
from kitchen_tui.games.rummy.view import Hand, View


class NormalBot:
    """Takes the discards that it needs, swaps the spare cards that it can, and throws any of the rest."""

    attention = 1.0  # the chance of noticing a useful discard
    swapping = 1.0  # the chance of noticing that a spare card can be swapped

    def __init__(self, deck: Deck, seat: int, rng: Random) -> None:
        self.deck = deck
        self.seat = seat
        self.rng = rng

    def observe(self, view: View, events: Sequence[Event]) -> None:
        pass

    def choose(self, view: View, legal: Sequence[Move]) -> Move:
        assert view.hand is not None
        if view.step == "draw":
            draw = moves.Draw("discard" if self._wants_discard(view, view.hand) else "deck")
            return draw if draw in legal else legal[0]
        for move in legal:
            if isinstance(move, moves.Swap) and self._wants_swap(view.hand, move):
                return move
        discards = [move for move in legal if isinstance(move, moves.Discard)]
        if not discards:
            return legal[-1]  # laying down
        return min(discards, key=lambda move: (move.card == WILDCARD, self._reluctance(view, move.card)))

    def _wants_discard(self, view: View, hand: Hand) -> bool:
        card = view.discard_top
        if card is None or None not in hand.filled:
            return card == WILDCARD
        needed = self.deck.recipe[hand.recipe].cards.count(card) > hand.filled.count(card)
        return card == WILDCARD or (needed and self.rng.random() < self.attention)

    def _wants_swap(self, hand: Hand, swap: moves.Swap) -> bool:
        return swap.card in hand.spare and self.rng.random() < self.swapping

    def _reluctance(self, view: View, card: str) -> float:
        return self.rng.random()


class EasyBot(NormalBot):
    """Plays like NormalBot, but overlooks half of its chances."""

    attention = 0.5
    swapping = 0.4


class HardBot(NormalBot):
    """Buys every wildcard that it can, and throws the next cook what they are least likely to need."""

    def __init__(self, deck: Deck, seat: int, rng: Random) -> None:
        super().__init__(deck, seat, rng)
        self.taken: set[str] = set()  # by the next cook, for their present recipe
        self.refused: set[str] = set()
        self.top: str | None = None

    def observe(self, view: View, events: Sequence[Event]) -> None:
        rival = (self.seat + 1) % len(view.cooks)
        for event in events:
            match event:
                case Took(seat, card) if seat == rival and card not in view.swappable():
                    self.taken.add(card)
                case Drew(seat) if seat == rival and self.top:
                    self.refused.add(self.top)
                case Discarded(seat, card) if seat == rival:
                    self.refused.add(card)
                case LaidDown(seat) if seat == rival:
                    self.taken, self.refused = set(), set()
        self.top = view.discard_top

    def _wants_discard(self, view: View, hand: Hand) -> bool:
        return view.discard_top in view.swappable() or super()._wants_discard(view, hand)

    def _wants_swap(self, hand: Hand, swap: moves.Swap) -> bool:
        return True  # even for a needed card: the wildcard fills its place, and can move on from there

    def _reluctance(self, view: View, card: str) -> float:
        """How many of the recipes that the next cook may hold still have a use for this card."""
        if card in self.refused:
            return self.rng.random() - 1
        corner = view.cooks[(self.seat + 1) % len(view.cooks)].cards
        gone = {dish.recipe for cook in view.cooks for dish in cook.dishes}
        return self.rng.random() + sum(
            recipe.cards.count(card) > (card in self.taken)
            for recipe in self.deck.recipes
            if recipe.corner == corner and recipe.name not in gone and self.taken <= {*recipe.cards, WILDCARD}
        )


def make_bot(level: str, deck: Deck, seat: int, rng: Random) -> NormalBot:
    return {"easy": EasyBot, "normal": NormalBot, "hard": HardBot}[level](deck, seat, rng)
