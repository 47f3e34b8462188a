"""A menu: a stock option list whose rows have a value or a key at the right."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from rich.cells import cell_len
from rich.console import Console, ConsoleOptions, RenderResult
from rich.style import Style
from rich.text import Text
from textual import events
from textual.geometry import Offset
from textual.widgets import OptionList
from textual.widgets.option_list import Option

from kitchen_tui.present.items import Item
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.theme import Theme
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.page import Page
from kitchen_tui.ui.terminal.wrapping import wrap


def key_of(item: Item) -> str:
    return item.key or keys.key_for(item.choice)


@dataclass(frozen=True)
class MenuRow:
    """An item as rich draws it. A thumb has no cursor to ask for a hint, so its taller rows hold theirs."""

    item: Item
    theme: Theme
    lit: bool
    stacked: bool

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        item, theme, width = self.item, self.theme, options.max_width
        if item.gap and not theme.touch:
            yield Text()
        pointer = theme.glyphs.pointer if self.lit else " "
        room = width - 5 - min(cell_len(item.label), width // 2)
        stacked = self.stacked or (not item.previous and cell_len(item.value) > room)
        value = Text() if stacked else self._value(room)
        label = theme.fit(f"{pointer} {item.label}", width - value.cell_len - 1)
        yield Text.assemble(label, " ", value, style=self._style("text" if self.stacked else item.role))
        below = [(item.value, item.role)] if stacked else []
        if theme.touch and not self.stacked:
            below.append((item.hint, "muted"))
        for words, role in below:
            for line in wrap(theme.spell(words), width - 2, len(words) + 1):
                yield Text(f"  {line}", Style(color=getattr(theme.colors, role)), no_wrap=True)
        if theme.touch:
            yield Text(theme.glyphs.box.across * width, Style(color=theme.colors.line))

    def _value(self, room: int) -> Text:
        item, theme = self.item, self.theme
        words = item.value or ("" if theme.touch else key_of(item))
        words = theme.fit(words, min(cell_len(words), room if item.previous is None else room - 4))
        style = self._style("accent" if item.choice else "text")
        if item.previous is None:
            return Text(f"{words} ", style)
        back = Text(f" {theme.glyphs.left} ", Style(meta={"previous": True}))
        return Text.assemble(back, f"{words} {theme.glyphs.right} ", style=style)

    def _style(self, role: str) -> Style:
        return self.theme.badge() if self.lit else Style(color=getattr(self.theme.colors, role))


class MenuList(OptionList):
    """The cursor stays on its item when the items change, and leaves for a neighbour at the edges."""

    app: ThemedApp
    screen: Page[Any]
    BINDINGS = [*keys.CURSOR]

    def __init__(
        self,
        name: str | None = None,
        *,
        is_panel: bool = False,
        stacked: bool = False,
        asked_for: bool = False,
        unbidden: bool = False,
    ) -> None:
        """A `stacked` menu has each value on a line of its own. `asked_for` is as in `Presses`.

        No row of an `unbidden` one is harmless, since even closing it would leave it unread.
        """
        super().__init__(id=name, classes="panel" if is_panel else None)
        self._asked_for, self._unbidden = asked_for, unbidden
        self.items: Sequence[Item] = ()
        self._stacked = stacked

    @property
    def current(self) -> Item | None:
        return None if self.highlighted is None else self.items[self.highlighted]

    def show(self, items: Sequence[Item]) -> None:
        if [item.id for item in items] != [item.id for item in self.items]:
            before, self.highlighted = self.current, None
            self.items = items
            self.set_options(Option("", item.id) for item in items)
            self._draw()
            self.point_at(before.id if before else "")
            if before and self.has_focus and all(item.id != before.id for item in items):
                self.app.presses.cursor_jumped()
        self.items = items
        self._draw()
        controls = [item.control(place) for place, item in enumerate(items)]
        if self._unbidden:
            controls = [control._replace(harmless=False) for control in controls]
        self.app.presses.show(self, controls, asked_for=self._asked_for)

    def on_unmount(self) -> None:
        self.app.presses.forget(self)

    def point_at(self, item_id: str) -> None:
        """Put the cursor on an item, or on the first if that one is not there."""
        self.highlighted = next((index for index, item in enumerate(self.items) if item.id == item_id), 0)

    def _draw(self) -> None:
        focused = self.screen.focused is self
        for index, (item, option) in enumerate(zip(self.items, self.options, strict=True)):
            row = MenuRow(item, self.app.ui_theme, focused and index == self.highlighted, self._stacked)
            if (old := option.prompt) != row:
                self.replace_option_prompt_at_index(index, row)
                if not isinstance(old, MenuRow) or (old.item, old.theme) != (item, row.theme):
                    self.refresh(layout=self.styles.auto_dimensions)

    def _cursor_moved(self) -> None:
        self._draw()
        if self.screen.focused is self and self.current and not self.app.ui_theme.touch:
            self.screen.say(self.current.hint)

    def watch_highlighted(self, highlighted: int | None) -> None:
        self._cursor_moved()
        super().watch_highlighted(highlighted)

    def watch_has_focus(self, _has_focus: bool) -> None:
        self._cursor_moved()

    def allow_focus(self) -> bool:
        return bool(self.items)

    def on_click(self, event: events.Click) -> None:
        event.prevent_default()
        if (index := event.style.meta.get("option")) is not None and index < len(self.items):
            item = self.items[index]
            choice = item.previous if event.style.meta.get("previous") else item.choice
            if self.screen.press_by_tap(self, index, choice):  # a stray tap must not aim Enter at its row
                self.highlighted = index

    def action_choose(self) -> None:
        if self.current:
            self.screen.press_by_key(self, self.highlighted, self.current.choice)

    async def action_move(self, across: int, down: int) -> None:
        item, index = self.current, (self.highlighted or 0) + down
        if across and item and item.previous and item.choice:  # like the cursor, a value follows every arrow
            await self.screen.perform(item.choice if across > 0 else item.previous)
        elif down and 0 <= index < len(self.items):
            self.highlighted = index
        else:
            self.screen.focus_towards(Offset(across, down))
