"""What every screen and dialog has: text that is never markup, its bars, and one way to act on a choice."""

from collections.abc import Hashable, Sequence
from functools import partial
from typing import Any, ClassVar, TypeVar

from rich.cells import cell_len
from textual.app import ComposeResult
from textual.await_complete import AwaitComplete
from textual.containers import Horizontal
from textual.content import Content
from textual.geometry import Offset
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import Footer, OptionList, Static

from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice, Command
from kitchen_tui.present.presses import Control
from kitchen_tui.text import language, retell, tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.themed_app import PORTRAIT, STANDARD, ThemedApp
from kitchen_tui.ui.terminal.wrapping import has_ideographs, wrap

T = TypeVar("T")
IGNORED_TIME = 1.0  # seconds for which a screen says that a press did not count


class Page(Screen[T]):
    """A screen of Kitchen. A subclass composes its `body`, and fills that in `update_widgets`."""

    app: ThemedApp
    AUTO_FOCUS = ""
    FIRST_FOCUS = "MenuList, Field, VerticalScroll"
    LEAVE: ClassVar[Command] = commands.Leave()  # what Ctrl+C does
    _hint = ("", "muted")  # the sentence that was said last, and its role

    # Screen's own repaints the whole terminal at each change of focus.
    focused: Reactive[Widget | None] = Reactive(None, repaint=False)

    def compose(self) -> ComposeResult:
        yield from self.body()
        yield KeyBar(compact=True)
        yield Prose(id="too-small")

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def update_widgets(self) -> None:
        """Called on mounting, and when the theme or the shape changes."""

    def on_mount(self) -> None:
        self.app.restyled.subscribe(self, lambda _: self._restyle())
        self.app.presses.cover_changed()
        self._restyle()
        self.set_focus(self.first_focus())  # at once, for a key that is already waiting

    def first_focus(self) -> Widget | None:
        return next(iter(self.query(self.FIRST_FOCUS)), None)

    @property
    def is_closing(self) -> bool:
        """Whether it has been dismissed, or the app is exiting."""
        return not (self.app.is_running and self.is_attached and self in self.app.screen_stack)

    def _restyle(self) -> None:
        if self.is_closing:  # a dialog would be given the contents of the next one
            return
        standard, portrait, size = ("{}x{}".format(*it) for it in (STANDARD, PORTRAIT, self.app.size))
        self.get_child_by_id("too-small", Prose).show(
            tr(
                "Kitchen needs a window of {standard} or {portrait}, and this one is {size}. "
                "Make it larger, or the text smaller. Any game carries on meanwhile.",
                standard=standard,
                portrait=portrait,
                size=size,
            ),
            "",
            tr("The line mode fits any window: add --plain to the command, or +plain to your SSH name."),
        )
        self.say(retell(self._hint[0]), self._hint[1])
        self.update_widgets()
        self.refresh_bindings()

    def dismiss(self, result: T | None = None) -> AwaitComplete:
        self.app.presses.cover_changed()
        return super().dismiss(result)

    # From a press to a choice

    def allows(self, choice: Choice) -> bool:
        return True

    async def perform(self, choice: Choice) -> None:
        """Act on a row, a button or a key whose press has counted."""
        match choice:
            case commands.Prefer(field, value):
                self.app.prefer(field, value)
            case commands.Leave():
                self.app.exit()

    def press_by_key(self, part: Hashable, place: Hashable, choice: Choice | None) -> None:
        self.app.presses.key(part, place, partial(self._judged, choice))

    def press_by_tap(self, part: Hashable, place: Hashable, choice: Choice | None) -> bool:
        """Returns whether the tap counts."""
        counts = self.app.tap_counts(part, place)
        self._judged(choice, counts)
        return counts

    def action_shortcut(self, place: int) -> None:
        command = keys.command_at(place)
        if command.repeats:
            self._judged(command, True)
        else:
            self.app.presses.shortcut(partial(self._judged, command))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        match action, parameters:
            case "shortcut", (int(place),):
                return self.allows(keys.command_at(place))
        return True

    def _judged(self, choice: Choice | None, counts: bool) -> None:
        if choice and counts:
            self.app.call_next(self._perform_if_on_top, choice)  # before the app takes its next key
        elif choice:
            self.show_ignored()

    async def _perform_if_on_top(self, choice: Choice) -> None:
        if self.app.screen_stack and self.app.screen is self:
            await self.perform(choice)

    def show_ignored(self) -> None:
        self.draw_hint((tr("Too soon: that press did not count."), "accent"))
        self.set_timer(IGNORED_TIME, lambda: self.draw_hint(self._hint))

    def say(self, text: str, role: str = "muted") -> None:
        """Put a sentence in the hint line, where there is one."""
        self._hint = text, role
        self.draw_hint(self._hint)

    def draw_hint(self, hint: tuple[str, str]) -> None:
        for line in self.query("#hint").results(Prose):
            line.show(hint)

    def focus_towards(self, direction: Offset) -> None:
        """Give the focus to the nearest widget that way. A menu is entered at its near end."""
        here = self.focused.region if self.focused else self.region

        def distance(widget: Widget) -> tuple[int, int]:
            there = widget.region
            across = max(there.x - here.right, here.x - there.right, -1) + 1
            down = max(there.y - here.bottom, here.y - there.bottom, -1) + 1
            return (down, across) if direction.x else (across + 100 * down, there.x)

        def lies_that_way(widget: Widget) -> bool:
            there = widget.region
            if direction.x:
                return there.x >= here.right if direction.x > 0 else there.right <= here.x
            return there.y >= here.bottom if direction.y > 0 else there.bottom <= here.y

        if nearest := min(filter(lies_that_way, self.focus_chain), key=distance, default=None):
            if direction.y and isinstance(nearest, OptionList):
                nearest.highlighted = 0 if direction.y > 0 else nearest.option_count - 1
            self.set_focus(nearest)

    def dialogs(self) -> list[Screen[Any]]:
        """Those that are open over this screen."""
        stack = self.app.screen_stack
        return stack[stack.index(self) + 1 :] if self in stack else []

    def close_dialogs(self) -> None:
        for dialog in reversed(self.dialogs()):
            dialog.dismiss(None)

    async def unhandled_key(self, key: str) -> None:
        """A key that nothing else wanted, pressed here or in a dialog above."""

    def tap_through(self, offset: Offset) -> None:
        """A tap on the rows of buttons that a dialog above leaves in sight."""

    async def release(self) -> None:
        """Let go of what must not outlive the screen. It is also called when the app is told to end."""

    async def on_unmount(self) -> None:
        self.app.restyled.unsubscribe(self)  # or the signal would keep every closed dialog alive
        self.app.screen_change_signal.unsubscribe(self)
        self.app.presses.forget(self)
        self.app.presses.forget((self, KeyBar))
        await self.release()


