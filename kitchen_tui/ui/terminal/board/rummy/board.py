"""How the Recipe Rummy board reacts to the game. It has no keys of its own."""

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.games.rummy.wording import use_of_discard
from kitchen_tui.games.scene import Scene
from kitchen_tui.ui.terminal.board.actions import BUTTONS, DISHES, PLAYERS
from kitchen_tui.ui.terminal.board.board import Board
from kitchen_tui.ui.terminal.board.cursor import Goal
from kitchen_tui.ui.terminal.board.layout import numbered
from kitchen_tui.ui.terminal.board.rummy.items import LAYING, ON_SHOW, PILES, SPARE, WILDCARDS
from kitchen_tui.ui.terminal.board.rummy.layout import lay_out


class RummyBoard(Board):
    lay_out = staticmethod(lay_out)
    PANELS = (PILES, SPARE, BUTTONS, WILDCARDS, DISHES, PLAYERS)

    def cursor_goals(self, scene: Scene[Deck, View]) -> list[Goal]:
        """With hints, Enter alone makes a sensible move."""
        hand = scene.view.hand
        if scene.shared and hand is None:
            return [(BUTTONS, "look")]
        if not self.hints:
            return [(PILES, "deck")] if scene.view.step == "draw" else [moves.LayDown(), SPARE]
        if scene.view.step == "draw" or hand is None:
            return [(PILES, "discard" if use_of_discard(scene) else "deck")]
        spare = list(zip(hand.spare, numbered(hand.spare), strict=True))[::-1]
        spare.sort(key=lambda card: (card[0] == WILDCARD, card[0] != hand.drawn))
        discards = [(SPARE, name) for face, name in spare if moves.Discard(face) in scene.legal]
        return [(BUTTONS, "swap"), moves.LayDown(), *discards]

    def withholds_cursor(self, scene: Scene[Deck, View]) -> bool:
        return not self.hints and scene.view.hand is not None and moves.LayDown() not in scene.legal

    def main_move(self, scene: Scene[Deck, View]) -> Move:
        return moves.Draw("deck") if scene.view.step == "draw" else moves.LayDown()

    def animate_event(self, before: Scene[Deck, View], scene: Scene[Deck, View], event: Event) -> None:
        if isinstance(event, events.LaidDown):
            self.start_animation(LAYING, 1.6, event.dish.recipe)
            self.start_animation(ON_SHOW, 5)
            self.state.cursor.forget(DISHES)


BOARD = RummyBoard
