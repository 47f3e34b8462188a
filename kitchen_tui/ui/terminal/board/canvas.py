"""The grid of cells that one piece of a board is painted on."""

from collections.abc import Iterable
from functools import lru_cache
from itertools import groupby

from msgspec import Struct
from rich.cells import split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region, Size
from textual.strip import Strip

from kitchen_tui.ui.terminal.theme import Align, Theme
from kitchen_tui.ui.terminal.wrapping import wrap

_TAIL = ""  # the second cell of a wide character


class Canvas:
    """Cells and their styles. Whatever is written beyond its edges is clipped."""

    def __init__(self, size: Size, theme: Theme) -> None:
        self.width, self.height = size
        self.region, self.theme, self.glyphs = size.region, theme, theme.glyphs
        self._cells = [[" "] * size.width for _ in range(size.height)]
        self._styles = [[theme.style()] * size.width for _ in range(size.height)]

    def put(self, x: int, y: int, text: str, style: Style, width: int = -1, align: Align = "left") -> int:
        """Write literal text, padded or cut to `width` if one is given. Returns the column after it."""
        cells = _cells(text, width, align, self.theme)
        start, end = max(x, 0), min(x + len(cells), self.width)
        if 0 <= y < self.height and start < end:
            row = self._cells[y]
            # Half of a wide character, old or new, would shift the rest of the row.
            if row[start] == _TAIL:
                row[start - 1] = " "
            if end < self.width and row[end] == _TAIL:
                row[end] = " "
            row[start:end] = cells[start - x : end - x]
            if row[start] == _TAIL:
                row[start] = " "
            if cells[end - x : end - x + 1] == (_TAIL,):
                row[end - 1] = " "
            self._styles[y][start:end] = [style] * (end - start)
        return x + len(cells)

    def fill(self, region: Region, style: Style, glyph: str = " ") -> None:
        for y in region.line_range:
            self.put(region.x, y, glyph * region.width, style)

    def paste(self, x: int, y: int, rows: Iterable[Iterable[Segment]]) -> None:
        for row, segments in enumerate(rows, y):
            column = x
            for text, style, _ in segments:
                column = self.put(column, row, text, style or self.theme.style())

    def prose(self, region: Region, text: str, style: Style, align: Align = "left") -> None:
        for y, line in enumerate(wrap(self.theme.spell(text), *region.size), region.y):
            self.put(region.x, y, line, style, region.width, align)

    def is_bare(self, x: int, y: int, ground: str) -> bool:
        """Whether nothing has been drawn on that role's colour there."""
        return self._cells[y][x] == " " and self._styles[y][x].bgcolor == self.theme.style(on=ground).bgcolor

    def strips(self) -> tuple[Strip, ...]:
        return tuple(map(self._strip, self._cells, self._styles))

    def _strip(self, cells: list[str], styles: list[Style]) -> Strip:
        runs = groupby(zip(cells, styles, strict=True), lambda cell: cell[1])
        return Strip([Segment("".join(glyph for glyph, _ in run), style) for style, run in runs], self.width)


class Piece(Struct, frozen=True, kw_only=True):
    """Something on a board, as plain data. It looks the same whenever its fields, size and theme do."""

    pointed: bool = False  # under the cursor, or selected

    def paint(self, canvas: Canvas) -> None:
        raise NotImplementedError


@lru_cache(512)
def paint(piece: Piece, size: Size, theme: Theme) -> tuple[Strip, ...]:
    canvas = Canvas(size, theme)
    piece.paint(canvas)
    return canvas.strips()


@lru_cache(4096)
def _cells(text: str, width: int, align: Align, theme: Theme) -> tuple[str, ...]:
    text = theme.spell(text) if width < 0 else theme.fit(text, width, align)
    cells: list[str] = []
    for start, end, size in split_graphemes(text)[0]:
        cells += [text[start:end], _TAIL][:size]
    return tuple(cells)
