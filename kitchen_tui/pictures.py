"""The drawings of seeds/pictures.toml and the colours behind them, for every front end."""

import math
import zlib
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import cache, lru_cache
from itertools import groupby
from typing import NamedTuple

import msgspec

from kitchen_tui import builtin
from kitchen_tui.games.decks.names import key

Foods = tuple[tuple[str, str], ...]  # each ingredient's name and picture

CLEAR = "."  # a pixel that shows the ground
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


@cache
def art_file() -> ArtFile:
    return msgspec.toml.decode(builtin.pictures(), type=ArtFile)


def find(picture: str) -> Art | None:
    """The picture of that name, in any case or number."""
    return _by_key().get(key(picture))


@cache
def _by_key() -> dict[str, Art]:
    return {key(name): art for name, art in art_file().ingredients.items()}


@lru_cache(256)
def svg(picture: str) -> str | None:
    """A picture's finest drawing, with no ground. None if there is no such picture."""
    art = find(picture)
    if art is None:
        return None
    return _svg_of(art.drawings[-1].split())


def _svg_of(lines: Sequence[str]) -> str:
    """One path for each paint, with a rectangle for each run of it in a row."""
    runs: dict[str, list[str]] = {}
    for y, line in enumerate(lines):
        x = 0
        for letter, pixels in groupby(line):
            length = len(list(pixels))
            if letter != CLEAR:
                runs.setdefault(letter, []).append(f"M{x} {y}h{length}v1H{x}z")
            x += length
    paints = art_file().paints
    paths = [f'<path fill="{paints[letter].full}" d="{"".join(steps)}"/>' for letter, steps in runs.items()]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {len(lines[0])} {len(lines)}" '
        f'shape-rendering="crispEdges">{"".join(paths)}</svg>'
    )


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
