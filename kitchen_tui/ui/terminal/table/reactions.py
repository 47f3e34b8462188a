"""The reactions' buttons, in the title bar."""

from textual.app import ComposeResult
from textual.containers import HorizontalGroup

from kitchen_tui.present.commands import React
from kitchen_tui.present.items import Item
from kitchen_tui.present.reactions import REACTIONS
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.buttons import ItemButton

WITH_WORDS = 150  # columns


class ReactionButton(ItemButton, can_focus=False):
    """A click leaves the keys with the board. Tab reaches the same reactions through the table's menu."""

    def on_mount(self) -> None:
        self.styles.line_pad = 0  # a style sheet may not say 0


class ReactionBar(HorizontalGroup):
    app: ThemedApp

    def compose(self) -> ComposeResult:
        yield from (ReactionButton(f"react-{number}") for number in range(len(REACTIONS)))

    def show(self, *, offered: bool, room: int) -> None:
        """`room` is the cells that the bar's words can spare."""
        theme, width = self.app.ui_theme, self.app.size.width
        items = []
        for reaction in REACTIONS:
            command, icon = React(reaction.name), theme.icon(reaction.emoji)
            words = reaction.words if width >= WITH_WORDS or not icon else ""
            label = " ".join(filter(None, [self.app.key_for(command), icon, words]))
            items.append(Item(reaction.name, label, command))
        cells = sum(theme.width(item.label) + 2 for item in items)
        self.display = offered and not theme.touch and cells <= room
        for item, button in zip(items, self.query(ReactionButton), strict=False):
            button.show(item if self.display else None, width)
