"""What a cook can do at the Recipe Rummy board. `painter` draws it."""

from textual.geometry import Region

from kitchen_tui.games.api import Event
from kitchen_tui.games.game import Game
from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.games.rummy.wording import progress
from kitchen_tui.ui.board.board import BUTTONS, DISHES, PLAYERS, Board, Button
from kitchen_tui.ui.board.cursor import Cursor, Goal
from kitchen_tui.ui.board.frame import Frame, Moment, numbered
from kitchen_tui.ui.board.rummy.layout import lay_out
from kitchen_tui.ui.board.rummy.painter import PILES, SPARE, WILDCARDS, Painter


class RummyBoard(Board[Deck, View]):
    panels = (PILES, SPARE, BUTTONS, WILDCARDS, DISHES, PLAYERS)

    def __init__(self, game: Game, cursor: Cursor) -> None:
        super().__init__(game, cursor)
        self.latest: str | None = None  # the recipe last laid down
        self.laying = Moment()  # line by line
        self.on_show = Moment()  # in a window too small to keep it in sight

    def witness(self, event: Event) -> None:
        if isinstance(event, events.LaidDown):
            self.latest, self.laying, self.on_show = event.dish.recipe, Moment(1.6), Moment(6)
            self.cursor.scrolled.pop(DISHES, None)

    def height(self, room: Region) -> int:
        return lay_out(room, self.scene.deck).bottom

    def paint(self, frame: Frame, room: Region) -> None:
        Painter(self, frame, lay_out(room, self.scene.deck)).paint()

    def home(self) -> list[Goal]:
        """Enter alone makes a sensible move, so an ordinary turn is two presses."""
        legal, hand = self.scene.legal, self.scene.view.hand
        if self.scene.view.step == "draw" or hand is None:
            return [(PILES, "discard" if self.use_of_discard else "deck")]
        spare = [
            (face == WILDCARD, face != hand.drawn, name)
            for face, name in reversed(list(zip(hand.spare, numbered(hand.spare), strict=True)))
            if moves.Discard(face) in legal
        ]
        spare.sort(key=lambda ranked: ranked[:2])
        buttons = [(BUTTONS, button.label) for button in self.buttons()]
        return [*buttons, *((SPARE, name) for *_, name in spare)]

    @property
    def swappable(self) -> set[str]:
        """The cards that a laid wildcard stands for."""
        return {face for cook in self.scene.view.cooks for dish in cook.dishes for face in dish.wildcards}

    @property
    def use_of_discard(self) -> str:
        """In two words, what good the top discard would do this cook."""
        hand, top = self.scene.view.hand, self.scene.view.discard_top
        if hand is None or top is None:
            return ""
        cards = zip(self.scene.deck.recipe[hand.recipe].cards, hand.filled, strict=True)
        if top == WILDCARD or any(card == top and held != top for card, held in cards):
            return "you need"
        return "can swap" if top in self.swappable and top not in hand.spare else ""

    def aside(self) -> str:
        """A recipe card may be too small to name the cards that it lacks."""
        hand = self.scene.view.hand
        return f"{hand.recipe} {progress(self.scene.deck, hand)}" if hand else ""

    def buttons(self) -> list[Button]:
        swaps = [move for move in self.scene.legal if isinstance(move, moves.Swap)]
        buttons = [
            *(Button(f"Swap {swap.card}", swap, tone="good") for swap in swaps[:1]),
            Button("Draw", moves.Draw("deck"), "space"),
            Button("Lay it down", moves.LayDown(), "space", "good"),
        ]
        return [button for button in buttons if button.action in self.scene.legal]


BOARD = RummyBoard
