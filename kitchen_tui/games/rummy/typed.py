"""Recipe Rummy played by typed words."""

import re
from collections.abc import Callable

from kitchen_tui.games.api import Move
from kitchen_tui.games.phrases import FILLERS, type_one_of, whose_turn
from kitchen_tui.games.rummy import moves, spoken, wording
from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.games.rummy.spoken import RummyScene
from kitchen_tui.games.words import (
    Unclear,
    command,
    fold,
    mark_words,
    matches,
    pick,
    set_apart,
    spellings,
    unelided,
    vocabulary,
    whole_word,
    without,
    word,
)
from kitchen_tui.text import all_of, sentences, series, tr

# Translators: draws a card from the deck.
DRAW = mark_words("draw")
# Translators: takes the top discard.
TAKE = mark_words("take")
DISCARD = mark_words("discard")
SWAP = mark_words("swap")
LAY_DOWN = mark_words("lay down, lay, cook")
HAND = mark_words("hand")
# Translators: asks what the recipe still needs.
NEED = mark_words("need")
# Translators: asks which cards are spare.
SPARE = mark_words("spare")
RECIPES = mark_words("recipes, recipe")
PILES = mark_words("piles")
SCORES = mark_words("scores")
WILDCARDS = mark_words("wildcards")
# Translators: as in "swap Milk in Custard".
IN = mark_words("in, into")
# Translators: as in "draw from the deck" and "draw a card".
DECK = mark_words("deck, card")
# Translators: as in "draw from the discard pile".
DISCARD_PILE = mark_words("discard pile")
# Translators: a card's measure, as in "discard two eggs".
MEASURES = {
    mark_words("half"): "1/2",
    mark_words("one"): "1",
    mark_words("two"): "2",
    mark_words("three"): "3",
    mark_words("four"): "4",
}


def answer(scene: RummyScene, typed: str) -> Move | list[str] | None:
    try:
        found = command(typed, vocabulary(VERBS))
        return found[0](scene, found[1]) if found else None
    except Unclear as unclear:
        return [str(unclear)]


def _card(scene: RummyScene, typed: str, likely: list[str]) -> str:
    faces, label = [*scene.deck.card, WILDCARD], scene.label
    if not matches(typed, faces, label):
        typed = _in_figures(typed)
    if not matches(typed, likely, label) and matches(typed.removesuffix("s"), likely, label):
        typed = typed.removesuffix("s")  # "eggs" will do for 1 Egg
    return pick(typed, "card", likely, faces, label)


def _in_figures(typed: str) -> str:
    """From "half a cup" to "1/2 cup"."""
    figures = {fold(spelt): figure for spelt, figure in vocabulary(MEASURES).items()}
    fillers = {fold(filler) for filler in spellings(FILLERS)} - figures.keys()
    words = set_apart(fold(unelided(typed)), [*figures, *fillers]).split()
    return " ".join(figures.get(each, each) for each in words if each not in fillers)


def _draw(_: RummyScene, typed: str) -> Move:
    pile = without(FILLERS, typed)
    if not pile:
        return moves.Draw("deck")
    named = pick(pile, "pile", [word(DECK), word(DISCARD_PILE)], spellings(DECK) + spellings(DISCARD_PILE))
    return moves.Draw("deck" if named in spellings(DECK) else "discard")


def _take(scene: RummyScene, typed: str) -> Move:
    top = scene.view.discard_top
    # To take "a card" is to take the discard, even where that word begins the word for the deck.
    if {"deck", word(DECK)} & set(matches(without(FILLERS, typed), spellings(DECK))):
        return moves.Draw("deck")
    named = matches(without(FILLERS, unelided(typed)), scene.deck.card, scene.label)
    if top and named and top not in named:
        raise Unclear(tr("The top discard is {card}.", card=scene.label(top)))
    return moves.Draw("discard")


def _discard(scene: RummyScene, typed: str) -> Move:
    spare = scene.view.hand.spare if scene.view.hand else []
    if not typed and len(set(spare)) == 1:
        return moves.Discard(spare[0])
    return moves.Discard(_card(scene, typed, spare))


