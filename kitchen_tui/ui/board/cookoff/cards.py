"""Cook-Off's cards: tall in a hand, and as slips on the counter."""

from functools import lru_cache
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region, Size

from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, TO_THE_COUNTER, Deck, Recipe
from kitchen_tui.games.cookoff.view import Dish
from kitchen_tui.games.cookoff.wording import ACTION_HELP
from kitchen_tui.ui.board.canvas import Canvas
from kitchen_tui.ui.board.frame import Frame
from kitchen_tui.ui.board.pieces import card, pointers
from kitchen_tui.ui.theme import Theme

NEED_MARGIN = 5  # beside an ingredient's name: a tick, an icon and two gaps
ICONS = {EXTRA_FLIP: "👀", TO_THE_COUNTER: "👉", EXTRA_GOODIES: "🎁", BURN: "🔥"}


class Face(NamedTuple):
    """How a recipe stands just now."""

    recipe: Recipe
    showing: tuple[str, ...] = ()  # the ingredients of the tiles that could go into it
    goodies: tuple[str, ...] = ()  # the ingredients that Extra Goodies stand for
    stamp: str = ""
    tone: str = "accent"


class Need(NamedTuple):
    mark: str
    icon: str
    name: str
    style: Style


def describe(deck: Deck, face: str) -> str:
    if face in deck.recipe:
        return f"{face}: {', '.join(deck.recipe[face].needs)}"
    return f"{face}: {ACTION_HELP.get(face, '')}"


def recipe_card(frame: Frame, box: Region, deck: Deck, face: Face, *, pointed: bool) -> None:
    needs = tuple(_needs(frame, deck, face))
    drawn = _recipe_card(
        box.size, frame.theme, Face(face.recipe, (), (), face.stamp, face.tone), needs, pointed=pointed
    )
    frame.paste(box.x, box.y, drawn)


@lru_cache(32)
def _recipe_card(size: Size, theme: Theme, face: Face, needs: tuple[Need, ...], *, pointed: bool) -> Canvas:
    """Kept, since a hand seldom changes from one frame to the next."""
    frame, box = Canvas(*size, theme), size.region
    roomy, price = box.height > 5, f"${face.recipe.price}"
    beside = cell_len(face.recipe.name) + len(price) + 3 <= box.width
    body = card(frame, box, face.recipe.name, price * beside, tone=face.tone, pointed=pointed, foot=roomy)
    lines = body.shrink((body.height > len(needs) + 1, 0, 0, body.width > 22))
    columns = ceil(len(needs) / lines.height)
    width = lines.width // columns
    for index, need in enumerate(needs):
        words = f"{need.mark or frame.glyphs.dot} {need.name}"
        if need.icon and width > 11:  # a narrow card keeps room for a stamp
            words = f"{need.mark or ' '}{' ' * (width > 16)}{need.icon} {need.name}"
        column, row = divmod(index, lines.height)
        x, y = lines.x + column * width, lines.y + row
        corner = price if y == body.y and not beside else _stamped(body, face.stamp) * (y == body.bottom - 1)
        room = min(width, body.right - len(corner) - x)
        frame.put(x, y, words, need.style, min(cell_len(words), room))
    if not beside:
        frame.put(body.right - len(price), body.y, price, frame.theme.style("ink", on="card", bold=True))
    _stamp(frame, body, face.stamp, face.tone)
    return frame


def action_card(frame: Frame, box: Region, face: str, stamp: str, tone: str, *, pointed: bool) -> None:
    icon = frame.icon(ICONS.get(face, "")) if box.width > 19 or face != TO_THE_COUNTER else ""
    body = card(frame, box, face, icon, tone=tone, pointed=pointed, foot=box.height > 5)
    words = body.shrink((body.height > 4, body.width > 22, 0, body.width > 22))
    frame.prose(words, ACTION_HELP.get(face, ""), frame.theme.style("ink", on="card"))
    _stamp(frame, body, stamp, tone)


