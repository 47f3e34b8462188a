"""Cook-Off's options, and its side of the rules interface."""

from msgspec.structs import replace

from kitchen_tui.games import api
from kitchen_tui.games.api import Event, Move, Timer
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import HAND_SIZE, POSITIONS, Deck
from kitchen_tui.games.cookoff.legal import legal_moves
from kitchen_tui.games.cookoff.state import Chef, State, view_of
from kitchen_tui.games.cookoff.turn import Turn
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.options import OFF, ON, Option, Settings
from kitchen_tui.games.piles import shuffled
from kitchen_tui.text import mark, tr

# Translators: a number of seconds.
SECONDS = mark("{value} s")
OPTIONS = (
    Option(
        key="target",
        english_label=mark("First to"),
        english_help=mark("The takings that win. $10 is the standard game."),
        default="10",
        choices=("5", "8", "10", "12", "15", "20"),
        span=(5, 20),
        unit=mark("${value}"),
    ),
    Option(
        key="look_time",
        english_label=mark("Look time"),
        english_help=mark("How long the last flip stays up before any tile is taken or turned back."),
        default="3",
        choices=("0", "1", "2", "3", "5", "10"),
        span=(0, 10),
        unit=SECONDS,
        whole=False,
    ),
    Option(
        key="burn_window",
        english_label=mark("Burn! window"),
        english_help=mark("How long rivals have to burn a dish. Off waits until all have answered."),
        default="4",
        choices=("2", "4", "6", "10", "30", "off"),
        words=(OFF,),
        span=(1, 30),
        unit=SECONDS,
        whole=False,
    ),
    Option(
        key="actions",
        english_label=mark("Action cards"),
        english_help=mark("Off leaves only recipes in the deck, for small children."),
        default="on",
        choices=("on", "off"),
        words=(ON, OFF),
    ),
)
CROWD = 5  # chefs
CROWD_TARGET = 8


def suggest(settings: Settings, seats: int) -> Settings:
    """A crowd can run the pantry out before anyone has the standard target."""
    return {"target": str(CROWD_TARGET)} if seats >= CROWD and int(settings["target"]) > CROWD_TARGET else {}


class Rules(api.Rules[State, View]):
    """Deals a match of Cook-Off, and lists, applies and times its moves."""

    def __init__(self, deck: Deck, settings: Settings) -> None:
        self.deck = deck if settings["actions"] == "on" else replace(deck, actions={})
        self.target = int(settings["target"])
        self.look_time = float(settings["look_time"])
        self.burn_window = None if settings["burn_window"] == "off" else float(settings["burn_window"])

    def obstacle(self, seats: int) -> str | None:
        cards = len(self._cards())
        if cards < HAND_SIZE * seats:
            return tr(
                "This deck's {cards} cards are too few to deal to {seats} chefs. Choose another deck.",
                cards=cards,
                seats=seats,
            )
        return None

    def warning(self, seats: int) -> str | None:
        prices = sum(recipe.price for recipe in self.deck.recipes)
        tiles = sum(len(recipe.needs) for recipe in self.deck.recipes)
        worth = min(prices, len(POSITIONS) * prices // tiles)
        # The winner's rivals have typically taken two thirds of the target each.
        if self.target * (1 + (seats - 1) * 2 / 3) > worth:
            return tr(
                "The pantry can hardly pay ${target} to one of {seats} chefs, and may close early.",
                target=self.target,
                seats=seats,
            )
        return None

    def deal(self, seats: int, starter: int, seed: str) -> State:
        tiles = [ingredient.name for ingredient in self.deck.ingredients for _ in range(ingredient.tiles)]
        pantry = dict(zip(POSITIONS, shuffled(tiles, seed, "pantry"), strict=True))
        pile = shuffled(self._cards(), seed, "cards")
        chefs = [Chef([pile.pop() for _ in range(HAND_SIZE)]) for _ in range(seats)]
        return State(seed, turn=starter, turns=1, outcome=None, chefs=chefs, pantry=pantry, draw_pile=pile)

    def legal(self, state: State, seat: int) -> list[Move]:
        return legal_moves(self.deck, state, seat)

    def apply(self, state: State, seat: int | None, move: Move) -> list[Event]:
        return Turn(self.deck, state, self.target, self.look_time).apply(seat, move)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(state, seat, self.target)

    def reveal(self, state: State) -> View:
        return replace(super().reveal(state), revealed=dict(state.pantry))

    def cooked(self, state: State, seat: int | None = None) -> list[str]:
        chefs = state.chefs if seat is None else [state.chefs[seat]]
        return [dish.recipe for chef in chefs for dish in chef.dishes]

    def timers(self, state: State) -> list[Timer]:
        timers = []
        if state.looking:
            timers.append(Timer("look", len(state.face_up), self.look_time, moves.Looked()))
        if state.step == "burn" and self.burn_window:
            claims = state.served + len(state.burned)
            timers.append(Timer("burn", claims, self.burn_window, moves.CloseWindow()))
        return timers

    def default_answer(self, state: State, seat: int) -> Move | None:
        return moves.Pass() if seat in state.undecided else None

    def _cards(self) -> list[str]:
        actions = [face for face, count in sorted(self.deck.actions.items()) for _ in range(count)]
        return [*self.deck.recipe, *actions]
