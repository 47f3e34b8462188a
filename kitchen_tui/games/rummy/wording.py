"""Recipe Rummy in sentences."""

from collections import Counter

from kitchen_tui.games.api import Move, Outcome, Standing
from kitchen_tui.games.phrases import GAME_OVER, NO_CARDS, NOT_NOW, WATCHING, result, wait_for_turn
from kitchen_tui.games.rummy import moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.telling import tell
from kitchen_tui.games.rummy.view import Hand, View
from kitchen_tui.games.scene import Scene
from kitchen_tui.text import all_of, markc, one_of, sentences, series, tr, trc, trn

__all__ = ["holding", "is_choice", "score", "status", "tell", "why_not"]

# Translators: spelt out because a card's own number follows: "two 1 Egg cards".
NUMBERS = {
    2: markc("a number of cards", "two"),
    3: markc("a number of cards", "three"),
    4: markc("a number of cards", "four"),
    5: markc("a number of cards", "five"),
    6: markc("a number of cards", "six"),
    7: markc("a number of cards", "seven"),
    8: markc("a number of cards", "eight"),
    9: markc("a number of cards", "nine"),
}


def status(scene: Scene[Deck, View]) -> str:
    view = scene.view
    if view.outcome:
        return _result(scene, view.outcome)
    if view.turn != scene.seat or view.hand is None:
        name = scene.names[view.turn]
        if view.step == "draw":
            return tr("{name} is drawing.", name=name)
        return tr("{name} is choosing a discard.", name=name)
    if view.step == "draw":
        if view.discard_top:
            return tr("Draw from the deck, or take the {card}.", card=scene.label(view.discard_top))
        return tr("Draw from the deck.")
    dish = scene.label(view.hand.recipe)
    swap = next((move for move in scene.legal if scene.hints and isinstance(move, moves.Swap)), None)
    if moves.LayDown() in scene.legal:
        if swap:
            return tr("{dish} is complete! Lay it down, or swap first.", dish=dish)
        return tr("{dish} is complete! Lay it down.", dish=dish)
    if swap:
        return _offer_swap(scene, swap)
    if view.laid_down:
        news = scene.tr_for(
            scene.seat, "Your next recipe is {dish}.", "{name}'s next recipe is {dish}.", dish=dish
        )
        return sentences(news, tr("Discard a spare card."))
    return tr("Discard a spare card.")


def _result(scene: Scene[Deck, View], outcome: Outcome) -> str:
    why = tr("Nobody is baking.") if outcome.stalled else ""
    # Translators: the {score} in "Ann wins with {score}!"
    recipes = trn("{count} recipe", "{count} recipes", outcome.ranking[0].score)
    # Translators: ends "Ann wins with 3 recipes and more cards laid!"
    tiebreak = trc("what someone wins with", "more cards laid")
    return sentences(why, result(scene, outcome, recipes, tiebreak))


def _offer_swap(scene: Scene[Deck, View], swap: moves.Swap) -> str:
    owner = next(seat for seat, recipe, _ in scene.view.wildcards() if recipe == swap.recipe)
    card = scene.label(swap.card)
    if owner == scene.you:
        return tr("Swap your {card} for your wildcard, or discard a card.", card=card)
    return scene.tr_for(
        scene.seat,
        "Swap your {card} for {owner}'s wildcard, or discard a card.",
        "Swap {name}'s {card} for {owner}'s wildcard, or discard a card.",
        card=card,
        owner=scene.names[owner],
    )


def is_choice(scene: Scene[Deck, View]) -> bool:
    return bool(scene.legal)


def why_not(scene: Scene[Deck, View], move: Move) -> str:
    """Why a move is refused. Its fields may hold anything, so only those in the scene are repeated."""
    view, hand = scene.view, scene.view.hand
    if view.outcome:
        return tr(GAME_OVER)
    if hand is None:
        return tr(WATCHING)
    if view.turn != scene.seat:
        return wait_for_turn(scene)
    dish = scene.label(hand.recipe)
    match move:
        case moves.Draw() if view.step != "draw":
            return scene.tr_for(
                scene.seat, "You have already drawn this turn.", "{name} has already drawn this turn."
            )
        case moves.Draw("discard") if view.discard_top is None:
            return tr("The discard pile is empty. Draw from the deck.")
        case _ if view.step == "draw":
            return tr("Draw a card first.")
        case moves.Swap(card) | moves.Discard(card) if card not in [*hand.filled, *hand.spare]:
            return scene.tr_for(scene.seat, "You don't hold that card.", "{name} doesn't hold that card.")
        case moves.Swap(card):
            return tr("No wildcard in that recipe stands for {card}.", card=scene.label(card))
        case moves.LayDown() if view.laid_down:
            return scene.tr_for(
                scene.seat,
                "You can lay down only one recipe in a turn. Discard a spare card.",
                "{name} can lay down only one recipe in a turn. Discard a spare card.",
            )
        case moves.LayDown() if None in hand.filled:
            return tr("{dish} still needs {needs}.", dish=dish, needs=lacking(scene.deck, hand))
        case moves.Discard() if moves.LayDown() in scene.legal:
            return tr("{dish} is complete. Lay it down first.", dish=dish)
        case moves.Discard(card) if card not in hand.spare:
            return scene.tr_for(
                scene.seat,
                "You need that card for {dish}. Discard a spare one.",
                "{name} needs that card for {dish}. Discard a spare one.",
                dish=dish,
            )
    return tr(NOT_NOW)


