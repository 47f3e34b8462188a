"""Recipe Rummy on the television: the piles and the wildcards, over how close each cook is."""

from math import ceil

from msgspec.structs import replace
from textual.geometry import Region

from kitchen_tui.present.rummy import WILDCARDS, LaidWildcard
from kitchen_tui.present.television.rummy import RummyTelevision
from kitchen_tui.text import tr, trc
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.layout import cut
from kitchen_tui.ui.terminal.board.rummy.layout import RummyLayout
from kitchen_tui.ui.terminal.board.rummy.targets import card_piece
from kitchen_tui.ui.terminal.board.target import Target
from kitchen_tui.ui.terminal.board.television import art, frame
from kitchen_tui.ui.terminal.board.television.pieces import Deck, Poster

CARD_WIDTH = 13  # the least


def lay_out_television(layout: RummyLayout) -> None:
    tv = RummyTelevision(layout.items, layout.now)
    region = frame.side(layout, tv, cut(frame.headline(layout, tv), 1)[1])
    stage, places = cut(region, region.height * 45 // 100)
    frame.places(layout, tv, places, 1 if len(layout.scene.names) <= 3 else 2)
    if not frame.spotlight(layout, tv, stage.shrink((0, 0, 1, 0))):
        _wildcards(layout, tv, _piles(layout, tv, stage))


def _piles(layout: RummyLayout, tv: RummyTelevision, region: Region) -> Region:
    """Returns what is left of the region beside them."""
    view = layout.items.view
    box, region = region.split_vertical(min(region.height * 3 // 2, region.width // 5))
    layout.add(panels.heading(layout, box, trc("the draw pile", "Deck")), Deck(view.draw_pile))
    box, region = region.shrink((0, 0, 0, 2)).split_vertical(min(region.height * 9 // 4, region.width // 2))
    box = panels.heading(layout, box, trc("the pile", "Discard"), str(view.discard_pile))
    if view.discard_top:
        layout.add(box, card_piece(layout, layout.items.card(view.discard_top)))
    else:
        layout.add(box.shrink((0, 0, 1, 0)), Poster(art.thrown_card(layout.theme), tv.about_discards()))
    return region.shrink((0, 0, 0, 2))


def _wildcards(layout: RummyLayout, tv: RummyTelevision, region: Region) -> None:
    """Each is shown as the card that would win it."""
    region = panels.heading(layout, region, tr("Wildcards"), tv.facts())
    laid = []
    for item in layout.items.wildcards().items:
        if isinstance(item.face, LaidWildcard):
            card = replace(
                item.face.card, stamp=f"{layout.theme.glyphs.star} {tr('wildcard')}", role="accent"
            )
            laid.append(Target.of(item, card_piece(layout, card)))
    if len(laid) < 2:
        region, beside = region.split_vertical(len(laid) * region.width // 2)
        layout.add(beside.shrink((0, 0, 1, 0)), Poster(layout.food(tv.wildcard()), tv.about_wildcards()))
        region = region.shrink((0, 2, 0, 0))
    most = (region.width + 1) // (CARD_WIDTH + 1)
    rows = 1 if len(laid) <= 3 else 2
    columns = max(min(ceil(len(laid) / rows), most), 1)
    layout.add_grid(WILDCARDS, region, laid, columns, region.height // rows)
