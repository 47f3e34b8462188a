"""Widgets that draw themselves row by row. Text put on a sheet is never read as markup."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Region, Size
from textual.strip import Strip
from textual.widget import Widget

from kitchen_tui.ui.theme import Theme

if TYPE_CHECKING:
    from kitchen_tui.ui.app import Kitchen

Action = Callable[[], object]


class Sheet:
    """One drawing of a canvas, with the places in it that can be clicked."""

    def __init__(self, theme: Theme, size: Size, ground: str) -> None:
        self.theme, self.size, self.ground = theme, size, ground
        self.width, self.height = size
        self.rows = [Strip.blank(self.width, theme.style(on=ground))] * self.height
        self.spots: list[tuple[Region, Action]] = []

    def ink(self, role: str = "text", *, bold: bool = False) -> Style:
        return self.theme.style(role, self.ground, bold=bold)

    def put(self, x: int, y: int, text: str, style: Style, click: Action | None = None) -> int:
        """Write text, and return the column after it."""
        strip = Strip([Segment(self.theme.spell(text), style)])
        self.paste(x, y, strip)
        if click:
            self.spots.append((Region(x, y, strip.cell_length, 1), click))
        return x + strip.cell_length

    def paste(self, x: int, y: int, strip: Strip) -> None:
        if 0 <= y < self.height and 0 <= x < self.width:
            row = self.rows[y]
            joined = Strip.join([row.crop(0, x), strip, row.crop(x + strip.cell_length)])
            self.rows[y] = joined.crop(0, self.width).simplify()


class Canvas(Widget):
    app: "Kitchen"

    def __init__(self, name: str | None = None, title: str = "") -> None:
        super().__init__(id=name, classes="panel" if title else None)
        self.border_title = title
        self._sheet: Sheet | None = None

    @property
    def ground(self) -> str:
        """The role of the colour behind it."""
        return getattr(self.parent, "ground", "background")

    def draw(self, sheet: Sheet) -> None:
        raise NotImplementedError

    def redraw(self) -> None:
        """Send the terminal only the rows that changed: it may be at the far end of a slow link."""
        old, self._sheet = self._sheet, None
        if old is None or old.size != self.size:
            self.refresh()
            return
        for y, (before, after) in enumerate(zip(old.rows, self.sheet.rows, strict=True)):
            if before != after:
                self.refresh(Region(0, y, old.width, 1))

    @property
    def sheet(self) -> Sheet:
        if self._sheet is None or self._sheet.size != self.size:
            self._sheet = Sheet(self.app.ui_theme, self.size, self.ground)
            self.draw(self._sheet)
        return self._sheet

    def render_line(self, y: int) -> Strip:
        rows = self.sheet.rows
        return rows[y] if y < len(rows) else Strip.blank(self.size.width)

    def on_click(self, event: events.Click) -> None:
        if (at := event.get_content_offset(self)) is None:
            return
        for region, click in reversed(self.sheet.spots):
            if region.contains_point(at):
                click()
                return

    def wrap(self, text: str, width: int) -> list[str]:
        return [
            line.plain.rstrip()
            for line in Text(self.app.ui_theme.spell(text)).wrap(self.app.console, max(1, width))
        ]


class Prose(Canvas):
    """Paragraphs, each with the role of its colour. It asks for as many rows as they need."""

    def __init__(self, paragraphs: Callable[[], Sequence[tuple[str, str]]], name: str | None = None) -> None:
        super().__init__(name)
        self._paragraphs = paragraphs

    def lines(self, width: int) -> list[tuple[str, str]]:
        return [(line, role) for text, role in self._paragraphs() for line in self.wrap(text, width - 2)]

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.lines(width))

    def redraw(self) -> None:
        super().redraw()
        if self.styles.is_auto_height and len(self.lines(self.size.width)) != self.size.height:
            self.refresh(layout=True)

    def draw(self, sheet: Sheet) -> None:
        lines = self.lines(sheet.width)
        for y, (line, role) in enumerate(lines[: sheet.height]):
            cut = sheet.theme.glyphs.more if y == sheet.height - 1 < len(lines) - 1 else ""
            sheet.put(1, y, line + cut, sheet.ink(role))
