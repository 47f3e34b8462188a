"""Gives each of Cook-Off's items the piece that shows it on this terminal."""

from collections.abc import Iterable

from kitchen_tui.games.cookoff.deck import COLUMNS, POSITIONS
from kitchen_tui.present import cookoff
from kitchen_tui.present.board.items import BoardItem
from kitchen_tui.present.board.state import WON
from kitchen_tui.ui.terminal.board.canvas import Piece
from kitchen_tui.ui.terminal.board.cookoff.pieces import ActionCard, Hole, Need, RecipeCard, Tile, TileBack
from kitchen_tui.ui.terminal.board.layout import AnyLayout
from kitchen_tui.ui.terminal.board.target import Target


def targets(layout: AnyLayout, items: Iterable[BoardItem]) -> list[Target]:
    return [Target.of(item, piece(layout, item)) for item in items]


def piece(layout: AnyLayout, item: BoardItem) -> Piece:
    match face := item.face:
        case cookoff.TileBack(at, aid):
            return TileBack(at, aid.name if aid else "")
        case cookoff.Tile():
            return _tile(layout, face)
        case cookoff.Hole(at):
            is_new = at in layout.state.subjects(cookoff.EMPTIED)
            return Hole(layout.beat(cookoff.EMPTIED, 6) if is_new else None)
        case cookoff.RecipeCard(name, price, needs, role, stamp, by):
            shown = tuple(Need(layout.food(need.food), need.showing, need.stood_in) for need in needs)
            return RecipeCard(name, price, shown, role, stamp, by)
        case cookoff.ActionCard(card, name, help_text, stamp, role):
            return ActionCard(card, name, help_text, stamp, role)
    return layout.common_piece(face)


def _tile(layout: AnyLayout, tile: cookoff.Tile) -> Piece:
    at, food, glyphs = tile.at, layout.food(tile.food), layout.theme.glyphs
    if tile.state == "revealed":
        wave = layout.beat(WON, 24) if layout.scene.view.outcome else None  # the ending turns the pantry over
        is_turned = wave is None or sum(divmod(POSITIONS.index(at), len(COLUMNS))) < wave
        return Tile(at, food, "surface") if is_turned else TileBack(at)
    if tile.state == "burned":
        return Tile(at, food, "alarm", glyphs.cross)
    if tile.state == "in dish":
        return Tile(at, food, "good", glyphs.tick)
    if layout.scene.view.revealed:  # every tile is face up, so the flipped ones need a sign
        return Tile(at, food, "accent", glyphs.bullet)
    is_new = at in layout.state.subjects(cookoff.FLIPPED) and layout.beat(cookoff.FLIPPED) is not None
    return Tile(at, food, "accent" if is_new else "card")
