"""Where each part of the Cook-Off board goes, in a window of any shape."""

from collections import Counter
from math import ceil

from textual.geometry import Region, Size, clamp

from kitchen_tui.games.api import Outcome
from kitchen_tui.games.cookoff.deck import COLUMNS, HAND_SIZE, ROWS, Deck
from kitchen_tui.games.cookoff.moves import Flip
from kitchen_tui.games.cookoff.view import View
from kitchen_tui.games.phrases import count
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.actions import DISHES, PLAYERS, BoardItem, Browse, Select
from kitchen_tui.ui.terminal.board.cookoff.items import COUNTER, HAND, NEWS, PANTRY, Items
from kitchen_tui.ui.terminal.board.cookoff.pieces import RecipeList
from kitchen_tui.ui.terminal.board.layout import LANDSCAPE, THUMB, Layout, cut
from kitchen_tui.ui.terminal.board.log import log_and_chat
from kitchen_tui.ui.terminal.board.pieces import Flash, Lines

CookOffLayout = Layout[Deck, View]

# The least width, and the height, of a recipe beside the pantry: with pictures, as a list, and on one line.
CARD_SIZES = (Size(42, 7), Size(34, 6), Size(20, 4), Size(20, 3), Size(20, 1))
THUMB_CARDS = (Size(20, 3), Size(13, 3))
PICTURE_TILE = 4  # the fewest rows of a tile with a picture
WIDE = 116  # the fewest columns that hold any status in two rows, and a hand beside the pantry
VERY_WIDE = 176  # and in one row
LOG_BESIDE = 25  # the fewest rows beside the pantry that hold the log as well


def lay_out(layout: CookOffLayout) -> None:
    items, view = Items(layout), layout.scene.view
    foot, log = _portrait(layout, items) if layout.portrait else _landscape(layout, items)
    face_up = " · ".join(f"{at} {name}" for at, name in view.face_up.items() if not view.outcome)
    panels.foot(layout, foot, items.buttons(), log=log, words=items.words(), aside=_tip(layout) or face_up)


def _tip(layout: CookOffLayout) -> str:
    """How to flip the tile that a lesson wants found by its name."""
    cue = layout.state.cue
    if not (cue and cue.by_name and isinstance(cue.move, Flip)):
        return ""
    return f"Tap {cue.move.at}." if layout.touch else f"Type its name: {' then '.join(cue.move.at)}"


