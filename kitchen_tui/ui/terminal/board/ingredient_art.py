"""The pictures and their grounds as a terminal shows them: in half blocks, and in the colours it has."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

from rich.color import Color
from rich.segment import Segment
from rich.style import Style

from kitchen_tui import pictures
from kitchen_tui.games.decks.vessels import MOST_DRAWN, Vessel, portion
from kitchen_tui.pictures import CLEAR, Foods, Paint, art_file
from kitchen_tui.ui.terminal.theme import Depth, Theme

Picture = tuple[tuple[Segment, ...], ...]

# By whether a cell's upper and its lower pixel are inked.
_BLOCKS = {(False, False): " ", (False, True): "▄", (True, False): "▀", (True, True): "█"}
_DARK_16 = ("blue", "bright_blue", "magenta")
_WHITE = Paint("#ffffff", 231, "bright_white")
_BLUE = Paint("#2a6fc4", 26, "blue")
_BLACK = Paint("#000000", 16, "black")


class _VesselGlyphs(NamedTuple):
    """A vessel when full, and when partly so, where "?" stands for the level. Then the same in ASCII."""

    full: str
    part: str
    ascii_full: str
    ascii_part: str


_VESSELS: dict[Vessel, _VesselGlyphs] = {
    "piece": _VesselGlyphs("◆", "?", "O", "?"),
    "cup": _VesselGlyphs("▇⊃", "?⊃", "[#]", "[?]"),
    "small spoon": _VesselGlyphs("•─", "?─", "o-", "?~"),
    "large spoon": _VesselGlyphs("●━", "?━", "O--", "?--"),
    "small weight": _VesselGlyphs("▴", "?·", "^", "?'"),
    "weight": _VesselGlyphs("▲", "?", "A", "?"),
    "large weight": _VesselGlyphs("◢◣", "??", "/#\\", "/?\\"),
    "small glass": _VesselGlyphs("▾", "?·", "v", "?'"),
    "glass": _VesselGlyphs("▼", "?", "V", "?"),
    "jug": _VesselGlyphs("◥◤", "??", "\\#/", "\\?/"),
    "packet": _VesselGlyphs("■", "?", "#", "?"),
}
_LEVELS, _ASCII_LEVELS = "▁▂▃▄▅▆", "._-=+*"  # by eighths, which keeps quarters and thirds apart
_MEASURE_CELLS = 9


@dataclass(frozen=True)
class IngredientLook:
    """How one ingredient is shown on this terminal. Colours are as rich spells them."""

    ground: str
    ink: str
    drawings: tuple[str, ...] = field(default=(), repr=False)
    depth: Depth = "none"

    @property
    def style(self) -> Style:
        return Style.parse(f"{self.ink} on {self.ground}")

    def picture(self, columns: int, rows: int) -> Picture | None:
        """That many cells of ground, around the finest drawing that fits, enlarged as far as it can be."""
        return _picture(self, columns, rows)


@lru_cache(16)
def looks(foods: Foods, theme: Theme) -> Mapping[str, IngredientLook]:
    """The look of each of a deck's ingredients, by name."""
    depth = theme.depth
    if depth == "none":
        return {name: IngredientLook("default", "default") for name, _ in foods}
    distance = _distance_among_16 if depth == "16" else _distance
    grounds = pictures.choose_grounds(foods, lambda paint: color_at(paint, depth), distance)
    found = {}
    for name, picture in foods:
        art = pictures.find(picture)
        drawings = art.drawings if art and not theme.ascii else ()
        found[name] = IngredientLook(grounds[name], _ink(grounds[name], depth), drawings, depth)
    return found


@lru_cache(256)
def measure_glyphs(measure: str, theme: Theme) -> str:
    """A card's measure in a few cells: "▇⊃▄⊃" is 1 1/2 cups, and "◆◆" is 2. Empty if it is no measure."""
    found = portion(measure)
    if found is None:
        return ""
    vessel = _VESSELS[found.vessel]
    if theme.ascii:
        full, part, levels, times = vessel.ascii_full, vessel.ascii_part, _ASCII_LEVELS, "x"
    else:
        full, part, levels, times = vessel.full, vessel.part, _LEVELS, "×"
    if found.amount > MOST_DRAWN or math.ceil(found.amount) * len(full) > _MEASURE_CELLS:
        return f"{full}{times}{float(found.amount):.4g}"
    whole, rest = divmod(found.amount, 1)
    if not rest:
        return full * whole
    eighths = min(max(round(8 * rest), 1), len(levels))
    return full * whole + part.replace("?", levels[eighths - 1])


def measure_style(theme: Theme) -> Style:
    """Blue on a card. In ink, a cup at the card's edge would look like a bite out of it."""
    return Style(color=color_at(_BLUE, theme.depth), bgcolor=theme.colors.card)


def color_at(paint: Paint, depth: Depth) -> str:
    return {"full": paint.full, "256": f"color({paint.of_256})", "16": paint.of_16}[depth]


def _distance(one: str, other: str) -> float:
    return pictures.distance(_hex(one), _hex(other))


def _distance_among_16(one: str, other: str) -> float:
    """Each terminal has its own shades, so there is nothing to measure."""
    return 0 if one == other else math.inf


@cache
def _hex(color: str) -> str:
    return Color.parse(color).get_truecolor().hex


def _ink(ground: str, depth: Depth) -> str:
    dark = ground in _DARK_16 if depth == "16" else pictures.is_dark(_hex(ground))
    return color_at(_WHITE if dark else _BLACK, depth)


@lru_cache(512)
def _picture(look: IngredientLook, columns: int, rows: int) -> Picture | None:
    for drawing in reversed(look.drawings):
        lines = drawing.split()
        if scale := max(0, min(columns // len(lines[0]), 2 * rows // len(lines))):
            break
    else:
        return None
    pixels = ["".join(letter * scale for letter in line) for line in lines for _ in range(scale)]
    margin = [""] * (rows - len(pixels) // 2)
    colors = {letter: color_at(paint, look.depth) for letter, paint in art_file().paints.items()}
    colors[CLEAR] = look.ground
    grid = [[colors[letter] for letter in line.center(columns, CLEAR)] for line in margin + pixels + margin]
    return tuple(tuple(map(_segment, _runs(*grid[top : top + 2]))) for top in range(0, len(grid), 2))


def _runs(upper: Sequence[str], lower: Sequence[str]) -> Iterator[list[tuple[str, str]]]:
    """A row's cells in the longest runs of two colours. One style draws each, which saves bytes."""
    run: list[tuple[str, str]] = []
    colors: set[str] = set()
    for cell in zip(upper, lower, strict=True):
        if len(colors.union(cell)) > 2:
            yield run
            run, colors = [], set()
        run.append(cell)
        colors.update(cell)
    yield run


def _segment(run: Sequence[tuple[str, str]]) -> Segment:
    # The colour that fills most cells goes behind: a space is a third of a block's bytes, and has no seams.
    colors = dict.fromkeys(color for cell in run for color in cell)
    behind, *front = sorted(colors, key=lambda color: -run.count((color, color)))
    text = "".join(_BLOCKS[upper != behind, lower != behind] for upper, lower in run)
    return Segment(text, Style(color=front[0] if front else None, bgcolor=behind))
