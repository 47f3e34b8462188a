"""Dialogs: modal screens that leave a board's status line and buttons in sight."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.menu import Item, Menu
from kitchen_tui.ui.terminal.widgets.page import Choice, Page, Prose

T = TypeVar("T")
DIALOG_STYLES = Path(__file__).with_name("dialogs.tcss")
CLOSE = Item("close", "Close", "close")
BUTTON_ROWS = 4  # at the foot of the screen below, where a board has its buttons


class Dialog(Page[T | None], ModalScreen[T | None]):
    """A box over the screen, with any `text` at its top. Its answer is None if it is closed without one."""

    CSS_PATH = DIALOG_STYLES
    BINDINGS = [*keys.DIALOG]

    def __init__(self, title: str, text: str = "", *, wide: bool = False) -> None:
        super().__init__(classes="over-board" if self.app.screen.query("Board") else "")
        self.box = Vertical(id="box", classes="wide" if wide else "")
        self.box.border_title = Content(self.app.ui_theme.spell(title))
        self._text = text

    def body(self) -> ComposeResult:
        with self.box:
            if self._text:
                yield (words := Prose(id="words"))
                words.show(self._text)
            yield from self.contents()

    def contents(self) -> ComposeResult:
        raise NotImplementedError

    def action_close(self, answer: T | None = None) -> None:
        if self.is_active:  # a doubled click must not close the screen below as well
            self.dismiss(answer)

    def on_click(self, event: events.Click) -> None:
        """A click beside the box closes it. One on a board's buttons presses them too: some cannot wait."""
        if self.is_active and not self.box.region.contains_point(event.screen_offset):
            self.action_close()
            if self.has_class("over-board") and event.screen_y >= self.size.height - BUTTON_ROWS:
                below, region = self.app.screen.get_widget_at(*event.screen_offset)
                at = event.screen_offset - region.offset
                below.post_message(events.Click(below, *at, 0, 0, event.button, False, False, False))


class MenuDialog(Dialog[Choice]):
    """A menu under a few words. Its answer is the choice of the row that was chosen.

    `items` is asked again whenever the screen below changes. A row that changes its own value is acted
    on by that screen at once, and the dialog stays open. `out` labels a last row, which closes it.
    """

    BINDINGS = [*keys.ROW_KEYS]

    def __init__(
        self,
        title: str,
        items: Callable[[], Sequence[Item]],
        text: str = "",
        *,
        out: str = "Cancel",
        wide: bool = False,
        start: str | None = None,
    ) -> None:
        super().__init__(title, text, wide=wide)
        self.menu = Menu()
        self._items, self._out, self._start = items, out, start

    def contents(self) -> ComposeResult:
        yield self.menu
        yield Prose(id="hint")
        if self._out:
            yield ButtonRow("close", name="thumb", scrolls=self.menu)

    def update_widgets(self) -> None:
        items, out = list(self._items()), [Item("close", self._out, "close")] if self._out else []
        self.set_class(any(item.hint for item in items), "hinted")
        self.menu.show(items if self.app.ui_theme.touch else items + out)
        if out:
            self.query_one(ButtonRow).show(out)
        if self._start:
            self.menu.point_at(self._start)
            self._start = None

    async def perform(self, choice: Choice | None) -> None:
        in_place = [item for item in self.menu.items if item.previous or item.switch]
        if choice and any(choice in (item.choice, item.previous) for item in in_place):
            below = self.app.screen_stack[self.app.screen_stack.index(self) - 1]
            assert isinstance(below, Page)
            await below.perform(choice)
        elif choice is not None:
            self.action_close(None if choice == "close" else choice)

    async def action_choose_row(self, key: str) -> None:
        if not (rows := [item for item in self.menu.items if item.key == key and item.choice]):
            raise SkipAction  # a board below may want the key
        await self.perform(rows[0].choice)


class TabbedDialog(Dialog[None]):
    """Pages to scroll through, under a row of tabs. One widget, `content`, shows whichever is open.

    The tabs are buttons, since Textual's `Tabs` are one row high over an underline, too small for a thumb.
    """

    def __init__(self, title: str, content: Widget, page: str) -> None:
        super().__init__(title, wide=True)
        self.page, self._scroller = page, VerticalScroll(content)

    def tabs(self) -> Mapping[str, str]:
        """Each page's id and label."""
        raise NotImplementedError

    def contents(self) -> ComposeResult:
        yield ButtonRow(*self.tabs(), name="pages")
        yield self._scroller
        yield ButtonRow("close", name="thumb", scrolls=self._scroller)

    def update_widgets(self) -> None:
        tabs = [
            Item(page, label, f"open({page!r})", role="accent" if page == self.page else "text")
            for page, label in self.tabs().items()
        ]
        for row in self.query(ButtonRow):
            row.show([*tabs, CLOSE])

    def action_open(self, page: str) -> None:
        self.page = page
        self.update_widgets()
        self._scroller.scroll_home(animate=False)
        self.set_focus(self._scroller)

    def action_turn(self, by: int) -> None:
        pages = list(self.tabs())
        self.action_open(pages[(pages.index(self.page) + by) % len(pages)])

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * (self._scroller.size.height - 1))


def confirm_dialog(
    title: str, text: str, yes: str, no: str, choice: Choice, *, harmful: bool = True
) -> MenuDialog:
    """A question whose answer is `choice` for yes. The cursor starts on no where yes would do harm."""
    rows = [Item("yes", yes, choice, key="y"), Item("no", no, "close", key="n")]
    return MenuDialog(title, lambda: rows[::-1] if harmful else rows, text, out="")


def message_dialog(title: str, text: str) -> MenuDialog:
    return MenuDialog(title, list, text, out="OK", wide=True)


def numbered(items: Sequence[Item]) -> list[Item]:
    """The items, each to be chosen by its digit."""
    return [replace(item, key=str(number)) for number, item in enumerate(items, 1)]
