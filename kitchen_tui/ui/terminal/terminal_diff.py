"""Send the terminal only what has changed, which is what a slow SSH link needs.

Textual sends a dirty row from the widget's left edge, the whole screen when the focus moves, and both
colours for every run of text. Without this, a cursor move can cost 11 KB.
"""

import re
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from rich.cells import split_graphemes

from kitchen_tui.ui.terminal.theme import plain_emoji

# All that Textual puts in an update: a move, a style, the end of a row, and text.
_TOKEN = re.compile(r"\x1b\[(\d+);(\d+)H|\x1b\[([\d;]*)m|([^\x1b\n]+)")
_COLOUR = re.compile(r"[34]8;5;\d+|[34]8;2;\d+;\d+;\d+|\d+")
# Terminals disagree about the width of these.
_UNSURE = re.compile(
    "["
    "\u0900-\u109f\u1780-\u17ff"  # the scripts of South and South-East Asia
    "\u200d\ufe0f\U0001f1e6-\U0001f1ff\U0001f3fb-\U0001f3ff"  # the parts of emoji and of flags
    "\U0001f95f-\U0001f97f\U0001f992-\U0001f9bf\U0001f9c1-\U0001faff"  # most emoji since Unicode 9
    "]"
)


class Pen(NamedTuple):
    """Each part is the parameters that select it."""

    effects: tuple[str, ...] = ()
    ink: str = "39"
    paper: str = "49"


Cell = tuple[str, Pen]  # the second cell of a wide character has no text


class TerminalDiff:
    """Remembers what is on the terminal, and cuts from each update what would change nothing."""

    def __init__(self) -> None:
        self._rows: dict[int, list[Cell | None]] = {}

    def forget(self) -> None:
        """A terminal that has been resized, or lent to the shell, may show anything."""
        self._rows.clear()

    def trim(self, update: str) -> str:
        """Return a shorter update with the same effect."""
        out: list[str] = []
        x = y = 0
        wanted = held = Pen()
        cursor: tuple[int, int] | None = None
        for row, column, style, text in _TOKEN.findall(update):
            if row:
                x, y = int(column) - 1, int(row) - 1
            elif not text:
                wanted = _pen(style)
            else:
                cells = _cells(text, wanted)
                start, end = self._record(x, y, cells)
                if start < end:
                    words = "".join(glyph for glyph, _ in cells[start:end])
                    pen = _blank(wanted, held.ink) if words.isspace() else wanted
                    if cursor != (x + start, y):
                        out.append(_move(x + start, y))
                    out.append(_change(held, pen))
                    held = pen
                    if _UNSURE.search(words):
                        out.append(_word_by_word(x + start, y, cells[start:end]))
                        cursor = None
                    else:
                        out.append(words)
                        # Do not count on where a wide character ends.
                        cursor = (x + end, y) if len(words) == end - start else None
                x += len(cells)
        return "".join(out) + ("" if held == Pen() else "\x1b[0m")

    def _record(self, x: int, y: int, cells: tuple[Cell, ...]) -> tuple[int, int]:
        """Record the cells, and return the span of whole words among them that has changed."""
        row = self._rows.setdefault(y, [])
        row += [None] * (x + len(cells) - len(row))
        before, row[x : x + len(cells)] = tuple(row[x : x + len(cells)]), cells
        if before == cells:
            return 0, 0
        changed = [i for i, cell in enumerate(cells) if cell != before[i]]
        start, end = changed[0], changed[-1] + 1
        while start > 0 and " " not in (cells[start][0], cells[start - 1][0]):
            start -= 1
        while end < len(cells) and " " not in (cells[end][0], cells[end - 1][0]):
            end += 1
        return start, end


def _move(x: int, y: int) -> str:
    return f"\x1b[{y + 1};{x + 1}H"


def _word_by_word(x: int, y: int, cells: tuple[Cell, ...]) -> str:
    """Blank the cells from the cursor on, then put each word at its own column.

    A word that a terminal draws narrower than expected then leaves no old letters, and moves no others.
    """
    out = [" " * len(cells)]
    for is_space, run in groupby((glyph for glyph, _ in cells), str.isspace):
        glyphs = list(run)
        if not is_space:
            out += [_move(x, y), plain_emoji("".join(glyphs))]
        x += len(glyphs)
    return "".join(out)


@lru_cache(1024)
def _pen(style: str) -> Pen:
    pen = Pen()
    for code in _COLOUR.findall(style):
        number = int(code.partition(";")[0])
        if 30 <= number <= 39 or 90 <= number <= 97:
            pen = pen._replace(ink=code)
        elif 40 <= number <= 49 or 100 <= number <= 107:
            pen = pen._replace(paper=code)
        elif number:
            pen = pen._replace(effects=(*pen.effects, code))
    return pen


@lru_cache(4096)
def _cells(text: str, pen: Pen) -> tuple[Cell, ...]:
    blank = _blank(pen, "39")
    if text.isascii() and text.isprintable():
        return tuple((glyph, blank if glyph == " " else pen) for glyph in text)
    cells: list[Cell] = []
    for start, end, width in split_graphemes(text)[0]:
        glyph = text[start:end]
        cells += [(glyph, blank if glyph == " " else pen), *[("", pen)] * (width - 1)][:width]
    return tuple(cells)


def _blank(pen: Pen, ink: str) -> Pen:
    """A space shows no ink, unless an effect such as reverse brings it out."""
    return pen if pen.effects else pen._replace(ink=ink)


def _change(old: Pen, new: Pen) -> str:
    codes = []
    if old.effects != new.effects:
        codes = ["0", *new.effects] if old.effects else [*new.effects]
        old = Pen() if old.effects else old
    codes += [code for code, was in ((new.ink, old.ink), (new.paper, old.paper)) if code != was]
    return f"\x1b[{';'.join(codes)}m" if codes else ""
