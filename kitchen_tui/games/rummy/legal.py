"""The moves open to a seat, step by step."""

from kitchen_tui.games.api import Move
from kitchen_tui.games.rummy import moves
from kitchen_tui.games.rummy.deck import Deck
from kitchen_tui.games.rummy.sorting import sort_cards
from kitchen_tui.games.rummy.state import State


def legal_moves(deck: Deck, state: State, seat: int) -> list[Move]:
    match state.step:
        case "draw" if seat == state.turn:
            return [moves.Draw("deck"), moves.Draw("discard")] if state.discard_pile else [moves.Draw("deck")]
        case "discard" if seat == state.turn:
            return _swaps(state) + _turn_endings(deck, state)
    return []


def _swaps(state: State) -> list[Move]:
    held = state.cook.cards
    return [
        moves.Swap(card, dish.recipe)
        for cook in state.cooks
        for dish in cook.dishes
        for card in dict.fromkeys(dish.wildcards)
        if card in held
    ]


def _turn_endings(deck: Deck, state: State) -> list[Move]:
    assert state.cook.recipe is not None
    filled, spare = sort_cards(deck.recipe[state.cook.recipe], state.cook.cards)
    if None not in filled and not state.laid_down:
        return [moves.LayDown()]  # R8: it cannot be put off
    return [moves.Discard(card) for card in dict.fromkeys(spare)]
