"""A grid of terminal cells. Comparing two of them tells which cells need sending."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from rich.cells import cell_len, chop_cells, split_graphemes
from rich.segment import Segment
from rich.style import Style
from textual.geometry import Region
from textual.strip import Strip

from kitchen_tui.ui.theme import Align, Theme

TAIL = ""  # the second cell of a wide character


class Canvas:
    def __init__(self, width: int, height: int, theme: Theme) -> None:
        self.width, self.height, self.theme = width, height, theme
        self.glyphs = theme.glyphs
        self.solid = theme.depth != "none" and not theme.ascii  # blocks of colour can stand in for frames
        self._cells = [[" "] * width for _ in range(height)]
        blank = [theme.style()] * width
        self._styles = [blank.copy() for _ in range(height)]

    def put(self, x: int, y: int, text: str, style: Style, width: int = -1, align: Align = "left") -> int:
        """Write literal text, padded or cut to `width` if one is given. Returns the column after it."""
        cells = _cells(text, width, align, self.theme)
        end = x + len(cells)
        if not (cells and 0 <= y < self.height and x >= 0 and end <= self.width):
            return end
        row = self._cells[y]
        # Half a wide character would shift the rest of the row.
        if row[x] == TAIL:
            row[x - 1] = " "
        if end < self.width and row[end] == TAIL:
            row[end] = " "
        row[x:end] = cells
        self._styles[y][x:end] = [style] * len(cells)
        return end

    def fill(self, region: Region, style: Style, glyph: str = " ") -> None:
        x, top, width, height = region
        text = glyph * width
        for y in range(top, top + height):
            self.put(x, y, text, style)

    def paste(self, x: int, y: int, piece: "Canvas") -> None:
        """Copy in a piece that was drawn beforehand, over blank cells."""
        for row in range(piece.height):
            self._cells[y + row][x : x + piece.width] = piece._cells[row]
            self._styles[y + row][x : x + piece.width] = piece._styles[row]

    def is_blank(self, x: int, y: int, width: int) -> bool:
        return x >= 0 and self._styles[y][x : x + width] == [self.theme.style()] * width

    def prose(self, region: Region, text: str, style: Style, align: Align = "left") -> None:
        for row, line in enumerate(self.wrap(text, region.width, region.height)):
            self.put(region.x, region.y + row, line, style, region.width, align)

    def wrap(self, text: str, width: int, rows: int) -> tuple[str, ...]:
        """Break text into at most `rows` lines. The last keeps the overflow, for `put` to cut."""
        lines = _wrap(self.theme.spell(text), max(width, 2))
        return lines if len(lines) <= rows else (*lines[: rows - 1], " ".join(lines[rows - 1 :]))[:rows]

    def changes(self, old: "Canvas") -> Iterator[Region]:
        """One span for each row that differs from a canvas of the same size."""
        for y in range(self.height):
            cells, styles = self._cells[y], self._styles[y]
            old_cells, old_styles = old._cells[y], old._styles[y]
            if cells != old_cells or styles != old_styles:
                changed = [
                    x for x in range(self.width) if cells[x] != old_cells[x] or styles[x] is not old_styles[x]
                ]
                start = changed[0] - (cells[changed[0]] == TAIL)
                end = changed[-1] + 1 + (cell_len(cells[changed[-1]]) == 2)
                yield Region(start, y, end - start, 1)

    def strip(self, y: int) -> Strip:
        cells, styles = self._cells[y], self._styles[y]
        segments: list[Segment] = []
        x = 0
        for _, run in groupby(styles, id):
            end = x + len(list(run))
            text, style = "".join(cells[x:end]), styles[x]
            # A change of style costs some 40 bytes, and a blank shows only its background.
            if segments and _same_ground(segments[-1].style, style):
                if text.isspace():
                    text, style = segments[-1].text + text, segments.pop().style or style
                elif segments[-1].text.isspace():
                    text = segments.pop().text + text
            segments.append(Segment(text, style))
            x = end
        return Strip(segments, self.width)


def _same_ground(one: Style | None, other: Style) -> bool:
    return one is not None and (one.bgcolor, one.reverse) == (other.bgcolor, other.reverse)


@lru_cache(4096)
def _cells(text: str, width: int, align: Align, theme: Theme) -> tuple[str, ...]:
    text = theme.spell(text)
    if width >= 0:
        text = theme.fit(text, width, align)
    cells: list[str] = []
    for start, end, size in split_graphemes(text)[0]:
        cells += [text[start:end], TAIL][:size]
    return tuple(cells)


@lru_cache(512)
def _wrap(text: str, width: int) -> tuple[str, ...]:
    lines: list[str] = []
    for word in text.split():
        if lines and cell_len(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
        else:
            lines += chop_cells(word, width)
    return tuple(lines)
