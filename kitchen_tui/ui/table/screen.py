"""The screen of one table, from sitting down to leaving. It follows the table's messages."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from textual import events
from textual.app import ComposeResult
from textual.widget import Widget

from kitchen_tui.table.client.services import MachineControls, TableOptions
from kitchen_tui.table.protocol import messages, requests
from kitchen_tui.ui import keys
from kitchen_tui.ui.table import commands, leaving, people
from kitchen_tui.ui.table.chat import ChatLine
from kitchen_tui.ui.table.heading import heading, tally
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.table.stage import Stage
from kitchen_tui.ui.widgets.bars import Header
from kitchen_tui.ui.widgets.chooser import Item
from kitchen_tui.ui.widgets.dialogs import Dialog, Tell
from kitchen_tui.ui.widgets.page import Page
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from kitchen_tui.ui.board import Board


class TableScreen(Page):
    """Its result is why the table ended, or None if the player chose to leave."""

    def __init__(
        self, client: "Client", host: MachineControls | None = None, plan: TableOptions | None = None
    ) -> None:
        super().__init__()
        self.room = Room(self, client, host, lesson=bool(plan and plan.lesson))
        self.stage = Stage(self.room, self._open_chat)
        self.failure: Refusal | None = None
        self._saved = bool(plan and plan.save)
        self._chat = ChatLine(self._close_chat)
        self._leaving: Dialog | None = None
        self._showing: object = None  # tells a new game from the same one after a reconnection
        self._phase: messages.Phase | None = None
        self._rang_in_turn: int | None = None

    def body(self) -> ComposeResult:
        yield Header(partial(heading, self.room), self._open_table)
        yield self.stage
        yield self._chat

    def on_mount(self) -> None:
        self.run_worker(self._listen())

    async def _listen(self) -> None:
        parting = None
        try:
            async for raw in self.room.client.messages():
                message = self.room.state.take(raw)
                if isinstance(message, messages.Bye):
                    parting = message.message
                elif message and not self.room.gone:
                    await self._follow(message)
        except Refusal as failure:
            self.failure = failure
        await self._go(parting)

    async def _follow(self, message: messages.Message) -> None:
        room = self.room
        match message:
            case messages.TableInfo():
                self.stage.update([])
                self.say("")  # a refusal may no longer be true
                if room.host and not room.lesson and message.game != self.app.preferences.game:
                    self.app.prefer("game", message.game)
            case messages.View() if room.state.table:
                if not await self._show(message):
                    return  # a move changes only the board, which draws itself
            case messages.Chat(name, text):
                self.stage.note(f"{name}: {text}", "chat")
            case messages.Notice("reconnecting" | "reconnected" as code):
                room.reconnecting = code == "reconnecting"
            case messages.Notice("host_warning", text):
                room.warnings = [*(other for other in room.warnings[-2:] if other != text), text]
                self.stage.note(text, "alarm")
            case messages.Notice(_, text):
                self.stage.note(text, "plain")
            case messages.Error(_, text):
                self.say(text, "alarm")
            case _:
                return
        self.redraw()

    async def _show(self, view: messages.View) -> bool:
        """Returns whether the scene has changed: lobby, new game or ending."""
        room, before = self.room, self._phase
        showing = (room.table.game, room.table.deck, len(view.names))
        dealt = view.phase != "lobby" and (
            showing != self._showing or (before, view.phase) == ("over", "playing")
        )
        self._phase, self._showing = view.phase, None if view.phase == "lobby" else showing
        if view.phase == "lobby":
            await self.stage.show_lobby()
        elif dealt:
            await self.stage.show_new_game()
            self._rang_in_turn = None
            if self.dialog and self.dialog is not self._leaving:
                self.dialog.close()  # the first flips must not happen behind a menu
        self.stage.update(room.state.events)
        self._ring(view)
        if not dealt and view.phase == before:
            return False
        if view.phase == "over" and not room.lesson:
            waiting = "" if room.state.has_controls else f"{room.in_charge} can deal again."
            if words := " ".join(filter(None, [tally(room) and f"{tally(room)}.", waiting])):
                self.stage.note(words, "good")
        if not self.dialog and not self.has_class("chatting"):
            self.set_focus(self.rest())
        return True

    def _ring(self, view: messages.View) -> None:
        """Once in each turn that waits for this player. A Burn! window waits for nobody."""
        if (scene := self.room.state.scene) is None:
            return
        turn = scene.view.turn
        if turn != self._rang_in_turn:
            self._rang_in_turn = None
            if scene.legal and (turn == scene.seat or all(clock.name == "turn" for clock in view.clocks)):
                self._rang_in_turn = turn
                if self.app.preferences.bell:
                    self.app.bell()

    def say(self, text: str, role: str = "text") -> None:
        if text and self.stage.area:
            self.stage.area.refuse(text)
        elif len(text) > self.size.width - 2:  # more than the lobby's hint line holds
            self.open(Tell("That did not work", text))
        else:
            super().say(text, role)

    def rest(self) -> Widget | None:
        return self.stage.centre

    def restyle(self) -> None:
        super().restyle()
        if self.stage.area:
            self.stage.area.restyle()

    def urgent(self) -> None:
        for binding in self.stage.area.URGENT if self.stage.area else ():
            self.call_next(self.stage.area.run_action, binding.action)  # type: ignore[union-attr]

    def on_board_chose(self, chose: "Board.Chose") -> None:
        self.room.client.send(requests.Move(chose.prompt, chose.move))

    def commands(self) -> Sequence[Item]:
        leave = Item("leave", self.interrupt, keys.QUIT)
        if self.room.state.table is None:
            return [leave]
        chat = [Item("chat", self._open_chat, keys.CHAT)] if self.room.table.invite.port else []
        phase = commands.phase_commands(self.room, self.stage, self._press)
        return [*phase, *chat, Item("help", self.open_help, keys.HELP), leave]

    def shortcuts(self) -> Sequence[Item]:
        if self.has_class("chatting"):
            return [Item("back", partial(self._close_chat, ""), keys.CANCEL)]
        return [
            *self.commands(),
            Item("table", self._open_table, keys.TABLE),
            Item("chat", self._open_chat, keys.CHAT),
            Item("settings", self.open_settings, keys.SETTINGS),
        ]

    def help_topics(self) -> tuple[Sequence[str], Sequence[tuple[str, str]]]:
        return [self.room.table.game], commands.HELP

    def _press(self, key: str) -> None:
        if self.stage.area:
            self.set_focus(self.stage.area)
            self.stage.area.post_message(events.Key(key, key if len(key) == 1 else None))

    def _open_table(self) -> None:
        if self.room.state.table:
            people.open_table(self.room)

    def _open_chat(self) -> None:
        self.add_class("chatting")
        self.set_focus(self._chat.field)

    def _close_chat(self, text: str) -> None:
        if text:
            self.room.client.send(requests.Chat(text))
        self.set_focus(self.rest())

    def watch_focused(self, focused: Widget | None) -> None:
        if focused is not self._chat.field and (focused or self.dialog):
            self.remove_class("chatting")
        super().watch_focused(focused)

    def interrupt(self) -> None:
        if self._leaving and self.dialog is self._leaving:
            self._leaving.close(True)  # a second Ctrl+C means it
        else:
            self.run_worker(self._leave())

    async def _leave(self) -> None:
        self._leaving = leaving.warning(self.room, saved=self._saved and not self.room.warnings)
        if self._leaving is None or await self.ask(self._leaving):
            await self._go(None)

    async def _go(self, parting: str | None) -> None:
        if not self.room.gone:
            await self._release()
            self.dismiss(parting)

    async def _release(self) -> None:
        self.room.gone = True
        await (self.room.host.close() if self.room.host else self.room.client.leave())

    async def abandon(self) -> None:
        """A host still tells its guests. A guest says nothing, and so keeps the seat."""
        if self.room.host and not self.room.gone:
            await self._release()