def spare_reason(deck: Deck, hand: Hand, card: str) -> str:
    """Why a card is no use to this seat's recipe."""
    face, dish = deck.label(card), deck.label(hand.recipe)
    if card not in deck.card:
        return tr("{card} is spare: {dish} has every card it needs.", card=face, dish=dish)
    food = deck.card[card].ingredient
    needed = Counter(c for c in deck.recipe[hand.recipe].cards if deck.card[c].ingredient == food)
    if not needed:
        return tr("{card} is spare: {dish} needs no {food}.", card=face, dish=dish, food=deck.label(food))
    if card in needed:
        cards = _cards(deck, card, needed[card])
        return tr("{card} is spare: {dish} already has {cards}.", card=face, dish=dish, cards=cards)
    cards = all_of(_cards(deck, each, number) for each, number in needed.items())
    copies = max(hand.spare.count(card), 1)
    return trn(
        "{card} is spare: {dish} needs {cards}; a {card} card doesn't count.",
        "{card} is spare: {dish} needs {cards}; {number} {card} cards don't count.",
        copies,
        card=face,
        dish=dish,
        cards=cards,
        number=_spelt(copies),
    )


def _cards(deck: Deck, face: str, number: int) -> str:
    # Translators: what a recipe needs or has. {card} is like "2 Eggs", and {number} like "two".
    return trn(
        "one {card} card", "{number} {card} cards", number, card=deck.label(face), number=_spelt(number)
    )


def _spelt(number: int) -> str:
    return trc("a number of cards", NUMBERS[number]) if number in NUMBERS else str(number)


def use_of_discard(scene: Scene[Deck, View]) -> str:
    """A hint of a word or two: what good the top discard would do this cook."""
    hand, top = scene.view.hand, scene.view.discard_top
    if hand is None or top is None or not scene.hints:
        return ""
    cards = zip(scene.deck.recipe[hand.recipe].cards, hand.filled, strict=True)
    if top == WILDCARD or any(card == top and held != top for card, held in cards):
        return trc("stamped on the top discard", "needed")
    if top in scene.view.swappable() and top not in hand.spare:
        return trc("stamped on the top discard", "can swap")
    return ""


def lacking(deck: Deck, hand: Hand) -> str:
    """A wildcard moves on when its card is drawn, so the cards that wildcards stand for are wanted too."""
    cards, short = deck.recipe[hand.recipe].cards, hand.filled.count(None)
    gaps = Counter(card for card, held in zip(cards, hand.filled, strict=True) if held != card)
    gaps = Counter({card: min(number, short) for card, number in gaps.items()})
    if WILDCARD not in hand.filled or len(gaps) == 1:
        return all_of(
            _cards(deck, card, number) if number > 1 else deck.label(card) for card, number in gaps.items()
        )
    wanted = [
        tr("{card} (x{number})", card=deck.label(card), number=number) if number > 1 else deck.label(card)
        for card, number in gaps.items()
    ]
    if short == 1:
        return one_of(wanted)
    # Translators: what a recipe needs: "any two of 1 Egg, 2 Eggs and 1 cup Milk".
    return tr("any {number} of {cards}", number=_spelt(short), cards=all_of(wanted))


def recipe_progress(deck: Deck, hand: Hand) -> str:
    """How far this seat's recipe has got, as a label."""
    dish = deck.label(hand.recipe)
    if None in hand.filled:
        return tr("{dish} still needs {needs}", dish=dish, needs=lacking(deck, hand))
    return tr("{dish} is complete", dish=dish)


def complete(scene: Scene[Deck, View], hand: Hand) -> str:
    return scene.tr_for(
        scene.seat, "Your {dish} is complete.", "{name}'s {dish} is complete.", dish=scene.label(hand.recipe)
    )


def holding(scene: Scene[Deck, View]) -> str:
    hand = scene.view.hand
    if scene.seat is None and hand is None:
        return tr(NO_CARDS)
    if hand is None:
        return scene.tr_for(scene.seat, "You have no recipe left.", "{name} has no recipe left.")
    if None in hand.filled:
        progress = scene.tr_for(
            scene.seat,
            "Your {dish} still needs {needs}.",
            "{name}'s {dish} still needs {needs}.",
            dish=scene.label(hand.recipe),
            needs=lacking(scene.deck, hand),
        )
    else:
        progress = complete(scene, hand)
    if not hand.spare:
        return sentences(progress, tr("Spare: none."))
    return sentences(progress, tr("Spare: {cards}.", cards=series(map(scene.label, hand.spare))))


def score(standing: Standing) -> str:
    laid = trn("{count} card laid", "{count} cards laid", standing.tiebreak)
    # Translators: {laid} is like "14 cards laid".
    return trn("{count} recipe, {laid}", "{count} recipes, {laid}", standing.score, laid=laid)
