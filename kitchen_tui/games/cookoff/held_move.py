"""Ending a turn of Cook-Off in one press, which turns the tiles back and then waits out the look time."""

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import Deck
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.scene import Scene


class TurnEnding(HeldMove[Deck, View]):
    """It acts only on a choice that was made or on what all can see, so its speed gives no card away."""

    def early_moves(self, scene: Scene[Deck, View]) -> list[Move]:
        """The ways to end the turn that can be chosen before the tiles are back.

        A chef who passes up a dish has them too. If only a miss were this quick, slowness would show a hand.
        """
        view = scene.view
        if moves.TurnBack() in scene.legal or (view.step == "turn_back" and view.turn == scene.seat):
            return [moves.EndTurn(), *map(moves.Discard, dict.fromkeys(view.hand or []))]
        return []

    def hold(self, scene: Scene[Deck, View], move: Move) -> Move | None:
        self.move = move
        return moves.TurnBack() if moves.TurnBack() in scene.legal else None

    def release(self, scene: Scene[Deck, View]) -> Move | None:
        view, move = scene.view, self.move
        if moves.EndTurn() in scene.legal and not view.chefs[view.turn].cards:
            move = moves.EndTurn()
        # With no legal move in the discard step, the game is paused.
        if view.step != "turn_back" and (scene.legal or view.step != "discard"):
            self.move = None
        return move if move in scene.legal else None
