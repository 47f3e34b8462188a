"""Cook-Off in sentences."""

from kitchen_tui.games.api import Move, Outcome, Standing
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import best_claim, goodies_spent
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_FLIP,
    EXTRA_GOODIES,
    MAX_FLIPS,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.refusals import why_not
from kitchen_tui.games.cookoff.telling import played, tell
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import NO_CARDS, result, whose_turn
from kitchen_tui.games.scene import Scene
from kitchen_tui.text import clauses, mark, one_of, sentences, series, tr, trc, trn

__all__ = ["action_help", "ending_status", "holding", "is_choice", "score", "status", "tell", "why_not"]

# Translators: printed on an action card, so keep it short.
ACTION_HELP = {
    EXTRA_FLIP: mark("After four flips, flip a fifth tile."),
    TO_THE_COUNTER: mark("A rival puts a recipe on the counter."),
    EXTRA_GOODIES: mark("Stands in for any one ingredient."),
    BURN: mark("Stop a rival's dish as it is served."),
}
STALLS = {"pantry_bare": mark("The pantry is bare."), "no_progress": mark("Nobody is cooking.")}
ROOM_FOR_DISHES = 26  # letters, in the status


def action_help(card: str) -> str:
    return tr(ACTION_HELP[card]) if card in ACTION_HELP else ""


def money(amount: int) -> str:
    return tr("${value}", value=amount)


def status(scene: Scene[Deck, View]) -> str:
    view = scene.view
    if view.outcome:
        return _result(scene, view.outcome)
    if view.asked is not None:
        if view.asked == scene.seat:
            return sentences(played(scene, view.turn, TO_THE_COUNTER), tr("Choose a recipe to give up."))
        return tr("{name} is choosing a recipe for the counter.", name=scene.names[view.asked])
    if view.claim:
        return _claim_status(scene, view.claim.recipe)
    if view.step == "turn_back":
        return tr("Take a good look. The tiles are about to turn back.")
    return _own_status(scene) if view.turn == scene.seat else _rival_status(scene)


def _result(scene: Scene[Deck, View], outcome: Outcome) -> str:
    why = tr(STALLS[outcome.reason]) if outcome.reason in STALLS else ""
    # Translators: ends "Ann wins with $10 and more dishes!"
    tiebreak = trc("what someone wins with", "more dishes")
    return sentences(why, result(scene, outcome, money(outcome.ranking[0].score), tiebreak))


def ending_status(scene: Scene[Deck, View], chosen: Move | None) -> str:
    """The status while the turn can be ended in one move, or has been by the `chosen` one."""
    view, kinds = scene.view, {type(move) for move in scene.legal}
    if isinstance(chosen, moves.Discard) and view.hand:
        return tr("Take a good look. Then {card} goes, and the turn ends.", card=scene.label(chosen.card))
    if chosen:
        return tr("Take a good look. Then the turn ends.")
    if moves.Flip in kinds:
        return sentences(_flips_so_far(view), _flip_or_end(scene))
    opening = tr("Take a good look.") if view.step == "turn_back" else _nothing_to_cook(view)
    return sentences(opening, _ways_to_end(scene))


def _flips_so_far(view: View) -> str:
    if view.step != "flip":
        return ""
    return tr("{flipped} of {most} flipped.", flipped=len(view.face_up), most=view.max_flips)


def _nothing_to_cook(view: View) -> str:
    return tr("Nothing more to cook.") if view.served or view.burned else tr("Nothing to cook.")


def _flip_or_end(scene: Scene[Deck, View]) -> str:
    return tr("Flip another, or end the turn.") if scene.shared else tr("Flip another, or end your turn.")


def _ways_to_end(scene: Scene[Deck, View]) -> str:
    if moves.ExtraFlip() in scene.legal:
        if scene.shared:
            return tr("Play Extra Flip, or end the turn.")
        return tr("Play Extra Flip, or end your turn.")
    if not scene.view.hand:
        return tr("End the turn.") if scene.shared else tr("End your turn.")
    if scene.shared:
        return tr("End the turn, or choose a card to give up.")
    return tr("End your turn, or choose a card to give up.")


def is_choice(scene: Scene[Deck, View]) -> bool:
    return any(move != moves.Pass() for move in scene.legal)


def _claim_status(scene: Scene[Deck, View], recipe: str) -> str:
    view, dish = scene.view, scene.label(recipe)
    if view.turn == scene.you:
        suspense = tr("Will anyone burn it?") if view.step == "burn" else ""
        return sentences(tr("You are serving {dish}.", dish=dish), suspense)
    name, price = scene.names[view.turn], scene.deck.recipe[recipe].price
    serving = tr("{name} is serving {dish} for ${price}.", name=name, dish=dish, price=price)
    if moves.Burn() in scene.legal:
        return sentences(serving, tr("Burn it, or let it pass."))
    return sentences(serving, tr("Let it pass.")) if scene.legal else serving


