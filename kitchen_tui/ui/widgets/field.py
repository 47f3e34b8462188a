"""Typing a line of text."""

from collections.abc import Sequence

from textual.app import ComposeResult
from textual.widgets import Input

from kitchen_tui.ui import keys
from kitchen_tui.ui.widgets.bars import Buttons
from kitchen_tui.ui.widgets.canvas import Prose
from kitchen_tui.ui.widgets.chooser import Item, legend
from kitchen_tui.ui.widgets.dialogs import Dialog
from net.text import clean


class Field(Input):
    def __init__(self, limit: int, value: str = "", placeholder: str = "") -> None:
        super().__init__(value, placeholder, max_length=limit, compact=True)
        self.cursor_blink = False  # an idle screen writes nothing

    def replace(self, text: str, start: int, end: int) -> None:
        """A paste may hold control characters, or be too long, which Input would drop whole."""
        room = (self.max_length or 0) - len(self.value) + abs(end - start)
        super().replace((text if text.isprintable() else clean(text, room))[:room], start, end)


class Ask(Dialog):
    """Its answer is the line that was typed."""

    def __init__(self, title: str, text: str, limit: int, value: str = "") -> None:
        super().__init__(title)
        self._text, self._field = text, Field(limit, value)

    def compose(self) -> ComposeResult:
        yield Prose(lambda: [(self._text, "text")], "words")
        yield self._field
        yield Buttons(lambda: [Item("OK", self.on_input_submitted), Item("Cancel", self.close)])

    def on_input_submitted(self) -> None:
        if typed := self._field.value.strip():
            self.close(typed)

    def commands(self) -> Sequence[Item]:
        return [legend("enter", "accept"), Item("cancel", self.close, keys.CANCEL)]
