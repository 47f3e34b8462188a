"""Recipe Rummy in sentences."""

from collections import Counter

from kitchen_tui.games.api import Event, Move, Standing
from kitchen_tui.games.phrases import GAME_OVER, WATCHING, count, listing, result
from kitchen_tui.games.rummy import events, moves
from kitchen_tui.games.rummy.deck import WILDCARD, Deck
from kitchen_tui.games.rummy.view import Hand, View
from kitchen_tui.games.scene import EventText, Scene

NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def status(scene: Scene[Deck, View]) -> str:
    view = scene.view
    if view.outcome:
        why = "Nobody is baking. " if view.outcome.stalled else ""
        return why + result(scene, view.outcome, lambda dishes: count(dishes, "recipe"), "more cards laid")
    if view.turn != scene.seat or view.hand is None:
        return f"{scene.who(view.turn)} is {'drawing' if view.step == 'draw' else 'choosing a discard'}."
    if view.step == "draw":
        take = f", or take the {view.discard_top}" if view.discard_top else ""
        return f"Draw from the deck{take}."
    swap = next((move for move in scene.legal if scene.hints and isinstance(move, moves.Swap)), None)
    if moves.LayDown() in scene.legal:
        return f"{view.hand.recipe} is complete! Lay it down{', or swap first' if swap else ''}."
    if swap:
        owner = next(seat for seat, recipe, _ in view.wildcards() if recipe == swap.recipe)
        return f"Swap {scene.own} {swap.card} for {scene.whose(owner)} wildcard, or discard a card."
    if view.laid_down:
        return f"{scene.own_first} next recipe is {view.hand.recipe}. Discard a spare card."
    return "Discard a spare card."


def is_choice(scene: Scene[Deck, View]) -> bool:
    return bool(scene.legal)


def tell(scene: Scene[Deck, View], event: Event) -> EventText | None:
    hand = scene.view.hand
    match event:
        case events.Drew(seat) if seat == scene.seat and hand and hand.drawn:
            return EventText(f"{scene.who(seat)} drew {a_card(hand.drawn)}.")
        case events.Drew(seat):
            return EventText(f"{scene.who(seat)} drew from the deck.")
        case events.Took(seat, card):
            return EventText(f"{scene.who(seat)} took {a_card(card)} from the discard pile.")
        case events.Swapped(seat, card, owner, recipe):
            return EventText(
                f"{scene.who(seat)} swapped {card} for the wildcard in {scene.whose(owner)} {recipe}."
            )
        case events.LaidDown(seat, dish):
            wild = f" with {count(len(dish.wildcards), 'wildcard')}" if dish.wildcards else ""
            return EventText(f"{scene.who(seat)} finished {dish.recipe}{wild}!", "good")
        case events.TookRecipe(seat, corner):
            return EventText(f"{scene.who(seat)} took a new recipe and drew {count(corner, 'card')}.")
        case events.Reshuffled():
            return EventText("The deck ran out, so the discards were shuffled into a new one.")
        case events.Discarded(seat, card):
            return EventText(f"{scene.who(seat)} threw {a_card(card)}.")
    return None


def a_card(card: str) -> str:
    return "a wildcard" if card == WILDCARD else card


