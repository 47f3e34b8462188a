"""Where each part of the Recipe Rummy board goes, in a window of any shape."""

from functools import lru_cache
from math import ceil

from rich.cells import cell_len
from textual.geometry import Region, Size, clamp

from kitchen_tui.games.phrases import count
from kitchen_tui.games.rummy.deck import Card, Deck
from kitchen_tui.games.rummy.view import View
from kitchen_tui.ui.terminal.board import curtain, panels
from kitchen_tui.ui.terminal.board.actions import DISHES, BoardItem
from kitchen_tui.ui.terminal.board.layout import THUMB, Layout, cut, numbered
from kitchen_tui.ui.terminal.board.log import log_and_chat
from kitchen_tui.ui.terminal.board.rummy.items import ON_SHOW, PILES, SPARE, WILDCARDS, Items
from kitchen_tui.ui.terminal.board.rummy.pieces import TALL_CARD

RummyLayout = Layout[Deck, View]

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
    items, view = Items(layout), layout.scene.view
    large = layout.area.width >= LARGE.width and layout.area.height >= LARGE.height
    if layout.portrait:
        foot = _portrait(layout, items)
    elif layout.scene.has_hand and not (large or view.outcome):
        foot = _stacked(layout, items)
    else:
        foot = _two_columns(layout, items, large=large)
    words, aside, detail = items.words(), items.lacking(), _reason(layout, items)
    panels.foot(layout, foot, items.buttons(), log=not large, words=words, aside=aside, detail=detail)


def _portrait(layout: RummyLayout, items: Items) -> Region:
    """The cooks, the recipe, the piles and the spare cards, one under another. Returns what is left."""
    view, area, seats = layout.scene.view, layout.area, len(layout.scene.names)
    if view.outcome:
        top, rest = cut(area, 5)
        panels.banner(layout, top, view.outcome)
        rest = panels.results(layout, rest, view.outcome, 1)
        highlights, _ = cut(rest.shrink((0, 0, 0, 1)), rest.height - panels.THUMB_FOOT - 2 * THUMB.height)
        rest = cut(area, panels.highlights(layout, highlights).y)[1]
        dishes, foot = cut(rest, rest.height - panels.THUMB_FOOT - (rest.height > 16))
        _dishes(layout, items.dishes(), dishes)
        return foot
    rest = _cooks(layout, items, area, 1, 1 if seats <= 3 else 2)
    recipe, rest = cut(rest, clamp(area.height - 26, RECIPE_ROWS, 14))
    if not _borrow_for_dishes(layout, items, recipe):
        if layout.scene.has_hand:
            _recipe(layout, items, recipe)
        else:
            _dishes(layout, items.dishes(), recipe)
    row, rest = cut(rest, 1 + TALL_CARD)
    _wildcards(layout, items, _piles(layout, items, row, min(_card_width(layout) + 1, 14)))
    row, rest = cut(rest, 1 + 2 * THUMB.height)
    _spare(layout, items, row, max(_card_width(layout), 14))
    return rest


