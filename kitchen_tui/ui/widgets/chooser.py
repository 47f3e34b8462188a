"""A cursor over things to choose, for the keyboard and the mouse alike."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from textual import events
from textual.binding import Binding
from textual.message import Message

from kitchen_tui.ui.keys import Key
from kitchen_tui.ui.widgets.canvas import Action, Canvas


@dataclass(frozen=True)
class Item:
    """Something to choose, or with neither `press` nor `step` something to read."""

    label: str
    press: Action | None = None
    key: Key | None = None
    value: str = ""
    step: Callable[[int], object] | None = None  # goes to the next (1) or previous (-1) value
    hint: str = ""
    role: str = "text"
    name: str = ""  # keeps the cursor on it when its label changes, or is not unique
    click: Action | None = (
        None  # for a key that belongs to a board: the mouse can press it, the cursor skips it
    )

    @property
    def identity(self) -> str:
        return self.name or self.label

    @property
    def action(self) -> Action | None:
        return self.press or (partial(self.step, 1) if self.step else None)


GAP = Item("")
Items = Callable[[], Sequence[Item]]


def legend(shown: str, label: str) -> Item:
    """A key that the key bar names, and that something else handles."""
    return Item(label, key=Key(shown, ()))


class Chooser(Canvas, can_focus=True):
    """Its items are asked for afresh at each drawing, and the cursor stays on the same one."""

    # With priority the app handles each key in full before the next, so fast typing keeps its order.
    BINDINGS = [
        Binding("up", "move(0, -1)", priority=True),
        Binding("down", "move(0, 1)", priority=True),
        Binding("left", "move(-1, 0)", priority=True),
        Binding("right", "move(1, 0)", priority=True),
        Binding("enter,space", "press", priority=True),
    ]
    ACROSS = False

    class Moved(Message):
        pass

    def __init__(self, items: Items, name: str | None = None, title: str = "") -> None:
        super().__init__(name, title)
        self.items = items
        self.cursor = ""  # an item's identity; the first item stands in for one that has gone

    @property
    def stops(self) -> list[Item]:
        return [item for item in self.items() if item.action or item.hint]

    @property
    def current(self) -> Item | None:
        stops = self.stops
        return next((item for item in stops if item.identity == self.cursor), stops[0] if stops else None)

    @property
    def lit(self) -> str | None:
        """The identity of the item to draw the cursor on."""
        return item.identity if self.screen.focused is self and (item := self.current) else None

    def allow_focus(self) -> bool:
        return bool(self.stops)

    def on_focus(self, event: events.Focus) -> None:
        event.prevent_default()  # Textual would repaint every row; the page redraws those that change

    def on_blur(self, event: events.Blur) -> None:
        event.prevent_default()

    def point(self, item: Item, then: Action | None = None) -> None:
        if item.identity != self.cursor:
            self.cursor = item.identity
            self.post_message(self.Moved())
        if then:
            then()
        self.redraw()

    def clicker(self, item: Item) -> Action:
        return partial(self.point, item, item.action)

    def action_press(self) -> None:
        if (item := self.current) and item.action:
            item.action()

    def action_move(self, across: int, down: int) -> None:
        item, stops = self.current, self.stops
        along = across if self.ACROSS else down
        if item and across and item.step:
            item.step(across)
            return
        if item and along:
            index = [stop.identity for stop in stops].index(item.identity) + along
            if 0 <= index < len(stops):
                self.point(stops[index])
                return
        onward = across + down > 0
        beyond = self.screen.focus_next(Chooser) if onward else self.screen.focus_previous(Chooser)
        if down and isinstance(beyond, Chooser) and not beyond.ACROSS:
            beyond.point(beyond.stops[0 if onward else -1])