def _rival_status(scene: Scene[Deck, View]) -> str:
    view, name = scene.view, scene.names[scene.view.turn]
    if view.step == "cook":
        return tr("{name} is cooking.", name=name)
    if view.step != "flip":
        return tr("{name} may give up a card.", name=name)
    flipped, most = len(view.face_up), view.max_flips
    flipping = tr("{name} is flipping: {flipped} of {most}.", name=name, flipped=flipped, most=most)
    if view.revealed:  # a face-up replay hides nothing
        return flipping
    return sentences(flipping, tr("Watch and remember!"))


def _own_status(scene: Scene[Deck, View]) -> str:
    view, kinds = scene.view, {type(move) for move in scene.legal}
    if view.step == "discard":
        if not view.hand:
            return _ways_to_end(scene)
        if scene.shared:
            return tr("Give up a card if need be, or end the turn.")
        return tr("Give up a card if you like, or end your turn.")
    if best := best_claim(scene.deck, scene.legal):
        if goodies_spent(scene.deck, best):
            return _offer_with_goodies(scene.label(best.recipe), kinds)
        return sentences(_flips_so_far(view), _offer_ready(_ready_dishes(scene, best), kinds))
    if moves.TurnBack in kinds and moves.Flip in kinds:
        return sentences(_flips_so_far(view), _flip_or_end(scene))
    if moves.TurnBack in kinds:
        return sentences(_nothing_to_cook(view), _ways_to_end(scene))
    if moves.Flip not in kinds:  # the game is paused, or this is a step of a lesson
        return _flips_so_far(view) or whose_turn(scene, view.turn)
    if not view.face_up:
        return (
            tr("Flip a tile, or play To the Counter.") if moves.ToTheCounter in kinds else tr("Flip a tile.")
        )
    if view.max_flips > MAX_FLIPS:
        fifth = scene.tr_for(scene.seat, "Flip your fifth tile.", "Flip {name}'s fifth tile.")
        return sentences(_flips_so_far(view), fifth)
    return sentences(_flips_so_far(view), tr("Flip another."))


def _ready_dishes(scene: Scene[Deck, View], best: moves.Cook) -> str:
    """Those that take no Extra Goodies. If they are too many to name, the best stands for them."""
    claims = [move for move in scene.legal if isinstance(move, moves.Cook)]
    ready = dict.fromkeys(claim.recipe for claim in claims if not goodies_spent(scene.deck, claim))
    dishes = one_of(map(scene.label, ready))
    return dishes if len(dishes) <= ROOM_FOR_DISHES else scene.label(best.recipe)


def _offer_ready(dishes: str, kinds: set[type[Move]]) -> str:
    if moves.Flip in kinds:
        return tr("Flip another, or cook {dishes}.", dishes=dishes)
    if moves.ExtraFlip in kinds:
        return tr("Cook {dishes}, or play Extra Flip.", dishes=dishes)
    return tr("Cook {dishes}.", dishes=dishes)


def _offer_with_goodies(dish: str, kinds: set[type[Move]]) -> str:
    """The card comes before the dish, so that a narrow screen cannot cut it off."""
    if moves.Flip in kinds:
        return tr("Flip another, or spend Extra Goodies to cook {dish}.", dish=dish)
    if moves.ExtraFlip in kinds:
        return tr("Play Extra Flip, or spend Extra Goodies to cook {dish}.", dish=dish)
    return tr("Spend Extra Goodies to cook {dish}, or keep them.", dish=dish)


def holding(scene: Scene[Deck, View]) -> str:
    if scene.view.hand is None:
        return tr(NO_CARDS)
    cards = clauses(_held_card(scene, card) for card in scene.view.hand) or trc("a hand or pile", "empty")
    return scene.tr_for(scene.seat, "Your hand: {cards}", "{name}'s hand: {cards}", cards=cards)


def _held_card(scene: Scene[Deck, View], card: str) -> str:
    recipe = scene.deck.recipe.get(card)
    if recipe is None:
        return scene.label(card)
    foods = series(map(scene.label, recipe.needs))
    return tr("{dish} ${price} ({foods})", dish=scene.label(card), price=recipe.price, foods=foods)


def score(standing: Standing) -> str:
    return trn(
        "${takings}, {count} dish", "${takings}, {count} dishes", standing.tiebreak, takings=standing.score
    )