class Prose(Static):
    """Paragraphs of literal text, each in the colour of a role. Textual would read a `str` as markup."""

    app: ThemedApp
    _paragraphs: Sequence[tuple[str, str]] = ()

    def show(self, *paragraphs: str | tuple[str, str]) -> None:
        """A paragraph is its text, or its text and role."""
        self._paragraphs = [(it, "") if isinstance(it, str) else it for it in paragraphs]
        self._draw()

    def on_resize(self) -> None:
        if any(has_ideographs(text) for text, _ in self._paragraphs):
            self._draw()

    def _set_out(self, text: str) -> str:
        """Textual breaks lines at spaces, which leaves Chinese with gaps and stray full stops."""
        text, styles = self.app.ui_theme.spell(text), self.styles
        wraps = self.size.width and styles.text_wrap == "wrap" and not styles.is_auto_width
        return "\n".join(wrap(text, self.size.width, len(text))) if wraps and has_ideographs(text) else text

    def _draw(self) -> None:
        content = Content("\n").join(
            Content.styled(self._set_out(text), role and f"$k-{role}") for text, role in self._paragraphs
        )
        if not (isinstance(self.content, Content) and content.is_same(self.content)):
            self.update(content, layout=self.styles.auto_dimensions)


def set_border_title(widget: Widget, title: str) -> None:
    """Only if it has changed, since setting it repaints the widget."""
    if widget.border_title != (content := Content(title)).markup:
        widget.border_title = content


class TitleBar(Horizontal):
    """A screen's top row. An alert takes the place of the game and the title.

    Textual's `Header` has one text between a fixed icon and a clock, and grows to three rows at a click.
    """

    app: ThemedApp

    def __init__(self, *buttons: Widget) -> None:
        super().__init__(*(Prose(id=part) for part in ("game", "title", "aside")), *buttons)
        self.cuts_alert = False  # whether the alert on show is too long for the row
        self._buttons = buttons

    def show(self, game: str, title: str, aside: str = "", alert: str = "") -> None:
        """In portrait the game's name gives way to an aside."""
        theme = self.app.ui_theme
        cells = sum(theme.width(part) + 2 for part in (game, title, aside))
        is_crowded = theme.touch and bool(aside) and cells > self.app.size.width
        room = self.app.size.width - sum(
            button.outer_size.width for button in self._buttons if button.display
        )
        self.cuts_alert = sum(theme.width(part) + 2 for part in (alert, aside)) > room
        self.update_classes({"alert": bool(alert), "no-game": is_crowded})
        for part, text in {"game": game, "title": alert or title, "aside": aside}.items():
            self.get_child_by_id(part, Prose).show(text)


class KeyBar(Footer):
    """The stock footer, rebuilt only when its keys change, and never cut off at the right."""

    app: ThemedApp
    _shown: object = None

    async def recompose(self) -> None:
        await super().recompose()
        self.mutate_reactive(Footer.compact)  # the old keys watch this, and are freed only when it changes

    def compose(self) -> ComposeResult:
        """The focused widget's keys come first. They are the most obvious, so they go when room is short."""
        active = self.screen.active_bindings
        shown: list[Any] = list(super().compose())
        for key in shown:
            key.description = tr(key.description)
            key.tooltip = key.tooltip and tr(key.tooltip)
        shown.sort(key=lambda key: active[key.key].node is self.screen)
        while sum(cell_len(key.key_display + key.description) + 3 for key in shown) > self.app.size.width + 1:
            del shown[0]
        row = [(key.key, key.description) for key in shown]  # if one changes, the others may have moved
        self.app.presses.show((self.screen, KeyBar), [Control(key.key, row) for key in shown])
        yield from shown

    def bindings_changed(self, screen: Screen[Any]) -> None:
        if self.app.ui_theme.touch:  # it is out of sight, and rebuilding it would hold up every tap
            self._shown = None
            return
        bindings = [active.binding for active in screen.active_bindings.values() if active.binding.show]
        if (shown := (bindings, self.app.size.width, self.app.app_focus, language())) != self._shown:
            self._shown = shown
            super().bindings_changed(screen)
