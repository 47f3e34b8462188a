"""Stepping through a finished game, as any seat or with everything face up."""

from textual.app import ComposeResult

from kitchen_tui.table.client.replay import Replay
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board import Board, create_board
from kitchen_tui.ui.terminal.help import HelpDialog
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import CLOSE, Dialog, MenuDialog
from kitchen_tui.ui.terminal.widgets.menu import Item, action_item
from kitchen_tui.ui.terminal.widgets.page import Page, Prose, TitleBar

MENU = [
    action_item("next_seat", "Whose view", "Each seat in turn, then everything face up."),
    action_item("hands", "Every hand", "What each player holds at this move."),
    action_item("jump(-1)", "Go to the deal"),
    action_item("jump(1)", "Go to the end"),
    action_item("help", "Rules"),
    action_item("app.settings", "Settings"),
    action_item("leave", "Close the replay"),
]


class ReplayScreen(Page[None]):
    """A board that shows one step of a record."""

    BINDINGS = [*keys.REPLAY]
    FIRST_FOCUS = "Board"

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay, self.board = replay, create_board(replay.game)
        self.step, self.last = 0, len(replay) - 1
        self.seat: int | None = None

    def body(self) -> ComposeResult:
        yield TitleBar()
        yield self.board

    def on_mount(self) -> None:
        self.board.offer([("step(-1)", "Back"), ("step(1)", "Next"), ("menu", "Menu")])
        self._go(0)

    def update_widgets(self) -> None:
        self._show_title()
        self.board.redraw()

    def _show_title(self) -> None:
        view = "everything face up" if self.seat is None else f"as {self._replay.names[self.seat]} saw it"
        title = view if self.app.shape == "portrait" else f"Replay, {view}"
        self.query_one(TitleBar).show(self._replay.game.title, title, f"move {self.step} of {self.last}")

    def _go(self, step: int) -> None:
        replay, step = self._replay, max(0, min(step, self.last))
        scene = replay.scene(step, self.seat)
        if step == self.step + 1:
            self.board.show(scene, replay.events(step))
        else:
            self.board.recall(
                (replay.scene(past, self.seat), replay.events(past)) for past in range(step + 1)
            )
            self.board.show(scene, [])
        self.step = step
        self._show_title()

    def hands(self) -> list[str]:
        replay, holding = self._replay, self._replay.game.wording.holding
        return [f"{name}: {holding(replay.scene(self.step, seat))}" for seat, name in enumerate(replay.names)]

    async def on_board_command(self, command: Board.Command) -> None:
        await self.perform(command.id)

    def action_step(self, by: int) -> None:
        self._go(self.step + by)

    def action_jump(self, way: int) -> None:
        """To the deal, or to the end."""
        self.action_step(way * self.last)

    def action_next_seat(self) -> None:
        seats = [None, *range(len(self._replay.names))]
        self.seat = seats[(seats.index(self.seat) + 1) % len(seats)]
        self._go(self.step)

    async def action_hands(self) -> None:
        await self.app.push_screen(HandsDialog(self))

    async def action_menu(self) -> None:
        await self.app.push_screen(MenuDialog("Replay", lambda: MENU, out="Back"), self.perform)

    async def action_help(self) -> None:
        await self.app.push_screen(HelpDialog([self._replay.game.name], keys.REPLAY))

    async def action_leave(self) -> None:
        self.close_dialogs()
        self.dismiss()


class HandsDialog(Dialog[None]):
    """It stays open, and follows the steps."""

    BINDINGS = [*keys.HANDS]

    def __init__(self, replay: ReplayScreen) -> None:
        super().__init__("Every hand", wide=True)
        self._replay = replay

    def contents(self) -> ComposeResult:
        yield Prose(id="hands")
        yield ButtonRow("back", "next", "close", name="thumb")

    def update_widgets(self) -> None:
        self.query_one("#hands", Prose).show(*self._replay.hands())
        steps = [Item("back", "Back", "step(-1)"), Item("next", "Next", "step(1)")]
        self.query_one(ButtonRow).show([*steps, CLOSE])

    def action_step(self, by: int) -> None:
        self._replay.action_step(by)
        self.update_widgets()

    def action_jump(self, way: int) -> None:
        self.action_step(way * self._replay.last)
