"""Gives each of Recipe Rummy's items the piece that shows it on this terminal."""

from collections.abc import Iterable

from msgspec.structs import replace

from kitchen_tui.present import rummy
from kitchen_tui.present.board.items import BoardItem, Gap
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal.board.canvas import Piece
from kitchen_tui.ui.terminal.board.layout import AnyLayout
from kitchen_tui.ui.terminal.board.pieces import Lines
from kitchen_tui.ui.terminal.board.rummy.pieces import EmptyPile, IngredientCard, RecipeCard, RecipeLine
from kitchen_tui.ui.terminal.board.target import Target


def targets(layout: AnyLayout, items: Iterable[BoardItem]) -> list[Target]:
    return [Target.of(item, _piece(layout, item)) for item in items]


def _piece(layout: AnyLayout, item: BoardItem) -> Piece:
    match face := item.face:
        case rummy.IngredientCard():
            return card_piece(layout, face)
        case rummy.RecipeCard():
            return _finished_recipe(layout, item.name, face)
        case rummy.LaidWildcard(words=words, is_pointed_out=is_pointed_out):
            return Lines(((f"{layout.theme.glyphs.star} {words}", "good" if is_pointed_out else "text"),))
        case Gap() if item.action:
            return EmptyPile()
    return layout.common_piece(face)


def card_piece(layout: AnyLayout, card: rummy.IngredientCard) -> IngredientCard:
    return IngredientCard(
        layout.food(card.food), card.amount, card.measure, card.label, card.stamp, card.role
    )


def own_recipe(layout: AnyLayout, face: rummy.RecipeCard) -> RecipeCard:
    """Its footer begins with a meter, and explains the mark of a wildcard if it has one."""
    glyphs, held = layout.theme.glyphs, [slot.held for line in face.lines for slot in line.slots]
    meter = (glyphs.bullet * (len(held) - held.count(None))).ljust(len(held), glyphs.hollow)
    footer = f"{meter} {face.footer}"
    if "wildcard" in held:
        footer += f"  {glyphs.star} {tr('wildcard')}"
    return replace(_recipe(layout, face), footer=footer)


def _finished_recipe(layout: AnyLayout, recipe: str, face: rummy.RecipeCard) -> RecipeCard:
    """One that has just been finished is laid line by line."""
    card, is_new = _recipe(layout, face), recipe in layout.state.subjects(rummy.LAYING)
    laid = layout.beat(rummy.LAYING, len(card.lines)) if is_new else None
    if laid is None:
        return card
    to_come = [
        replace(line, slots=tuple(replace(slot, held=None) for slot in line.slots))
        for line in card.lines[laid:]
    ]
    return replace(card, lines=(*card.lines[:laid], *to_come))


def _recipe(layout: AnyLayout, face: rummy.RecipeCard) -> RecipeCard:
    lines = tuple(RecipeLine(line.text, layout.food(line.food), line.slots) for line in face.lines)
    return RecipeCard(face.name, lines, face.role, face.footer)
