"""The moves open to a seat, step by step."""

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import usable_goodies, usable_tiles, ways_to_cook
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_FLIP,
    MAX_FLIPS,
    MIN_FLIPS,
    POSITIONS,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.state import State

FLIPS = {at: moves.Flip(at) for at in POSITIONS}


def legal_moves(deck: Deck, state: State, seat: int) -> list[Move]:
    hand = state.chefs[seat].hand
    match state.step:
        case "flip" if seat == state.turn:
            return _flip_step(deck, state)
        case "give" if seat == state.asked:
            return [moves.Give(card) for card in hand if card in deck.recipe]
        case "burn" if seat in state.undecided:
            return [moves.Pass(), moves.Burn()] if BURN in hand else [moves.Pass()]
        case "cook" if seat == state.turn:
            return _cook_step(deck, state)
        case "discard" if seat == state.turn:
            return [moves.EndTurn(), *map(moves.Discard, dict.fromkeys(hand))]
    return []


def _flip_step(deck: Deck, state: State) -> list[Move]:
    flipped, hand = len(state.face_up), state.chef.hand
    legal: list[Move] = []
    if flipped < state.max_flips:
        legal += [FLIPS[at] for at in state.pantry if at not in state.face_up]
    if EXTRA_FLIP in hand and flipped == state.max_flips == MAX_FLIPS < len(state.pantry):
        legal.append(moves.ExtraFlip())
    if TO_THE_COUNTER in hand:
        legal += [moves.ToTheCounter(seat) for seat in range(len(state.chefs)) if seat != state.turn]
    owed = state.max_flips if state.max_flips > MAX_FLIPS else min(MIN_FLIPS, len(state.pantry))
    if flipped >= owed:
        legal += _cook_step(deck, state)
    return legal


def _cook_step(deck: Deck, state: State) -> list[Move]:
    tiles = usable_tiles({at: state.pantry[at] for at in state.face_up}, state.burned)
    goodies = usable_goodies(state.chef.hand, state.burned)
    locked = [claim.recipe for claim in state.burned]
    showing = set(tiles.values())
    legal: list[Move] = []
    for recipe in map(deck.recipe.get, state.chef.hand + state.counter):
        # Most recipes are plainly out of reach, and that is quick to see.
        if recipe and len(recipe.ingredients - showing) <= goodies and recipe.name not in locked:
            legal += ways_to_cook(recipe, tiles, goodies)
    return [*legal, moves.TurnBack()]
