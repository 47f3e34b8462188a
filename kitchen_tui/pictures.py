"""The drawings of seeds/pictures.toml and the colours behind them, for every front end."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from fractions import Fraction
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import msgspec
import tomli

from kitchen_tui import builtin
from kitchen_tui.games.decks.names import key
from kitchen_tui.games.decks.vessels import MOST_DRAWN, Vessel, portion

Foods = tuple[tuple[str, str], ...]  # each ingredient's name and picture

CLEAR = "."  # a pixel that shows the ground
_INSIDE = "~"  # a pixel of a vessel that its contents may reach
_CONTENTS, _EMPTY, _INK = "U", "W", "K"  # paints
_MEASURE_HEIGHT = 12
APART = 12  # two colours at this `distance` are easy to tell apart
_MID_LIGHTNESS = 49.4  # black and white both have a contrast of 4.58 on it


class Paint(NamedTuple):
    """One colour, chosen for each depth. Rounding would turn browns to olive and creams to pink."""

    full: str
    of_256: int
    of_16: str


class Art(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    ground: Paint
    drawings: tuple[str, ...]  # smallest first; a letter is a pixel


class ArtFile(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    paints: dict[str, Paint]
    ingredients: dict[str, Art]
    cards: dict[str, Art]  # Cook-Off's action cards, by face
    vessels: dict[Vessel, str]  # the drawings that measures are made of


@cache
def art_file() -> ArtFile:
    return msgspec.convert(tomli.loads(builtin.pictures().decode()), ArtFile)


def find(picture: str) -> Art | None:
    """The picture of that name, in any case or number."""
    return _by_key().get(key(picture))


@cache
def _by_key() -> dict[str, Art]:
    return {key(name): art for name, art in (art_file().ingredients | art_file().cards).items()}


@lru_cache(256)
def svg(picture: str) -> str | None:
    """A picture's finest drawing, with no ground. None if there is no such picture."""
    art = find(picture)
    if art is None:
        return None
    lines = art.drawings[-1].split()
    return _svg(len(lines[0]), len(lines), _paths(_runs(lines)))


@lru_cache(256)
def measure_svg(measure: str) -> str | None:
    """A card's measure as a row of cups, spoons or weights, the last partly filled. None if it is no measure.

    All are of one height, so that a small spoon is small, and as wide as they need.
    """
    found = portion(measure)
    if found is None:
        return None
    lines = art_file().vessels[found.vessel].split()
    pitch = len(lines[0]) + 1
    if found.amount <= MOST_DRAWN:
        levels = found.levels
        runs = [run for index, level in enumerate(levels) for run in _vessel(lines, index * pitch, level)]
        return _svg(pitch * len(levels) - 1, _MEASURE_HEIGHT, _paths(runs))
    times = f"×{float(found.amount):.4g}"
    number = (
        f'<text x="{pitch}" y="{_MEASURE_HEIGHT - 1}" font-family="monospace" font-size="10" '
        f'font-weight="bold" fill="{art_file().paints[_INK].full}">{times}</text>'
    )
    return _svg(pitch + 6 * len(times), _MEASURE_HEIGHT, _paths(_vessel(lines, 0, Fraction(1))) + number)


class _Run(NamedTuple):
    """Pixels of one paint, side by side."""

    letter: str
    x: int
    y: float
    length: int
    height: float = 1


def _runs(lines: Sequence[str], left: int = 0, top: int = 0) -> Iterator[_Run]:
    for y, line in enumerate(lines, top):
        x = left
        for letter, pixels in groupby(line):
            length = len(list(pixels))
            if letter != CLEAR:
                yield _Run(letter, x, y, length)
            x += length


