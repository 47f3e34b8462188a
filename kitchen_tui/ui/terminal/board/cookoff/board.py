"""Cook-Off's keys, and how its board reacts to the game."""

from functools import partial

from kitchen_tui.games.api import Event
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.deck import COLUMNS, POSITIONS, ROWS, TO_THE_COUNTER, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.sharing import Interrupt, PlayUnseen
from kitchen_tui.ui.terminal.board import curtain
from kitchen_tui.ui.terminal.board.actions import BUTTONS, DISHES, PLAYERS, Action
from kitchen_tui.ui.terminal.board.board import Board
from kitchen_tui.ui.terminal.board.cookoff.items import COUNTER, EMPTIED, FLIPPED, HAND, NEWS, PANTRY, Items
from kitchen_tui.ui.terminal.board.cookoff.layout import lay_out
from kitchen_tui.ui.terminal.board.cursor import Goal
from kitchen_tui.ui.terminal.board.layout import numbered
from kitchen_tui.ui.terminal.keys import bind


class CookOffBoard(Board):
    """Adds typing a tile's name, and the keys of the Burn! window."""

    BINDINGS = [
        bind("a", "type('A')", helps="Type a tile's name to flip it", shown="c4"),
        *(bind(key.lower(), f"type('{key}')") for key in ROWS[1:] + COLUMNS),
        bind("x", "burn", helps="Play Burn! on the dish that is being served"),
        bind("p", "let_pass", helps="Let the dish that is being served pass"),
    ]
    URGENT = [
        bind("ctrl+x", "burn", helps="Play Burn!, even while typing a message"),
        bind("x", "burn"),
        bind("p", "let_pass"),
    ]
    lay_out = staticmethod(lay_out)
    PANELS = (PANTRY, BUTTONS, HAND, COUNTER, DISHES, PLAYERS)
    PUBLIC_PANELS = (PANTRY,)

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.state.cursor.go((PANTRY, "C4"))
        self._typed_row = ""

    def cursor_goals(self, scene: Scene[Deck, View]) -> list[Goal]:
        """A stray Enter must never spend a card, except that a hand which is asked for takes the cursor."""
        legal, view = scene.legal, scene.view
        if legal and isinstance(legal[0], moves.Give):
            return [*legal]
        flipping = bool(legal and isinstance(legal[0], moves.Flip))
        if scene.shared and scene.shared.words and not (flipping and view.face_up):
            return [moves.Pass(), (BUTTONS, "look")]
        if legal and scene.shared and scene.shared.can_cover:
            # The key that shows the cards also goes to them, and so saves the one that a lone player needs.
            wanted: list[Goal] = (
                [(HAND, numbered([TO_THE_COUNTER])[0]), *self._nearest_tile(view)]
                if flipping
                else [(BUTTONS, "extra flip"), HAND]
            )
            return [(BUTTONS, "cook"), moves.Pass(), *wanted, moves.EndTurn()]
        if flipping or not (legal or self.state.early_moves):
            return self._nearest_tile(view)
        return [(BUTTONS, "cook"), moves.Pass(), moves.EndTurn(), HAND]

    def _nearest_tile(self, view: View) -> list[Goal]:
        """Where the cursor left the pantry or, if that tile has been cooked, the nearest one to it."""
        _, last = self.state.cursor.left_at.get(PANTRY, (PANTRY, POSITIONS[0]))
        tiles = [at for at in POSITIONS if at not in view.holes]
        tiles.sort(key=lambda at: abs(ord(at[0]) - ord(last[0])) + abs(int(at[1]) - int(last[1])))
        return [(PANTRY, tiles[0]) if tiles else PANTRY]

    def main_move(self, scene: Scene[Deck, View]) -> Action:
        buttons = Items(self._new_layout(scene)).buttons()
        return next((button.action for button in buttons if button.key == "space"), moves.EndTurn())

    def perform(self, action: Action | None) -> None:
        if self.scene and action == PlayUnseen():  # if it turns the tiles back, the turn is to end
            self.state.held.hold(self.scene, moves.EndTurn())
        super().perform(action)

    def withholds_cursor(self, scene: Scene[Deck, View]) -> bool:
        return bool(self.state.cue and self.state.cue.by_name)

    def animate_event(self, before: Scene[Deck, View], scene: Scene[Deck, View], event: Event) -> None:
        match event:
            case events.Flipped(at=at):
                self.start_animation(FLIPPED, 0.3, at)
                self.state.cursor.forget(COUNTER)  # what is nearest to ready is on its first page
            case events.Served() | events.Burned() if line := self.game.wording.tell(scene, event):
                self.start_animation(NEWS, 1.5, line.text, line.tone)
                self.start_animation(EMPTIED, 1.5, *set(scene.view.holes).difference(before.view.holes))

    def action_burn(self) -> None:
        named = curtain.interrupts(self.scene) if self.scene else []
        # It can mean nothing else, so it is never taken for a doubled key.
        self.press("x", partial(self.perform, named[0] if len(named) == 1 else moves.Burn()))

    def action_let_pass(self) -> None:
        self.press("p", partial(self.perform, moves.Pass()), commits=True)

    def action_type(self, key: str) -> None:
        self.press(key, partial(self._type, key))

    def _type(self, key: str) -> None:
        """A letter chooses a row, and a digit after it a tile. A digit alone is a seat that burns."""
        name = PANTRY, self._typed_row + key
        self._typed_row = key if key in ROWS else ""
        panel, at = self.state.cursor.at
        if key in ROWS:
            if panel == PANTRY:
                self.state.cursor.go((PANTRY, key + at[1]))
        elif self.laid_out and name in self.laid_out.targets:
            self.state.cursor.go(name)
            self.perform(self.laid_out.targets[name].action)
        elif self.scene and (named := Interrupt(int(key) - 1)) in self.scene.legal:
            self.perform(named)


BOARD = CookOffBoard
