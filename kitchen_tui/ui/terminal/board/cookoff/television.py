"""Cook-Off on the television: the pantry, which nothing ever covers, and this turn's tiles beside it."""

from math import ceil

from textual.geometry import Region, Size

from kitchen_tui.games.cookoff.deck import COLUMNS, ROWS, TO_THE_COUNTER
from kitchen_tui.present.board.items import BoardItem
from kitchen_tui.present.television.cookoff import CookOffTelevision
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.cookoff.layout import CookOffLayout, recipe_cards
from kitchen_tui.ui.terminal.board.cookoff.pieces import TileBack
from kitchen_tui.ui.terminal.board.cookoff.targets import piece
from kitchen_tui.ui.terminal.board.ingredient_art import looks
from kitchen_tui.ui.terminal.board.layout import cut
from kitchen_tui.ui.terminal.board.pieces import Food
from kitchen_tui.ui.terminal.board.television import frame
from kitchen_tui.ui.terminal.board.television.pieces import LargeLabel, Outline, Poster

PLACE_ROWS = 8  # the least
STAGE_WIDTH = 42  # the least, for a recipe with pictures


def lay_out_television(layout: CookOffLayout) -> None:
    tv = CookOffTelevision(layout.items, layout.now)
    region = frame.headline(layout, tv)
    tile_rows, spare = divmod(region.height - max(PLACE_ROWS, region.height // 5), len(ROWS))
    region = cut(region, int(spare > 0))[1]
    middle, places = cut(region, tile_rows * len(ROWS), gap=int(spare > 1))
    frame.places(layout, tv, places, 1)
    middle = frame.side(layout, tv, middle)
    tile = Size(min((middle.width - STAGE_WIDTH - 1) // len(COLUMNS), 2 * tile_rows + 4), tile_rows)
    _pantry(layout, middle, tile)
    stage = middle.shrink((0, 0, 1, tile.width * len(COLUMNS) + 1))
    if not frame.spotlight(layout, tv, stage):
        top, below = cut(stage, 1 + stage.height // 4 * 2)
        _this_turn(layout, tv, top)
        _counter(layout, below)


def _pantry(layout: CookOffLayout, region: Region, tile: Size) -> None:
    """A watcher can flip nothing, so no tile is a target."""
    for index, item in enumerate(layout.items.tiles):
        (row, column), shown = divmod(index, len(COLUMNS)), piece(layout, item)
        if isinstance(shown, TileBack) and layout.theme.solid:
            shown = LargeLabel(shown.at)
        layout.add(Region(region.x + column * tile.width, region.y + row * tile.height, *tile), shown)


def _this_turn(layout: CookOffLayout, tv: CookOffTelevision, region: Region) -> None:
    """The dish that is being served, or else the tiles that are face up, as large as they can be."""
    if claim := layout.items.view.claim:
        region = panels.heading(layout, region, tr("Now serving"))
        layout.add(region, piece(layout, layout.items.serving(claim)))
        return
    region, flips = panels.heading(layout, region, tv.facts()), tv.flips()
    columns = ceil(len(flips) / 2)
    size = Size((region.width + 1) // columns, region.height // 2)
    for index, tile in enumerate(flips):
        row, column = divmod(index, columns)
        box = Region(region.x + column * size.width, region.y + row * size.height, *size)
        if tile:
            layout.add(box, piece(layout, BoardItem(tile.at, tile)))
        else:
            layout.add(box.shrink((0, 1, 0, 0)), Outline(str(index + 1)))


def _counter(layout: CookOffLayout, region: Region) -> None:
    counter = layout.items.counter()
    region = panels.heading(layout, region, counter.title, counter.aside)
    if layout.items.view.counter:
        recipe_cards(layout, counter, region)
    else:
        look = looks(((TO_THE_COUNTER, TO_THE_COUNTER),), layout.theme)[TO_THE_COUNTER]
        layout.add(region, Poster(Food("", "👉", look), counter.empty))
