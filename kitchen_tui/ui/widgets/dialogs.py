"""Dialogs. They lie over a page, not on a screen of their own, so a board's buttons stay in reach."""

import asyncio
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

from textual.app import ComposeResult
from textual.containers import VerticalGroup
from textual.content import Content

from kitchen_tui.ui import keys
from kitchen_tui.ui.widgets.canvas import Prose
from kitchen_tui.ui.widgets.chooser import Item, Items, legend
from kitchen_tui.ui.widgets.menu import Menu

if TYPE_CHECKING:
    from kitchen_tui.ui.app import Kitchen


class Dialog(VerticalGroup):
    app: "Kitchen"
    ground = "surface"

    def __init__(self, title: str, classes: str = "") -> None:
        super().__init__(classes=classes)
        self.border_title = Content(self.app.ui_theme.spell(title))
        self.answer: asyncio.Future[Any] = asyncio.get_running_loop().create_future()
        self.take_down: Callable[[], None] = lambda: None  # set by the page that opens it

    def on_mount(self) -> None:
        if not self.answer.done():  # a quick key can close it before it is up
            self.trap_focus()
            self.screen.set_focus(next((child for child in self.query("*") if child.focusable), None))

    def close(self, answer: object = None) -> None:
        """It goes at once, so that the next key, however quick, is the page's."""
        if not self.answer.done():
            self.answer.set_result(answer)
            self.take_down()

    def commands(self) -> Sequence[Item]:
        """The key bar's items while this is open."""
        return [legend("arrows", "move"), legend("enter", "choose"), Item("close", self.close, keys.CLOSE)]

    def shortcuts(self) -> Sequence[Item]:
        return self.commands()


class Pick(Dialog):
    """A menu under a few words. `hints` explains each item, and `out` labels a row that closes it."""

    def __init__(
        self,
        title: str,
        items: Items,
        text: str = "",
        *,
        hints: bool = False,
        wide: bool = False,
        out: str = "",
    ) -> None:
        super().__init__(title, "wide" if wide else "")
        self.menu = Menu(lambda: [*items(), Item(out, self.close)] if out else items())
        self._text, self._hints = text, hints

    def compose(self) -> ComposeResult:
        if self._text:
            yield Prose(lambda: [(self._text, "text")], "words")
        yield self.menu
        if self._hints:
            yield Prose(lambda: [(item.hint, "muted")] if (item := self.menu.current) else [], "about")

    def shortcuts(self) -> Sequence[Item]:
        return [*self.menu.items(), *self.commands()]


class Confirm(Pick):
    """Its answer is True for yes. The cursor starts on no where yes would do harm."""

    def __init__(self, title: str, text: str, yes: str, no: str, *, harmful: bool = True) -> None:
        items = [Item(yes, lambda: self.close(True), keys.YES), Item(no, lambda: self.close(False), keys.NO)]
        super().__init__(title, lambda: items[::-1] if harmful else items, text)


class Tell(Pick):
    def __init__(self, title: str, text: str) -> None:
        super().__init__(title, list, text, wide=True, out="OK")
