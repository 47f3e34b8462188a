"""The help dialog: this screen's keys, and the rulebooks."""

from collections.abc import Sequence
from functools import partial

from rich.console import Console
from rich.markdown import Markdown
from rich.segment import Segment
from rich.theme import Theme as RichTheme
from textual.app import ComposeResult
from textual.binding import Binding
from textual.strip import Strip

from kitchen_tui import builtin, games
from kitchen_tui.ui import keys
from kitchen_tui.ui.theme import Theme
from kitchen_tui.ui.widgets.canvas import Canvas, Sheet
from kitchen_tui.ui.widgets.chooser import Item, legend
from kitchen_tui.ui.widgets.dialogs import Dialog

Keys = Sequence[tuple[str, str]]
KEY_CELLS = 14
MARKDOWN_ROLES = {
    "accent": ("h1", "h2", "h3", "h4", "code", "item.bullet", "item.number", "table.header"),
    "muted": ("block_quote", "hr", "link", "link_url", "table.border"),
}


class Help(Dialog):
    def __init__(self, names: Sequence[str], shortcuts: Keys) -> None:
        super().__init__("Help", "wide")
        self._book = Book(names, shortcuts)

    def compose(self) -> ComposeResult:
        yield self._book

    def commands(self) -> Sequence[Item]:
        return [
            legend("up/down", "scroll"),
            legend("left/right", "turn to the rules or the keys"),
            Item("close", self.close, keys.DONE),
        ]


class Book(Canvas, can_focus=True):
    BINDINGS = [
        Binding("up", "scroll(-1)", priority=True),
        Binding("down", "scroll(1)", priority=True),
        Binding("pageup", "page(-1)", priority=True),
        Binding("pagedown,space", "page(1)", priority=True),
        Binding("left", "turn(-1)", priority=True),
        Binding("right,tab", "turn(1)", priority=True),
    ]

    def __init__(self, names: Sequence[str], shortcuts: Keys) -> None:
        super().__init__()
        self._tabs = {"Keys": ""} | {f"{games.load(name).title} rules": name for name in names}
        self._shortcuts = shortcuts
        self._tab = self._top = 0
        self._set: dict[tuple[str, int], list[Strip]] = {}

    def action_scroll(self, rows: int) -> None:
        self._top += rows
        self.redraw()

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * (self.size.height - 3))

    def action_turn(self, by: int) -> None:
        self._tab, self._top = (self._tab + by) % len(self._tabs), 0
        self.redraw()

    def on_mouse_scroll_down(self) -> None:
        self.action_scroll(3)

    def on_mouse_scroll_up(self) -> None:
        self.action_scroll(-3)

    def draw(self, sheet: Sheet) -> None:
        theme, x = sheet.theme, 1
        for tab, label in enumerate(self._tabs):
            style = theme.badge() if tab == self._tab else sheet.ink("accent")
            x = sheet.put(x, 0, f" {label} ", style, partial(self.action_turn, tab - self._tab)) + 1
        lines, room = self._lines(sheet), sheet.height - 2
        self._top = max(0, min(self._top, len(lines) - room))
        for y, line in enumerate(lines[self._top : self._top + room], 2):
            sheet.paste(2, y, line)
        edge, arrow = sheet.width - 2, sheet.ink("accent")
        if self._top:
            sheet.put(edge, 2, theme.glyphs.up, arrow, partial(self.action_page, -1))
        if self._top + room < len(lines):
            sheet.put(edge, sheet.height - 1, theme.glyphs.down, arrow, partial(self.action_page, 1))

    def _lines(self, sheet: Sheet) -> list[Strip]:
        name, width = list(self._tabs.values())[self._tab], max(10, sheet.width - 5)
        if not name:
            key, plain = sheet.ink("accent", bold=True), sheet.ink()
            return [
                Strip([Segment(sheet.theme.fit("" if row else shown, KEY_CELLS), key), Segment(line, plain)])
                for shown, does in self._shortcuts
                for row, line in enumerate(self.wrap(does, width - KEY_CELLS))
            ]
        if (name, width) not in self._set:
            self._set[name, width] = typeset(builtin.rulebook(name), sheet.theme, width)
        return self._set[name, width]


def typeset(markdown: str, theme: Theme, width: int) -> list[Strip]:
    styles = {
        f"markdown.{part}": theme.style(role, "surface", bold=role == "accent")
        for role, parts in MARKDOWN_ROLES.items()
        for part in parts
    }
    console = Console(width=width, theme=RichTheme(styles))
    text = Markdown(theme.spell(markdown), hyperlinks=False, style=theme.style(on="surface"))
    lines = console.render_lines(text, pad=False, style=theme.style(on="surface"))
    return [Strip([Segment(theme.spell(part.text), part.style) for part in line]) for line in lines]
