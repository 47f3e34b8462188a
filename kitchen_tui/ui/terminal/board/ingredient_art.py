"""Each ingredient's colour and half-block picture. The drawings are in seeds/pictures.toml."""

import math
import zlib
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache, lru_cache
from typing import NamedTuple

import msgspec
from rich.color import Color as RichColor
from rich.segment import Segment
from rich.style import Style
from textual.color import Color, Lab, rgb_to_lab

from kitchen_tui import builtin
from kitchen_tui.games.decks.names import key
from kitchen_tui.ui.terminal.theme import Depth, Theme

Picture = tuple[tuple[Segment, ...], ...]

_CLEAR = "."  # a pixel that shows the ground
_APART = 12  # two colours at this `_distance` are easy to tell apart
_MID_LIGHTNESS = 49.4  # black and white both have a contrast of 4.58 on it
_DARK_16 = ("blue", "bright_blue", "magenta")


class Paint(NamedTuple):
    """One colour, chosen for each depth. Rounding would turn browns to olive and creams to pink."""

    full: str
    of_256: int
    of_16: str

    def at(self, depth: Depth) -> str:
        return {"full": self.full, "256": f"color({self.of_256})", "16": self.of_16}[depth]


class Art(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ground: Paint
    drawings: tuple[str, ...]  # smallest first; a letter is a pixel


class ArtFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paints: dict[str, Paint]
    ingredients: dict[str, Art]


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


@cache
def art_file() -> ArtFile:
    return msgspec.toml.decode(builtin.pictures(), type=ArtFile)


@lru_cache(16)
def looks(names: tuple[str, ...], theme: Theme) -> Mapping[str, IngredientLook]:
    """The look of each of a deck's ingredients, whatever their order.

    An ingredient keeps its own ground unless another in the deck already has one too like it.
    """
    depth = theme.depth
    if depth == "none":
        return dict.fromkeys(names, IngredientLook("default", "default"))
    known = {key(name): art for name, art in art_file().ingredients.items()}
    ordered = sorted(set(names), key=lambda name: (key(name), name))
    grounds: dict[str, str] = {}
    for name in ordered:
        art = known.get(key(name))
        if art and _gap(art.ground.at(depth), grounds.values(), depth) >= _APART:
            grounds[name] = art.ground.at(depth)
    found = {}
    for name in ordered:
        drawings = art.drawings if (art := known.get(key(name))) else ()
        if name not in grounds:
            grounds[name] = _spare_ground(name, drawings, Counter(grounds.values()), depth)
        ground = grounds[name]
        found[name] = IngredientLook(ground, _ink(ground, depth), () if theme.ascii else drawings, depth)
    return found


def _spare_ground(name: str, drawings: Sequence[str], taken: Counter[str], depth: Depth) -> str:
    """The ground that the name hashes to, or the next that is unlike those taken and shows the drawings."""
    grounds = [art.ground.at(depth) for art in art_file().ingredients.values()]
    start = zlib.crc32(key(name).encode()) % len(grounds)
    paints = [paint.at(depth) for letter, paint in art_file().paints.items() if letter in "".join(drawings)]
    return max(
        grounds[start:] + grounds[:start],
        key=lambda ground: (
            ground not in paints,
            -taken[ground],
            min(_gap(ground, [*taken, *paints], depth), _APART),
        ),
    )


def _gap(color: str, others: Collection[str], depth: Depth) -> float:
    """How far a colour is from the nearest of the others."""
    if depth == "16":  # each terminal has its own shades, so there is nothing to measure
        return 0 if color in others else math.inf
    return min((_distance(_lab(color), _lab(other)) for other in others), default=math.inf)


def _distance(one: Lab, other: Lab) -> float:
    """Red against green counts for little, as it does for most colour-blind players."""
    return math.hypot(one.L - other.L, (one.a - other.a) / 4, (one.b - other.b) / 2)


@cache
def _lab(color: str) -> Lab:
    return rgb_to_lab(Color(*RichColor.parse(color).get_truecolor()))


def _ink(ground: str, depth: Depth) -> str:
    dark = ground in _DARK_16 if depth == "16" else _lab(ground).L < _MID_LIGHTNESS
    return (Paint("#ffffff", 231, "bright_white") if dark else Paint("#000000", 16, "black")).at(depth)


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
    colors = {letter: paint.at(look.depth) for letter, paint in art_file().paints.items()}
    colors[_CLEAR] = look.ground
    grid = [[colors[letter] for letter in line.center(columns, _CLEAR)] for line in margin + pixels + margin]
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
    text = "".join(" ▄▀█"[2 * (upper != behind) + (lower != behind)] for upper, lower in run)
    return Segment(text, Style(color=front[0] if front else None, bgcolor=behind))
