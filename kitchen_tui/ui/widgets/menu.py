"""A column of items, each with its value or its key at the right."""

from functools import partial

from rich.cells import cell_len
from textual.geometry import Size

from kitchen_tui.ui.widgets.canvas import Sheet
from kitchen_tui.ui.widgets.chooser import Chooser, Item


class Menu(Chooser):
    ROWS = 1  # to an item
    column: int | None = None  # where values start, if not at the right
    _top = _count = 0

    def get_content_height(self, container: Size, viewport: Size, width: int) -> int:
        return len(self.items())

    def redraw(self) -> None:
        super().redraw()
        if self.styles.is_auto_height and self._count != len(self.items()):
            self.refresh(layout=True)

    def on_mouse_scroll_down(self) -> None:
        self._scroll(1)

    def on_mouse_scroll_up(self) -> None:
        self._scroll(-1)

    def _scroll(self, by: int) -> None:
        if current := self.current:
            stops = self.stops
            index = [stop.identity for stop in stops].index(current.identity) + by
            self.point(stops[max(0, min(index, len(stops) - 1))])

    def draw(self, sheet: Sheet) -> None:
        items, current, lit = self.items(), self.current, self.lit
        self._count, page = len(items), sheet.height // self.ROWS
        at = [item.identity for item in items].index(current.identity) if current else 0
        if not self._top <= at < self._top + page:
            self._top = at - page // 2  # a jump, so that most moves still repaint two rows
        self._top = max(0, min(self._top, len(items) - page))
        airy = sheet.height >= (self.ROWS + 1) * len(items) - 1 and self.screen.has_class("roomy")
        for y, item in enumerate(items[self._top : self._top + page]):
            self.draw_item(sheet, y * (self.ROWS + airy), item, lit=item.identity == lit)
        glyphs, edge, ink = sheet.theme.glyphs, sheet.width - 1, sheet.ink("accent")
        if self._top:
            sheet.put(edge, 0, glyphs.up, ink, partial(self._scroll, -page))
        if self._top + page < len(items):
            sheet.put(edge, sheet.height - 1, glyphs.down, ink, partial(self._scroll, page))

    def draw_item(self, sheet: Sheet, y: int, item: Item, *, lit: bool) -> None:
        theme, glyphs = sheet.theme, sheet.theme.glyphs
        room = sheet.width - 4 - min(cell_len(item.label), sheet.width // 2) - (5 if item.step else 1)
        value = item.value or (item.key.shown if item.key else "")
        value = theme.fit(value, min(cell_len(value), room))
        if item.step:
            value = f"{glyphs.left} {value} {glyphs.right}"
        x = min(sheet.width - 2 - cell_len(value), self.column or sheet.width)
        label = theme.fit(f"{glyphs.pointer if lit else ' '} {item.label}", x - 1) + " "
        click = self.clicker(item) if item.action or item.hint else None
        sheet.put(0, y, label, theme.badge() if lit else sheet.ink(item.role), click)
        value_ink = sheet.ink("accent" if item.action else "text")
        sheet.put(x, y, theme.fit(value, sheet.width - x), theme.badge() if lit else value_ink, click)
        if item.step:
            back = partial(self.point, item, partial(item.step, -1))
            sheet.put(x - 1, y, f" {glyphs.left} ", theme.badge() if lit else value_ink, back)