def slip_rows(deck: Deck, width: int) -> int:
    """How tall a slip must be to spell out any recipe's ingredients."""
    most = max(len(recipe.needs) for recipe in deck.recipes)
    return 1 + ceil(most / _columns(deck, width))


def _columns(deck: Deck, width: int) -> int:
    return max((width - 1) // (max(map(cell_len, deck.ingredient)) + NEED_MARGIN), 2)


def slip(frame: Frame, box: Region, deck: Deck, face: Face, *, pointed: bool) -> None:
    """A low card, for the counter."""
    price = f"${face.recipe.price}"
    corner = f"{face.stamp} {price}"
    if cell_len(face.recipe.name + corner) + 3 > box.width:
        corner = {"good": frame.glyphs.tick, "alarm": frame.glyphs.cross}.get(face.tone, "") + price
    foot = box.height > slip_rows(deck, box.width)
    body = card(frame, box, face.recipe.name, corner, tone=face.tone, pointed=pointed, foot=foot)
    needs = _needs(frame, deck, face)
    columns = _columns(deck, box.width)
    width = (body.width + 1) // columns - 1
    slack = width - max(cell_len(need.name) for need in needs)
    for index, need in enumerate(needs):
        words = f"{need.mark or frame.glyphs.dot} {need.name}"
        if need.icon and slack >= 4 and width > 10:
            words = f"{need.mark or ' '}{need.icon} {need.name}"
        elif need.icon:
            words = f"{frame.theme.fit(need.mark or need.icon, 2)}{' ' * (slack >= 3)}{need.name}"
        row, column = divmod(index, columns)
        frame.put(body.x + column * (width + 1), body.y + row, words, need.style, min(cell_len(words), width))


def ticket(frame: Frame, box: Region, deck: Deck, face: Face, *, pointed: bool) -> None:
    """A recipe on one line, for a crowded counter. The cursor's tip spells out its icons."""
    theme, needs = frame.theme, _needs(frame, deck, face)
    style = theme.style(on="surface") if face.tone == "accent" else theme.badge(face.tone)
    style = theme.badge() if pointed else style
    signs = "".join(theme.fit(need.mark or need.icon or need.name[:2], 2) for need in needs)
    figures = f"{face.stamp or signs} ${face.recipe.price}"
    end = frame.put(box.x, box.y, f" {face.recipe.name}", style, box.width - cell_len(figures) - 1)
    frame.put(end, box.y, f" {figures}", style)
    if pointed:
        pointers(frame, box)


def served_slip(frame: Frame, box: Region, deck: Deck, dish: Dish, chef: str, *, pointed: bool) -> None:
    foot = box.height > 2
    price = f"${deck.recipe[dish.recipe].price}"
    body = card(frame, box, dish.recipe, price, tone="muted", pointed=pointed, foot=foot)
    extras = "".join(f" {frame.glyphs.star}{name}" for name in dish.goodies)
    frame.put(body.x, body.y, f"by {chef}{extras}", frame.theme.style("ink", on="card"), body.width)


def _needs(frame: Frame, deck: Deck, face: Face) -> list[Need]:
    showing, goodies, needs = list(face.showing), list(face.goodies), []
    for name in face.recipe.needs:
        mark, style = "", frame.theme.style("ink", on="card")
        if name in goodies:
            goodies.remove(name)
            mark, style = frame.glyphs.star, frame.theme.badge("accent")
        elif name in showing:
            showing.remove(name)
            mark, style = frame.glyphs.tick, frame.theme.style("good_ink", on="card", bold=True)
        needs.append(Need(mark, frame.icon(deck.ingredient[name].icon), name, style))
    return needs


def _stamped(body: Region, words: str) -> str:
    return f" {words} " if words and body.width > 22 else words


def _stamp(frame: Canvas, body: Region, words: str, tone: str) -> None:
    words = _stamped(body, words)
    frame.put(body.right - len(words), body.bottom - 1, words, frame.theme.badge(tone))