def _swap(scene: RummyScene, typed: str) -> Move:
    on_offer = [moves.Swap(card, recipe) for _, recipe, card in scene.view.wildcards()]
    if not on_offer:
        raise Unclear(tr("No finished recipe has a Wildcard to swap for."))
    swaps = [move for move in on_offer if move in scene.legal] or on_offer
    for move in swaps:
        if fold(typed) in (fold(_swap_in_full(scene, move)), fold(f"{move.card} in {move.recipe}")):
            return move
    card, *recipe = re.split(rf"\s*{whole_word(IN)}\s*(?=\S)", typed, maxsplit=1, flags=re.IGNORECASE)
    if recipe:
        name = pick(recipe[0], "recipe", [move.recipe for move in on_offer], label=scene.label)
        swaps = [move for move in swaps if move.recipe == name] or [m for m in on_offer if m.recipe == name]
    cards = [move.card for move in swaps]
    face = cards[0] if not card and len(set(cards)) == 1 else _card(scene, card, cards)
    # One Wildcard is as good as another, so the dish need not be named.
    return next((move for move in swaps if move.card == face), moves.Swap(face, swaps[0].recipe))


def _swap_in_full(scene: RummyScene, move: moves.Swap) -> str:
    return f"{scene.label(move.card)} {word(IN)} {scene.label(move.recipe)}"


VERBS: dict[str, Callable[[RummyScene, str], Move | list[str]]] = {
    DRAW: _draw,
    TAKE: _take,
    DISCARD: _discard,
    SWAP: _swap,
    LAY_DOWN: lambda _scene, _typed: moves.LayDown(),
    HAND: spoken.hand,
    NEED: spoken.need,
    SPARE: spoken.spare,
    RECIPES: spoken.recipes,
    PILES: spoken.piles,
    SCORES: spoken.scores,
    WILDCARDS: spoken.wildcards,
}


def briefing(scene: RummyScene) -> list[str]:
    view = scene.view
    if view.hand is None or not scene.legal:
        return []
    if view.step == "draw":
        return [sentences(whose_turn(scene, view.turn), *spoken.need(scene)), _ways_to_draw(scene)]
    unsaid = moves.Discard if scene.hints else moves.Discard | moves.Swap
    choices = [spell(scene, move) for move in scene.legal if not isinstance(move, unsaid)]
    if moves.LayDown() in scene.legal:
        return [wording.complete(scene, view.hand), type_one_of(choices)]
    lines = spoken.need(scene) if view.laid_down else []
    if view.hand.drawn in view.hand.filled and view.hand.drawn not in (None, *view.hand.spare):
        dish = scene.label(view.hand.recipe)
        # Translators: "It" is the card that was just drawn.
        lines = [
            scene.tr_for(view.turn, "It goes into your {dish}.", "It goes into {name}'s {dish}.", dish=dish)
        ]
    if not scene.hints and (wanted := sorted(view.swappable())):
        lines.append(tr("Wildcards on the table stand for {cards}.", cards=all_of(map(scene.label, wanted))))
    # Translators: one of the choices in "Type swap Milk or discard and a spare card."
    choices.append(tr("{discard} and a spare card", discard=word(DISCARD)))
    return [*lines, *spoken.spare(scene), type_one_of(choices)]


def _ways_to_draw(scene: RummyScene) -> str:
    if scene.view.discard_top is None:
        return type_one_of([word(DRAW)])
    card = scene.label(scene.view.discard_top)
    if use := wording.use_of_discard(scene):
        card = tr("{name} ({facts})", name=card, facts=use)
    return tr("Type {draw}, or {take} for the {card}.", draw=word(DRAW), take=word(TAKE), card=card)


def spell(scene: RummyScene, move: Move) -> str:
    """In every language a command is its word, and then what it is about."""
    match move:
        case moves.Draw(source):
            return word(DRAW if source == "deck" else TAKE)
        case moves.Swap(card):
            short = f"{word(SWAP)} {scene.label(card)}"
            return short if answer(scene, short) == move else f"{word(SWAP)} {_swap_in_full(scene, move)}"
        case moves.Discard(card):
            return f"{word(DISCARD)} {scene.label(card)}"
    return word(LAY_DOWN)


def help_lines() -> list[str]:
    parts = series(map(word, [HAND, NEED, SPARE, PILES, WILDCARDS, SCORES]))
    # Translators: each placeholder is a word to type. Name Milk, Sugar and Scones as you do under "card".
    return [
        tr("{draw}: draw from the deck.", draw=word(DRAW)),
        tr("{take}: take the top discard.", take=word(TAKE)),
        tr(
            "{discard} Milk: end the turn. With two measures of it in hand, say which: {discard} 1/2 Sugar.",
            discard=word(DISCARD),
        ),
        tr(
            "{swap} Milk: trade that card for the Wildcard that stands for it in a finished recipe.",
            swap=word(SWAP),
        ),
        tr("{lay_down}: finish the recipe.", lay_down=word(LAY_DOWN)),
        tr("{words}: hear that part of the table.", words=parts),
        tr("{recipes} Scones: hear what any recipe needs.", recipes=word(RECIPES)),
    ]
