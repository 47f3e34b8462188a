"""Every cook's recipe and spare cards at once, for a replay that is face up."""

from collections.abc import Sequence
from math import ceil

from textual.geometry import Region, Size, clamp

from kitchen_tui.present import rummy
from kitchen_tui.present.board.items import BoardItem, Panel
from kitchen_tui.text import series, tr, trn
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.layout import Layout, cut
from kitchen_tui.ui.terminal.board.pieces import Flash, Heading
from kitchen_tui.ui.terminal.board.rummy.pieces import LINE_WIDTH, TALL_CARD, Checklist
from kitchen_tui.ui.terminal.board.rummy.targets import own_recipe, targets

RummyLayout = Layout[rummy.RummyItems]

WITH_CARD = Size(LINE_WIDTH + 2, 12)  # the least for a name, a recipe card and two rows about the spares
TALLEST = 16  # of a recipe
SMALLEST = Size(21, 9)  # for a name, a checklist and two rows about the spares
SPARE_WIDTH, LOW_CARD = 11, 3


def rows_needed(seats: int, width: int) -> int:
    """To show what everyone holds."""
    return ceil(seats / _columns(seats, width, SMALLEST.width)) * SMALLEST.height


def open_hands(layout: RummyLayout, region: Region) -> None:
    hands = layout.items.open_hands()
    columns = _columns(len(hands), region.width, WITH_CARD.width)
    if region.height // ceil(len(hands) / columns) < WITH_CARD.height:
        columns = _columns(len(hands), region.width, SMALLEST.width)
    width, height = (region.width + 1) // columns, region.height // ceil(len(hands) / columns)
    for seat, hand in enumerate(hands):
        row, column = divmod(seat, columns)
        _hand(
            layout, Region(region.x + column * width, region.y + row * height, width - 1, height), seat, hand
        )


def _columns(seats: int, width: int, least: int) -> int:
    most = max((width + 1) // (least + 1), 1)
    return ceil(seats / ceil(seats / most))


def _hand(layout: RummyLayout, region: Region, seat: int, hand: Panel) -> None:
    view, (top, region) = layout.items.view, cut(region, 1)
    done = trn("{count} recipe", "{count} recipes", len(view.cooks[seat].dishes))
    if seat == view.turn:
        name = f"{layout.theme.glyphs.pointer}{hand.title}"
        full = f"{name} · {done}"
        layout.add(top, Flash(full if layout.theme.width(full) <= top.width else name, "accent"))
    else:
        layout.add(top, Heading(hand.title, done))
    face = hand.items[0].face if hand.items else None
    if not isinstance(face, rummy.RecipeCard) or region.height < len(face.lines) + 3:
        panels.prose(layout, region, hand.aside, "text")
        return
    recipe = own_recipe(layout, face)
    if region.width < WITH_CARD.width or region.height < WITH_CARD.height - 1:
        card, below = cut(region, min(len(face.lines) + 2, region.height - 2))
        layout.add(card, Checklist(recipe.name, recipe.lines, recipe.tone))
    else:
        spare_rows = clamp(region.height - WITH_CARD.height, region.height // 4, 2 * TALL_CARD)
        card, below = cut(region, min(region.height - spare_rows, TALLEST))
        layout.add(card, recipe)
    _spares(layout, below, hand.items[1:])


def _spares(layout: RummyLayout, region: Region, spares: Sequence[BoardItem]) -> None:
    """As cards if they all fit, and otherwise in words."""
    columns = (region.width + 1) // (SPARE_WIDTH + 1)
    if not spares:
        panels.prose(layout, region, tr("Spare: none."), "text")
    elif region.height < TALL_CARD or region.height // ceil(len(spares) / columns) < LOW_CARD:
        panels.prose(layout, region, tr("Spare: {cards}.", cards=series(it.about for it in spares)), "text")
    else:
        height = min(region.height // ceil(len(spares) / columns), TALL_CARD)
        for index, spare in enumerate(targets(layout, spares)):
            row, column = divmod(index, columns)
            x = region.x + column * (SPARE_WIDTH + 1)
            layout.add(Region(x, region.y + row * height, SPARE_WIDTH, height), spare.piece)
