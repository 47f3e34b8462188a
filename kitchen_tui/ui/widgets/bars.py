"""The one-row parts of a screen: its header, its buttons and its keys."""

from collections.abc import Callable
from typing import NamedTuple

from rich.cells import cell_len

from kitchen_tui.ui.widgets.canvas import Action, Canvas, Sheet
from kitchen_tui.ui.widgets.chooser import Chooser, Item


class Heading(NamedTuple):
    game: str
    title: str
    aside: str = ""
    alert: str = ""  # takes the place of the game and the title


class Header(Canvas):
    ground = "surface"

    def __init__(self, heading: Callable[[], Heading], click: Action | None = None) -> None:
        super().__init__()
        self._heading, self._click = heading, click

    def draw(self, sheet: Sheet) -> None:
        theme, heading = sheet.theme, self._heading()
        aside = theme.fit(heading.aside, min(cell_len(heading.aside), sheet.width * 5 // 8))
        edge = sheet.width - cell_len(aside) - 2 if aside else sheet.width
        if heading.alert:
            sheet.put(0, 0, theme.fit(f" {heading.alert}", edge), theme.badge("alarm"), self._click)
        else:
            x = sheet.put(0, 0, f" {heading.game} ", theme.badge("accent"))
            sheet.put(x, 0, theme.fit(f" {heading.title}", edge - x), sheet.ink(bold=True))
        sheet.put(edge + 1, 0, aside, sheet.ink("muted"), self._click)


class Buttons(Chooser):
    ACROSS = True

    def draw(self, sheet: Sheet) -> None:
        theme, lit, x = sheet.theme, self.lit, 1
        for item in self.items():
            if item.identity == lit:
                text, style = f"{theme.glyphs.pointer} {item.label}  ", theme.badge()
            elif theme.depth in ("16", "none"):
                text, style = f"[ {item.label} ]", sheet.ink(item.role)
            else:
                face = "surface" if sheet.ground == "background" else "background"
                text, style = f"  {item.label}  ", theme.style(item.role, face, bold=bool(item.action))
            x = sheet.put(x, 0, text, style, self.clicker(item)) + 1


class KeyBar(Chooser):
    """The keys that work now. Where they do not all fit, the first, which are the most obvious, go."""

    ACROSS = True
    FOCUS_ON_CLICK = False
    ground = "surface"

    def draw(self, sheet: Sheet) -> None:
        items, lit, x = list(self.items()), self.lit, 0
        while items and sum(_width(item) for item in items) > sheet.width:
            items.remove(next((item for item in items if not item.action), items[0]))
        for item in items:
            key, label = sheet.ink("accent", bold=True), sheet.ink("text" if item.action else "muted")
            if item.identity == lit:
                key = label = sheet.theme.badge()
            elif item.role != "text":
                key = label = sheet.theme.badge(item.role) if lit is None else sheet.ink(item.role, bold=True)
            click = item.action or item.click
            x = sheet.put(x, 0, f" {_shown(item)}", key, click)
            x = sheet.put(x, 0, f" {item.label} ", label, click)


def _shown(item: Item) -> str:
    return item.key.shown if item.key else ""


def _width(item: Item) -> int:
    return cell_len(_shown(item) + item.label) + 3
