"""Typing a line of text."""

from unicodedata import category

from textual import events, on
from textual.app import ComposeResult
from textual.widgets import Input

from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Question, close_item
from kitchen_tui.text import tr, trn
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.commands import Submit
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import Dialog
from net.text import JOINERS, clean


def _is_typed_unseen(text: str) -> bool:
    """A joiner, or a French or Chinese space. Keyboards send them, but Input takes only what prints."""
    return len(text) == 1 and not text.isprintable() and (text in JOINERS or category(text) == "Zs")


class Field(Input):
    app: ThemedApp

    def __init__(self, limit: int, value: str = "") -> None:
        super().__init__(value, max_length=limit, compact=True)
        self.cursor_blink = False  # an idle screen writes nothing

    def on_key(self, event: events.Key) -> None:
        if event.character and _is_typed_unseen(event.character):
            event.stop()
            self.replace(event.character, *self.selection)

    def on_paste(self, event: events.Paste) -> None:
        event.text = " ".join(event.text.splitlines())  # Input would keep only the first

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "cut"  # its key is left to the boards

    def replace(self, text: str, start: int, end: int) -> None:
        """A paste may hold control characters, or be too long, which Input would drop whole."""
        room = (self.max_length or 0) - len(self.value) + abs(end - start)
        if not (text.isprintable() or _is_typed_unseen(text)):
            text = clean(text, len(text))
        if len(text) > room and len(text) > 1:
            lost = len(text) - room
            words = trn(
                "The last {count} character did not fit.", "The last {count} characters did not fit.", lost
            )
            self.notify(words, severity="warning")
        super().replace(text[:room], start, end)


class TextDialog(Dialog[str], inherit_bindings=False):
    """Asks for a line of text."""

    BINDINGS = [*keys.TEXT_DIALOG, *keys.TABS]

    def __init__(self, question: Question, *, appending: bool = False) -> None:
        """Typing replaces the question's value, unless it is `appending`."""
        super().__init__(question.title, question.text)
        self._field = Field(question.limit, question.value)
        self._field.select_on_focus = not appending

    def contents(self) -> ComposeResult:
        yield self._field
        yield ButtonRow("accept", "close")

    def update_widgets(self) -> None:
        self.query_one(ButtonRow).show([Item("accept", tr("OK"), Submit()), close_item(tr("Cancel"))])

    async def perform(self, choice: Choice) -> None:
        if choice == Submit():
            self._accept()
        else:
            await super().perform(choice)

    @on(Field.Submitted)
    def _entered(self) -> None:
        self.app.presses.shortcut(lambda counts: self._accept() if counts else self.show_ignored())

    def _accept(self) -> None:
        if typed := self._field.value.strip():
            self.close(typed)