def _vessel(lines: Sequence[str], left: int, level: Fraction) -> Iterator[_Run]:
    """A vessel on the floor of the picture, with its inside filled to that level."""
    runs = list(_runs(lines, left, _MEASURE_HEIGHT - len(lines)))
    rows = {run.y for run in runs if run.letter == _INSIDE}
    surface = max(rows) + 1 - len(rows) * float(level)
    for run in runs:
        if run.letter != _INSIDE:
            yield run
            continue
        dry = min(max(surface - run.y, 0), 1)
        if dry > 0:
            yield run._replace(letter=_EMPTY, height=dry)
        if dry < 1:
            yield run._replace(letter=_CONTENTS, y=run.y + dry, height=1 - dry)


def _paths(runs: Iterable[_Run]) -> str:
    """One path for each paint. Separate rectangles would show seams."""
    steps: dict[str, list[str]] = {}
    for letter, x, y, length, height in runs:
        steps.setdefault(letter, []).append(f"M{x} {y:.4g}h{length}v{height:.3g}H{x}z")
    paints = art_file().paints
    return "".join(f'<path fill="{paints[letter].full}" d="{"".join(d)}"/>' for letter, d in steps.items())


def _svg(width: int, height: int, content: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" '
        f'shape-rendering="crispEdges">{content}</svg>'
    )


@lru_cache(16)
def grounds(foods: Foods) -> dict[str, str]:
    """The colour behind each of a deck's ingredients, as "#rrggbb"."""
    return choose_grounds(foods, lambda paint: paint.full, distance)


def choose_grounds(
    foods: Foods, color_of: Callable[[Paint], str], distance_of: Callable[[str, str], float]
) -> dict[str, str]:
    """Each ingredient's ground, whatever their order, on a screen that has its own colours.

    An ingredient keeps its picture's ground unless another in the deck already has one too like it.
    Then it takes the ground that its name hashes to, or the next that is unlike those taken and unlike
    the paints of its drawing.
    """

    def gap(color: str, others: Iterable[str]) -> float:
        return min([APART, *(distance_of(color, other) for other in others)])

    def spare(name: str, art: Art | None, taken: Counter[str]) -> str:
        choices = [color_of(each.ground) for each in art_file().ingredients.values()]
        start = zlib.crc32(key(name).encode()) % len(choices)
        letters = "".join(art.drawings) if art else ""
        paints = [color_of(paint) for letter, paint in art_file().paints.items() if letter in letters]
        return max(
            choices[start:] + choices[:start],
            key=lambda ground: (ground not in paints, -taken[ground], gap(ground, [*taken, *paints])),
        )

    arts = {name: find(picture) for name, picture in sorted(foods, key=lambda food: (key(food[0]), food))}
    chosen: dict[str, str] = {}
    for name, art in arts.items():
        if art and gap(color_of(art.ground), chosen.values()) >= APART:
            chosen[name] = color_of(art.ground)
    for name, art in arts.items():
        if name not in chosen:
            chosen[name] = spare(name, art, Counter(chosen.values()))
    return chosen


def is_dark(color: str) -> bool:
    """Whether white reads better than black on this "#rrggbb"."""
    return _lab(color)[0] < _MID_LIGHTNESS


@lru_cache(8192)
def distance(one: str, other: str) -> float:
    """Between two "#rrggbb". Red against green counts for little, as it does for most colour-blind eyes."""
    lightness, red_green, yellow_blue = (a - b for a, b in zip(_lab(one), _lab(other), strict=True))
    return math.hypot(lightness, red_green / 4, yellow_blue / 2)


@cache
def _lab(color: str) -> tuple[float, float, float]:
    """An sRGB colour in CIELAB, under the D65 white."""
    channels = (byte / 255 for byte in bytes.fromhex(color.removeprefix("#")))
    red, green, blue = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in channels)
    xyz = (
        (0.4124 * red + 0.3576 * green + 0.1805 * blue) / 0.95047,
        0.2126 * red + 0.7152 * green + 0.0722 * blue,
        (0.0193 * red + 0.1192 * green + 0.9505 * blue) / 1.08883,
    )
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in xyz)
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)
