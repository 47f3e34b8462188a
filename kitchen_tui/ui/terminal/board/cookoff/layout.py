"""Where each part of the Cook-Off board goes, in a window of any shape."""

from math import ceil

from rich.cells import cell_len
from textual.geometry import Region, Size, clamp

from kitchen_tui.games.cookoff.deck import COLUMNS, HAND_SIZE, ROWS
from kitchen_tui.games.cookoff.moves import Flip
from kitchen_tui.present.board.actions import DISHES, PLAYERS, Browse
from kitchen_tui.present.board.items import Panel
from kitchen_tui.present.cookoff import COUNTER, HAND, NEWS, PANTRY, CookOffItems
from kitchen_tui.text import tr, trc
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.cookoff.open_hands import CARD_ROWS, open_hands
from kitchen_tui.ui.terminal.board.cookoff.pieces import RecipeList
from kitchen_tui.ui.terminal.board.cookoff.targets import piece, targets
from kitchen_tui.ui.terminal.board.layout import LANDSCAPE, THUMB, Layout, cut
from kitchen_tui.ui.terminal.board.log import log_and_chat
from kitchen_tui.ui.terminal.board.pieces import Flash, Lines
from kitchen_tui.ui.terminal.board.target import Target

CookOffLayout = Layout[CookOffItems]

# The least width, and the height, of a recipe beside the pantry: with pictures, as a list, and on one line.
CARD_SIZES = (Size(42, 7), Size(34, 6), Size(20, 4), Size(20, 3), Size(20, 1))
THUMB_CARDS = (Size(20, 3), Size(13, 3))
PICTURE_TILE = 4  # the fewest rows of a tile with a picture
WIDE = 116  # the fewest columns that hold any status in two rows, and a hand beside the pantry
VERY_WIDE = 176  # and in one row
LOG_BESIDE = 25  # the fewest rows beside the pantry that hold the log as well


def lay_out(layout: CookOffLayout) -> None:
    view = layout.scene.view
    foot, log = _portrait(layout) if layout.portrait else _landscape(layout)
    face_up = [f"{at} {layout.scene.label(name)}" for at, name in view.face_up.items() if not view.outcome]
    panels.foot(layout, foot, log=log, aside=_tip(layout) or " · ".join(face_up))


def _tip(layout: CookOffLayout) -> str:
    """How to flip the tile that a lesson wants found by its name."""
    cue = layout.state.cue
    if not (cue and cue.by_name and isinstance(cue.move, Flip)):
        return ""
    if layout.touch:
        return tr("Tap {place}.", place=cue.move.at)
    return tr("Type its name: {row} then {column}", row=cue.move.at[0], column=cue.move.at[1])


