"""Recipe Rummy's cards: ingredients, and recipes with what has been collected for each line."""

from collections.abc import Sequence
from itertools import islice
from string import ascii_letters

from rich.cells import cell_len
from rich.style import Style
from textual.geometry import Region

from kitchen_tui.games.rummy.deck import WILDCARD, Deck, Recipe
from kitchen_tui.games.rummy.view import Dish
from kitchen_tui.ui.board.frame import Frame
from kitchen_tui.ui.board.pieces import card

Filled = Sequence[str | None]
FULL_CARD = 5  # rows; a lower card has its icon in its title
MARK = "?"  # where a slot's tick, star or ring will go


def ingredient_card(
    frame: Frame, box: Region, deck: Deck, face: str, stamp: str = "", tone: str = "good", *, pointed: bool
) -> None:
    known = deck.card.get(face)
    icon, measure, label = (known.icon, known.measure, known.label) if known else ("🌟", "any card", face)
    band, low = "accent" if known else "alarm", box.height < FULL_CARD
    if low and box.height == 2 and stamp:  # no row is left for a stamp
        band, icon = tone, frame.glyphs.star if tone == "good" else "+"
    elif not frame.icon(icon):
        icon = ""
    title = f"{icon} {measure}" if low and icon and cell_len(icon + measure) + 3 <= box.width else measure
    body = card(frame, box, title, tone=band, pointed=pointed, foot=not low, centred=True)
    stamp *= body.height > 1
    rows = body.height - bool(stamp)
    lines = frame.wrap(label, body.width, min(rows, 2))
    lines = lines if low or len(lines) == rows else (icon, *lines)
    ink, top = frame.theme.style("ink", on="card", bold=True), body.y + (body.height - len(lines)) // 2
    for y, words in enumerate(lines, min(top, body.y + rows - len(lines))):
        frame.put(body.x, y, words, ink, body.width, "center")
    if stamp:
        frame.put(body.x, body.bottom - 1, stamp, frame.theme.badge(tone), body.width, "center")


def as_laid(recipe: Recipe, dish: Dish) -> Filled:
    """A finished recipe's cards. Real ones are laid before wildcards (R8)."""
    wildcards, laid = list(dish.wildcards), list(recipe.cards)
    for index in reversed(range(len(laid))):
        if laid[index] in wildcards:
            wildcards.remove(laid[index])
            laid[index] = WILDCARD
    return laid


def recipe_lines(frame: Frame, body: Region, deck: Deck, recipe: Recipe, filled: Filled) -> None:
    """Each line with its bracket number, and a slot for each of its cards."""
    theme, held, lines = frame.theme, iter(filled), recipe.lines
    pitch = 2 if body.height >= max(2 * len(lines), 8) else 1
    top = body.y + max(body.height - (len(lines) - 1) * pitch - 1, 0) // 2
    body = body.shrink((0, 0, 0, 2 * (body.width > 50)))
    icon_width = 3 * any(frame.icon(deck.card[face].icon) for face in recipe.cards)
    room = body.width - icon_width - len(" (1) ")
    text_width = max(cell_len(line.text) for line in lines)
    text_width = min(text_width, room - max(len(line.cards) for line in lines))
    slot, gap = _slots(deck, recipe, room - text_width)
    for row, line in enumerate(lines):
        cards, y = list(islice(held, len(line.cards))), top + row * pitch
        style = theme.style("ink" if None in cards else "good_ink", on="card", bold=None in cards)
        x = frame.put(body.x, y, frame.icon(deck.card[line.cards[0]].icon), style, icon_width)
        x = frame.put(x, y, line.text, style, text_width)
        x = frame.put(x, y, f" ({len(line.cards)})", theme.style("faint_ink", on="card")) + 1
        for face, have in zip(line.cards, cards, strict=True):
            mark, style = _mark(frame, have, boxed=pitch > 1 and slot[face].startswith(" "))
            x = frame.put(x, y, slot[face].replace(MARK, mark, 1), style) + gap


def _slots(deck: Deck, recipe: Recipe, width: int) -> tuple[dict[str, str], int]:
    """The fullest words for each card that let every line fit, and the gap between two."""
    cards = [deck.card[face] for face in recipe.cards]
    # A measure with no unit says little by itself: "2 Eggs", not "2".
    short = {it.face: it.measure if it.measure[-1].isalpha() else it.face for it in cards}
    for slot, gap in (
        ({face: f" {MARK} {face} " for face in short}, 1),
        ({face: f" {MARK} {words} " for face, words in short.items()}, 0),
        ({face: f"{MARK} {words}" for face, words in short.items()}, 1),
        ({it.face: MARK + it.measure.rstrip(ascii_letters).strip() for it in cards}, 1),
        (dict.fromkeys(short, MARK), 1),
    ):
        if all(
            sum(cell_len(slot[face]) + gap for face in line.cards) - gap <= width for line in recipe.lines
        ):
            return slot, gap
    return dict.fromkeys(short, MARK), 0


def _mark(frame: Frame, have: str | None, *, boxed: bool) -> tuple[str, Style]:
    if have is None:
        return frame.glyphs.hollow, frame.theme.style("faint_ink", on="card")
    if have == WILDCARD:
        return frame.glyphs.star, frame.theme.badge("accent")
    return frame.glyphs.tick, frame.theme.badge("good") if boxed else frame.theme.style(
        "good_ink", on="card", bold=True
    )
