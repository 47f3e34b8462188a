"""Pasting a recipe, and reading the report."""

from collections.abc import Mapping

from textual import events
from textual.app import ComposeResult
from textual.widgets import TextArea

from kitchen_tui.importing.reading.files import MAX_NOTE
from kitchen_tui.importing.report import Section
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, close_item
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.commands import Submit
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import Dialog, TabbedDialog
from kitchen_tui.ui.terminal.widgets.page import Prose


class RecipeBox(TextArea):
    def on_paste(self, event: events.Paste) -> None:
        """A paste may hold control characters, which the box would pass to the terminal."""
        lines = event.text[:MAX_NOTE].splitlines()
        event.text = "\n".join("".join(map(_harmless, line)) for line in lines)


def _harmless(character: str) -> str:
    if character.isprintable():
        return character
    return " " if character.isspace() else ""


class PasteDialog(Dialog[str], inherit_bindings=False):
    BINDINGS = [*keys.PASTE_DIALOG, *keys.TABS]
    FIRST_FOCUS = "RecipeBox"

    def __init__(self) -> None:
        super().__init__(
            tr("Paste"), tr("Put the recipe's name first, and then one ingredient to a line."), wide=True
        )
        self._box = RecipeBox(compact=True, highlight_cursor_line=False)
        self._box.cursor_blink = False  # an idle screen writes nothing

    def contents(self) -> ComposeResult:
        yield self._box
        yield ButtonRow("accept", "close")

    def update_widgets(self) -> None:
        self.query_one(ButtonRow).show([Item("accept", tr("OK"), Submit()), close_item(tr("Cancel"))])

    async def perform(self, choice: Choice) -> None:
        if choice == Submit():
            self.close(self._box.text.strip() or None)
        else:
            await super().perform(choice)


class ReportDialog(TabbedDialog):
    BINDINGS = [*keys.REPORT]

    def __init__(self, pages: Mapping[str, tuple[str, list[Section]]]) -> None:
        self._pages, self._words = pages, Prose()
        super().__init__(tr("Report"), self._words, next(iter(pages)))

    def tabs(self) -> Mapping[str, str]:
        return {page: label for page, (label, _) in self._pages.items()}

    def update_widgets(self) -> None:
        super().update_widgets()
        paragraphs: list[str | tuple[str, str]] = []
        for heading, items in self._pages[self.page][1]:
            paragraphs += [(heading, "accent" if items else "muted"), *(f"- {item}" for item in items), ""]
        self._words.show(*paragraphs)