def _portrait(layout: CookOffLayout) -> tuple[Region, bool]:
    """The chefs, the pantry, the hand and the counter, one under another. Returns the region left over."""
    view, area, seats = layout.scene.view, layout.area, len(layout.scene.names)
    width = area.width // len(COLUMNS)
    tile = Size(width, clamp((area.height - 15) // len(ROWS), THUMB.height, max((width - 1) // 2, 3)))
    wanted_below = 2 * seats + 9 if view.outcome else seats + 14 if layout.scene.hands else 0
    if area.height - tile.height * len(ROWS) < wanted_below:
        tile = Size(width, 2)  # nothing is left to tap there
    margin = (area.width - width * len(COLUMNS) + 1) // 2
    rest, least_foot = area, 2 * THUMB.height
    if not view.outcome:
        rest = _chefs(layout, area, 1, ceil(seats / ceil(seats / 3)))
    rest = _pantry(layout, rest.shrink((0, 0, 0, margin)), tile)._replace(x=area.x, width=area.width)
    spare = rest.height - least_foot - 2 * THUMB.height - 1
    body, _ = cut(rest, rest.height - least_foot - (spare > 0) - (spare > 5))
    target = tr("first to ${target}", target=view.target)
    if layout.state.browsing:
        left = (_dishes if layout.state.browsing == DISHES else _counter)(layout, body)
    elif view.outcome:
        body, _ = cut(rest, rest.height - panels.last_foot_rows(layout))
        top, below = cut(body, clamp(body.height - 3 * seats - 1, 3, 5))
        panels.banner(layout, top)
        left = panels.highlights(layout, panels.results(layout, below, 1).shrink((0, 0, 0, 1)))
    elif layout.scene.hands:
        hands, below = cut(body, seats * (CARD_ROWS if body.height > CARD_ROWS * seats + 3 else 1))
        open_hands(layout, hands)
        left = _counter(layout, below, aside=target)
    elif not layout.scene.has_hand:
        left = _counter(layout, body, aside=target)
    elif spare < 2:  # one heading serves the hand above it and the counter below
        glyphs, (hand, below) = layout.theme.glyphs, cut(body, THUMB.height)
        _hand(layout, hand)
        left = _counter(layout, below, f"{glyphs.up} {trc('of cards', 'Hand')}  {glyphs.down} ", target)
    else:
        hand, below = cut(
            panels.heading(layout, body, layout.items.hand_title(), target), 5 if spare >= 4 else 3
        )
        _hand(layout, hand)
        left = _counter(layout, below)
    return cut(area, left.y)[1], True


def _landscape(layout: CookOffLayout) -> tuple[Region, bool]:
    """The largest pantry that fits, with a column beside it.

    Returns the region left under them, and whether the log must go there.
    """
    view, area = layout.scene.view, layout.area
    foot_rows = 2 if area.width >= VERY_WIDE else 3 if area.width >= WIDE or not layout.scene.has_hand else 4
    if layout.touch and area.height > LANDSCAPE.height:
        foot_rows = panels.THUMB_FOOT
    rows = area.height - 1 - foot_rows  # under the pantry's heading
    widest = max(8, area.width * (67 if layout.scene.has_hand else 70) // 100 // len(COLUMNS))
    hand_rows = 0 if not layout.scene.has_hand else 8 if area.height >= 40 else 5
    if view.outcome and area.width < WIDE:  # the ending needs a line for each chef
        rows, hand_rows = rows + (foot_rows == 4), max(hand_rows, 5)
    # Pictures on the tiles are worth moving the hand for.
    if area.width >= WIDE and (rows - hand_rows) // len(ROWS) < PICTURE_TILE <= rows // len(ROWS):
        hand_rows, widest = 0, min(widest, (area.width - 48) // len(COLUMNS))
    if layout.scene.hands and not view.outcome:
        seats = len(layout.scene.hands)
        hand_rows = seats * (CARD_ROWS if rows - CARD_ROWS * seats >= 3 * len(ROWS) else 1)
        rows = max(rows, 2 * len(ROWS) + hand_rows)
    height = clamp((rows - hand_rows) // len(ROWS), 2, (widest - 1) // 2)
    tile = Size(min(widest, max(10, 3 * height)), height)
    hand_rows = min(rows - height * len(ROWS), max(hand_rows, 11)) if hand_rows else 0

    used = height * len(ROWS) + hand_rows
    log_beside = area.width >= WIDE and rows + 1 >= LOG_BESIDE and rows - used < len(ROWS)
    board, foot = cut(area, 1 + (rows if log_beside else used))
    main, side = board.shrink((0, 1, 0, 1)).split_vertical(tile.width * len(COLUMNS))
    side = side.shrink((0, 0, 0, 1))
    flips = (layout.theme.glyphs.bullet * len(view.face_up)).ljust(view.max_flips, layout.theme.glyphs.hollow)
    title = f"{tr('Pantry')} {' '.join(flips)}" if view.step == "flip" else tr("Pantry")
    _headline(layout, main.shrink((0, 1, 0, 0)), title, layout.items.piles_in_words())
    under, _ = cut(_pantry(layout, cut(main, 1)[1], tile).shrink((0, 1, 0, 0)), hand_rows)
    _side(layout, side, under, log=log_beside)
    return foot, not log_beside


def _side(layout: CookOffLayout, side: Region, under: Region, *, log: bool) -> None:
    """Fill the column beside the pantry, and the rows under the pantry if there are any."""
    view, gap = layout.scene.view, int(side.height >= 30)
    beside = layout.scene.has_hand and not under.height
    rows = panels.player_rows(layout, side, 8 if not layout.scene.has_hand else 20)
    if view.outcome:
        side = _ending(layout, side, under)
    else:
        legend = trc("columns 3 and 4 letters wide", "cash hand") if rows < 3 else ""
        side = _chefs(layout, panels.heading(layout, side, tr("Chefs"), legend), rows)
        side = _discards(layout, side)
        if beside:
            under, side = cut(side, 7)
        if layout.scene.hands:
            open_hands(layout, under)
        elif beside or under.height > 7:
            under = panels.heading(layout, under, layout.items.hand_title())
        if layout.scene.has_hand:
            _hand(layout, under)
    side = cut(side, gap)[1]
    log_rows = clamp(side.height // 4, 4, 10) if log else 0
    cards, _ = cut(side, side.height - log_rows)
    left = (_dishes if view.outcome or layout.state.browsing == DISHES else _counter)(layout, cards)
    if log:
        log_and_chat(layout, cut(side, left.y - side.y, gap)[1])


def _ending(layout: CookOffLayout, side: Region, under: Region) -> Region:
    """The banner and the highlights go under the pantry if they can. Returns what is left of the side."""
    seats, roomy = len(layout.scene.names), side.height >= 30
    if under.height >= seats:
        top, below = cut(under, under.height - seats)
        if not top.height:
            top, side = cut(side, 1)
        panels.highlights(layout, below)
    else:
        top, side = (under, side) if under.height else cut(side, 7 if roomy else 3)
        below, side = cut(side, 2 * seats if roomy or seats < 4 else seats)
        panels.highlights(layout, below)
    panels.banner(layout, top)
    return panels.results(layout, side, panels.player_rows(layout, side, 8))


def _headline(layout: CookOffLayout, region: Region, title: str, aside: str) -> Region:
    """A heading that gives way to the news of a dish. Returns what is left of the region."""
    beat = layout.beat(NEWS, 6)
    if beat is None:
        return panels.heading(layout, region, title, aside)
    (text, tone), (top, rest) = layout.state.subjects(NEWS), cut(region, 1)
    flair = (layout.theme.icon("🔥" if tone == "alarm" else "✨") or "*") * min(beat + 1, 3)
    layout.add(top, Flash(f"{flair} {text} {flair}", tone))
    return rest


def _pantry(layout: CookOffLayout, region: Region, tile: Size) -> Region:
    """Returns what is left of the region under it."""
    for index, item in enumerate(targets(layout, layout.items.tiles)):
        row, column = divmod(index, len(COLUMNS))
        box = Region(region.x + column * tile.width, region.y + row * tile.height, *tile)
        if layout.portrait and tile.height < THUMB.height:
            layout.add(box, item.piece)
        else:
            layout.add_item(PANTRY, box, item)
    return cut(region, tile.height * len(ROWS))[1]


def _chefs(layout: CookOffLayout, region: Region, rows: int, columns: int = 1) -> Region:
    view, glyphs, scores = layout.items.view, layout.theme.glyphs, []
    for score in layout.items.scores():
        cash = f"${score.points}"
        meter = (glyphs.bullet * min(10 * score.points // view.target, 10)).ljust(10, glyphs.dot)
        if layout.portrait:
            figures = f"{cash} "
        elif rows == 3 and not layout.theme.ascii:
            figures = f"{meter}  {score.cards:7}" if region.width >= 50 else f"{score.cards:7}"
        else:
            figures = f"{cash:>3} {view.chefs[score.seat].cards:>4}"
            figures = f"{meter} {figures}" if region.width >= 38 else figures
        scores.append(panels.ScoreRow(score, figures))
    return panels.players(layout, region, scores, rows, columns)


def _discards(layout: CookOffLayout, region: Region) -> Region:
    for item in layout.items.discards():
        box, region = cut(region, 1)
        words = item.about
        if cell_len(words) >= box.width:
            words = tr("Discard pile: {count}", count=len(layout.items.view.discard_pile))
        layout.add_item(PLAYERS, box, Target.of(item, Lines(((f" {words}", "muted"),))))
    return region


def _hand(layout: CookOffLayout, region: Region) -> None:
    if cards := targets(layout, layout.items.hand):
        columns = clamp(len(cards), HAND_SIZE, max((region.width + 1) // 19, HAND_SIZE))
        layout.add_grid(HAND, region, cards, columns, region.height)
    else:
        panels.prose(layout, region, tr("No cards in hand."))


def _counter(layout: CookOffLayout, region: Region, before: str = "", aside: str = "") -> Region:
    """The counter, under any dish that is being served. Returns what is left of the region."""
    claim, counter = layout.items.view.claim, layout.items.counter()
    heading = _headline if layout.portrait else panels.heading
    if claim:
        region = heading(layout, region, before + tr("Now serving"), aside)
        box, region = cut(region, next(it.height for it in CARD_SIZES if _holds(region, it, 1)))
        layout.add(box._replace(width=min(box.width, 48)), piece(layout, layout.items.serving(claim)))
        if layout.portrait or region.height < 3:
            return region
    region = heading(layout, region, before + counter.title, aside or counter.aside)
    is_crowded = not _holds(region, THUMB_CARDS[-1], len(counter.items))
    if layout.portrait and layout.state.browsing != COUNTER and is_crowded:
        cards = tuple(piece(layout, item) for item in counter.items)
        layout.add_item(COUNTER, region, Target("all", RecipeList(cards), Browse(COUNTER)))
        return cut(region, region.height)[1]
    return recipe_cards(layout, counter, region)


def _dishes(layout: CookOffLayout, region: Region) -> Region:
    dishes = layout.items.dishes()
    return recipe_cards(layout, dishes, panels.heading(layout, region, dishes.title))


def recipe_cards(layout: CookOffLayout, panel: Panel, region: Region) -> Region:
    """Recipes, at the largest size that shows them all. Returns what is left of the region."""
    if not panel.items:
        box, rest = cut(region, 2 if region.width < cell_len(panel.empty) else 1)
        panels.prose(layout, box, panel.empty)
        return rest
    size = _card_size(layout, region, len(panel.items))
    columns = _columns(region, size)
    box, rest = cut(region, ceil(len(panel.items) / columns) * size.height)
    layout.add_grid(panel.id, box, targets(layout, panel.items), columns, size.height)
    return rest


def _card_size(layout: CookOffLayout, region: Region, number: int) -> Size:
    sizes, paged = (THUMB_CARDS, THUMB_CARDS[0]) if layout.portrait else (CARD_SIZES, CARD_SIZES[-1])
    return next((size for size in sizes if _holds(region, size, number)), paged)


def _columns(region: Region, size: Size) -> int:
    return max((region.width + 1) // (size.width + 1), 1)


def _holds(region: Region, size: Size, number: int) -> bool:
    return size.width <= region.width and ceil(number / _columns(region, size)) * size.height <= region.height
