"""What a chef can do at the Cook-Off board. `painter` draws it."""

from collections.abc import Sequence
from functools import partial

from textual.geometry import Region

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.claims import missing
from kitchen_tui.games.cookoff.deck import (
    BURN,
    COLUMNS,
    EXTRA_FLIP,
    EXTRA_GOODIES,
    ROWS,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.view import Claim, View
from kitchen_tui.games.game import Game
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.scene import Scene
from kitchen_tui.ui.board.board import BUTTONS, DISHES, PLAYERS, Board, Button
from kitchen_tui.ui.board.cookoff.choices import Plating, ways_to_cook
from kitchen_tui.ui.board.cookoff.layout import lay_out
from kitchen_tui.ui.board.cookoff.painter import COUNTER, HAND, PANTRY, Painter
from kitchen_tui.ui.board.cursor import Action, Cursor, Goal
from kitchen_tui.ui.board.frame import Frame, Moment


class CookOffBoard(Board[Deck, View]):
    panels = (PANTRY, BUTTONS, HAND, COUNTER, DISHES, PLAYERS)
    clocks = ("burn",)
    urgent = moves.Burn()

    def __init__(self, game: Game, cursor: Cursor) -> None:
        super().__init__(game, cursor)
        cursor.go((PANTRY, "C4"))
        self.ready: dict[str, list[moves.Cook]] = {}
        self.plating: Plating | None = None
        self.aiming = False  # To the Counter
        self.flipped = Moment()
        self.news: events.Served | events.Burned | None = None
        self.announced = Moment()
        self.emptied: set[str] = set()  # the holes that the last dish left
        self._holes: set[str] = set()
        self._typed_row: str | None = None

    def show(self, scene: Scene[Deck, View], events: Sequence[Event]) -> None:
        super().show(scene, events)
        was_ready, self.ready = self.ready, ways_to_cook(scene.legal)
        if self.ready.keys() - was_ready.keys():
            self.cursor.scrolled.pop(COUNTER, None)  # what is ready lies at the top
        self._holes = set(scene.view.holes)

    def witness(self, event: Event) -> None:
        match event:
            case events.Flipped():
                self.flipped = Moment(0.3)
            case events.Served() | events.Burned():
                self.news, self.announced = event, Moment(1.5)
                self.emptied = set(self.scene.view.holes) - self._holes

    def ask(self) -> None:
        self.plating, self.aiming = None, False
        super().ask()

    def height(self, room: Region) -> int:
        return lay_out(room).hand.bottom

    def paint(self, frame: Frame, room: Region) -> None:
        Painter(self, frame, lay_out(room)).paint()

    def home(self) -> list[Goal]:
        legal = self.scene.legal
        if moves.Pass() in legal:
            return [moves.Pass()]  # so that a stray Enter never spends a Burn!
        if legal and isinstance(legal[0], moves.Give):
            return [*legal, HAND]
        if not legal or isinstance(legal[0], moves.Flip):
            return [PANTRY]
        thrifty = (button for button in self.buttons() if button.action != moves.ExtraFlip())
        return [*((BUTTONS, button.label) for button in thrifty), HAND]

    @property
    def claim(self) -> Claim | None:
        """The dish on its way out of the kitchen, or the one being plated."""
        if self.plating is None:
            return self.scene.view.claim
        view, cook = self.scene.view, self.plating.claim
        goodies = missing(self.scene.deck.recipe[cook.recipe], [view.face_up[at] for at in cook.tiles])
        return Claim(
            cook.recipe, "counter" if cook.recipe in view.counter else "hand", cook.tiles, (*goodies,)
        )

    def prompt(self) -> str:
        if self.aiming:
            return f"{TO_THE_COUNTER}: which chef must give up a recipe?"
        if self.plating and (claim := self.claim):
            parts = [*claim.tiles, *(f"{EXTRA_GOODIES} for {name}" for name in claim.goodies)]
            return f"Serve it with {listing(parts)}, or pick tiles to change that."
        return super().prompt()

    def aside(self) -> str:
        """A tile may be too small for its name."""
        return " · ".join(f"{at} {name}" for at, name in self.scene.view.face_up.items())

    def buttons(self) -> list[Button]:
        back = Button("Back", self.ask, "backspace", "muted")
        if self.plating:
            return [Button("Serve", self.plating.claim, "space", "good"), back]
        if self.aiming:
            return [back]
        buttons = [
            Button(EXTRA_FLIP, moves.ExtraFlip()),
            Button(BURN, moves.Burn(), "x", "alarm"),
            Button("Pass", moves.Pass(), "p"),
            Button("Turn back", moves.TurnBack(), "space"),
            Button("End turn", moves.EndTurn(), "space"),
        ]
        buttons = [button for button in buttons if button.action in self.scene.legal]
        if self.ready:
            # The dearest of the dishes that spend the fewest Extra Goodies.
            recipes = (self.scene.deck.recipe[name] for name in self.ready)
            best = max(recipes, key=lambda it: (len(self.ready[it.name][0].tiles) - len(it.needs), it.price))
            buttons.insert(0, Button(f"Cook {best.name}", self._cook(best.name), tone="good"))
        return buttons

    def typed(self, key: str) -> Action:
        row, self._typed_row = self._typed_row, None
        if key.upper() in ROWS:
            self._typed_row = key.upper()
            panel, at = self.cursor.place
            if panel == PANTRY:
                self.cursor.go((PANTRY, self._typed_row + at[1]))
        elif row and key in COLUMNS:
            self.cursor.go((PANTRY, row + key))
            return self.tile_action(row + key)
        keyed: dict[str, Move] = {"x": moves.Burn(), "p": moves.Pass(), "space": moves.TurnBack()}
        return keyed.get(key)

    def tile_action(self, at: str) -> Action:
        return partial(self.plating.toggle, at) if self.plating else moves.Flip(at)

    def card_action(self, face: str, *, held: bool) -> tuple[Action, str]:
        """What choosing a card does, and that in words if it can be done now."""
        view, legal = self.scene.view, self.scene.legal
        move: Move
        if held and view.step == "give":
            move, words = moves.Give(face), f"give up {face}"
        elif held and view.step == "discard":
            move = moves.Discard(face)
            words = f"put {face} on the counter" if face in self.scene.deck.recipe else f"discard {face}"
        elif face in self.ready:
            return self._cook(face), f"cook {face}"
        elif face in self.scene.deck.recipe:
            return moves.Cook(face, ()), ""
        elif face == TO_THE_COUNTER:
            return self._to_the_counter()
        elif face == EXTRA_GOODIES:
            return None, ""
        else:
            move, words = moves.Burn() if face == BURN else moves.ExtraFlip(), f"play {face}"
        return move, words if move in legal else ""

    def _cook(self, recipe: str) -> Action:
        ways = self.ready[recipe]
        if self.plating and self.plating.claim.recipe == recipe:
            return self.plating.claim
        return ways[0] if len(ways) == 1 else partial(self._plate, ways)

    def _plate(self, ways: Sequence[moves.Cook]) -> None:
        self.plating, self.aiming, self.browsing = Plating(ways), False, False
        self.goals = [(BUTTONS, "Serve")]

    def _to_the_counter(self) -> tuple[Action, str]:
        rivals = [move for move in self.scene.legal if isinstance(move, moves.ToTheCounter)]
        if not rivals:
            return moves.ToTheCounter((self.scene.view.turn + 1) % len(self.scene.names)), ""
        return rivals[0] if len(rivals) == 1 else partial(self._aim, rivals), f"play {TO_THE_COUNTER}"

    def _aim(self, rivals: Sequence[Move]) -> None:
        self.plating, self.aiming = None, True
        self.goals = [*rivals]


BOARD = CookOffBoard
