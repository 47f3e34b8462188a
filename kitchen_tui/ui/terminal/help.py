"""The help dialog: the screen's keys, and the rulebooks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich import theme as rich_theme
from rich.console import Console, ConsoleOptions, RenderResult
from rich.markdown import Markdown
from rich.style import Style
from rich.table import Table
from rich.text import Text
from textual.binding import Binding
from textual.widgets import Static

from kitchen_tui import builtin, games
from kitchen_tui.games.options import Settings
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.theme import Theme
from kitchen_tui.ui.terminal.widgets.dialogs import TabbedDialog

KEYS = "keys"
MARKDOWN_ROLES = {
    "accent": ("h1", "h2", "h3", "h4", "code", "item.bullet", "item.number", "table.header"),
    "muted": ("block_quote", "hr", "link", "link_url", "table.border"),
}


class HelpDialog(TabbedDialog):
    """A page for the keys among `bindings` that have a tooltip, and a page for each game's rules."""

    BINDINGS = [*keys.HELP]

    def __init__(self, rules: Mapping[str, Settings | None], bindings: Sequence[Binding]) -> None:
        """`rules` has the games to explain, each with the options that it is played by, if they are known."""
        super().__init__(tr("Help"), Static(id="page"), next(iter(rules)) if self.app.touch else KEYS)
        self._pages = {} if self.app.touch else {KEYS: tr("Keys")}
        self._pages |= {name: tr("{game} rules", game=games.title(name)) for name in rules}
        self._rules, self._keys = rules, bindings

    def follow_changes(self) -> None:
        """Nothing that happens at the table changes it."""

    def tabs(self) -> dict[str, str]:
        return self._pages

    def update_widgets(self) -> None:
        super().update_widgets()
        page = self.query_one("#page", Static)
        if self.page == KEYS:
            page.update(self._key_table())
        else:
            page.update(Rulebook(builtin.rulebook(self.page, self._rules[self.page]), self.app.ui_theme))

    def _key_table(self) -> Table:
        table = Table.grid(padding=(0, 2))
        table.add_column(style=Style(color=self.app.ui_theme.colors.accent, bold=True), no_wrap=True)
        lines = {binding.tooltip: binding for binding in self._keys if binding.tooltip}
        for tooltip, binding in lines.items():
            table.add_row(Text(self.app.get_key_display(binding)), Text(tr(tooltip)))
        if self.app.services is None:  # a guest
            advice = tr(
                "Over SSH, if a lost connection leaves your terminal printing junk, "
                "type reset and press Enter."
            )
            table.add_row("", Text(f"\n{advice}"))
        return table


@dataclass(frozen=True)
class Rulebook:
    """A game's rules, set by rich. Textual's Markdown widget mounts a widget for every paragraph and cell."""

    markdown: str
    theme: Theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        styles = {
            f"markdown.{part}": self.theme.style(role, "surface", bold=role == "accent")
            for role, parts in MARKDOWN_ROLES.items()
            for part in parts
        }
        with console.use_theme(rich_theme.Theme(styles)):
            rules = Markdown(self.theme.spell(self.markdown), hyperlinks=False)
            return list(console.render(rules, options))
