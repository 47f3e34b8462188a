"""A QR code as rows of text, two modules to a cell."""

import re
from functools import lru_cache
from typing import Any, NamedTuple

# Black on white whatever the theme: not every camera reads an inverted code.
DARK, LIGHT = "#000000", "#ffffff"
BORDER = 2  # half of what the standard asks for, so that the code fits beside the lobby at 80x24


class Cell(NamedTuple):
    glyph: str
    ink: str
    paper: str


# Apple's Terminal draws block glyphs short of the cell's top, and the gaps would streak the code. So the
# background paints a whole cell, or its upper half, and a glyph only ever paints a lower half.
_PAINTED = {
    "█": Cell(" ", DARK, LIGHT),
    "▀": Cell("▄", DARK, LIGHT),
    "▄": Cell("▄", LIGHT, DARK),
    " ": Cell(" ", LIGHT, DARK),
}


def qr_cells(link: str) -> list[list[Cell]]:
    """The code for a terminal that has colour, row by row."""
    return [[_PAINTED[glyph] for glyph in row] for row in qr_rows(link)]


def inverted(rows: str) -> str:
    """For a light terminal with no colour, whose ink is dark."""
    return rows.translate(str.maketrans("█▀▄ ", " ▄▀█"))


@lru_cache(4)
def qr_rows(link: str) -> tuple[str, ...]:
    """The code for where there is no colour. The light modules are drawn, which suits a dark terminal."""
    import segno

    # Digits and punctuation pack tighter as a segment of their own. Any IPv4 link then fits 15 rows.
    segments: Any = [part for part in re.split(r"(://[\d.:]+/)", link) if part]
    dark = [list(row) for row in segno.make_qr(segments, error="L").matrix_iter(border=BORDER)]
    dark.append([0] * len(dark))  # there is an odd number of rows
    return tuple(
        "".join("█▀▄ "[2 * upper + lower] for upper, lower in zip(*pair, strict=True))
        for pair in zip(dark[::2], dark[1::2], strict=True)
    )
