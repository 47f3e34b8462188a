"""Recipe Rummy played by typed words."""

import re
from collections.abc import Callable

from kitchen_tui.games.api import Move
from kitchen_tui.games.phrases import listing
from kitchen_tui.games.rummy import moves, spoken
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.games.rummy.spoken import RummyScene
from kitchen_tui.games.rummy.wording import use_of_discard
from kitchen_tui.games.words import Unclear, command, either, fold, matches, pick, without

MEASURES = {"half": "1/2", "one": "1", "two": "2", "three": "3", "four": "4"}


def answer(scene: RummyScene, typed: str) -> Move | list[str] | None:
    try:
        found = command(typed, VERBS)
        return found[0](scene, found[1]) if found else None
    except Unclear as unclear:
        return [str(unclear)]


def _card(scene: RummyScene, typed: str, likely: list[str]) -> str:
    faces = [*scene.deck.card, WILDCARD]
    if not matches(typed, faces):
        typed = " ".join(MEASURES.get(word, word) for word in fold(typed).split() if word != "a")
    if not matches(typed, likely) and matches(typed.removesuffix("s"), likely):
        typed = typed.removesuffix("s")  # "eggs" will do for 1 Egg
    return pick(typed, "card", likely, faces)


def _draw(_: RummyScene, typed: str) -> Move:
    pile = pick(without("from|the|a", typed) or "deck", "pile", ["deck", "discard"], ["card", "discard pile"])
    return moves.Draw("discard" if pile.startswith("discard") else "deck")


def _take(scene: RummyScene, typed: str) -> Move:
    top = scene.view.discard_top
    if matches(without("from|the", typed), ["deck"]):
        return moves.Draw("deck")
    named = matches(typed, scene.deck.card)
    if top and named and top not in named:
        raise Unclear(f"The top discard is {top}.")
    return moves.Draw("discard")


def _discard(scene: RummyScene, typed: str) -> Move:
    spare = scene.view.hand.spare if scene.view.hand else []
    if not typed and len(set(spare)) == 1:
        return moves.Discard(spare[0])
    return moves.Discard(_card(scene, typed, spare))


def _swap(scene: RummyScene, typed: str) -> Move:
    on_offer = [moves.Swap(card, recipe) for _, recipe, card in scene.view.wildcards()]
    if not on_offer:
        raise Unclear("No finished recipe has a Wildcard to swap for.")
    swaps = [move for move in on_offer if move in scene.legal] or on_offer
    for move in swaps:
        if fold(typed) == fold(f"{move.card} in {move.recipe}"):
            return move
    card, *recipe = re.split(r"(?:^|\s)in(?:to)?\s", typed, maxsplit=1, flags=re.IGNORECASE)
    if recipe:
        name = pick(recipe[0], "dish", [move.recipe for move in on_offer])
        swaps = [move for move in swaps if move.recipe == name] or [m for m in on_offer if m.recipe == name]
    cards = [move.card for move in swaps]
    face = cards[0] if not card and len(set(cards)) == 1 else _card(scene, card, cards)
    # One Wildcard is as good as another, so the dish need not be named.
    return next((move for move in swaps if move.card == face), moves.Swap(face, swaps[0].recipe))


VERBS: dict[str, Callable[[RummyScene, str], Move | list[str]]] = {
    "draw": _draw,
    "take": _take,
    "discard": _discard,
    "swap": _swap,
    **dict.fromkeys(["lay down", "lay", "cook"], lambda _scene, _typed: moves.LayDown()),
    "hand": spoken.hand,
    "need": spoken.need,
    "spare": spoken.spare,
    **dict.fromkeys(["recipes", "recipe"], spoken.recipes),
    "piles": spoken.piles,
    "scores": spoken.scores,
    "wildcards": spoken.wildcards,
}


def briefing(scene: RummyScene) -> list[str]:
    view = scene.view
    if view.hand is None or not scene.legal:
        return []
    if view.step == "draw":
        take = f", or take for the {view.discard_top}" if view.discard_top else ""
        hint = f" ({use})" if (use := use_of_discard(scene)) else ""
        return [f"{scene.own_first} turn. {spoken.need(scene)[0]}", f"Type draw{take}{hint}."]
    unsaid = moves.Discard if scene.hints else moves.Discard | moves.Swap
    choices = [spell(scene, move) for move in scene.legal if not isinstance(move, unsaid)]
    if moves.LayDown() in scene.legal:
        return [f"{scene.own_first} {view.hand.recipe} is complete.", f"Type {either(choices)}."]
    lines = spoken.need(scene) if view.laid_down else []
    if view.hand.drawn in view.hand.filled and view.hand.drawn not in (None, *view.hand.spare):
        lines = [f"It goes into {scene.whose(view.turn)} {view.hand.recipe}."]
    if not scene.hints and (wanted := sorted(view.swappable())):
        lines.append(f"Wildcards on the table stand for {listing(wanted)}.")
    return [*lines, *spoken.spare(scene), f"Type {either([*choices, 'discard and a spare card'])}."]


def spell(scene: RummyScene, move: Move) -> str:
    match move:
        case moves.Draw(source):
            return "draw" if source == "deck" else "take"
        case moves.Swap(card, recipe):
            return f"swap {card}" if answer(scene, f"swap {card}") == move else f"swap {card} in {recipe}"
        case moves.Discard(card):
            return f"discard {card}"
    return "lay down"


HELP = [
    "draw: draw from the deck.",
    "take: take the top discard.",
    "discard Milk: end the turn. With two measures of it in hand, say which: discard 1/2 Sugar.",
    "swap Milk: trade that card for the Wildcard that stands for it in a finished recipe.",
    "lay down: finish the recipe.",
    "hand, need, spare, piles, wildcards, scores: hear that part of the table.",
    "recipe Scones: hear what any recipe needs.",
]
