"""Cook-Off's bots. They share one way of playing, and differ in memory and in judgement."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import missing, usable_goodies, usable_tiles
from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, HAND_SIZE, MAX_FLIPS, Deck
from kitchen_tui.games.cookoff.memory import Memory
from kitchen_tui.games.cookoff.plans import CookingPlan, plans
from kitchen_tui.games.cookoff.view import View

CARD_WORTH = 0.6  # dollars: what spending an action card takes off a plan


class Skill(NamedTuple):
    attention: float  # the chance of noticing a flip
    fading: float  # about the chance of forgetting a tile in one round
    shrewd: bool  # times its action cards, and looks round the pantry before it cooks
    ambitious: bool  # plans two dishes at once, and leaves rivals nothing that they can cook


SKILLS = {
    "easy": Skill(attention=0.6, fading=0.5, shrewd=False, ambitious=False),
    "normal": Skill(attention=0.85, fading=0.25, shrewd=True, ambitious=False),
    "hard": Skill(attention=1, fading=0, shrewd=True, ambitious=True),
}


class CookOffBot:
    """Flips towards the best dish that its memory of the pantry allows. Its `Skill` sets the level."""

    def __init__(self, level: str, deck: Deck, seat: int, rng: Random) -> None:
        self.skill = skill = SKILLS[level]
        self.deck = deck
        self.seat = seat
        self.rng = rng
        self.memory = Memory(skill.attention, skill.fading, rng)

    def observe(self, view: View, events: Sequence[Event]) -> None:
        self.memory.observe(view)

    def choose(self, view: View, legal: Sequence[Move]) -> Move:
        hand = view.hand or []
        match view.step:
            case "flip":
                wish = self._ask(view, legal) or self._flip(view, hand, legal)
            case "cook":
                wish = self._cook(self._best_plan(view, hand, 0), legal)
            case "give":
                wish = moves.Give(self._hardest(hand))
            case "burn":
                wish = moves.Burn() if self._worth_burning(view, hand) else moves.Pass()
            case _:
                wish = self._discard(view, hand)
        return wish if wish in legal else legal[0]

    def _ask(self, view: View, legal: Sequence[Move]) -> Move | None:
        asks = [move for move in legal if isinstance(move, moves.ToTheCounter)]
        if not asks:
            return None
        if not self.skill.shrewd:
            return self.rng.choice(asks)
        return max(asks, key=lambda ask: (view.chefs[ask.seat].cards > 0, view.chefs[ask.seat].takings))

    def _flip(self, view: View, hand: list[str], legal: Sequence[Move]) -> Move:
        flips = [move for move in legal if isinstance(move, moves.Flip)]
        left = view.max_flips - len(view.face_up)
        plan = self._best_plan(view, hand, left)
        if plan and plan.flips and (len(plan.flips) >= left or not self.skill.shrewd):
            return moves.Flip(plan.flips[0]) if left else moves.ExtraFlip()
        if plan and not plan.flips and not self.skill.shrewd and moves.TurnBack() in legal:
            return self._cook(plan, legal)
        if not flips:
            return (
                self._cook(plan, legal) if plan or not self._gambles(view, hand, legal) else moves.ExtraFlip()
            )
        unknown = [flip for flip in flips if flip.at not in self.memory.tiles]
        if plan and plan.flips and not unknown:
            return moves.Flip(plan.flips[0])
        return self.rng.choice(unknown or flips)

    def _gambles(self, view: View, hand: list[str], legal: Sequence[Move]) -> bool:
        """Whether to spend Extra Flip on a tile that it does not know."""
        return moves.ExtraFlip() in legal and (not self.skill.shrewd or hand.count(EXTRA_FLIP) > 1)

    def _best_plan(self, view: View, hand: list[str], left: int) -> CookingPlan | None:
        locked = [claim.recipe for claim in view.burned]
        cards = [card for card in view.counter + hand if card in self.deck.recipe and card not in locked]
        recipes = [self.deck.recipe[card] for card in cards]
        showing = list(usable_tiles(view.face_up, view.burned).values())
        remembered = {at: tile for at, tile in self.memory.tiles.items() if at not in view.face_up}
        extra = view.step == "flip" and view.max_flips == MAX_FLIPS and EXTRA_FLIP in hand
        goodies = usable_goodies(hand, view.burned)
        pairs = self.skill.ambitious and not view.served
        short = view.target - view.chefs[self.seat].takings

        def worth(plan: CookingPlan) -> tuple[bool, float]:
            extra_flips = 1 if len(plan.flips) > left else 0
            return plan.takings >= short, plan.takings - CARD_WORTH * (plan.goodies + extra_flips)

        return max(
            plans(recipes, showing, remembered, left + extra, goodies, pairs=pairs), key=worth, default=None
        )

    def _cook(self, plan: CookingPlan | None, legal: Sequence[Move]) -> Move:
        wanted = [recipe.name for recipe in plan.recipes] if plan else []
        claims = (move for move in legal if isinstance(move, moves.Cook) and move.recipe in wanted)
        return next(claims, moves.TurnBack())

    def _worth_burning(self, view: View, hand: list[str]) -> bool:
        if view.claim is None or BURN not in hand:
            return False
        if not self.skill.shrewd:
            return self.rng.random() < 0.5
        price = self.deck.recipe[view.claim.recipe].price
        return price > 2 or hand.count(BURN) > 1 or view.chefs[view.turn].takings + price > view.target / 2

    def _discard(self, view: View, hand: list[str]) -> Move:
        """Make room for a new card. A recipe on the counter can still be cooked, but by anyone."""
        if not view.draw_pile or len(hand) != HAND_SIZE:
            return moves.EndTurn()
        if not any(card in self.deck.recipe for card in hand):
            stuck = len(view.counter) < HAND_SIZE
            return (
                moves.Discard(min(hand, key=lambda card: card == EXTRA_GOODIES)) if stuck else moves.EndTurn()
            )
        hardest = self._hardest(hand)
        if self.skill.ambitious and not self._unknown(hardest):
            return moves.EndTurn()
        return moves.Discard(hardest)

    def _hardest(self, hand: list[str]) -> str:
        recipes = [card for card in hand if card in self.deck.recipe]
        if not self.skill.shrewd:
            return self.rng.choice(recipes)
        return max(recipes, key=lambda card: (self._unknown(card), -self.deck.recipe[card].price))

    def _unknown(self, recipe: str) -> int:
        return len(missing(self.deck.recipe[recipe], self.memory.tiles.values()))
