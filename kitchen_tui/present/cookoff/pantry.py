"""How each of the pantry's tiles stands just now, and what choosing it does."""

from collections.abc import Iterator

from kitchen_tui.games.api import Move
from kitchen_tui.games.cookoff import moves
from kitchen_tui.games.cookoff.deck import POSITIONS
from kitchen_tui.games.cookoff.history import History
from kitchen_tui.present.board.actions import DraftMove, Select
from kitchen_tui.present.board.items import BoardItem, Face
from kitchen_tui.present.cookoff.cooking import Cooking
from kitchen_tui.present.cookoff.faces import Hole, Tile, TileBack
from kitchen_tui.present.items import labelled
from kitchen_tui.text import tr

PANTRY = "pantry"  # its panel


def tiles(cooking: Cooking, flips: set[Move]) -> Iterator[BoardItem]:
    view, revealed, aid = cooking.view, cooking.view.revealed or {}, _aid(cooking)
    for at in POSITIONS:
        face: Face
        if at in view.face_up:
            yield _face_up(cooking, at)
            continue
        if at in view.holes:
            face, about = Hole(at), tr("{place} is empty", place=at)
        elif at in revealed:
            face = Tile(at, cooking.foods[revealed[at]], "revealed")
            about = labelled(at, face.food.name)
        else:
            face, about = TileBack(at, cooking.foods[aid[at]] if at in aid else None), at
        flip = None if cooking.draft else moves.Flip(at)
        yield BoardItem(at, face, flip, tr("Flip {place}", place=at) if flip in flips else "", about)


def _aid(cooking: Cooking) -> dict[str, str]:
    """At a shared terminal, it is for whoever has the screen."""
    scene, state = cooking.scene, cooking.state
    seat = scene.shared.holder if scene.shared else scene.seat
    aided = any(person.aided and person.seat == seat for person in state.people)
    return state.history.aid(cooking.view) if aided and isinstance(state.history, History) else {}


def _face_up(cooking: Cooking, at: str) -> BoardItem:
    food = cooking.foods[cooking.view.face_up[at]]
    face, about = Tile(at, food, "flipped"), labelled(at, food.name)
    if at not in cooking.usable:
        face, about = Tile(at, food, "burned"), tr("{place}: {food}, burned", place=at, food=food.name)
    elif cooking.claim and at in cooking.claim.tiles:
        face = Tile(at, food, "in dish")
    if not cooking.draft:
        return BoardItem(at, face, Select((PANTRY, at), about), about=about)
    # The most similar legal claim that has this tile if the draft lacks it, or the other way round.
    tiles = set(cooking.draft.tiles)
    ways = [way for way in cooking.claims[cooking.draft.recipe] if (at in way.tiles) != (at in tiles)]
    if not ways:
        return BoardItem(at, face, about=about)
    toggled = min(ways, key=lambda way: len(tiles.symmetric_difference(way.tiles)))
    verb = tr("Leave {place} out", place=at) if at in tiles else tr("Use {place}", place=at)
    return BoardItem(at, face, DraftMove(toggled), verb, about)
