"""Cook-Off at a shared terminal: everyone watches the flips, and is offered Burn! by name."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.claims import best_claim
from kitchen_tui.games.cookoff.deck import BURN, Deck
from kitchen_tui.games.cookoff.refusals import why_not
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import GAME_OVER, listing
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.sharing import PlayUnseen, Sharing, Window

HANDLESS = moves.Flip | moves.TurnBack | moves.EndTurn


class CookOffSharing(Sharing[Deck, View]):
    """Says which moves need no hand, and what to tell people whose cards are covered."""

    window_option = "burn_window"

    def open_moves(self, scene: Scene[Deck, View], legal: Sequence[Move]) -> list[Move]:
        def in_plain_sight(move: Move) -> bool:
            """A recipe on the counter, cooked with no Extra Goodies."""
            if not (isinstance(move, moves.Cook) and move.recipe in scene.view.counter):
                return False
            return len(move.tiles) == len(scene.deck.recipe[move.recipe].needs)

        found = [move for move in legal if isinstance(move, HANDLESS) or in_plain_sight(move)]
        return [*found, PlayUnseen()] if moves.TurnBack() in legal else found

    def obvious_move(self, scene: Scene[Deck, View]) -> Move:
        return best_claim(scene.deck, scene.legal) or moves.TurnBack()

    def all_watch(self, event: Event) -> bool:
        return isinstance(event, events.Flipped | events.Claimed)

    def window(self, view: View) -> Window | None:
        return Window(moves.Burn(), moves.Pass(), BURN) if view.step == "burn" else None

    def call(self, scene: Scene[Deck, View], seats: Sequence[int]) -> str:
        view, name = scene.view, scene.who(seats[0])
        if view.claim:
            rivals = listing([scene.who(seat) for seat in seats], "or") if len(seats) < 4 else "anyone"
            return f"{scene.who(view.turn)} is serving {view.claim.recipe}. Will {rivals} burn it?"
        if view.step == "give":
            return f"{name} must give up a recipe. Others, look away."
        if view.step == "flip" and not view.face_up:
            return super().call(scene, seats)
        if view.step == "flip" and any(isinstance(move, moves.Flip) for move in scene.legal):
            return f"{name} has flipped {len(view.face_up)} of {view.max_flips}. Everyone, watch!"
        cook = "" if view.step == "discard" else "cook, "
        return f"{name} may {cook}give up a card or end the turn. If the cards show, others look away."

    def why_not(self, scene: Scene[Deck, View], move: Move) -> str:
        view, holder = scene.view, scene.shared.holder if scene.shared else None
        if view.outcome:
            return GAME_OVER
        if view.step == "burn" and scene.legal:
            return "Choose who burns it, or that nobody does."
        if holder is not None and isinstance(move, HANDLESS | moves.Burn | moves.Pass):
            return why_not(dataclasses.replace(scene, seat=holder, view=replace(view, hand=[])), move)
        return super().why_not(scene, move)