def why_not(scene: Scene[Deck, View], move: Move) -> str:
    """Why a move is refused. Its fields may hold anything, so only those in the scene are repeated."""
    view, hand = scene.view, scene.view.hand
    if view.outcome:
        return GAME_OVER
    if hand is None:
        return WATCHING
    if view.turn != scene.seat:
        return f"Wait until {scene.whom(view.turn)} has finished."
    match move:
        case moves.Draw() if view.step != "draw":
            return f"{scene.subject('have', 'has')} already drawn this turn."
        case moves.Draw("discard") if view.discard_top is None:
            return "The discard pile is empty. Draw from the deck."
        case _ if view.step == "draw":
            return "Draw a card first."
        case moves.Swap(card) | moves.Discard(card) if card not in [*hand.filled, *hand.spare]:
            return scene.subject("don't", "doesn't") + " hold that card."
        case moves.Swap(card):
            return f"No wildcard in that recipe stands for {a_card(card)}."
        case moves.LayDown() if view.laid_down:
            return f"{scene.subject('can')} lay down only one recipe in a turn. Discard a spare card."
        case moves.LayDown() if None in hand.filled:
            return f"{hand.recipe} still needs {lacking(scene.deck, hand)}."
        case moves.Discard() if moves.LayDown() in scene.legal:
            return f"{hand.recipe} is complete. Lay it down first."
        case moves.Discard(card) if card not in hand.spare:
            return f"{scene.subject('need', 'needs')} that card for {hand.recipe}. Discard a spare one."
    return scene.subject("can't") + " do that just now."


def why_spare(deck: Deck, hand: Hand, card: str) -> str:
    """Why a card is no use to this seat's recipe, as a phrase to follow the recipe's name."""
    if card not in deck.card:
        return "has every card it needs"
    held = deck.card[card]
    needed = Counter(c for c in deck.recipe[hand.recipe].cards if deck.card[c].ingredient == held.ingredient)
    if not needed:
        return f"needs no {held.ingredient}"
    if card in needed:
        return f"already has {_cards(card, needed[card])}"
    wanted = listing([_cards(face, number) for face, number in needed.items()])
    copies = hand.spare.count(card)
    refused = f"{_cards(card, copies)} don't count" if copies > 1 else f"a {card} card doesn't count"
    return f"needs {wanted}; {refused}"


def _cards(face: str, number: int) -> str:
    return f"{_spelt(number)} {face} {'card' if number == 1 else 'cards'}"


def _spelt(number: int) -> str:
    return NUMBERS[number] if number < len(NUMBERS) else str(number)


def use_of_discard(scene: Scene[Deck, View]) -> str:
    """A hint of a word or two: what good the top discard would do this cook."""
    hand, top = scene.view.hand, scene.view.discard_top
    if hand is None or top is None or not scene.hints:
        return ""
    cards = zip(scene.deck.recipe[hand.recipe].cards, hand.filled, strict=True)
    if top == WILDCARD or any(card == top and held != top for card, held in cards):
        return "needed"
    return "can swap" if top in scene.view.swappable() and top not in hand.spare else ""


def lacking(deck: Deck, hand: Hand) -> str:
    """A wildcard moves on when its card is drawn, so the cards that wildcards stand for are wanted too."""
    cards, short = deck.recipe[hand.recipe].cards, hand.filled.count(None)
    gaps = Counter(card for card, held in zip(cards, hand.filled, strict=True) if held != card)
    gaps = Counter({card: min(number, short) for card, number in gaps.items()})
    if WILDCARD not in hand.filled or len(gaps) == 1:
        return listing(_cards(card, number) if number > 1 else card for card, number in gaps.items())
    wanted = [f"{card} (x{number})" if number > 1 else card for card, number in gaps.items()]
    return listing(wanted, "or") if short == 1 else f"any {_spelt(short)} of {listing(wanted)}"


def progress(deck: Deck, hand: Hand) -> str:
    """How far this seat's recipe has got, as a phrase to follow its name."""
    return f"still needs {lacking(deck, hand)}" if None in hand.filled else "is complete"


def holding(scene: Scene[Deck, View]) -> str:
    hand = scene.view.hand
    if hand is None:
        none_left = f"{scene.subject('have', 'has')} no recipe left."
        return "You are watching, so you hold no cards." if scene.seat is None else none_left
    spare = ", ".join(hand.spare) or "none"
    return f"{scene.own_first} {hand.recipe} {progress(scene.deck, hand)}. Spare: {spare}."


def score(standing: Standing) -> str:
    return f"{count(standing.score, 'recipe')}, {count(standing.tiebreak, 'card')} laid"
