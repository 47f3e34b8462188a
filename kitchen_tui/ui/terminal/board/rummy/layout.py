"""Where each part of the Recipe Rummy board goes, in a window of any shape."""

from math import ceil

from rich.cells import cell_len
from textual.geometry import Region, Size, clamp

from kitchen_tui.games.rummy.deck import WILDCARD
from kitchen_tui.present.board.actions import DISHES
from kitchen_tui.present.board.items import Back, numbered
from kitchen_tui.present.items import labelled
from kitchen_tui.present.rummy import ON_SHOW, PILES, SPARE, WILDCARDS, LaidWildcard, RummyItems
from kitchen_tui.text import tr, trc
from kitchen_tui.ui.terminal.board import panels
from kitchen_tui.ui.terminal.board.layout import THUMB, Layout, cut
from kitchen_tui.ui.terminal.board.log import log_and_chat
from kitchen_tui.ui.terminal.board.pieces import CardBack, Lines
from kitchen_tui.ui.terminal.board.rummy.open_hands import open_hands, rows_needed
from kitchen_tui.ui.terminal.board.rummy.pieces import TALL_CARD
from kitchen_tui.ui.terminal.board.rummy.targets import own_recipe, targets
from kitchen_tui.ui.terminal.board.target import Target

RummyLayout = Layout[RummyItems]

BUTTON_CELLS = 18  # what Draw takes from the row that says what is lacking
RECIPE_ROWS = 9  # a title, seven lines and a footer
WILDCARD_ROWS = 3  # the least: a heading, a wildcard and a pager
LARGE = Size(140, 38)  # the least that keeps the finished recipes in sight of a cook
# The least width, and the height, of a finished recipe, from every card under its picture to icons alone.
DISH_SIZES = (
    Size(84, 14),
    Size(62, 11),
    Size(44, 7),
    Size(44, 6),
    Size(32, 9),
    Size(30, 4),
    Size(20, 4),
    Size(20, 3),
)


def lay_out(layout: RummyLayout) -> None:
    view = layout.scene.view
    large = layout.area.width >= LARGE.width and layout.area.height >= LARGE.height
    if layout.scene.hands and not view.outcome:
        panels.foot(layout, _face_up(layout), log=False)
        return
    if layout.portrait:
        foot = _portrait(layout)
    elif layout.scene.has_hand and not (large or view.outcome):
        foot = _stacked(layout)
    else:
        foot = _two_columns(layout, large=large)
    cursor = layout.cursor
    advice = tr("Use the arrows.") if cursor.withheld and not (cursor.visible or layout.touch) else ""
    panels.foot(layout, foot, log=not large, advice=advice, aside=_lacking(layout), detail=_reason(layout))


def _lacking(layout: RummyLayout) -> str:
    """A recipe card may be too small to name the cards that it lacks."""
    words = layout.items.progress()
    if words and (layout.touch or cell_len(words) + BUTTON_CELLS > layout.area.width):
        return layout.items.needs() or words
    return words


def _portrait(layout: RummyLayout) -> Region:
    """The cooks, the recipe, the piles and the spare cards, one under another. Returns what is left."""
    view, area, seats = layout.scene.view, layout.area, len(layout.scene.names)
    if view.outcome:
        top, rest = cut(area, 5)
        panels.banner(layout, top)
        rest = panels.results(layout, rest, 1)
        highlights, _ = cut(rest.shrink((0, 0, 0, 1)), rest.height - panels.THUMB_FOOT - 2 * THUMB.height)
        rest = cut(area, panels.highlights(layout, highlights).y)[1]
        dishes, foot = cut(rest, rest.height - panels.last_foot_rows(layout) - (rest.height > 16))
        _dishes(layout, dishes)
        return foot
    rest = _cooks(layout, area, 1, 1 if seats <= 3 else 2)
    recipe, rest = cut(rest, clamp(area.height - 26, RECIPE_ROWS, 14))
    if not _borrow_for_dishes(layout, recipe):
        if layout.scene.has_hand:
            _recipe(layout, recipe)
        else:
            _dishes(layout, recipe)
    row, rest = cut(rest, 1 + TALL_CARD)
    _wildcards(layout, _piles(layout, row, min(_card_width(layout) + 1, 14)))
    row, rest = cut(rest, 1 + 2 * THUMB.height)
    _spare(layout, row, max(_card_width(layout), 14))
    return rest