def _portrait(layout: CookOffLayout, items: Items) -> tuple[Region, bool]:
    """The chefs, the pantry, the hand and the counter, one under another. Returns the region left over."""
    view, area, seats = layout.scene.view, layout.area, len(layout.scene.names)
    width = area.width // len(COLUMNS)
    tile = Size(width, clamp((area.height - 15) // len(ROWS), THUMB.height, max((width - 1) // 2, 3)))
    if view.outcome and area.height - tile.height * len(ROWS) < 2 * seats + 9:
        tile = Size(width, 2)  # nothing is left to tap there
    margin = (area.width - width * len(COLUMNS) + 1) // 2
    rest, least_foot = area, 2 * THUMB.height
    if not view.outcome:
        rest = _chefs(layout, area, 1, ceil(seats / ceil(seats / 3)))
    rest = _pantry(layout, items, rest.shrink((0, 0, 0, margin)), tile)._replace(x=area.x, width=area.width)
    spare = rest.height - least_foot - 2 * THUMB.height - 1
    body, _ = cut(rest, rest.height - least_foot - (spare > 0) - (spare > 5))
    target = f"first to ${view.target}"
    if layout.state.browsing:
        left = (_dishes if layout.state.browsing == DISHES else _counter)(layout, items, body)
    elif view.outcome:
        body, _ = cut(rest, rest.height - panels.THUMB_FOOT)
        top, below = cut(body, clamp(body.height - 3 * seats - 1, 3, 5))
        panels.banner(layout, top, view.outcome)
        left = panels.highlights(
            layout, panels.results(layout, below, view.outcome, 1, "$").shrink((0, 0, 0, 1))
        )
    elif not layout.scene.has_hand:
        left = _counter(layout, items, body, aside=target)
    elif spare < 2:  # one heading serves the hand above it and the counter below
        glyphs, (hand, below) = layout.theme.glyphs, cut(body, THUMB.height)
        _hand(layout, items, hand)
        left = _counter(layout, items, below, f"{glyphs.up} HAND  {glyphs.down} ", target)
    else:
        hand, below = cut(panels.heading(layout, body, _hand_title(layout), target), 5 if spare >= 4 else 3)
        _hand(layout, items, hand)
        left = _counter(layout, items, below)
    return cut(area, left.y)[1], True


def _landscape(layout: CookOffLayout, items: Items) -> tuple[Region, bool]:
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
    height = clamp((rows - hand_rows) // len(ROWS), 2, (widest - 1) // 2)
    tile = Size(min(widest, max(10, 3 * height)), height)
    hand_rows = min(rows - height * len(ROWS), 11) if hand_rows else 0

    used = height * len(ROWS) + hand_rows
    log_beside = area.width >= WIDE and rows + 1 >= LOG_BESIDE and rows - used < len(ROWS)
    board, foot = cut(area, 1 + (rows if log_beside else used))
    main, side = board.shrink((0, 1, 0, 1)).split_vertical(tile.width * len(COLUMNS))
    side = side.shrink((0, 0, 0, 1))
    flips = (layout.theme.glyphs.bullet * len(view.face_up)).ljust(view.max_flips, layout.theme.glyphs.hollow)
    title = f"PANTRY {' '.join(flips)}" if view.step == "flip" else "PANTRY"
    _headline(
        layout, main.shrink((0, 1, 0, 0)), title, f"first to ${view.target} · draw pile {view.draw_pile}"
    )
    under, _ = cut(_pantry(layout, items, cut(main, 1)[1], tile).shrink((0, 1, 0, 0)), hand_rows)
    _side(layout, items, side, under, log=log_beside)
    return foot, not log_beside


def _side(layout: CookOffLayout, items: Items, side: Region, under: Region, *, log: bool) -> None:
    """Fill the column beside the pantry, and the rows under the pantry if there are any."""
    view, gap = layout.scene.view, int(side.height >= 30)
    beside = layout.scene.has_hand and not under.height
    rows = panels.player_rows(layout, side, 8 if not layout.scene.has_hand else 20)
    if view.outcome:
        side = _ending(layout, side, under, view.outcome)
    else:
        side = _chefs(layout, panels.heading(layout, side, "CHEFS", "cash hand" * (rows < 3)), rows)
        side = _discards(layout, side)
        if beside:
            under, side = cut(side, 7)
        if beside or under.height > 7:
            under = panels.heading(layout, under, _hand_title(layout))
        if layout.scene.has_hand:
            _hand(layout, items, under)
    side = cut(side, gap)[1]
    cards, _ = cut(side, side.height - log * clamp(side.height // 4, 4, 10))
    left = (_dishes if view.outcome or layout.state.browsing == DISHES else _counter)(layout, items, cards)
    if log:
        log_and_chat(layout, cut(side, left.y - side.y, gap)[1])


def _ending(layout: CookOffLayout, side: Region, under: Region, outcome: Outcome) -> Region:
    """The banner and the highlights go under the pantry if they can. Returns what is left of the side."""
    seats, roomy = len(layout.scene.names), side.height >= 30
    if under.height >= seats:
        top, below = cut(under, under.height - seats)
        if not top.height:
            top, side = cut(side, 1)
        panels.highlights(layout, below)
    else:
        top, side = (under, side) if under.height else cut(side, 7 if roomy else 3)
        below, side = cut(side, seats * (1 + (roomy or seats < 4)))
        panels.highlights(layout, below)
    panels.banner(layout, top, outcome)
    return panels.results(layout, side, outcome, panels.player_rows(layout, side, 8), "$")


def _headline(layout: CookOffLayout, region: Region, title: str, aside: str) -> Region:
    """A heading that gives way to the news of a dish. Returns what is left of the region."""
    beat = layout.beat(NEWS, 6)
    if beat is None:
        return panels.heading(layout, region, title, aside)
    (text, tone), (top, rest) = layout.subjects(NEWS), cut(region, 1)
    flair = (layout.theme.icon("🔥" if tone == "alarm" else "✨") or "*") * min(beat + 1, 3)
    layout.add(top, Flash(f"{flair} {text} {flair}", tone))
    return rest


def _pantry(layout: CookOffLayout, items: Items, region: Region, tile: Size) -> Region:
    """Returns what is left of the region under it."""
    for index, item in enumerate(items.tiles()):
        row, column = divmod(index, len(COLUMNS))
        box = Region(region.x + column * tile.width, region.y + row * tile.height, *tile)
        if layout.portrait and tile.height < THUMB.height:
            layout.add(box, item.piece)
        else:
            layout.add_item(PANTRY, box, item)
    return cut(region, tile.height * len(ROWS))[1]


def _chefs(layout: CookOffLayout, region: Region, rows: int, columns: int = 1) -> Region:
    view, glyphs, scores = layout.scene.view, layout.theme.glyphs, []
    for chef in view.chefs:
        cash = f"${chef.takings}"
        meter = (glyphs.bullet * min(10 * chef.takings // view.target, 10)).ljust(10, glyphs.dot)
        if layout.portrait:
            figures = f"{cash} "
        elif rows == 3 and not layout.theme.ascii:
            figures = f"{meter}  " * (region.width >= 50) + count(chef.cards, "card").ljust(7)
        else:
            figures = f"{meter} " * (region.width >= 38) + f"{cash:>3} {chef.cards:>4}"
        scores.append(panels.Score(figures, chef.takings, [dish.recipe for dish in chef.dishes], "$"))
    return panels.players(layout, region, scores, rows, columns)


def _discards(layout: CookOffLayout, region: Region) -> Region:
    pile = layout.scene.view.discard_pile
    if not pile:
        return region
    box, rest = cut(region, 1)
    about = "Discarded: " + ", ".join(f"{face} ×{number}" for face, number in Counter(pile).items())
    piece = Lines(((f" {about}" if len(about) < box.width else f" Discard pile: {len(pile)}", "muted"),))
    layout.add_item(
        PLAYERS, box, BoardItem("discards", piece, Select((PLAYERS, "discards"), about), about=about)
    )
    return rest


def _hand_title(layout: CookOffLayout) -> str:
    scene = layout.scene
    return f"{scene.whose(scene.hand_owner)} hand".upper()


def _hand(layout: CookOffLayout, items: Items, region: Region) -> None:
    if cards := items.hand():
        columns = clamp(len(cards), HAND_SIZE, max((region.width + 1) // 19, HAND_SIZE))
        layout.add_grid(HAND, region, cards, columns, region.height)
    else:
        panels.prose(layout, region, "No cards in hand.")


def _counter(
    layout: CookOffLayout, items: Items, region: Region, before: str = "", aside: str = ""
) -> Region:
    """The counter, under any dish that is being served. Returns what is left of the region."""
    view, number = layout.scene.view, len(layout.scene.view.counter)
    heading = _headline if layout.portrait else panels.heading
    if view.claim:
        region = heading(layout, region, f"{before}NOW SERVING", aside)
        box, region = cut(region, next(it.height for it in CARD_SIZES if _holds(region, it, 1)))
        layout.add(box._replace(width=min(box.width, 48)), items.recipe_card(view.claim.recipe))
        if layout.portrait or region.height < 3:
            return region
    ready = len(items.ready.keys() & view.counter)
    tally = f"{ready} ready" if ready else count(number, "card") if number else ""
    region = heading(layout, region, f"{before}COUNTER", aside or tally)
    if layout.portrait and layout.state.browsing != COUNTER and not _holds(region, THUMB_CARDS[-1], number):
        cards = [item.piece for item in items.counter(crowded=True)]
        layout.add_item(COUNTER, region, BoardItem("all", RecipeList(tuple(cards)), Browse(COUNTER)))
        return cut(region, region.height)[1]
    recipes = items.counter(crowded=not _holds(region, _card_size(layout, region, number), number))
    return _cards(layout, COUNTER, region, recipes, "Recipes put here are anyone's to cook.")


def _dishes(layout: CookOffLayout, items: Items, region: Region) -> Region:
    region, dishes = panels.heading(layout, region, "DISHES"), items.dishes()
    return _cards(layout, DISHES, region, dishes, "Nobody has served a dish.")


def _cards(layout: CookOffLayout, panel: str, region: Region, cards: list[BoardItem], empty: str) -> Region:
    """Recipes, at the largest size that shows them all. Returns what is left of the region."""
    if not cards:
        box, rest = cut(region, 1 + (region.width < len(empty)))
        panels.prose(layout, box, empty)
        return rest
    size = _card_size(layout, region, len(cards))
    columns = _columns(region, size)
    box, rest = cut(region, ceil(len(cards) / columns) * size.height)
    layout.add_grid(panel, box, cards, columns, size.height)
    return rest


def _card_size(layout: CookOffLayout, region: Region, number: int) -> Size:
    sizes, paged = (THUMB_CARDS, THUMB_CARDS[0]) if layout.portrait else (CARD_SIZES, CARD_SIZES[-1])
    return next((size for size in sizes if _holds(region, size, number)), paged)


def _columns(region: Region, size: Size) -> int:
    return max((region.width + 1) // (size.width + 1), 1)


def _holds(region: Region, size: Size, number: int) -> bool:
    return size.width <= region.width and ceil(number / _columns(region, size)) * size.height <= region.height
