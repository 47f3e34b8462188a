"""Recipe Rummy's options, and its side of the rules interface."""

from kitchen_tui.games import api
from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.options import Option, Settings
from kitchen_tui.games.piles import shuffled
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.legal import legal_moves
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.state import Cook, State, view_of
from kitchen_tui.games.rummy.turn import Turn
from kitchen_tui.games.rummy.view import View
from kitchen_tui.text import mark, markc, tr

SHORT_GAME = 4  # recipes beyond the first one each; the option's help says so too

OPTIONS = (
    Option(
        key="recipes",
        english_label=mark("Recipes"),
        english_help=mark("How many recipes are in play. Short is one per cook and 4 more."),
        default="all",
        choices=("short", "8", "12", "all"),
        words=(markc("option value", "all"), markc("option value", "short")),
        span=(3, 200),
    ),
)


class Rules(api.Rules[State, View]):
    """Deals a match of Recipe Rummy, and lists and applies its moves."""

    def __init__(self, deck: Deck, settings: Settings) -> None:
        self.deck = deck
        self.recipes = settings["recipes"]

    def obstacle(self, seats: int) -> str | None:
        wanted, available = self.recipes_in_play(seats), len(self.deck.recipes)
        if available <= seats:
            return tr(
                "This deck's {recipes} recipes are too few for {seats} cooks. Choose another deck.",
                recipes=available,
                seats=seats,
            )
        if not seats < wanted <= available:
            return tr(
                "With {seats} cooks and this deck, set recipes to between {low} and {high}.",
                seats=seats,
                low=seats + 1,
                high=available,
            )
        return None

    def deal(self, seats: int, starter: int, seed: str) -> State:
        recipes = shuffled(self.deck.recipe, seed, "recipes")[: self.recipes_in_play(seats)]
        cards = [card.face for card in self.deck.cards for _ in range(card.count)]
        pile = shuffled(cards + [WILDCARD] * self.deck.wildcards, seed, "cards")
        cooks = []
        for _ in range(seats):
            recipe = self.deck.recipe[recipes.pop()]
            held = [pile.pop() for _ in range(recipe.corner)]
            cooks.append(Cook(recipe.name, held, len(sort_cards(recipe, held).spare)))
        return State(
            seed, turn=starter, turns=1, outcome=None, cooks=cooks, draw_pile=pile, recipe_pile=recipes
        )

    def legal(self, state: State, seat: int) -> list[Move]:
        return legal_moves(self.deck, state, seat)

    def apply(self, state: State, seat: int | None, move: Move) -> list[Event]:
        return Turn(self.deck, state).apply(move)

    def view(self, state: State, seat: int | None) -> View:
        return view_of(self.deck, state, seat)

    def cooked(self, state: State, seat: int | None = None) -> list[str]:
        cooks = state.cooks if seat is None else [state.cooks[seat]]
        return [dish.recipe for cook in cooks for dish in cook.dishes]

    def recipes_in_play(self, seats: int) -> int:
        match self.recipes:
            case "all":
                return len(self.deck.recipes)
            case "short":
                return min(seats + SHORT_GAME, len(self.deck.recipes))
        return int(self.recipes)
