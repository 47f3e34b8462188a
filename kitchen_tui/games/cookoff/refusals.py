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
from kitchen_tui.games.phrases import GAME_OVER, NOT_NOW, WATCHING, wait_for_turn
from kitchen_tui.games.scene import Scene
from kitchen_tui.text import all_of, tr


def why_not(scene: Scene[Deck, View], move: Move) -> str:
    view = scene.view
    if view.outcome:
        return tr(GAME_OVER)
    if view.hand is None:
        return tr(WATCHING)
    if isinstance(move, moves.Burn | moves.Pass):
        return _window(scene)
    if view.asked == scene.seat:
        return scene.tr_for(
            scene.seat,
            "Choose a recipe from your own hand to put on the counter.",
            "Choose a recipe from {name}'s own hand to put on the counter.",
        )
    if isinstance(move, moves.Give):
        return tr("Nobody has asked for a recipe.")
    if view.turn != scene.seat:
        return wait_for_turn(scene)
    if view.asked is not None:
        return tr("Wait for {name} to choose a recipe.", name=scene.names[view.asked])
    if view.claim:
        return scene.tr_for(
            scene.seat,
            "Wait until your {dish} is served.",
            "Wait until {name}'s {dish} is served.",
            dish=scene.label(view.claim.recipe),
        )
    if view.step == "turn_back":
        return tr("Wait a moment, so that everyone sees the tiles.")
    if view.step == "discard":
        if isinstance(move, moves.Discard):
            return scene.tr_for(
                scene.seat, "That card is not in your hand.", "That card is not in {name}'s hand."
            )
        return scene.tr_for(
            scene.seat,
            "The tiles have turned back. Give up a card, or end your turn.",
            "The tiles have turned back. Give up a card, or end {name}'s turn.",
        )
    return _with_tiles_up(scene, view.hand, move) or tr(NOT_NOW)


def _lacks(scene: Scene[Deck, View], card: str) -> str:
    return scene.tr_for(
        scene.seat, "You hold no {card} card.", "{name} holds no {card} card.", card=scene.label(card)
    )


def _window(scene: Scene[Deck, View]) -> str:
    view = scene.view
    if view.step != "burn":
        return tr("No dish is waiting to be burned or let pass.")
    if view.turn == scene.seat:
        return scene.tr_for(
            scene.seat,
            "It is your own dish. Only a rival can burn it or let it pass.",
            "It is {name}'s own dish. Only a rival can burn it or let it pass.",
        )
    if scene.legal:
        return _lacks(scene, BURN)
    return scene.tr_for(
        scene.seat, "You have already let this dish pass.", "{name} has already let this dish pass."
    )


def _with_tiles_up(scene: Scene[Deck, View], hand: list[str], move: Move) -> str | None:
    view = scene.view
    match move:
        case moves.Flip() | moves.ExtraFlip() | moves.ToTheCounter() if view.step != "flip":
            return tr("It is too late for that once a dish has been claimed.")
        case moves.Flip(at):
            return _flip(scene, at)
        case moves.ExtraFlip():
            return _extra_flip(scene, hand)
        case moves.ToTheCounter():
            return tr("Choose a rival.") if TO_THE_COUNTER in hand else _lacks(scene, TO_THE_COUNTER)
        case moves.Cook():
            return _flips_owed(scene) or _cook(scene, hand, move)
    # Only a program gets as far as this. A screen turns the tiles back for whoever ends their turn.
    return _flips_owed(scene) or tr("Turn the tiles back first.")


def _flips_owed(scene: Scene[Deck, View]) -> str | None:
    view = scene.view
    if view.step != "flip":
        return None
    if len(view.face_up) < min(MIN_FLIPS, len(POSITIONS) - len(view.holes)):
        return tr("Flip at least {fewest} tiles first.", fewest=MIN_FLIPS)
    if len(view.face_up) == MAX_FLIPS < view.max_flips:
        return scene.tr_for(scene.seat, "Flip your fifth tile first.", "Flip {name}'s fifth tile first.")
    return None


def _flip(scene: Scene[Deck, View], at: str) -> str | None:
    view = scene.view
    if at not in POSITIONS:
        return tr(
            "There is no such tile. They run from {first} to {last}.", first=POSITIONS[0], last=POSITIONS[-1]
        )
    if at in view.holes:
        return tr("{tile} is empty. That tile has been cooked.", tile=at)
    if at in view.face_up:
        return tr("{tile} is already face up.", tile=at)
    if len(view.face_up) == view.max_flips:
        return scene.tr_for(
            scene.seat,
            "You have flipped all {most} tiles. Cook, or end your turn.",
            "{name} has flipped all {most} tiles. Cook, or end the turn.",
            most=view.max_flips,
        )
    return None


def _extra_flip(scene: Scene[Deck, View], hand: list[str]) -> str:
    view = scene.view
    if view.max_flips > MAX_FLIPS:
        return scene.tr_for(
            scene.seat,
            "You can play only one Extra Flip in a turn.",
            "{name} can play only one Extra Flip in a turn.",
        )
    if EXTRA_FLIP not in hand:
        return _lacks(scene, EXTRA_FLIP)
    if len(view.face_up) + len(view.holes) == len(POSITIONS):
        return tr("No tile is left to flip.")
    return tr("Play Extra Flip once {most} tiles are up.", most=MAX_FLIPS)


def _cook(scene: Scene[Deck, View], hand: list[str], move: moves.Cook) -> str | None:
    view, recipe = scene.view, scene.deck.recipe.get(move.recipe)
    if recipe is None or recipe.name not in hand + view.counter:
        return scene.tr_for(
            scene.seat,
            "You can cook only a recipe from your hand or the counter.",
            "{name} can cook only a recipe from their hand or the counter.",
        )
    dish = scene.label(recipe.name)
    if any(claim.recipe == recipe.name for claim in view.burned):
        return tr("{dish} was burned. Try it again next turn.", dish=dish)
    tiles = usable_tiles(view.face_up, view.burned)
    if not set(move.tiles) <= view.face_up.keys():
        return scene.tr_for(
            scene.seat,
            "You can cook only with tiles that are face up.",
            "{name} can cook only with tiles that are face up.",
        )
    if not set(move.tiles) <= tiles.keys():
        return tr("The tiles of a burned dish can't be used again this turn.")
    goodies = usable_goodies(hand, view.burned)
    lacking = missing(recipe, tiles.values())
    if len(lacking) <= goodies:  # it can be cooked, though not with the tiles chosen
        lacking = missing(recipe, [tiles[at] for at in set(move.tiles)])
    if len(lacking) > goodies:
        return tr("{dish} still needs {needs}.", dish=dish, needs=all_of(map(scene.label, lacking)))
    if len(move.tiles) + len(lacking) > len(recipe.needs):
        foods = all_of(map(scene.label, recipe.needs))
        return tr("{dish} takes just {foods}, one tile each.", dish=dish, foods=foods)
    return None
