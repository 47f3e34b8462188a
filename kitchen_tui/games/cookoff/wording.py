"""Cook-Off in sentences."""

from kitchen_tui.games.api import Event, Move, Standing
from kitchen_tui.games.cookoff import events, moves
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_FLIP,
    EXTRA_GOODIES,
    MAX_FLIPS,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.refusals import why_not
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import count, listing, result
from kitchen_tui.games.scene import EventText, Scene

__all__ = ["ACTION_HELP", "ending_status", "holding", "is_choice", "score", "status", "tell", "why_not"]

ACTION_HELP = {
    EXTRA_FLIP: "After four flips, flip a fifth tile.",
    TO_THE_COUNTER: "A rival puts a recipe on the counter.",
    EXTRA_GOODIES: "Stands in for any one ingredient.",
    BURN: "Stop a rival's dish as it is served.",
}
STALLS = {"pantry_bare": "The pantry is bare. ", "no_progress": "Nobody is cooking. "}


def status(scene: Scene[Deck, View]) -> str:
    view = scene.view
    if view.outcome:
        why = STALLS.get(view.outcome.reason, "")
        return why + result(scene, view.outcome, lambda takings: f"${takings}", "more dishes")
    if view.asked is not None:
        if view.asked == scene.seat:
            return f"{scene.who(view.turn)} played {TO_THE_COUNTER}. Choose a recipe to give up."
        return f"{scene.who(view.asked)} is choosing a recipe for the counter."
    if view.claim:
        return _claim_status(scene, view.claim.recipe)
    if view.step == "turn_back":
        return "Take a good look. The tiles are about to turn back."
    return _own_status(scene) if view.turn == scene.seat else _rival_status(scene)


def ending_status(scene: Scene[Deck, View], chosen: Move | None) -> str:
    """The status while the turn can be ended in one move, or has been by the `chosen` one."""
    view, kinds = scene.view, {type(move) for move in scene.legal}
    if isinstance(chosen, moves.Discard) and view.hand:
        return f"Take a good look. Then {chosen.card} goes, and the turn ends."
    if chosen:
        return "Take a good look. Then the turn ends."
    turn = "the turn" if scene.shared else "your turn"
    if moves.Flip in kinds:
        return f"{len(view.face_up)} of {view.max_flips} flipped. Flip another, or end {turn}."
    nothing = "Nothing more to cook." if view.served or view.burned else "Nothing to cook."
    nothing = "Take a good look." if view.step == "turn_back" else nothing
    if moves.ExtraFlip in kinds:
        return f"{nothing} Play {EXTRA_FLIP}, or end {turn}."
    return f"{nothing} End {turn}{', or choose a card to give up' if view.hand else ''}."


def is_choice(scene: Scene[Deck, View]) -> bool:
    return any(move != moves.Pass() for move in scene.legal)


def _claim_status(scene: Scene[Deck, View], recipe: str) -> str:
    view = scene.view
    if view.turn == scene.you:
        return f"You are serving {recipe}." + " Will anyone burn it?" * (view.step == "burn")
    serving = f"{scene.who(view.turn)} is serving {recipe} for ${scene.deck.recipe[recipe].price}."
    if moves.Burn() in scene.legal:
        return f"{serving} Burn it, or let it pass."
    return f"{serving} Let it pass." if scene.legal else serving


def _rival_status(scene: Scene[Deck, View]) -> str:
    view, chef = scene.view, scene.who(scene.view.turn)
    if view.step == "flip":
        advice = "" if view.revealed else " Watch and remember!"  # a face-up replay hides nothing
        return f"{chef} is flipping: {len(view.face_up)} of {view.max_flips}.{advice}"
    return f"{chef} is cooking." if view.step == "cook" else f"{chef} may give up a card."