def _stacked(layout: RummyLayout, items: Items) -> Region:
    """A cook's recipe beside the scores, over a row of cards. Returns the region left under them."""
    area = layout.area.shrink((0, 1, 0, 1))
    top, rest = cut(area, clamp(area.height - 15, 10, 15))
    recipe, side = _split(top, 4 / 7)
    _recipe(layout, items, recipe)
    if not _borrow_for_dishes(layout, items, side):
        side = _cooks(layout, items, side, panels.player_rows(layout, side, 5))
        _wildcards(layout, items, cut(side, side.height > 5)[1])
    row, rest = cut(rest, 1 + clamp(area.height - 20, TALL_CARD, 9))
    _cards(layout, items, row, area.width // 9)
    return cut(layout.area, rest.y)[1]


def _two_columns(layout: RummyLayout, items: Items, *, large: bool) -> Region:
    """The table with its finished recipes, beside the scores. Returns the region left under them."""
    view = layout.scene.view
    board, foot = cut(
        layout.area, layout.area.height - (3 if large and not layout.touch else panels.THUMB_FOOT)
    )
    main, side = _split(board.shrink((0, 1, 0, 1)), 1 - clamp(board.width // 3, 35, 58) / board.width)
    card_rows = clamp(board.height * 3 // 10, TALL_CARD, 15)
    if layout.scene.has_hand and not view.outcome:
        recipe, main = cut(main, board.height * 35 // 100)
        _recipe(layout, items, recipe)
        card_rows = clamp(board.height // 5, 9, 11)
    seats = len(layout.scene.names)
    row, dishes = cut(main, 1 + max(card_rows, 2 + 2 * min(seats, 4) if view.outcome else 0), gap=large)
    _dishes(layout, items.dishes(), dishes)
    rows = panels.player_rows(layout, side, 5)
    if view.outcome:
        top, below = cut(row, max(row.height - seats * (1 + (row.width < 70)), 3))
        panels.banner(layout, top, view.outcome)
        panels.highlights(layout, below)
        side = panels.results(layout, side, view.outcome, rows)
    else:
        _cards(layout, items, row, main.width // 6)
        side = _cooks(layout, items, side, rows)
        side = cut(side, side.height > 5)[1]
        wildcards, side = cut(side, 1 + clamp(len(items.wildcards()), 1, 8) if large else side.height)
        _wildcards(layout, items, wildcards)
    if large:
        log_and_chat(layout, cut(side, 1)[1])
    return foot


def _recipe(layout: RummyLayout, items: Items, region: Region) -> None:
    scene = layout.scene
    if scene.view.hand:
        layout.add(region, items.recipe(scene.view.hand))
    elif scene.shared:
        label = scene.shared.words or f"{scene.whose(scene.hand_owner)} recipe"
        if cell_len(label) + 4 > region.width:
            label = scene.who(scene.hand_owner)
        layout.add_item(SPARE, region, curtain.back(scene, "recipe", layout.theme.spell(label)))


def _cards(layout: RummyLayout, items: Items, row: Region, widest: int) -> None:
    """The piles and the spare cards, side by side."""
    width = max(min(2 * row.height, widest), _card_width(layout) + 1, 11)
    _spare(layout, items, _piles(layout, items, row, min(width, row.width // 4)), width)


def _card_width(layout: RummyLayout) -> int:
    """The least that cuts no measure and breaks no word."""
    return _longest_part(layout.scene.deck.cards) + 2 * (not layout.theme.solid)


@lru_cache(4)
def _longest_part(cards: tuple[Card, ...]) -> int:
    return max(9, *(cell_len(part) for card in cards for part in (card.measure, *card.label.split())))


def _split(region: Region, share: float) -> tuple[Region, Region]:
    left, right = region.split_vertical(int(region.width * share))
    return left, right.shrink((0, 0, 0, 2))


def _borrow_for_dishes(layout: RummyLayout, items: Items, region: Region) -> bool:
    """Put finished recipes in another panel's place: when asked to, or a new one while nothing is asked."""
    if layout.state.browsing:
        _dishes(layout, items.dishes(), region)
    elif items.laid and not layout.scene.legal and layout.beat(ON_SHOW, moves=False) is not None:
        layout.add(region, items.dishes()[0].piece)
    else:
        return False
    return True


def _reason(layout: RummyLayout, items: Items) -> str:
    """Why the card under the cursor is spare. A selected card says so on the status line."""
    state, hand = layout.state, layout.scene.view.hand
    if hand is None or state.selection or state.guide_text or layout.portrait:
        return ""
    cards = zip(numbered(hand.spare), hand.spare, strict=True)
    return next((items.reason(face) for name, face in cards if (SPARE, name) == state.pointing_at), "")


def _cooks(layout: RummyLayout, items: Items, region: Region, rows: int, columns: int = 1) -> Region:
    """Returns what is left of the region under them."""
    scores, large = [], rows == 3 and not layout.theme.ascii
    for seat, cook in enumerate(layout.scene.view.cooks):
        figures = f"{len(cook.dishes):>2} {cook.cards:>5} {cook.spare:>5}"
        if columns > 1:
            figures = f"{len(cook.dishes)} · {cook.spare} "
        elif large:
            figures = f"{count(cook.cards, 'card')}, " * (region.width >= 44) + f"{cook.spare} spare"
        dishes = [dish.recipe for dish in cook.dishes]
        scores.append(panels.Score(figures, len(dishes), dishes, news=items.taken(seat)))
    legend = "done · spare" if columns > 1 else "done" if large else "done cards spare"
    region = panels.heading(layout, region, "COOKS", legend)
    spare = 0 if layout.portrait else region.height - len(scores) - WILDCARD_ROWS
    return panels.players(layout, region, scores, rows, columns, spare)


def _piles(layout: RummyLayout, items: Items, region: Region, width: int) -> Region:
    """The deck and the discard pile. Returns what is left of the region beside them."""
    discards = "" if layout.portrait else str(layout.scene.view.discard_pile)  # not "2 WILDCARDS"
    headings = ("DECK", ""), ("DISCARD", discards)
    for item, heading in zip(items.piles(), headings, strict=True):
        layout.add_item(PILES, panels.heading(layout, region._replace(width=width), *heading), item)
        region = region.shrink((0, 0, 0, width + 1))
    return region.shrink((0, 0, 0, 1 if layout.portrait else 2))


def _spare(layout: RummyLayout, items: Items, region: Region, widest: int) -> None:
    """One row of tall cards, or two of low ones."""
    scene, cards = layout.scene, items.spare()
    owner = "your" if scene.you is not None else f"{panels.short_name(layout, scene.hand_owner)}'s"
    left = f"{count(scene.view.recipe_pile, 'recipe')} left to take"
    region = panels.heading(layout, region, f"{owner} spare pile".upper(), left)
    most = max((region.width + 1) // (_card_width(layout) + 1), 1)
    rows = 1 if len(cards) <= most else 2
    columns = clamp(ceil(len(cards) / rows), 1, most)
    if len(cards) > rows * most:  # the pager takes a column
        columns = max(columns - 1, 1)
    else:
        region = region._replace(width=min(region.width, columns * (widest + 1) - 1))
    layout.add_grid(SPARE, region, cards, columns, region.height // rows)


def _wildcards(layout: RummyLayout, items: Items, region: Region) -> None:
    region = panels.heading(layout, region, "WILDCARDS" if layout.portrait else "WILDCARDS ON THE TABLE")
    if not items.wildcards():
        panels.prose(layout, region, "None laid yet.")
    elif layout.portrait:
        layout.add_item(WILDCARDS, region, items.wildcard_list(region.height))
    else:
        layout.add_grid(WILDCARDS, region, items.wildcard_lines(), 1, 1)


def _dishes(layout: RummyLayout, dishes: list[BoardItem], region: Region) -> None:
    """The finished recipes, at the largest size that shows them all."""
    region = panels.heading(layout, region, "FINISHED", count(len(dishes), "recipe") if dishes else "")
    if not dishes:
        return panels.prose(layout, region, "Finished recipes are laid here for all to see.")
    for size in DISH_SIZES:
        columns = (region.width + 1) // (size.width + 1)
        if columns * (region.height // size.height) >= len(dishes):
            break
    return layout.add_grid(DISHES, region, dishes, max(columns, 1), size.height)
