"""Large capitals and digits, drawn in half blocks."""

import unicodedata
from collections.abc import Iterator
from functools import cached_property, lru_cache
from itertools import groupby

from rich.cells import cell_len

from kitchen_tui.ui.ascii import to_ascii
from kitchen_tui.ui.terminal.theme import Theme

Glyph = list[str]  # rows of pixels

_RESPELT = str.maketrans({"’": "'", "…": ".", "\u00a0": " ", "\u202f": " "})
_ACCENTS = {
    "\u0301": "...##.",
    "\u0300": ".##...",
    "\u0302": "..##..",
    "\u0308": "##..##",
    "\u0303": "######",
}


class Font:
    """In each block of the sheet, a line of characters stands over their pixels."""

    def __init__(self, sheet: str, space: int, *, reads_in_ascii: bool) -> None:
        self._sheet, self._space, self.reads_in_ascii = sheet, space, reads_in_ascii

    @cached_property
    def _glyphs(self) -> dict[str, Glyph]:
        glyphs = {}
        for block in self._sheet.strip().split("\n\n"):
            for character, *rows in zip(*(line.split() for line in block.splitlines()), strict=True):
                glyphs[character] = rows
        return glyphs | {" ": ["." * self._space] * len(glyphs["A"])}

    def can_draw(self, text: str) -> bool:
        return all(letter in self._glyphs for letter, _ in _letters(text))

    def draw(self, text: str, theme: Theme, scale: int = 1, *, accents: bool = False) -> tuple[str, ...]:
        """Rows of one width. With `accents`, there is a row above for them.

        Characters that the font lacks, such as Chinese, are written as they are in the middle row.
        """
        return _draw(self, theme.spell(text), theme, scale, accents)

    def pixels(self, letters: list[tuple[str, str]], *, accents: bool) -> Glyph:
        glyphs = []
        for letter, marks in letters:
            glyph = self._glyphs[letter]
            glyphs.append([*_accent(marks, len(glyph[0])), *glyph] if accents else glyph)
        return [".".join(rows) for rows in zip(*glyphs, strict=True)]

    def height(self, scale: int, *, accents: bool) -> int:
        return ((len(self._glyphs["A"]) + 2 * accents) * scale + 1) // 2