def _own_status(scene: Scene[Deck, View]) -> str:
    view, kinds = scene.view, {type(move) for move in scene.legal}
    if view.step == "discard":
        wish, turn = ("need be", "the turn") if scene.shared else ("you like", "your turn")
        return f"Give up a card if {wish}, or end {turn}." if view.hand else f"End {turn}."
    if view.step == "flip" and not view.face_up and moves.Flip in kinds:
        return f"Flip a tile, or play {TO_THE_COUNTER}." if moves.ToTheCounter in kinds else "Flip a tile."
    ready = list(dict.fromkeys(move.recipe for move in scene.legal if isinstance(move, moves.Cook)))
    choices = []
    if moves.Flip in kinds:
        choices.append(f"flip {scene.own} fifth tile" if view.max_flips > MAX_FLIPS else "flip another")
    if ready:
        dishes = listing(ready, "or")
        choices.append(f"cook {dishes}" if len(dishes) <= 26 else f"cook ({len(ready)} ready)")
    if moves.ExtraFlip in kinds:
        choices.append(f"play {EXTRA_FLIP}")
    if moves.TurnBack in kinds and len(choices) < 2:
        choices.append("turn the tiles back")
    advice = ", or ".join(choices)
    so_far = f"{len(view.face_up)} of {view.max_flips} flipped. " if view.step == "flip" else ""
    nothing = "Nothing more to cook. " if view.served or view.burned else "Nothing to cook. "
    return f"{so_far}{'' if ready or moves.Flip in kinds else nothing}{advice[:1].upper()}{advice[1:]}."


def with_goodies(goodies: int) -> str:
    """What follows a dish's name, to say why it took fewer tiles."""
    return f" with {goodies} {EXTRA_GOODIES}" if goodies else ""


def tell(scene: Scene[Deck, View], event: Event) -> EventText | None:
    match event:
        case events.TurnBegan(seat, drew):
            turn = "Your turn." if seat == scene.you else f"{scene.who(seat)}'s turn."
            return EventText(f"{turn} {scene.who(seat)} drew {count(drew, 'card')}." if drew else turn)
        case events.Flipped(seat, at, ingredient):  # C18: the line mode says it once, and no log keeps it
            return EventText(f"{scene.who(seat)} flipped {at}: {ingredient}.")
        case events.PlayedExtraFlip(seat):
            return EventText(f"{scene.who(seat)} played {EXTRA_FLIP}.")
        case events.Asked(seat, opponent):
            return EventText(f"{scene.who(seat)} played {TO_THE_COUNTER} on {scene.whom(opponent)}.")
        case events.Gave(seat, None):
            return EventText(f"{scene.who(seat)} had no recipe to give.")
        case events.Gave(seat, recipe):
            return EventText(f"{scene.who(seat)} had to put {recipe} on the counter.")
        case events.Claimed(seat, recipe, goodies):
            return EventText(f"{scene.who(seat)} claimed {recipe}{with_goodies(goodies)}.")
        case events.Burned(seat, claimant, recipe):
            return EventText(f"{scene.who(seat)} burned {scene.whose(claimant)} {recipe}!", "alarm")
        case events.Served(seat, recipe, price):
            return EventText(f"{scene.who(seat)} served {recipe} for ${price}!", "good")
        case events.TurnedBack(seat, tiles) if tiles:
            return EventText(f"{scene.who(seat)} turned {count(tiles, 'tile')} back.")
        case events.Discarded(seat, card) if card in scene.deck.recipe:
            return EventText(f"{scene.who(seat)} put {card} on the counter.")
        case events.Discarded(seat, card):
            return EventText(f"{scene.who(seat)} discarded {card}" + ("" if card == BURN else "."))
    return None


def holding(scene: Scene[Deck, View]) -> str:
    if scene.view.hand is None:
        return "You are watching, so you hold no cards."
    recipes = scene.deck.recipe
    cards = [
        f"{card} ${recipes[card].price} ({', '.join(recipes[card].needs)})" if card in recipes else card
        for card in scene.view.hand
    ]
    return f"{scene.own_first} hand: {'; '.join(cards) or 'empty'}"


def score(standing: Standing) -> str:
    return f"${standing.score}, {count(standing.tiebreak, 'dish')}"
