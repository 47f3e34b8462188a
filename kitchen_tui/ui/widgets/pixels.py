"""Small pictures, two pixels to a cell."""

from collections.abc import Mapping, Sequence

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip

from kitchen_tui.ui.widgets.canvas import Sheet


def paint(sheet: Sheet, x: int, y: int, art: Sequence[str], colors: Mapping[str, str], scale: int) -> None:
    """Each letter of `art` is a pixel in `colors`; any other character lets the ground show."""
    rows = [[colors.get(pixel) for pixel in row for _ in range(scale)] for row in art for _ in range(scale)]
    ground = getattr(sheet.theme.colors, sheet.ground)
    for line, pair in enumerate(zip(rows[::2], rows[1::2], strict=True), y):
        sheet.paste(x, line, Strip([_cell(top, low, ground) for top, low in zip(*pair, strict=True)]))


def _cell(top: str | None, low: str | None, ground: str) -> Segment:
    if top == low:
        return Segment("█" if top else " ", Style(color=top or ground, bgcolor=ground))
    if top is None:
        return Segment("▄", Style(color=low, bgcolor=ground))
    return Segment("▀", Style(color=top, bgcolor=low or ground))
