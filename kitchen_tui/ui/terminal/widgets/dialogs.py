"""Dialogs: modal screens that leave a board's status line and buttons in sight."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

from textual import events
from textual.actions import SkipAction
from textual.app import ComposeResult
from textual.containers import Vertical, VerticalScroll
from textual.content import Content
from textual.screen import ModalScreen
from textual.widget import Widget

from kitchen_tui.present.commands import Choice, Close, OpenLanguages, OpenSettings
from kitchen_tui.present.items import Item, Menu, announcement, close_item
from kitchen_tui.present.presses import Control
from kitchen_tui.present.settings import languages_menu, settings_menu
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.commands import OpenPage
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.menu import MenuList, key_of
from kitchen_tui.ui.terminal.widgets.page import IGNORED_TIME, Page, Prose, set_border_title
from kitchen_tui.ui.terminal.wrapping import rows_needed

T = TypeVar("T")
DIALOG_STYLES = Path(__file__).with_name("dialogs.tcss")
NARROW_TEXT, WIDE_TEXT = 52, 72  # the columns for text in each width of box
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

    def on_mount(self) -> None:
        self.app.presses.show(self, [Control("beside", Close(), harmless=True)])

    def follow_changes(self) -> None:
        """The screen below calls it when its table has changed."""
        self.update_widgets()

    def close(self, answer: T | None = None) -> None:
        if self.is_active:
            self.dismiss(answer)

    async def perform(self, choice: Choice) -> None:
        if choice == Close():
            self.close()

    def show_ignored(self) -> None:
        self.box.border_subtitle = Content(self.app.ui_theme.spell(tr("Too soon: that press did not count.")))
        self.set_timer(IGNORED_TIME, lambda: setattr(self.box, "border_subtitle", None))

    def on_click(self, event: events.Click) -> None:
        """A click beside the box closes it. One on a board's buttons presses them too: some cannot wait."""
        if not self.is_active or self.box.region.contains_point(event.screen_offset):
            return
        if not self.app.tap_counts(self, "beside"):
            self.show_ignored()
            return
        below = self.app.screen_stack[-2]
        if event.screen_y >= self.size.height - BUTTON_ROWS and isinstance(below, Page):
            below.tap_through(event.screen_offset)
        self.close()


class MenuDialog(Dialog[Choice]):
    """A menu under a few words. Its answer is the choice of the row that was chosen.

    `now` gives the menu as it is after a change. A row that changes its own value is acted on by the screen
    below at once, and the dialog stays open.
    """

    BINDINGS = [*keys.ROW_KEYS]

    def __init__(self, menu: Menu, now: Callable[[], Menu | None] = lambda: None) -> None:
        super().__init__(menu.title, menu.text, wide=menu.wide)
        self.rows = MenuList(asked_for=not menu.unbidden, unbidden=menu.unbidden)
        self._menu, self._now, self._start = menu, now, menu.start

    def contents(self) -> ComposeResult:
        yield self.rows
        yield Prose(id="hint")
        if self._menu.out:
            yield ButtonRow("close", name="thumb", scrolls=self.rows)

    def update_widgets(self) -> None:
        before, menu = self._menu, self._now() or self._menu
        self._menu = menu
        if menu.shape != before.shape:
            self.app.presses.cover_changed()
        for words in self.query("#words").results(Prose):
            words.show(menu.text)
        out = [close_item(menu.out)] if menu.out else []
        set_border_title(self.box, self.app.ui_theme.spell(menu.title))
        self.set_class(any(item.hint for item in menu.items), "hinted")
        theme, width = self.app.ui_theme, (WIDE_TEXT if menu.wide else NARROW_TEXT)
        is_long = any(rows_needed(theme.spell(item.hint), width) > 2 for item in menu.items)
        self.set_class(is_long and not theme.touch, "long-hints")
        self.rows.show(menu.items if self.app.ui_theme.touch else [*menu.items, *out])
        if out:
            self.query_one(ButtonRow).show(out)
        if self._start:
            self.rows.point_at(self._start)
            self._start = None
        if self.rows.current and not theme.touch:  # no cursor has moved if the window has only changed shape
            self.say(self.rows.current.hint)

    async def perform(self, choice: Choice) -> None:
        if any(item.stays_open and choice in (item.choice, item.previous) for item in self.rows.items):
            below = self.app.screen_stack[self.app.screen_stack.index(self) - 1]
            assert isinstance(below, Page)
            await below.perform(choice)
        else:
            self.close(None if choice == Close() else choice)

    def action_choose_row(self, key: str) -> None:
        for place, item in enumerate(self.rows.items):
            if key_of(item) == key and item.choice:
                self.press_by_key(self.rows, place, item.choice)
                return
        raise SkipAction  # a board below may want the key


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

    def buttons(self, row: ButtonRow) -> list[Item]:
        """A row shows those that it has a place for."""
        tabs = [
            Item(page, label, OpenPage(page), role="accent" if page == self.page else "text")
            for page, label in self.tabs().items()
        ]
        return [*tabs, close_item()]

    def update_widgets(self) -> None:
        for row in self.query(ButtonRow):
            row.show(self.buttons(row))

    async def perform(self, choice: Choice) -> None:
        if isinstance(choice, OpenPage):
            self.open_page(choice.page)
        else:
            await super().perform(choice)

    def open_page(self, page: str) -> None:
        self.page = page
        self.update_widgets()
        self._scroller.scroll_home(animate=False)
        self.set_focus(self._scroller)

    def action_turn(self, by: int) -> None:
        pages = list(self.tabs())
        self.open_page(pages[(pages.index(self.page) + by) % len(pages)])

    def action_scroll(self, rows: int) -> None:
        self._scroller.scroll_relative(y=rows, animate=False, immediate=True)

    def action_page(self, pages: int) -> None:
        self.action_scroll(pages * (self._scroller.size.height - 1))


async def open_preferences(page: Page[Any], command: OpenSettings | OpenLanguages) -> None:
    """For a screen away from a table, which has no presenter to open them."""

    def menu() -> Menu:
        return settings_menu(page.app) if command == OpenSettings() else languages_menu()

    async def chosen(choice: Choice | None) -> None:
        if choice:
            await page.perform(choice)

    await page.app.push_screen(MenuDialog(menu(), menu), chosen)


def report_unread_settings(app: ThemedApp) -> None:
    """Say why the stored settings were not read, on the first screen that calls this."""
    if problem := app.preferences.problem:
        app.preferences.problem = None
        app.push_screen(MenuDialog(announcement(tr("Your settings were not read"), problem)))
