"""Recipe Rummy's cards: ingredients, and recipes with what has been collected for each line."""

from collections.abc import Sequence
from itertools import islice

from rich.cells import cell_len
from textual.geometry import Region

from kitchen_tui.games.rummy.deck import WILDCARD, Deck, Recipe
from kitchen_tui.games.rummy.view import Dish
from kitchen_tui.ui.play.frame import Frame
from kitchen_tui.ui.play.pieces import card

Filled = Sequence[str | None]


def ingredient_card(
    frame: Frame, box: Region, deck: Deck, face: str, stamp: str = "", tone: str = "muted", *, pointed: bool
) -> None:
    known = deck.card.get(face)
    icon, measure, label = (known.icon, known.measure, known.label) if known else ("🌟", "any card", face)
    body = card(frame, box, stamp, tone=tone, pointed=pointed, foot=True)
    ink, y = frame.look.style("ink", on="card"), body.y + (body.height - 3) // 2
    frame.put(body.x, y, frame.icon(icon) or frame.glyphs.star * (not known), ink, body.width, "center")
    frame.put(body.x, y + 1, measure, frame.look.style("ink", on="card", bold=True), body.width, "center")
    frame.put(body.x, y + 2, label, ink, body.width, "center")


def as_laid(recipe: Recipe, dish: Dish) -> Filled:
    """A finished recipe's cards. Real ones are laid before wildcards (R8)."""
    wildcards, laid = list(dish.wildcards), list(recipe.cards)
    for index in reversed(range(len(laid))):
        if laid[index] in wildcards:
            wildcards.remove(laid[index])
            laid[index] = WILDCARD
    return laid


def recipe_lines(frame: Frame, body: Region, deck: Deck, recipe: Recipe, filled: Filled) -> None:
    """Each line with its bracket number, and a mark for each of its cards."""
    look, held = frame.look, iter(filled)
    spaced = body.height >= 2 * len(recipe.lines)
    y = (
        body.y
        + (body.height - (len(recipe.lines) - 1) * (1 + spaced)) // 2
        - (not spaced and body.height > 1)
    )
    y = max(body.y, min(y, body.bottom - len(recipe.lines)))
    body = body.shrink((0, body.width > 50, 0, 2 * (body.width > 50)))
    icon_width = 3 * any(frame.icon(deck.card[face].icon) for face in recipe.cards)
    most = max(len(line.cards) for line in recipe.lines)
    text_width = min(max(cell_len(line.text) for line in recipe.lines), body.width - icon_width - 5 - most)
    chip = 4 + max(cell_len(deck.card[face].measure) for face in recipe.cards)
    for line in recipe.lines:
        cards = list(islice(held, len(line.cards)))
        style = look.style("ink" if None in cards else "good_ink", on="card", bold=None in cards)
        x = frame.put(body.x, y, frame.icon(deck.card[line.cards[0]].icon), style, icon_width)
        x = frame.put(x, y, line.text, style, text_width)
        x = frame.put(x, y, f" ({len(line.cards)})", look.style("faint_ink", on="card")) + 1
        pitch = next(
            (cells for cells in (chip + 2, chip, chip - 1, 2) if x + most * cells <= body.right + 1), 1
        )
        for face, have in zip(line.cards, cards, strict=True):
            mark, role = _mark(frame, have)
            words = f"{mark} {deck.card[face].measure}" if pitch > 2 else mark
            frame.put(x, y, words, look.style(role, on="card", bold=have is not None))
            x += pitch
        y += 1 + spaced


def _mark(frame: Frame, have: str | None) -> tuple[str, str]:
    if have is None:
        return frame.glyphs.hollow, "faint_ink"
    return (frame.glyphs.star, "alarm_ink") if have == WILDCARD else (frame.glyphs.tick, "good_ink")
