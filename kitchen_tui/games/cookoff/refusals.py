"""Why a move is refused. Its fields may hold anything, so only those found in the scene are repeated."""

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.claims import missing, usable_goodies, usable_tiles
from kitchen_tui.games.cookoff.deck import (
    BURN,
    EXTRA_FLIP,
    MAX_FLIPS,
    MIN_FLIPS,
    POSITIONS,
    TO_THE_COUNTER,
    Deck,
)
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import GAME_OVER, WATCHING, listing
from kitchen_tui.games.scene import Scene


def why_not(scene: Scene[Deck, View], move: Move) -> str:
    view = scene.view
    if view.outcome:
        return GAME_OVER
    if view.hand is None:
        return WATCHING
    if isinstance(move, moves.Burn | moves.Pass):
        return _window(scene)
    if view.asked == scene.seat:
        return f"Choose a recipe from {scene.own} own hand to put on the counter."
    if isinstance(move, moves.Give):
        return "Nobody has asked for a recipe."
    if view.turn != scene.seat:
        return f"Wait until {scene.whom(view.turn)} has finished."
    if view.asked is not None:
        return f"Wait for {scene.whom(view.asked)} to choose a recipe."
    if view.claim:
        return f"Wait until {scene.own} {view.claim.recipe} is served."
    if view.step == "turn_back":
        return "Wait a moment, so that everyone sees the tiles."
    if view.step == "discard":
        if isinstance(move, moves.Discard):
            return f"That card is not in {scene.own} hand."
        return f"The tiles have turned back. Give up a card, or end {scene.own} turn."
    return _with_tiles_up(scene, view.hand, move) or scene.subject("can't") + " do that just now."


def _lacks(scene: Scene[Deck, View], card: str) -> str:
    return f"{scene.subject('hold', 'holds')} no {card} card."


def _window(scene: Scene[Deck, View]) -> str:
    view = scene.view
    if view.step != "burn":
        return "No dish is waiting to be burned or let pass."
    if view.turn == scene.seat:
        return f"It is {scene.own} own dish. Only a rival can burn it or let it pass."
    passed = f"{scene.subject('have', 'has')} already let this dish pass."
    return _lacks(scene, BURN) if scene.legal else passed


def _with_tiles_up(scene: Scene[Deck, View], hand: list[str], move: Move) -> str | None:
    view = scene.view
    match move:
        case moves.Flip() | moves.ExtraFlip() | moves.ToTheCounter() if view.step != "flip":
            return "It is too late for that once a dish has been claimed."
        case moves.Flip(at):
            return _flip(scene, at)
        case moves.ExtraFlip():
            return _extra_flip(scene, hand)
        case moves.ToTheCounter():
            return "Choose a rival." if TO_THE_COUNTER in hand else _lacks(scene, TO_THE_COUNTER)
        case moves.Cook():
            return _flips_owed(scene) or _cook(scene, hand, move)
    return _flips_owed(scene) or "Turn the tiles back first."


def _flips_owed(scene: Scene[Deck, View]) -> str | None:
    view = scene.view
    if view.step != "flip":
        return None
    if len(view.face_up) < min(MIN_FLIPS, len(POSITIONS) - len(view.holes)):
        return f"Flip at least {MIN_FLIPS} tiles first."
    return f"Flip {scene.own} fifth tile first." if len(view.face_up) == MAX_FLIPS < view.max_flips else None


def _flip(scene: Scene[Deck, View], at: str) -> str | None:
    view = scene.view
    if at not in POSITIONS:
        return f"There is no such tile. They run from {POSITIONS[0]} to {POSITIONS[-1]}."
    if at in view.holes:
        return f"{at} is empty. That tile has been cooked."
    if at in view.face_up:
        return f"{at} is already face up."
    if len(view.face_up) == view.max_flips:
        return f"{scene.subject('have', 'has')} flipped all {view.max_flips} tiles. Cook, or turn them back."
    return None


def _extra_flip(scene: Scene[Deck, View], hand: list[str]) -> str:
    view = scene.view
    if view.max_flips > MAX_FLIPS:
        return f"{scene.subject('can')} play only one {EXTRA_FLIP} in a turn."
    if EXTRA_FLIP not in hand:
        return _lacks(scene, EXTRA_FLIP)
    if len(view.face_up) + len(view.holes) == len(POSITIONS):
        return "No tile is left to flip."
    return f"Play {EXTRA_FLIP} once {MAX_FLIPS} tiles are up."


def _cook(scene: Scene[Deck, View], hand: list[str], move: moves.Cook) -> str | None:
    view, recipe = scene.view, scene.deck.recipe.get(move.recipe)
    if recipe is None or recipe.name not in hand + view.counter:
        return f"{scene.subject('can')} cook only a recipe from {scene.own} hand or the counter."
    if any(claim.recipe == recipe.name for claim in view.burned):
        return f"{recipe.name} was burned. Try it again next turn."
    tiles = usable_tiles(view.face_up, view.burned)
    if not set(move.tiles) <= view.face_up.keys():
        return f"{scene.subject('can')} cook only with tiles that are face up."
    if not set(move.tiles) <= tiles.keys():
        return "The tiles of a burned dish can't be used again this turn."
    goodies = usable_goodies(hand, view.burned)
    lacking = missing(recipe, tiles.values())
    if len(lacking) <= goodies:  # it can be cooked, though not with the tiles chosen
        lacking = missing(recipe, [tiles[at] for at in set(move.tiles)])
    if len(lacking) > goodies:
        return f"{recipe.name} still needs {listing(lacking)}."
    if len(move.tiles) + len(lacking) > len(recipe.needs):
        return f"{recipe.name} takes just {listing(recipe.needs)}, one tile each."
    return None
