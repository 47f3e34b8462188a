"""Stepping through a finished game, as any seat or with everything face up."""

from functools import partial

from textual.app import ComposeResult

from kitchen_tui.present import commands
from kitchen_tui.present.board.presenter import BoardPresenter
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Menu, close_item, labelled
from kitchen_tui.present.settings import settings_item
from kitchen_tui.table.client.replay import Replay
from kitchen_tui.text import tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board import create_board
from kitchen_tui.ui.terminal.board.log import LogDialog
from kitchen_tui.ui.terminal.commands import Jump, NextSeat, OpenEveryHand, OpenReplayMenu, Step
from kitchen_tui.ui.terminal.help import HelpDialog
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import Dialog, MenuDialog, open_preferences
from kitchen_tui.ui.terminal.widgets.page import Page, Prose, TitleBar


def _menu() -> Menu:
    rows = [
        Item("whose", tr("Whose view"), NextSeat(), hint=tr("Each seat in turn, then everything face up.")),
        Item("hands", tr("Every hand"), OpenEveryHand(), hint=tr("What each player holds at this move.")),
        Item("deal", tr("Go to the deal"), Jump(to_end=False)),
        Item("end", tr("Go to the end"), Jump(to_end=True)),
        Item("rules", tr("Rules"), commands.OpenRules()),
        settings_item(),
        Item("leave", tr("Close the replay"), commands.Leave()),
    ]
    return Menu(tr("Replay"), rows, out=tr("Back"))


def _steps() -> list[Item]:
    return [Item("back", tr("Back"), Step(-1)), Item("next", tr("Next"), Step(1))]


class ReplayScreen(Page[None]):
    """A board that shows one step of a record."""

    BINDINGS = [*keys.REPLAY]
    FIRST_FOCUS = "Board"

    def __init__(self, replay: Replay) -> None:
        super().__init__()
        self._replay = replay
        self._presenter = BoardPresenter(replay.game, command=partial(self.app.call_next, self.perform))
        self.board = create_board(self._presenter)
        self.step, self.last = 0, len(replay) - 1
        self.seat: int | None = None

    def body(self) -> ComposeResult:
        yield TitleBar()
        yield self.board

    def on_mount(self) -> None:
        self._go(0)

    def update_widgets(self) -> None:
        self._show_title()
        self._presenter.offer([*_steps(), Item("menu", tr("Menu"), OpenReplayMenu())])
        self.board.redraw()

    def _show_title(self) -> None:
        is_narrow = self.app.shape == "portrait"
        if self.seat is None:
            title = tr("everything face up") if is_narrow else tr("Replay, everything face up")
        else:
            name = self._replay.names[self.seat]
            title = (
                tr("as {name} saw it", name=name) if is_narrow else tr("Replay, as {name} saw it", name=name)
            )
        place = tr("move {step} of {last}", step=self.step, last=self.last)
        if self.app.ui_theme.width(title + place) + 4 > self.app.size.width:
            place = f"{self.step}/{self.last}"
        self.query_one(TitleBar).show(self._replay.game.title, title, place)

    def _go(self, step: int) -> None:
        replay, step = self._replay, max(0, min(step, self.last))
        scene = replay.scene(step, self.seat)
        if step == self.step + 1:
            self._presenter.show(scene, replay.events(step))
        else:
            self._presenter.recall(
                (replay.scene(past, self.seat), replay.events(past)) for past in range(step + 1)
            )
            self._presenter.show(scene, [])
        self.step = step
        self._show_title()

    def hands(self) -> list[str]:
        replay, holding = self._replay, self._replay.game.wording.holding
        return [
            labelled(name, holding(replay.scene(self.step, seat))) for seat, name in enumerate(replay.names)
        ]

    async def perform(self, choice: Choice) -> None:
        replay = self._replay
        match choice:
            case Step(by):
                self._go(self.step + by)
            case Jump(to_end):
                self._go(self.last if to_end else 0)
            case NextSeat():
                seats = [None, *range(len(replay.names))]
                self.seat = seats[(seats.index(self.seat) + 1) % len(seats)]
                self._go(self.step)
            case OpenEveryHand():
                await self.app.push_screen(HandsDialog(self))
            case OpenReplayMenu():
                await self.app.push_screen(MenuDialog(_menu()), self._chosen)
            case commands.OpenLog():
                await self.app.push_screen(LogDialog(self._presenter.state.log, self._presenter.footnotes))
            case commands.OpenRules():
                await self.app.push_screen(
                    HelpDialog({replay.game.name: replay.header.settings}, keys.REPLAY)
                )
            case commands.OpenSettings() | commands.OpenLanguages():
                await open_preferences(self, choice)
            case commands.Leave():
                self.close_dialogs()
                self.dismiss()
            case _:
                await super().perform(choice)

    async def _chosen(self, choice: Choice | None) -> None:
        if choice:
            await self.perform(choice)

    def show_ignored(self) -> None:
        self._presenter.ignore()


class HandsDialog(Dialog[None]):
    """It stays open, and follows the steps."""

    BINDINGS = [*keys.HANDS]

    def __init__(self, replay: ReplayScreen) -> None:
        super().__init__(tr("Every hand"), wide=True)
        self._replay = replay

    def contents(self) -> ComposeResult:
        yield Prose(id="hands")
        yield ButtonRow("back", "next", "close", name="thumb")

    def update_widgets(self) -> None:
        self.query_one("#hands", Prose).show(*self._replay.hands())
        self.query_one(ButtonRow).show([*_steps(), close_item()])

    async def perform(self, choice: Choice) -> None:
        if isinstance(choice, Step | Jump):
            await self._replay.perform(choice)
            self.update_widgets()
        else:
            await super().perform(choice)
