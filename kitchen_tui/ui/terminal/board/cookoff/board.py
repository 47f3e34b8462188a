"""Cook-Off's keys, and where its cursor goes."""

from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.deck import COLUMNS, POSITIONS, ROWS, TO_THE_COUNTER, Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.present.board.actions import BUTTONS, DISHES, PLAYERS, Action
from kitchen_tui.present.board.items import Items, numbered
from kitchen_tui.present.board.presenter import BoardPresenter, Happening
from kitchen_tui.present.cookoff import COUNTER, HAND, PANTRY
from kitchen_tui.text import mark
from kitchen_tui.ui.terminal.board.cookoff.layout import lay_out
from kitchen_tui.ui.terminal.board.cookoff.television import lay_out_television
from kitchen_tui.ui.terminal.board.cursor import Goal
from kitchen_tui.ui.terminal.board.widget import Board
from kitchen_tui.ui.terminal.keys import bind


class CookOffBoard(Board):
    """Adds typing a tile's name, and the keys of the Burn! window."""

    BINDINGS = [
        bind("a", "type('A')", helps=mark("Type a tile's name to flip it"), shown="c4"),
        *(bind(key.lower(), f"type('{key}')") for key in ROWS[1:] + COLUMNS),
        bind("x", "burn", helps=mark("Play Burn! on the dish that is being served")),
        bind("p", "let_pass", helps=mark("Let the dish that is being served pass")),
    ]
    URGENT = [
        bind("ctrl+x", "burn", helps=mark("Play Burn!, even while typing a message")),
        bind("x", "burn"),
        bind("p", "let_pass"),
    ]
    lay_out = staticmethod(lay_out)
    lay_out_television = staticmethod(lay_out_television)
    PANELS = (PANTRY, BUTTONS, HAND, COUNTER, DISHES, PLAYERS)
    PUBLIC_PANELS = (PANTRY,)

    def __init__(self, presenter: BoardPresenter) -> None:
        super().__init__(presenter)
        self.cursor.go((PANTRY, "C4"))
        self._typed_row = ""

    def cursor_goals(self, items: Items[Deck, View]) -> list[Goal]:
        """A stray Enter must never spend a card, except that a hand which is asked for takes the cursor."""
        scene, legal, view = items.scene, items.scene.legal, items.view
        if items.state.passing_up:
            return [moves.EndTurn()]
        if legal and isinstance(legal[0], moves.Give):
            return [*legal]
        flipping = bool(legal and isinstance(legal[0], moves.Flip))
        if scene.shared and scene.shared.words and not (flipping and view.face_up):
            return [moves.Pass(), (BUTTONS, "look")]
        if legal and scene.shared and scene.shared.can_cover:
            # The key that shows the cards also goes to them, and so saves the one that a lone player needs.
            wanted: list[Goal] = [(BUTTONS, "extra flip"), HAND]
            if flipping:
                wanted = [(HAND, numbered([TO_THE_COUNTER])[0]), *self._nearest_tile(view)]
            return [(BUTTONS, "cook"), moves.Pass(), *wanted, moves.EndTurn()]
        if flipping or not (legal or items.state.early_moves):
            return self._nearest_tile(view)
        return [(BUTTONS, "cook"), moves.Pass(), moves.EndTurn(), HAND]

    def _nearest_tile(self, view: View) -> list[Goal]:
        """Where the cursor left the pantry or, if that tile has been cooked, the nearest one to it."""
        _, last = self.cursor.left_at.get(PANTRY, (PANTRY, POSITIONS[0]))
        tiles = [at for at in POSITIONS if at not in view.holes]
        tiles.sort(key=lambda at: abs(ord(at[0]) - ord(last[0])) + abs(int(at[1]) - int(last[1])))
        return [(PANTRY, tiles[0]) if tiles else PANTRY]

    def withholds_cursor(self, items: Items[Deck, View]) -> bool:
        return bool(items.state.cue and items.state.cue.by_name)

    def move_cursor_for(self, happening: Happening) -> None:
        scene = self.presenter.scene
        if isinstance(happening, events.Flipped) and scene and scene.legal:
            self.cursor.forget(COUNTER)  # what is nearest to ready is now on its first page
        super().move_cursor_for(happening)

    def key_actions(self, items: Items[Deck, View]) -> dict[str, Action]:
        seats = {str(move.seat + 1): move for move in items.interrupts()}
        return {**super().key_actions(items), "p": moves.Pass(), **seats}

    def action_burn(self) -> None:
        named = self.laid_out.items.interrupts() if self.laid_out else []
        self.press_shortcut(named[0] if len(named) == 1 else moves.Burn())

    def action_let_pass(self) -> None:
        self.press_key("p")

    def action_type(self, key: str) -> None:
        """A letter chooses a row, and a digit after it a tile. A digit alone is a seat that burns."""
        row, self._typed_row = self._typed_row, key if key in ROWS else ""
        panel, at = self.cursor.at
        if key in ROWS:
            if panel == PANTRY:
                self.cursor.go((PANTRY, key + at[1]))
            self.presenter.perform(None)
        elif self.laid_out and (PANTRY, row + key) in self.laid_out.targets:
            self.cursor.go((PANTRY, row + key))
            self.press_target((PANTRY, row + key))
        elif self.laid_out and key in self.key_actions(self.laid_out.items):
            self.press_key(key)


BOARD = CookOffBoard
