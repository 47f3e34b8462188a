"""The full state of a match of Cook-Off, and the view of it that each seat is sent."""

from msgspec import Struct

from kitchen_tui.games import api
from kitchen_tui.games.cookoff.deck import MAX_FLIPS
from kitchen_tui.games.cookoff.view import ChefView, Claim, Dish, Step, View


class Chef(Struct):
    hand: list[str]
    takings: int = 0
    dishes: list[Dish] = []


class State(api.State):
    chefs: list[Chef]
    pantry: dict[str, str]  # position -> ingredient, for the tiles that remain
    draw_pile: list[str]  # the top card is last
    step: Step = "flip"
    face_up: list[str] = []
    holes: list[str] = []
    max_flips: int = MAX_FLIPS
    counter: list[str] = []
    discard_pile: list[str] = []
    claim: Claim | None = None
    burned: list[Claim] = []
    served: int = 0
    asked: int | None = None
    undecided: list[int] = []  # who may still burn or pass
    looking: bool = False  # the look time has not passed since the last flip
    last_progress: int = 0  # the last turn in which a card was drawn or a recipe collected

    @property
    def chef(self) -> Chef:
        return self.chefs[self.turn]


def view_of(state: State, seat: int | None, target: int) -> View:
    return View(
        turn=state.turn,
        outcome=state.outcome,
        step=state.step,
        target=target,
        chefs=[ChefView(len(chef.hand), chef.takings, chef.dishes[:]) for chef in state.chefs],
        hand=None if seat is None else state.chefs[seat].hand[:],
        face_up={at: state.pantry[at] for at in state.face_up},
        holes=sorted(state.holes),  # in the order made, they would say which dish each went into
        max_flips=state.max_flips,
        counter=state.counter[:],
        discard_pile=state.discard_pile[:],
        draw_pile=len(state.draw_pile),
        claim=state.claim,
        burned=state.burned[:],
        served=state.served,
        asked=state.asked,
        revealed=dict(state.pantry) if state.outcome else None,
    )
