"""Where the Recipe Rummy board's cursor goes. It has no keys of its own."""

from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.games.rummy.wording import use_of_discard
from kitchen_tui.present.board.actions import BUTTONS, DISHES, PLAYERS
from kitchen_tui.present.board.items import Items, numbered
from kitchen_tui.present.board.presenter import Happening
from kitchen_tui.present.rummy import PILES, SPARE, WILDCARDS
from kitchen_tui.ui.terminal.board.cursor import Goal
from kitchen_tui.ui.terminal.board.rummy.layout import lay_out
from kitchen_tui.ui.terminal.board.rummy.television import lay_out_television
from kitchen_tui.ui.terminal.board.widget import Board


class RummyBoard(Board):
    lay_out = staticmethod(lay_out)
    lay_out_television = staticmethod(lay_out_television)
    PANELS = (PILES, SPARE, BUTTONS, WILDCARDS, DISHES, PLAYERS)

    def cursor_goals(self, items: Items[Deck, View]) -> list[Goal]:
        """With hints, Enter alone makes a sensible move."""
        scene, hand = items.scene, items.view.hand
        if scene.shared and hand is None:
            return [(BUTTONS, "look")]
        if not scene.hints:
            return [(PILES, "deck")] if scene.view.step == "draw" else [moves.LayDown(), SPARE]
        if scene.view.step == "draw" or hand is None:
            return [(PILES, "discard" if use_of_discard(scene) else "deck")]
        spare = list(zip(hand.spare, numbered(hand.spare), strict=True))[::-1]
        spare.sort(key=lambda card: (card[0] == WILDCARD, card[0] != hand.drawn))
        discards = [(SPARE, name) for face, name in spare if moves.Discard(face) in scene.legal]
        return [(BUTTONS, "swap"), moves.LayDown(), *discards]

    def withholds_cursor(self, items: Items[Deck, View]) -> bool:
        scene = items.scene
        return not scene.hints and scene.view.hand is not None and moves.LayDown() not in scene.legal

    def move_cursor_for(self, happening: Happening) -> None:
        is_looking = self.cursor.at[0] == DISHES or self.presenter.state.browsing
        if isinstance(happening, events.LaidDown) and not is_looking:
            self.cursor.turn_page((DISHES, happening.dish.recipe))
        super().move_cursor_for(happening)


BOARD = RummyBoard
