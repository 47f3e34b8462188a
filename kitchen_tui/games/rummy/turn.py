"""What each move does. The numbers are those of the rulebook."""

from kitchen_tui.games.api import Event, Move, rank
from kitchen_tui.games.piles import remainder, shuffled
from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.state import State
from kitchen_tui.games.rummy.view import Dish

QUIET_ROUNDS = 40


class Turn:
    """Applies one move and its consequences to the state, and collects the public events."""

    def __init__(self, deck: Deck, state: State) -> None:
        self.deck = deck
        self.state = state
        self.events: list[Event] = []

    def apply(self, move: Move) -> list[Event]:
        match move:
            case moves.Draw(source):
                self._draw(source)
            case moves.Swap(card, recipe):
                self._swap(card, recipe)
            case moves.LayDown():
                self._lay_down()
            case moves.Discard(card):
                self._discard(card)
        return self.events

    def _draw(self, source: moves.Source) -> None:
        state = self.state
        card = self._top_card() if source == "deck" else state.discard_pile.pop()
        state.cook.cards.append(card)
        state.drawn, state.step = card, "discard"
        self.events.append(events.Drew(state.turn) if source == "deck" else events.Took(state.turn, card))

    def _top_card(self) -> str:
        state = self.state
        if not state.draw_pile:  # R11
            state.reshuffles += 1
            state.draw_pile = shuffled(state.discard_pile[:-1], state.seed, f"reshuffle {state.reshuffles}")
            del state.discard_pile[:-1]
            self.events.append(events.Reshuffled(len(state.draw_pile)))
        return state.draw_pile.pop()

    def _swap(self, card: str, recipe: str) -> None:
        state = self.state
        state.cook.cards.remove(card)
        state.cook.cards.append(WILDCARD)
        for owner, cook in enumerate(state.cooks):
            for index, dish in enumerate(cook.dishes):
                if dish.recipe == recipe:
                    cook.dishes[index] = Dish(recipe, tuple(remainder(dish.wildcards, [card])))
                    self.events.append(events.Swapped(state.turn, card, owner, recipe))

    def _lay_down(self) -> None:
        state, cook = self.state, self.state.cook
        assert cook.recipe is not None
        recipe = self.deck.recipe[cook.recipe]
        filled, cook.cards = sort_cards(recipe, cook.cards)
        wildcards = tuple(card for card, laid in zip(recipe.cards, filled, strict=True) if laid == WILDCARD)
        cook.dishes.append(Dish(recipe.name, wildcards))
        state.laid_down, state.drawn, state.last_progress = True, None, state.turns
        self.events.append(events.LaidDown(state.turn, cook.dishes[-1]))
        if state.recipe_pile:
            cook.recipe = state.recipe_pile.pop()
            corner = self.deck.recipe[cook.recipe].corner
            self.events.append(events.TookRecipe(state.turn, corner))
            cook.cards += [self._top_card() for _ in range(corner)]
        else:
            cook.recipe, cook.spare_shown = None, len(cook.cards)
            self._finish("last_recipe")

    def _discard(self, card: str) -> None:
        """It ends the turn."""
        state, cook = self.state, self.state.cook
        assert cook.recipe is not None
        cook.cards.remove(card)
        state.discard_pile.append(card)
        self.events.append(events.Discarded(state.turn, card))
        cook.spare_shown = len(sort_cards(self.deck.recipe[cook.recipe], cook.cards).spare)
        state.drawn, state.laid_down = None, False
        if state.turns - state.last_progress >= QUIET_ROUNDS * len(state.cooks):
            self._finish("no_progress")
        else:
            state.turn, state.step = (state.turn + 1) % len(state.cooks), "draw"
            state.turns += 1

    def _finish(self, reason: str) -> None:
        state = self.state
        results = [
            (len(cook.dishes), sum(self.deck.recipe[dish.recipe].corner for dish in cook.dishes))
            for cook in state.cooks
        ]
        state.outcome = rank(results, reason, state.turns, stalled=reason != "last_recipe")
        state.step = "over"
