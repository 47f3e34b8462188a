"""Cook-Off at a shared terminal: everyone watches the flips, and is offered Burn! by name."""

import dataclasses
from collections.abc import Sequence

from msgspec.structs import replace

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.deck import BURN, Deck
from kitchen_tui.games.cookoff.refusals import why_not
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import GAME_OVER
from kitchen_tui.games.scene import Scene
from kitchen_tui.games.sharing import Sharing, Window
from kitchen_tui.text import one_of, sentences, tr

HANDLESS = moves.Flip | moves.TurnBack | moves.EndTurn
MOST_NAMED = 3  # rivals, in the offer to burn a dish


class CookOffSharing(Sharing[Deck, View]):
    """Says which moves need no hand, and what to tell people whose cards are covered."""

    window_option = "burn_window"

    def open_moves(self, scene: Scene[Deck, View], legal: Sequence[Move]) -> list[Move]:
        def in_plain_sight(move: Move) -> bool:
            """A recipe on the counter, cooked with no Extra Goodies."""
            if not (isinstance(move, moves.Cook) and move.recipe in scene.view.counter):
                return False
            return len(move.tiles) == len(scene.deck.recipe[move.recipe].needs)

        return [move for move in legal if isinstance(move, HANDLESS) or in_plain_sight(move)]

    def all_watch(self, event: Event) -> bool:
        return isinstance(event, events.Flipped | events.Claimed)

    def window(self, view: View) -> Window | None:
        return Window(moves.Burn(), moves.Pass(), BURN) if view.step == "burn" else None

    def call(self, scene: Scene[Deck, View], seats: Sequence[int]) -> str:
        view, name = scene.view, scene.names[seats[0]]
        if view.claim:
            serving = tr(
                "{name} is serving {dish}.", name=scene.names[view.turn], dish=scene.label(view.claim.recipe)
            )
            if len(seats) > MOST_NAMED:
                return sentences(serving, tr("Will anyone burn it?"))
            return sentences(
                serving, tr("Will {names} burn it?", names=one_of(scene.names[seat] for seat in seats))
            )
        if view.step == "give":
            return tr("{name} must give up a recipe. Others, look away.", name=name)
        if view.step == "flip" and not view.face_up:
            return super().call(scene, seats)
        if view.step == "flip" and any(isinstance(move, moves.Flip) for move in scene.legal):
            return tr(
                "{name} has flipped {flipped} of {most}. Everyone, watch!",
                name=name,
                flipped=len(view.face_up),
                most=view.max_flips,
            )
        if view.step == "discard":
            choices = tr("To give up a card, {name} must show the hand.", name=name)
        else:
            choices = tr("To cook from the hand or give up a card, {name} must show it.", name=name)
        return sentences(choices, tr("Others then look away."))

    def why_not(self, scene: Scene[Deck, View], move: Move) -> str:
        view, holder = scene.view, scene.shared.holder if scene.shared else None
        if view.outcome:
            return tr(GAME_OVER)
        if view.step == "burn" and scene.legal:
            return tr("Choose who burns it, or that nobody does.")
        if holder is not None and isinstance(move, HANDLESS | moves.Burn | moves.Pass):
            return why_not(dataclasses.replace(scene, seat=holder, view=replace(view, hand=[])), move)
        return super().why_not(scene, move)
