"""Stepping through a finished game, as any seat or with everything face up."""

from collections.abc import Sequence
from functools import partial

from textual.app import ComposeResult

from kitchen_tui.table.client.services import Replay
from kitchen_tui.ui import keys
from kitchen_tui.ui.board import create_board
from kitchen_tui.ui.widgets.bars import Header, Heading
from kitchen_tui.ui.widgets.canvas import Prose
from kitchen_tui.ui.widgets.chooser import Item
from kitchen_tui.ui.widgets.dialogs import Dialog
from kitchen_tui.ui.widgets.page import Page

LOG_STEPS = 12
KEYS = [
    ("right, space", "One move forwards"),
    ("left", "One move back"),
    ("home, <", "Go to the deal"),
    ("end, >", "Go to the end"),
    ("w", "Whose view: each seat in turn, then everything face up"),
    ("h", "Show every hand"),
    ("s", "Settings: theme, ASCII, motion, bell"),
    ("q, ctrl+c", "Close the replay"),
]


class ReplayScreen(Page):
    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay, self.area = replay, create_board(replay.game)
        self.step, self.last = 0, len(replay) - 1
        self.seat: int | None = None

    def body(self) -> ComposeResult:
        yield Header(self._heading)
        yield self.area

    def on_mount(self) -> None:
        self._go(0)
        self.set_focus(self.area)

    def _heading(self) -> Heading:
        view = "everything face up" if self.seat is None else f"as {self._replay.names[self.seat]} saw it"
        return Heading(self._replay.game.title, f"Replay, {view}", f"move {self.step} of {self.last}")

    def _go(self, step: int) -> None:
        replay, step = self._replay, max(0, min(step, self.last))
        scene = replay.scene(step, self.seat)
        if step == self.step + 1:
            self.area.show(scene, replay.events(step))
        else:
            self.area.clear_log()
            self.area.show(scene, [])
            for past in range(max(0, step - LOG_STEPS), step + 1):
                then = replay.scene(past, self.seat)
                for event in replay.events(past):
                    if (line := replay.game.wording.tell(then, event)) and not line.fleeting:
                        self.area.note(line.text, line.tone)
        self.step = step
        self.redraw()

    def _next_seat(self) -> None:
        seats = [None, *range(len(self._replay.names))]
        self.seat = seats[(seats.index(self.seat) + 1) % len(seats)]
        self._go(self.step)

    def hands(self) -> list[tuple[str, str]]:
        replay, holding = self._replay, self._replay.game.wording.holding
        seats = enumerate(replay.names)
        return [(f"{name}: {holding(replay.scene(self.step, seat))}", "text") for seat, name in seats]

    def steps(self) -> list[Item]:
        return [
            Item("back", lambda: self._go(self.step - 1), keys.BACK),
            Item("next", lambda: self._go(self.step + 1), keys.FORWARD),
            Item("first", partial(self._go, 0), keys.START),
            Item("last", partial(self._go, self.last), keys.END),
        ]

    def commands(self) -> Sequence[Item]:
        return [
            *self.steps(),
            Item("whose", self._next_seat, keys.WHOSE),
            Item("hands", lambda: self.open(Hands(self)), keys.HANDS),
            Item("help", self.open_help, keys.HELP),
            Item("close", self.interrupt, keys.QUIT),
        ]

    def shortcuts(self) -> Sequence[Item]:
        # On the key bar, the arrows and Space are its own.
        mine = self.commands() if self.focused is self.area else self.commands()[2:]
        return [*mine, Item("settings", self.open_settings, keys.SETTINGS)]

    def help_topics(self) -> tuple[Sequence[str], Sequence[tuple[str, str]]]:
        return [self._replay.game.name], KEYS

    def restyle(self) -> None:
        super().restyle()
        self.area.restyle()

    def interrupt(self) -> None:
        self.dismiss()


class Hands(Dialog):
    """It stays open, and follows the steps."""

    def __init__(self, page: ReplayScreen) -> None:
        super().__init__("Every hand", "wide")
        self._page = page

    def compose(self) -> ComposeResult:
        yield Prose(self._page.hands, "hands")

    def commands(self) -> Sequence[Item]:
        close = keys.Key(keys.DONE.shown, keys.DONE.names + keys.HANDS.names)
        return [*self._page.steps(), Item("close", self.close, close)]
