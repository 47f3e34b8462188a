"""What each move does. The numbers are those of the rulebook."""

from kitchen_tui.games.api import Event, Move, rank
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.claims import missing
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_FLIP,
    EXTRA_GOODIES,
    HAND_SIZE,
    MAX_DISHES,
    MAX_FLIPS,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.state import State
from kitchen_tui.games.cookoff.view import Claim, Dish

QUIET_ROUNDS = 10


class Turn:
    """Applies one move and its consequences to the state, and collects the public events."""

    def __init__(self, deck: Deck, state: State, target: int, look_time: float) -> None:
        self.deck = deck
        self.state = state
        self.target = target
        self.look_time = look_time
        self.events: list[Event] = []

    def apply(self, seat: int | None, move: Move) -> list[Event]:
        state = self.state
        match move:
            case moves.Flip(at):
                state.face_up.append(at)
                state.looking = self.look_time > 0
                self.events.append(events.Flipped(state.turn, at, state.pantry[at]))
            case moves.ExtraFlip():
                self._give_up(state.turn, EXTRA_FLIP)
                state.max_flips += 1
                self.events.append(events.PlayedExtraFlip(state.turn))
            case moves.ToTheCounter(opponent):
                self._ask(opponent)
            case moves.Give(recipe) if seat is not None:
                self._give_up(seat, recipe)
                state.step, state.asked = "flip", None
                self.events.append(events.Gave(seat, recipe))
            case moves.Cook(recipe, tiles):
                self._claim(recipe, tiles)
            case moves.Burn() if seat is not None:
                self._burn(seat)
            case moves.Pass() if seat is not None:
                state.undecided.remove(seat)
            case moves.CloseWindow():
                state.undecided.clear()
            case moves.Looked():
                state.looking = False
            case moves.TurnBack():
                state.step = "turn_back"
            case moves.Discard(card):
                self._give_up(state.turn, card)
                self.events.append(events.Discarded(state.turn, card))
                self._end_turn()
            case moves.EndTurn():
                self._end_turn()
        self._go_on()
        return self.events

    def _go_on(self) -> None:
        """Take the steps that need no move. None is taken until the look time is over (C18)."""
        state = self.state
        if state.step == "burn" and not state.undecided:
            state.step = "serve"
        if state.step == "serve" and not state.looking:
            self._serve()
        if state.step == "turn_back" and not state.looking:
            self.events.append(events.TurnedBack(state.turn, len(state.face_up)))
            state.face_up, state.burned, state.step = [], [], "discard"

    def _give_up(self, seat: int, card: str) -> None:
        """A recipe goes from the hand to the counter, and an action card to the discard pile."""
        state = self.state
        state.chefs[seat].hand.remove(card)
        (state.counter if card in self.deck.recipe else state.discard_pile).append(card)

    def _ask(self, opponent: int) -> None:
        state = self.state
        self._give_up(state.turn, TO_THE_COUNTER)
        self.events.append(events.Asked(state.turn, opponent))
        if any(card in self.deck.recipe for card in state.chefs[opponent].hand):
            state.step, state.asked = "give", opponent
        else:
            self.events.append(events.Gave(opponent, None))

    def _claim(self, recipe: str, tiles: tuple[str, ...]) -> None:
        state, hand = self.state, self.state.chef.hand
        goodies = tuple(missing(self.deck.recipe[recipe], [state.pantry[at] for at in tiles]))
        state.claim = Claim(recipe, "hand" if recipe in hand else "counter", tiles, goodies)
        (hand if recipe in hand else state.counter).remove(recipe)
        for _ in goodies:
            hand.remove(EXTRA_GOODIES)
        state.step = "burn"
        # C15: everyone is asked, Burn! or no Burn!, unless all can see that none is left.
        if self._in_play(BURN):
            state.undecided = [seat for seat in range(len(state.chefs)) if seat != state.turn]
        self.events.append(events.Claimed(state.turn, recipe, len(goodies)))

    def _burn(self, seat: int) -> None:
        state, claim = self.state, self._take_claim()
        self._give_up(seat, BURN)
        state.chef.hand += [claim.recipe, *[EXTRA_GOODIES] * len(claim.goodies)]
        state.burned.append(claim)
        state.step, state.undecided = "cook", []
        self.events.append(events.Burned(seat, state.turn, claim.recipe))

    def _serve(self) -> None:
        state, claim = self.state, self._take_claim()
        for at in claim.tiles:
            del state.pantry[at]
            state.face_up.remove(at)
            state.holes.append(at)
        price = self.deck.recipe[claim.recipe].price
        state.discard_pile += [EXTRA_GOODIES] * len(claim.goodies)
        state.chef.dishes.append(Dish(claim.recipe, claim.goodies))
        state.chef.takings += price
        state.served += 1
        state.last_progress = state.turns
        state.step = "cook" if state.served < MAX_DISHES else "turn_back"
        self.events.append(events.Served(state.turn, claim.recipe, price))
        if state.chef.takings >= self.target:
            self._finish("target")

    def _take_claim(self) -> Claim:
        claim, self.state.claim = self.state.claim, None
        assert claim is not None
        return claim

    def _end_turn(self) -> None:
        state = self.state
        if not self._anything_to_cook():
            self._finish("pantry_bare")
        elif state.turns - state.last_progress >= QUIET_ROUNDS * len(state.chefs):
            self._finish("no_progress")
        else:
            self._begin_turn((state.turn + 1) % len(state.chefs))

    def _begin_turn(self, seat: int) -> None:
        state = self.state
        state.turn, state.step, state.served, state.max_flips = seat, "flip", 0, MAX_FLIPS
        state.turns += 1
        drew = 0
        while len(state.chef.hand) < HAND_SIZE and state.draw_pile:
            state.chef.hand.append(state.draw_pile.pop())
            state.last_progress = state.turns
            drew += 1
        self.events.append(events.TurnBegan(seat, drew))

    def _in_play(self, action: str) -> int:
        return self.deck.actions.get(action, 0) - self.state.discard_pile.count(action)

    def _anything_to_cook(self) -> bool:
        """Whether any recipe could still be cooked (C17). Only public facts decide it."""
        tiles = self.state.pantry.values()
        collected = {dish.recipe for chef in self.state.chefs for dish in chef.dishes}
        goodies = self._in_play(EXTRA_GOODIES)
        return any(
            len(missing(recipe, tiles)) <= goodies
            for recipe in self.deck.recipes
            if recipe.name not in collected
        )

    def _finish(self, reason: str) -> None:
        state = self.state
        results = [(chef.takings, len(chef.dishes)) for chef in state.chefs]
        state.outcome = rank(results, reason, state.turns, stalled=reason != "target")
        state.step = "over"
