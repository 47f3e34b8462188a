"""What every screen and dialog has: a key bar, a hint line, and one way to act on a choice."""

from typing import Any, TypeVar

from textual.app import ComposeResult
from textual.geometry import Offset
from textual.reactive import Reactive
from textual.screen import Screen
from textual.widget import Widget
from textual.widgets import OptionList

from kitchen_tui.table.protocol.requests import Request
from kitchen_tui.ui.themed_app import PORTRAIT, STANDARD, ThemedApp
from kitchen_tui.ui.widgets.bars import KeyBar
from kitchen_tui.ui.widgets.prose import Prose

T = TypeVar("T")
Choice = str | Request  # what a row or a button stands for: one of its screen's actions, or a request


class Page(Screen[T]):
    """A screen of Kitchen. A subclass composes its `body`, and fills that in `update_widgets`."""

    app: ThemedApp
    AUTO_FOCUS = ""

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
        self._restyle()
        self.set_focus(self.first_focus())  # at once, for a key that is already waiting

    def first_focus(self) -> Widget | None:
        return None

    def _restyle(self) -> None:
        sizes = "{}x{} or {}x{}, and this one is {}x{}".format(*STANDARD, *PORTRAIT, *self.app.size)
        self.get_child_by_id("too-small", Prose).show(
            f"Kitchen needs a window of {sizes}. Make it larger, or the text smaller. "
            "Any game carries on meanwhile.\n\nThe line mode fits any window: add --plain to the command, "
            "or +plain to your SSH name."
        )
        self.update_widgets()
        self.refresh_bindings()

    async def perform(self, choice: Choice | None) -> None:
        """Act on a row or a button. It is a call and not a message, so that typed-ahead keys keep order."""
        if isinstance(choice, str):
            await self.run_action(choice)

    def say(self, text: str, role: str = "muted") -> None:
        """Put a sentence in the hint line, where there is one."""
        for line in self.query("#hint").results(Prose):
            line.show((text, role))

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

    async def release(self) -> None:
        """Let go of what must not outlive the screen. It is also called when the app is told to end."""

    async def on_unmount(self) -> None:
        await self.release()

    async def action_leave(self) -> None:
        self.app.exit()