def _stacked(layout: RummyLayout) -> Region:
    """A cook's recipe beside the scores, over a row of cards. Returns the region left under them."""
    area = layout.area.shrink((0, 1, 0, 1))
    top, rest = cut(area, clamp(area.height - 15, 10, 15))
    recipe, side = _split(top, 4 / 7)
    _recipe(layout, recipe)
    if not _borrow_for_dishes(layout, side):
        side = _cooks(layout, side, panels.player_rows(layout, side, 5))
        _wildcards(layout, cut(side, side.height > 5)[1])
    row, rest = cut(rest, 1 + clamp(area.height - 20, TALL_CARD, 9))
    _cards(layout, row, area.width // 9)
    return cut(layout.area, rest.y)[1]


def _two_columns(layout: RummyLayout, *, large: bool) -> Region:
    """The table with its finished recipes, beside the scores. Returns the region left under them."""
    view = layout.scene.view
    board, foot = cut(
        layout.area, layout.area.height - (3 if large and not layout.touch else panels.THUMB_FOOT)
    )
    main, side = _split(board.shrink((0, 1, 0, 1)), 1 - clamp(board.width // 3, 35, 58) / board.width)
    card_rows = clamp(board.height * 3 // 10, TALL_CARD, 15)
    if layout.scene.has_hand and not view.outcome:
        recipe, main = cut(main, board.height * 35 // 100)
        _recipe(layout, recipe)
        card_rows = clamp(board.height // 5, 9, 11)
    seats = len(layout.scene.names)
    row, dishes = cut(main, 1 + max(card_rows, 2 + 2 * min(seats, 4) if view.outcome else 0), gap=large)
    _dishes(layout, dishes)
    rows = panels.player_rows(layout, side, 5)
    if view.outcome:
        top, below = cut(row, max(row.height - (2 * seats if row.width < 70 else seats), 3))
        panels.banner(layout, top)
        panels.highlights(layout, below)
        side = panels.results(layout, side, rows)
    else:
        _cards(layout, row, main.width // 6)
        side = _cooks(layout, side, rows)
        side = cut(side, side.height > 5)[1]
        wildcards, side = cut(
            side, 1 + clamp(len(layout.items.wildcards().items), 1, 8) if large else side.height
        )
        _wildcards(layout, wildcards)
    if large:
        log_and_chat(layout, cut(side, 1)[1])
    return foot


def _face_up(layout: RummyLayout) -> Region:
    """Every cook's cards, over the piles and what has been laid. Returns the region left under them."""
    area, items = layout.area, layout.items
    board, foot = cut(area, area.height - (panels.THUMB_FOOT + layout.portrait if layout.touch else 3))
    board = board if layout.portrait else board.shrink((0, 1, 0, 1))
    has_room = board.height - rows_needed(len(layout.scene.hands), board.width) > TALL_CARD
    table_rows = 1 + clamp(board.height // 4, TALL_CARD, 9) if has_room else 1
    hands, table = cut(board, board.height - table_rows)
    if layout.state.browsing:
        _dishes(layout, hands)
    else:
        open_hands(layout, hands)
    if not has_room:
        top = items.view.discard_top
        words = labelled(trc("the pile", "Discard"), layout.scene.label(top)) if top else ""
        panels.prose(layout, table, words, "accent")
        return foot
    table = _piles(layout, table, min(_card_width(layout) + 1, 14))
    if table.width >= LARGE.width // 2:
        table, finished = _split(table, 1 / 3)
        _dishes(layout, finished)
    _wildcards(layout, table)
    return foot


def _recipe(layout: RummyLayout, region: Region) -> None:
    items = layout.items
    if items.view.hand:
        layout.add(region, own_recipe(layout, items.recipe(items.view.hand)))
    elif items.scene.shared:
        covered = items.covered_recipe()
        label = covered.face.label if isinstance(covered.face, Back) else ""
        if cell_len(label) + 4 > region.width:
            label = items.name(items.scene.hand_owner)
        layout.add_item(SPARE, region, Target.of(covered, CardBack(layout.theme.spell(label))))


def _cards(layout: RummyLayout, row: Region, widest: int) -> None:
    """The piles and the spare cards, side by side."""
    width = max(min(2 * row.height, widest), _card_width(layout) + 1, 11)
    _spare(layout, _piles(layout, row, min(width, row.width // 4)), width)


def _card_width(layout: RummyLayout) -> int:
    """The least that cuts no measure and breaks no word."""
    label, cards = layout.scene.label, layout.items.deck.cards
    parts = (part for card in cards for part in (label(card.measure), *label(card.label).split()))
    return max(9, *map(cell_len, parts)) + (0 if layout.theme.solid else 2)


def _split(region: Region, share: float) -> tuple[Region, Region]:
    left, right = region.split_vertical(int(region.width * share))
    return left, right.shrink((0, 0, 0, 2))


def _borrow_for_dishes(layout: RummyLayout, region: Region) -> bool:
    """Put finished recipes in another panel's place: when asked to, or a new one while nothing is asked."""
    if layout.state.browsing:
        _dishes(layout, region)
    elif (
        not layout.scene.legal
        and layout.beat(ON_SHOW, moves=False) is not None
        and (laid := layout.items.just_laid())
    ):
        layout.add(region, targets(layout, laid)[0].piece)
    else:
        return False
    return True


def _reason(layout: RummyLayout) -> str:
    """Why the card under the cursor is spare. A selected card says so on the status line."""
    state, hand = layout.state, layout.scene.view.hand
    if hand is None or state.selection or state.guide_text or layout.portrait:
        return ""
    cards = zip(numbered(hand.spare), hand.spare, strict=True)
    return next(
        (layout.items.reason(card) for name, card in cards if (SPARE, name) == layout.pointing_at), ""
    )


def _cooks(layout: RummyLayout, region: Region, rows: int, columns: int = 1) -> Region:
    """Returns what is left of the region under them."""
    scores, large = [], rows == 3 and not layout.theme.ascii
    for score, cook in zip(layout.items.scores(), layout.items.view.cooks, strict=True):
        figures = f"{score.points:>2} {cook.cards:>5} {cook.spare:>5}"
        if columns > 1:
            figures = f"{score.points} · {cook.spare} "
        elif large:
            figures = score.cards if region.width >= 44 else layout.items.spare_count(score.seat)
        scores.append(panels.ScoreRow(score, figures, (*score.news, *_taken_in_brief(layout, score.seat))))
    if columns > 1:
        legend = trc("finished recipes, spare cards", "done · spare")
    elif large:
        legend = trc("finished recipes", "done")
    else:
        legend = trc("three columns, the last two 5 letters wide", "done cards spare")
    region = panels.heading(layout, region, tr("Cooks"), legend)
    spare = 0 if layout.portrait else region.height - len(scores) - WILDCARD_ROWS
    return panels.players(layout, region, scores, rows, columns, spare)


def _taken_in_brief(layout: RummyLayout, seat: int) -> tuple[str, ...]:
    """What a rival has taken from the discard pile, in icons, from the fullest wording to the shortest."""
    cards = [layout.items.card(card) for card in layout.items.taken(seat)]
    if not cards:
        return ()
    icons = [layout.theme.icon(card.food.icon) or card.food.name[:2] for card in cards]
    amounts = ["" if card.food.id == WILDCARD else card.amount.split()[0] for card in cards]
    measured = " ".join(amount + icon for amount, icon in zip(amounts, icons, strict=True))
    return tr("took {cards}", cards=measured), measured, "".join(icons), f"+{len(cards)}"


def _piles(layout: RummyLayout, region: Region, width: int) -> Region:
    """The deck and the discard pile. Returns what is left of the region beside them."""
    discards = "" if layout.portrait else str(layout.scene.view.discard_pile)  # not "2 WILDCARDS"
    headings = (trc("the draw pile", "Deck"), ""), (trc("the pile", "Discard"), discards)
    for item, heading in zip(targets(layout, layout.items.piles()), headings, strict=True):
        layout.add_item(PILES, panels.heading(layout, region._replace(width=width), *heading), item)
        region = region.shrink((0, 0, 0, width + 1))
    return region.shrink((0, 0, 0, 1 if layout.portrait else 2))


def _spare(layout: RummyLayout, region: Region, widest: int) -> None:
    """One row of tall cards, or two of low ones."""
    spare = layout.items.spare()
    title = spare.title
    if layout.theme.width(title) > region.width:
        title = layout.items.short_name(layout.scene.hand_owner)
    cards, region = targets(layout, spare.items), panels.heading(layout, region, title, spare.aside)
    most = max((region.width + 1) // (_card_width(layout) + 1), 1)
    rows = 1 if len(cards) <= most else 2
    columns = clamp(ceil(len(cards) / rows), 1, most)
    if len(cards) > rows * most:  # the pager takes a column
        columns = max(columns - 1, 1)
    else:
        region = region._replace(width=min(region.width, columns * (widest + 1) - 1))
    layout.add_grid(SPARE, region, cards, columns, region.height // rows)


def _wildcards(layout: RummyLayout, region: Region) -> None:
    wildcards = layout.items.wildcards()
    is_narrow = layout.portrait or layout.theme.width(wildcards.title) > region.width
    region = panels.heading(layout, region, tr("Wildcards") if is_narrow else wildcards.title)
    if not wildcards.items:
        panels.prose(layout, region, wildcards.empty)
    elif not layout.portrait:
        layout.add_grid(WILDCARDS, region, targets(layout, wildcards.items), 1, 1)
    else:  # as one target, which is large enough for a thumb
        star, faces = layout.theme.glyphs.star, [item.face for item in wildcards.items]
        laid = [face for face in faces if isinstance(face, LaidWildcard)]
        laid.sort(key=lambda face: not face.is_pointed_out)
        lines = [(f"{star} {face.name}", "good" if face.is_pointed_out else "text") for face in laid]
        if len(lines) > region.height:
            more = len(lines) - region.height + 1
            lines[-more:] = [(tr("and {count} more", count=more), "muted")]
        layout.add_item(WILDCARDS, region, Target("all", Lines(tuple(lines)), layout.items.all_wildcards()))


def _dishes(layout: RummyLayout, region: Region) -> None:
    """The finished recipes, at the largest size that shows them all."""
    finished = layout.items.dishes()
    region = panels.heading(layout, region, finished.title, finished.aside)
    if not (dishes := targets(layout, finished.items)):
        return panels.prose(layout, region, finished.empty)
    for size in DISH_SIZES:
        columns = (region.width + 1) // (size.width + 1)
        if columns * (region.height // size.height) >= len(dishes):
            break
    return layout.add_grid(DISHES, region, dishes, max(columns, 1), size.height)
