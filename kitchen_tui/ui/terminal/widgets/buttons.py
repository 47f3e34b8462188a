"""Stock buttons that stand for items."""

from collections.abc import Hashable, Sequence
from typing import Any, Self

from textual.containers import HorizontalGroup
from textual.content import Content
from textual.geometry import Offset
from textual.widget import Widget
from textual.widgets import Button

from kitchen_tui.present.items import Item
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from kitchen_tui.ui.terminal.widgets.page import Page
from kitchen_tui.ui.terminal.wrapping import longest_word

ROLES = ("good", "muted", "alarm", "accent")
PADDING = 4  # cells of a button that are not its label


class ItemButton(Button, inherit_bindings=False):
    """It is out of sight while it has no item."""

    app: ThemedApp
    screen: Page[Any]
    BINDINGS = [*keys.CURSOR]

    def __init__(self, name: str) -> None:
        super().__init__("", id=name, compact=True)
        self.item: Item | None = None
        self._row_place: Hashable = None

    def show(self, item: Item | None, place: Hashable = None) -> None:
        """`place` is anything that changes when the button moves."""
        before, self.item, self._row_place = self.item, item, place
        self.app.presses.show(self, [item.control(place)] if item else [], asked_for=self.screen.is_modal)
        if self.has_focus and item is None:
            self.app.presses.cursor_jumped()
        self.set_class(item is not None, "offered")
        if item and item != before:
            self.update_classes({role: role == item.role for role in ROLES})
            self.refresh(layout=True)
            if self.has_focus and item.hint != (before and before.hint):
                self.screen.say(item.hint)
        self._draw()

    def _draw(self) -> None:
        theme, label = self.app.ui_theme, self.item.label if self.item else ""
        if self.has_focus and not theme.touch:
            label = f"{theme.glyphs.pointer} {label}"
        elif theme.depth in ("16", "none"):  # too few colours to give it a face
            label = f"[{label}]"
        elif not theme.touch:
            label = f" {label} "
        self.label = Content(theme.spell(label))

    def watch_has_focus(self, _has_focus: bool) -> None:
        super().watch_has_focus(_has_focus)
        self._draw()
        if _has_focus and self.item:
            self.screen.say(self.item.hint)

    def on_unmount(self) -> None:
        self.app.presses.forget(self)

    def press(self) -> Self:
        if self.is_attached and self.item:
            self.screen.press_by_tap(self, self._row_place, self.item.choice)
        return self

    def action_choose(self) -> None:
        if self.item:
            self.screen.press_by_key(self, self._row_place, self.item.choice)

    def action_move(self, across: int, down: int) -> None:
        self.screen.focus_towards(Offset(across, down))


class ButtonRow(HorizontalGroup):
    """A button for each of the ids, shown while an item has that id."""

    app: ThemedApp

    def __init__(self, *ids: str, name: str | None = None, scrolls: Widget | None = None) -> None:
        """With `scrolls`, the row begins with a pager for that widget."""
        super().__init__(*([Pager(scrolls)] if scrolls else []), *map(ItemButton, ids), id=name)

    def show(self, items: Sequence[Item]) -> None:
        by_id = {item.id: item for item in items}
        for button in self.query_children(ItemButton):
            button.show(by_id.get(button.id or ""), tuple(by_id))
        self._keep_words_whole()

    def _keep_words_whole(self) -> None:
        """A thumb's buttons share the row, but one with a long word gets more of it."""
        theme = self.app.ui_theme
        buttons = [(it, it.item.label) for it in self.query_children(ItemButton) if it.item]
        words = [longest_word(theme.spell(label)) for _, label in buttons]
        is_tight = theme.touch and sum(words) + 3 * len(words) > self.app.size.width - 3
        padding = 0 if is_tight else 1
        for (button, _), word in zip(buttons, words, strict=True):
            button.styles.line_pad = padding
            button.styles.min_width = word + 2 * padding if theme.touch else None


class Pager(HorizontalGroup):
    """Buttons that scroll a widget, for a thumb, which has no wheel. They show while there is more to see."""

    app: ThemedApp

    def __init__(self, target: Widget) -> None:
        super().__init__()
        self._target = target

    def on_mount(self) -> None:
        for reactive in ("show_vertical_scrollbar", "scroll_y", "virtual_size"):
            self.watch(self._target, reactive, self._follow)

    def _follow(self) -> None:
        target, theme = self._target, self.app.ui_theme
        self.set_class(theme.touch and target.show_vertical_scrollbar, "needed")
        if not self.has_class("needed"):
            return
        if not self.children:  # no sooner, since a first button's styles would slow the home screen's start
            self.mount(PageButton(id="up", compact=True), PageButton(id="down", compact=True))
        up, down = self.query(Button)
        up.label, down.label = f"{theme.glyphs.up} {tr('Up')}", f"{theme.glyphs.down} {tr('More')}"
        up.set_class(target.scroll_y <= 0, "muted")
        down.set_class(target.scroll_y >= target.max_scroll_y, "muted")

    def on_button_pressed(self, event: Button.Pressed) -> None:
        rows = max(self._target.scrollable_content_region.height - 3, 3)
        self._target.scroll_relative(y=rows if event.button.id == "down" else -rows, animate=False)


class PageButton(Button, can_focus=False):
    def on_mount(self) -> None:
        self.active_effect_duration = 0  # a stock button ignores taps while it shows the last one