@lru_cache(256)
def _draw(font: Font, text: str, theme: Theme, scale: int, accents: bool) -> tuple[str, ...]:
    height, parts = font.height(scale, accents=accents), []
    for is_drawn, run in groupby(_clusters(text), font.can_draw):
        words = "".join(run)
        if is_drawn and (font.reads_in_ascii or not theme.ascii):
            pixels = font.pixels(list(_letters(words)), accents=accents)
            rows = [row for row in pixels for _ in range(scale)]
            margin = ["." * len(rows[0])] * (len(rows) % 2)
            parts.append(_in_blocks(rows + margin if accents else margin + rows, theme, scale))
        else:
            parts.append([words if y == height // 2 else " " * cell_len(words) for y in range(height)])
    return tuple(" ".join(part[y] for part in parts) for y in range(height))


def _clusters(text: str) -> list[str]:
    """Each character, with the marks that belong to it."""
    clusters: list[str] = []
    for character in text:
        if clusters and not cell_len(character):
            clusters[-1] += character
        else:
            clusters.append(character)
    return clusters


def _letters(text: str) -> Iterator[tuple[str, str]]:
    """Each capital, and the accents on it. Ł is L, and ß is SS."""
    for cluster in _clusters(text.translate(_RESPELT).upper()):
        parts = unicodedata.normalize("NFD", cluster)
        letter, marks = parts[0], parts[1:]
        is_latin = unicodedata.name(letter, "").startswith("LATIN")
        for each in to_ascii(letter).upper() if is_latin else letter:
            yield each, marks


def _accent(marks: str, width: int) -> Glyph:
    shape = _ACCENTS.get(marks[:1], "")
    cut = max(len(shape) - width, 0) // 2
    return [shape[cut : cut + width].center(width, "."), "." * width]


def _in_blocks(rows: Glyph, theme: Theme, scale: int) -> list[str]:
    blocks = {"..": " ", "#.": "▀", ".#": "▄", "##": "█"}
    if theme.ascii:
        blocks = {"..": " ", "#.": '"', ".#": "m", "##": "#"}
    return [
        "".join(blocks[upper + lower] * scale for upper, lower in zip(*rows[y : y + 2], strict=True))
        for y in range(0, len(rows), 2)
    ]


BOLD = Font(
    """
A      B      C      D      E     F     G      H      I  J     K      L     M       N
.####. #####. .####. #####. ##### ##### .####. ##..## ## ...## ##..## ##... ##...## ##..##
##..## ##..## ##..## ##..## ##... ##... ##..## ##..## ## ...## ##.##. ##... ###.### ###.##
##..## ##..## ##.... ##..## ##... ##... ##.... ##..## ## ...## ####.. ##... ####### ######
###### #####. ##.... ##..## ####. ####. ##.### ###### ## ...## ###... ##... ##.#.## ######
##..## ##..## ##.... ##..## ##... ##... ##..## ##..## ## ...## ####.. ##... ##...## ##.###
##..## ##..## ##..## ##..## ##... ##... ##..## ##..## ## ##.## ##.##. ##... ##...## ##..##
##..## #####. .####. #####. ##### ##... .##### ##..## ## .###. ##..## ##### ##...## ##..##

O      P      Q      R      S      T      U      V      W       X      Y      Z
.####. #####. .####. #####. .##### ###### ##..## ##..## ##...## ##..## ##..## ######
##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...## ##..## ##..## ....##
##..## ##..## ##..## ##..## ##.... ..##.. ##..## ##..## ##...## .####. ##..## ...##.
##..## #####. ##..## #####. .####. ..##.. ##..## ##..## ##.#.## ..##.. .####. ..##..
##..## ##.... ##.### ##.##. ....## ..##.. ##..## ##..## ####### .####. ..##.. .##...
##..## ##.... ##.##. ##..## ....## ..##.. ##..## .####. ###.### ##..## ..##.. ##....
.####. ##.... .##.## ##..## #####. ..##.. .####. ..##.. ##...## ##..## ..##.. ######

0      1    2      3      4      5      6      7      8      9
.####. .##. .####. #####. ##..## ###### .####. ###### .####. .####.
##..## ###. ##..## ....## ##..## ##.... ##.... ....## ##..## ##..##
##..## .##. ....## ....## ##..## #####. ##.... ...##. ##..## ##..##
##..## .##. ...##. .####. ###### ....## #####. ..##.. .####. .#####
##..## .##. ..##.. ....## ....## ....## ##..## ..##.. ##..## ....##
##..## .##. .##... ....## ....## ##..## ##..## ..##.. ##..## ....##
.####. #### ###### #####. ....## .####. .####. ..##.. .####. .####.

$     !  ¡  ?     '  .  ,  :  -    +
..#.. ## ## ####. ## .. .. .. .... .....
.#### ## .. ...## ## .. .. ## .... ..#..
#.#.. ## ## ...## #. .. .. ## .... ..#..
.###. ## ## .###. .. .. .. .. #### #####
..#.# ## ## .##.. .. .. ## ## .... ..#..
####. .. ## ..... .. ## ## ## .... ..#..
..#.. ## ## .##.. .. ## #. .. .... .....
""",
    space=2,
    reads_in_ascii=True,
)

SMALL = Font(
    """
A   B   C   D   E   F   G    H   I J   K   L   M     N    O    P   Q    R   S   T   U   V   W
.#. ##. .## ##. ### ### .### #.# # ..# #.# #.. #...# #..# .##. ##. .##. ##. .## ### #.# #.# #...#
#.# #.# #.. #.# #.. #.. #... #.# # ..# #.# #.. ##.## ##.# #..# #.# #..# #.# #.. .#. #.# #.# #...#
### ##. #.. #.# ##. ##. #.## ### # ..# ##. #.. #.#.# #.## #..# ##. #..# ##. .#. .#. #.# #.# #.#.#
#.# #.# #.. #.# #.. #.. #..# #.# # #.# #.# #.. #...# #..# #..# #.. #.#. #.# ..# .#. #.# #.# ##.##
#.# ##. .## ##. ### #.. .##. #.# # .#. #.# ### #...# #..# .##. #.. .#.# #.# ##. .#. ### .#. #...#

X   Y   Z   0    1  2   3   4   5   6   7   8   9   ! ¡ ?   ' . , : -  +
#.# #.# ### .##. .# ### ### #.# ### ### ### ### ### # # ##. # . . . .. ...
#.# #.# ..# #..# ## ..# ..# #.# #.. #.. ..# #.# #.# # . ..# # . . # .. .#.
.#. .#. .#. #..# .# ### .## ### ### ### ..# ### ### # # .#. . . . . ## ###
#.# .#. #.. #..# .# #.. ..# ..# ..# #.# ..# #.# ..# . # ... . . # # .. .#.
#.# .#. ### .##. .# ### ### ..# ### ### ..# ### ### # # .#. . # # . .. ...
""",
    space=1,
    reads_in_ascii=False,
)
