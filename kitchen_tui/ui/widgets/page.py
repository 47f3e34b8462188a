"""What every screen has: shortcuts and their bar, one dialog at a time, and a least size."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, Any

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import AwaitMount, Widget

from kitchen_tui.ui import keys
from kitchen_tui.ui.widgets.bars import KeyBar
from kitchen_tui.ui.widgets.canvas import Canvas, Prose, Sheet
from kitchen_tui.ui.widgets.chooser import Chooser, Item
from kitchen_tui.ui.widgets.dialogs import Dialog

if TYPE_CHECKING:
    from kitchen_tui.ui.app import Kitchen

WIDTH, HEIGHT = 80, 24
ROOMY = (110, 38)


class Page(Screen[str | None]):
    app: "Kitchen"
    AUTO_FOCUS = ""
    BINDINGS = [
        Binding(name, f"shortcut({name!r})", priority=True)
        for name in sorted({name for key in keys.ALL for name in key.names})
    ]

    # Screen's own repaints the whole terminal, 11 KB, at each change of focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def __init__(self) -> None:
        super().__init__()
        self.dialog: Dialog | None = None
        self._said: tuple[str, str] | None = None
        self._left_off: Widget | None = None
        self._mounting: AwaitMount | None = None

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield KeyBar(lambda: (self.dialog or self).commands())
        yield TooSmall()

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def commands(self) -> Sequence[Item]:
        """The key bar's items."""
        return [Item("quit", self.interrupt, keys.QUIT)]

    def shortcuts(self) -> Sequence[Item]:
        """Items whose keys work while no dialog is open, in the key bar or not."""
        return self.commands()

    def interrupt(self) -> None:
        self.app.exit()

    def urgent(self) -> None:
        """The key that must work whatever is open."""

    async def abandon(self) -> None:
        """What must still be done when the app ends without the player's say."""

    async def on_unmount(self) -> None:
        await self.abandon()

    def rest(self) -> Widget | None:
        """Where the focus goes when nothing else wants it."""
        return self.query(Chooser).first()

    def _bound(self, name: object) -> Item | None:
        items = (self.dialog or self).shortcuts()
        return next((i for i in items if i.key and i.action and name in i.key.names), None)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "shortcut" or self._bound(parameters[0]) is not None

    async def action_shortcut(self, name: str) -> None:
        if (item := self._bound(name)) and item.action:
            item.action()
        if mounting := self._mounting:
            self._mounting = None
            await mounting  # keys typed ahead wait, and then reach the dialog that this one opened

    def redraw(self) -> None:
        for canvas in self.query(Canvas):
            canvas.redraw()

    def restyle(self) -> None:
        self.redraw()

    def say(self, text: str, role: str = "text") -> None:
        """Put a sentence in the hint line, until the cursor moves."""
        self._said = (text, role) if text else None
        self.redraw()

    def hint_line(self) -> Prose:
        return Prose(lambda: [self._said or self.hint()], "hint")

    def hint(self) -> tuple[str, str]:
        item = self.focused.current if isinstance(self.focused, Chooser) and not self.dialog else None
        return (item.hint if item else "", "muted")

    def on_chooser_moved(self) -> None:
        self.say("")

    def set_focus(
        self, widget: Widget | None, scroll_visible: bool = True, from_app_focus: bool = False
    ) -> None:
        """Until the next layout Textual can give a click, and so the focus, to a widget that has gone."""
        if widget is None or widget.is_attached:
            super().set_focus(widget, scroll_visible, from_app_focus)

    def watch_focused(self, focused: Widget | None) -> None:
        if focused and self.dialog and self.dialog not in focused.ancestors:
            self.dialog.close()  # a click beside it
        self.redraw()

    def open(self, dialog: Dialog) -> None:
        if self.dialog:
            self.dialog.close()
        self._left_off = None if isinstance(self.focused, KeyBar) else self.focused
        self.dialog, self._said = dialog, None
        dialog.take_down = partial(self._take_down, dialog)
        self.set_focus(None)
        self._mounting = self.mount(dialog)

    async def ask(self, dialog: Dialog) -> Any:
        """The dialog's answer, or None if it was closed without one."""
        self.open(dialog)
        return await dialog.answer

    def _take_down(self, dialog: Dialog) -> None:
        self.dialog, back = None, self._left_off
        if self.focused is None or dialog in self.focused.ancestors:
            self.set_focus(back if back and back.is_attached and back.focusable else self.rest())
        dialog.disabled = True  # or a click could focus it in the moment before it is gone
        dialog.remove()
        self.redraw()

    def on_screen_resume(self) -> None:
        self.restyle()

    def on_resize(self, event: events.Resize) -> None:
        width, height = event.size
        self.set_class(width < WIDTH or height < HEIGHT, "cramped")
        self.set_class(width >= ROOMY[0] and height >= ROOMY[1], "roomy")

    def open_help(self) -> None:
        from kitchen_tui.ui.help import Help

        self.open(Help(*self.help_topics()))

    def help_topics(self) -> tuple[Sequence[str], Sequence[tuple[str, str]]]:
        """The games whose rules to offer, and this screen's keys."""
        raise NotImplementedError

    def open_settings(self) -> None:
        from kitchen_tui.ui.settings import settings

        self.open(settings(self.app))


class TooSmall(Canvas):
    def draw(self, sheet: Sheet) -> None:
        text = (
            f"Kitchen needs a window of {WIDTH}x{HEIGHT}, and this one is {sheet.width}x{sheet.height}. "
            "Make it larger, or the text smaller. Any game carries on meanwhile."
        )
        lines = self.wrap(text, min(50, sheet.width))
        for y, line in enumerate(lines, max(0, (sheet.height - len(lines)) // 2)):
            sheet.put(0, y, sheet.theme.fit(line, sheet.width, "center"), sheet.ink("accent"))
