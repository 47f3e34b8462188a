"""The help dialog: the screen's keys, and the rulebooks."""

from collections.abc import Sequence
from dataclasses import dataclass

from rich import theme as rich_theme
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import VerticalScroll
from textual.widget import Widget
from textual.widgets import Static

from kitchen_tui import builtin, games
from kitchen_tui.ui import actions
from kitchen_tui.ui.theme import Theme
from kitchen_tui.ui.widgets.buttons import ButtonRow
from kitchen_tui.ui.widgets.dialogs import Dialog
from kitchen_tui.ui.widgets.menu import Item

KEYS = "keys"
MARKDOWN_ROLES = {
    "accent": ("h1", "h2", "h3", "h4", "code", "item.bullet", "item.number", "table.header"),
    "muted": ("block_quote", "hr", "link", "link_url", "table.border"),
}


class HelpDialog(Dialog[None]):
    """A page for the keys among `bindings` that have a tooltip, and a page for each game's rules."""

    BINDINGS = [*actions.HELP]

    def __init__(self, game_names: Sequence[str], bindings: Sequence[Binding], note: str = "") -> None:
        super().__init__("Help", wide=True)
        self._pages = {} if self.app.ui_theme.touch else {KEYS: "Keys"}
        self._pages |= {name: f"{games.title(name)} rules" for name in game_names}
        self._page = next(iter(self._pages))
        self._keys, self._note = bindings, note
        self._scroller = VerticalScroll(Static(id="page"))

    def contents(self) -> ComposeResult:
        yield ButtonRow(*self._pages, name="pages")
        yield self._scroller
        yield ButtonRow("close", name="thumb", scrolls=self._scroller)

    def first_focus(self) -> Widget:
        return self._scroller

    def update_widgets(self) -> None:
        tabs = [
            Item(page, label, f"open({page!r})", role="accent" if page == self._page else "text")
            for page, label in self._pages.items()
        ]
        self.query_one("#pages", ButtonRow).show(tabs)
        self.query_one("#thumb", ButtonRow).show([Item("close", "Close", "close")])
        page = self._key_table() if self._page == KEYS else Rulebook(self._page, self.app.ui_theme)
        self.query_one("#page", Static).update(page)

    def _key_table(self) -> Table:
        table = Table.grid(padding=(0, 2))
        table.add_column(style=Style(color=self.app.ui_theme.colors.accent, bold=True), no_wrap=True)
        lines = {binding.tooltip: binding for binding in self._keys if binding.tooltip}
        for tooltip, binding in lines.items():
            table.add_row(Text(self.app.get_key_display(binding)), Text(tooltip))
        if self._note:
            table.add_row("", Text(f"\n{self._note}"))
        return table

    def action_open(self, page: str) -> None:
        self._page = page
        self.update_widgets()
        self._scroller.scroll_home(animate=False)
        self.set_focus(self._scroller)

    def action_turn(self, by: int) -> None:
        pages = list(self._pages)
        self.action_open(pages[(pages.index(self._page) + by) % len(pages)])

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * (self._scroller.size.height - 1))


@dataclass(frozen=True)
class Rulebook:
    """A game's rules, set by rich. Textual's Markdown widget mounts a widget for every paragraph and cell."""

    game: str
    theme: Theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        styles = {
            f"markdown.{part}": self.theme.style(role, "surface", bold=role == "accent")
            for role, parts in MARKDOWN_ROLES.items()
            for part in parts
        }
        with console.use_theme(rich_theme.Theme(styles)):
            rules = Markdown(self.theme.spell(builtin.rulebook(self.game)), hyperlinks=False)
            return list(console.render(rules, options))
