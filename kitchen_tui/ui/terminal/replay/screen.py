"""The screen of a finished game's replay and review."""

from functools import partial

from textual.app import ComposeResult

from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Menu, close_item
from kitchen_tui.present.replay.commands import Jump, NextPace, NextStride, OpenReplayMenu, PlayOrPause, Step
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.replay.presenter import ReplayPresenter
from kitchen_tui.present.settings import settings_item
from kitchen_tui.text import tr, trc
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board import create_board
from kitchen_tui.ui.terminal.board.log import LogDialog
from kitchen_tui.ui.terminal.commands import OpenEveryHand
from kitchen_tui.ui.terminal.help import HelpDialog
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import Dialog, MenuDialog, open_preferences
from kitchen_tui.ui.terminal.widgets.page import Page, Prose, TitleBar


def _key_for(choice: Choice) -> str:
    return trc("key", "Space") if choice == PlayOrPause() else keys.key_for(choice).upper()


class ReplayScreen(Page[None]):
    """A board that shows one step of a record. It may lie over a table's screen."""

    BINDINGS = [*keys.REPLAY]
    FIRST_FOCUS = "Board"

    def __init__(self, opened: LookBack) -> None:
        super().__init__()
        self.presenter = ReplayPresenter(opened, partial(self.app.call_next, self.perform), _key_for)
        self.board = create_board(self.presenter.board)
        self.presenter.start()

    def body(self) -> ComposeResult:
        yield TitleBar()
        yield self.board

    def on_mount(self) -> None:
        self.presenter.listener = self._show_title

    async def release(self) -> None:
        self.presenter.playback.pause()

    def update_widgets(self) -> None:
        self.presenter.show()
        self._show_title()

    def _show_title(self) -> None:
        presenter = self.presenter
        is_narrow = self.app.shape == "portrait"
        title, place = presenter.title(is_narrow=is_narrow), presenter.place(is_narrow=is_narrow)
        for bar in self.query(TitleBar):  # there is none while the screen closes
            bar.show(presenter.replay.game.title, title, place)
        self.refresh_bindings()

    def hands(self) -> list[str]:
        replay, step = self.presenter.replay, self.presenter.playback.step
        holding = replay.game.wording.holding
        return [holding(replay.scene(step, seat)) for seat in range(len(replay.names))]

    def _menu(self) -> Menu:
        hint = tr("What each player holds at this move.")
        hands = Item("hands", tr("Every hand"), OpenEveryHand(), hint=hint)
        return self.presenter.menu([hands, Item("rules", tr("Rules"), commands.OpenRules()), settings_item()])

    def allows(self, choice: Choice) -> bool:
        """A review's key bar keeps to what a review needs."""
        if self.presenter.is_review:
            return not isinstance(choice, commands.OpenReview | NextStride | NextPace | Jump)
        return choice != commands.OpenReplay()

    async def perform(self, choice: Choice) -> None:
        replay, board = self.presenter.replay, self.presenter.board
        if isinstance(choice, commands.Open):
            self.presenter.pause()  # nothing should go by behind a dialog
        match choice:
            case OpenEveryHand():
                await self.app.push_screen(HandsDialog(self))
            case OpenReplayMenu():
                await self.app.push_screen(MenuDialog(self._menu(), self._menu), self._chosen)
            case commands.OpenLog():
                await self.app.push_screen(LogDialog(board.state.log, board.footnotes))
            case commands.OpenRules():
                await self.app.push_screen(
                    HelpDialog({replay.game.name: replay.header.settings}, keys.REPLAY)
                )
            case commands.OpenSettings() | commands.OpenLanguages():
                await open_preferences(self, choice)
            case commands.Prefer():
                await super().perform(choice)
            case commands.Leave():
                self.presenter.pause()
                self.close_dialogs()
                self.dismiss()
            case _:
                self.presenter.perform(choice)
                for dialog in self.dialogs():
                    if isinstance(dialog, Dialog):
                        dialog.follow_changes()

    async def _chosen(self, choice: Choice | None) -> None:
        if choice:
            await self.perform(choice)

    def show_ignored(self) -> None:
        self.presenter.board.ignore()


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
        steps = [Item("back", tr("Back"), Step(-1)), Item("next", tr("Next"), Step(1))]
        self.query_one(ButtonRow).show([*steps, close_item()])

    async def perform(self, choice: Choice) -> None:
        if isinstance(choice, Step | Jump):
            await self._replay.perform(choice)
        else:
            await super().perform(choice)
