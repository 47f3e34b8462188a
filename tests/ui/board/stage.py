"""A board on its own, refereed by the real rules, for scenes that a test sets up by hand."""

from contextlib import asynccontextmanager
from pathlib import Path
from time import monotonic

import pytest
from rich.cells import cell_len
from textual.events import Key, MouseScrollDown, MouseScrollUp

from kitchen_tui import games
from kitchen_tui.games.scene import Scene
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.terminal import themed_app
from kitchen_tui.ui.terminal.board import create_board
from kitchen_tui.ui.terminal.theme import Theme
from kitchen_tui.ui.terminal.themed_app import ThemedApp
from tests.support.clock import PressClock
from tests.support.play import NAMES, play_legal, rules_of
from tests.ui.user import running, until

PORTRAIT, SMALL, LARGE = (44, 33), (80, 22), (140, 43)  # less the header and any footer
SIZES = pytest.mark.parametrize("size", [PORTRAIT, SMALL, LARGE], ids=["44x34", "80x24", "140x45"])
STILL = Theme(motion=False, hints=True)
NO_HINTS = Theme(motion=False)


class Stage(ThemedApp):
    CSS_PATH = Path(themed_app.__file__).with_name(ThemedApp.CSS_PATH)
    BINDINGS = [
        (key, f"bubble('{key}')") for key in ("q", "t", "a", "slash", "up", "enter", "space", "escape")
    ]

    def __init__(self, name, state, rules=None, *, seat=0, names=NAMES, theme=STILL, **shown):
        super().__init__(None, Preferences())
        self.press_clock = self.clock = PressClock()
        self.rules = rules or rules_of(name, **{"look_time": "0"} if name == "cookoff" else {})
        self.state, self.seat, self.ui_theme, self.shown = state, seat, theme, shown
        self.names = names[: len(getattr(state, "chefs", None) or state.cooks)]
        self.presenter = BoardPresenter(games.load(name), self.send, self.command)
        self.board = create_board(self.presenter)
        self.made, self.bubbled, self.commands = [], [], []
        self.prompt = 1
        self.answering = True

    def compose(self):
        yield self.board

    def on_mount(self):
        self.show()

    def action_bubble(self, key):
        self.bubbled.append(key)

    def restyle(self):
        """The theme is the test's, whatever the window."""

    def send(self, move):
        self.made.append(move)
        if self.answering:
            self.call_later(self.play, self.seat, move)

    def command(self, command):
        self.commands.append(command)

    def wait(self, seconds):
        self.clock.wait(seconds)
        self.board.redraw()  # as its own timer would have

    def slow_down(self):
        """From here on the table answers only when the test says so, and the board waits for it."""
        now = monotonic()
        self.answering, self.presenter.now = False, lambda: now

    def play(self, seat, move):
        before = self._legal()
        events = play_legal(self.rules, self.state, seat, move)
        self.prompt += seat == self.seat or before != self._legal()
        self.show(events)

    def show(self, events=(), **shown):
        scene = Scene(
            self.rules.deck, self.rules.view(self.state, self.seat), self.names, self.seat, self._legal()
        )
        self.presenter.show(scene, events, question=self.prompt, **self.shown | shown)

    def _legal(self):
        return [] if self.seat is None else self.rules.legal(self.state, self.seat)

    @property
    def lines(self):
        return [self.board.render_line(y).text for y in range(self.board.size.height)]

    @property
    def text(self):
        return "\n".join(self.lines)

    @property
    def picture(self):
        return "\n".join(line.rstrip() for line in self.lines)

    @property
    def tip(self):
        return self.lines[-1].strip().split("  ")[0]

    async def press(self, *keys):
        """All at once, as a fast typist's keys arrive."""
        for key in keys:
            self.post_message(Key(key, key if len(key) == 1 else None))
        for _ in range(2 + len(keys)):
            await self.pilot.pause(0)

    async def click(self, words):
        y, line = next((y, line) for y, line in enumerate(self.lines) if words in line)
        await self.pilot.click(offset=(cell_len(line[: line.index(words)]), y))

    async def wheel_down(self, x, y):
        self.post_message(MouseScrollDown(None, x, y, 0, 0, 0, False, False, False, x, y))
        await self.press()

    async def wheel_up(self, x, y):
        self.post_message(MouseScrollUp(None, x, y, 0, 0, 0, False, False, False, x, y))
        await self.press()

    async def resize(self, size):
        await self.pilot.resize_terminal(*size)
        await until(lambda: self.board.laid_out and self.board.laid_out.size == size)

    @asynccontextmanager
    async def open(self, size=SMALL):
        async with running(self, size) as self.pilot:
            await self.pilot.pause()
            yield self
