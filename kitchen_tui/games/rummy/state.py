"""The full state of a match of Recipe Rummy, and the view of it that each seat is sent."""

from msgspec import Struct

from kitchen_tui.games import api
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.view import CookView, Dish, Hand, Step, View


class Cook(Struct):
    recipe: str | None  # None once the recipe pile has run out
    cards: list[str]
    spare_shown: int = 0
    dishes: list[Dish] = []


class State(api.State):
    cooks: list[Cook]
    draw_pile: list[str]  # in every pile the top card is last
    recipe_pile: list[str]
    step: Step = "draw"
    discard_pile: list[str] = []
    drawn: str | None = None
    laid_down: bool = False
    reshuffles: int = 0
    last_progress: int = 0  # the last turn in which somebody laid down

    @property
    def cook(self) -> Cook:
        return self.cooks[self.turn]


def view_of(deck: Deck, state: State, seat: int | None) -> View:
    return View(
        turn=state.turn,
        outcome=state.outcome,
        step=state.step,
        cooks=[CookView(len(cook.cards), cook.spare_shown, cook.dishes[:]) for cook in state.cooks],
        hand=None if seat is None else _hand_of(deck, state, seat),
        draw_pile=len(state.draw_pile),
        discard_pile=len(state.discard_pile),
        discard_top=state.discard_pile[-1] if state.discard_pile else None,
        recipe_pile=len(state.recipe_pile),
        laid_down=state.laid_down,
    )


def _hand_of(deck: Deck, state: State, seat: int) -> Hand | None:
    cook = state.cooks[seat]
    if cook.recipe is None:
        return None
    filled, spare = sort_cards(deck.recipe[cook.recipe], cook.cards)
    return Hand(cook.recipe, filled, spare, state.drawn if seat == state.turn else None)
