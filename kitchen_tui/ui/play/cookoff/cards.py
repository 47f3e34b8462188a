"""Cook-Off's cards: tall in a hand, and as slips on the counter."""

from collections.abc import Iterable
from math import ceil
from typing import NamedTuple

from rich.cells import cell_len, set_cell_size
from rich.style import Style
from textual.geometry import Region

from kitchen_tui.games.cookoff.deck import BURN, EXTRA_FLIP, EXTRA_GOODIES, TO_THE_COUNTER, Deck, Recipe
from kitchen_tui.games.cookoff.view import Dish
from kitchen_tui.games.cookoff.wording import ACTION_HELP
from kitchen_tui.ui.play.frame import Frame
from kitchen_tui.ui.play.pieces import card

ICONS = {EXTRA_FLIP: "👀", TO_THE_COUNTER: "👉", EXTRA_GOODIES: "🎁", BURN: "🔥"}


class Face(NamedTuple):
    """How a recipe stands just now."""

    recipe: Recipe
    showing: Iterable[str] = ()  # the ingredients of the tiles that could go into it
    goodies: Iterable[str] = ()  # the ingredients that Extra Goodies stand for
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
    roomy, price = box.height > 5, f"${face.recipe.price}"
    beside = cell_len(face.recipe.name) + len(price) + 3 <= box.width
    body = card(frame, box, face.recipe.name, price * beside, tone=face.tone, pointed=pointed, foot=roomy)
    needs = _needs(frame, deck, face)
    lines = body.shrink((body.height > len(needs) + 1, 0, 0, body.width > 22))
    columns = ceil(len(needs) / lines.height)
    width = lines.width // columns
    for index, need in enumerate(needs):
        words = " ".join(filter(None, (need.mark or frame.glyphs.dot, need.icon * (width > 11), need.name)))
        column, row = divmod(index, lines.height)
        frame.put(lines.x + column * width, lines.y + row, words, need.style, width)
    if not beside:
        frame.put(body.right - len(price), body.y, price, frame.look.style("ink", on="card", bold=True))
    _stamp(frame, body, face.stamp, face.tone)


def action_card(frame: Frame, box: Region, face: str, stamp: str, tone: str, *, pointed: bool) -> None:
    icon = frame.icon(ICONS.get(face, "")) if box.width > 19 or face != TO_THE_COUNTER else ""
    body = card(frame, box, face, icon, tone=tone, pointed=pointed, foot=box.height > 5)
    words = body.shrink((body.height > 4, body.width > 22, 0, body.width > 22))
    frame.prose(words, ACTION_HELP.get(face, ""), frame.look.style("ink", on="card"))
    _stamp(frame, body, stamp, tone)


def slip(frame: Frame, box: Region, deck: Deck, face: Face, *, pointed: bool) -> None:
    """A recipe on two rows. What is showing is ticked or, where ticks do not fit, underlined."""
    price = f"${face.recipe.price}"
    corner = f"{face.stamp} {price}"
    if cell_len(face.recipe.name + corner) + 3 > box.width:
        corner = frame.glyphs.tick + price if face.tone == "good" else price
    body = card(frame, box, face.recipe.name, corner, tone=face.tone, pointed=pointed, foot=box.height > 2)
    needs, x = _needs(frame, deck, face), body.x
    for need, words in zip(needs, _squeeze(needs, body.width), strict=True):
        x = frame.put(x, body.y, words, need.style + Style(underline=True) if need.mark else need.style) + 1


def served_slip(frame: Frame, box: Region, deck: Deck, dish: Dish, chef: str, *, pointed: bool) -> None:
    price = f"${deck.recipe[dish.recipe].price}"
    body = card(frame, box, dish.recipe, price, tone="muted", pointed=pointed, foot=box.height > 2)
    extras = "".join(f" {frame.glyphs.star}{name}" for name in dish.goodies)
    frame.put(body.x, body.y, f"by {chef}{extras}", frame.look.style("ink", on="card"), body.width)


def _squeeze(needs: list[Need], width: int) -> list[str]:
    """The fullest spelling that fits. Names are the last thing to go: an icon is never the only cue."""
    for spelling in ("{mark}{icon} {name} ", "{mark}{icon}{name}", "{mark}{name}"):
        words = [spelling.format(**need._asdict()).lstrip() for need in needs]
        if cell_len(" ".join(words)) <= width:
            return words
    cells = width
    while cells > 1 and sum(min(cell_len(need.name), cells) + 1 for need in needs) > width + 1:
        cells -= 1
    return [set_cell_size(need.name, cells).rstrip() for need in needs]


def _needs(frame: Frame, deck: Deck, face: Face) -> list[Need]:
    showing, goodies, needs = list(face.showing), list(face.goodies), []
    for name in face.recipe.needs:
        mark, role = "", "ink"
        if name in goodies:
            goodies.remove(name)
            mark, role = frame.glyphs.star, "alarm_ink"
        elif name in showing:
            showing.remove(name)
            mark, role = frame.glyphs.tick, "good_ink"
        style = frame.look.style(role, on="card", bold=bool(mark))
        needs.append(Need(mark, frame.icon(deck.ingredient[name].icon), name, style))
    return needs


def _stamp(frame: Frame, body: Region, words: str, tone: str) -> None:
    words = f" {words} " if words and body.width > 22 else words
    frame.put(body.right - len(words), body.bottom - 1, words, frame.look.badge(tone))
