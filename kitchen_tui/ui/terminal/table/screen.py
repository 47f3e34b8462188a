"""The screen of one table, from sitting down to leaving. It draws what the table's presenter gives it."""

from functools import partial
from typing import Any

from rich.cells import cell_len
from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Offset, Size
from textual.widget import Widget

from kitchen_tui.present import commands, dialogs, heading
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, Menu, Question, announcement
from kitchen_tui.present.news import Changed, News, Remark, Urgent, Wanted
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.table import MAX_TYPED, TablePresenter
from kitchen_tui.table.client.party import Party
from kitchen_tui.text import retell, tr
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board import Board, create_board
from kitchen_tui.ui.terminal.board.layout import THUMB, fits
from kitchen_tui.ui.terminal.board.log import LogDialog
from kitchen_tui.ui.terminal.board.television import frame
from kitchen_tui.ui.terminal.commands import CloseChat, Submit
from kitchen_tui.ui.terminal.table.lobby import ROLES, Lobby
from kitchen_tui.ui.terminal.table.qr_code import QrCode, QrDialog
from kitchen_tui.ui.terminal.table.reactions import ReactionBar
from kitchen_tui.ui.terminal.themed_app import STANDARD
from kitchen_tui.ui.terminal.widgets.buttons import PADDING, ItemButton
from kitchen_tui.ui.terminal.widgets.dialogs import DIALOG_STYLES, Dialog, MenuDialog, report_unread_settings
from kitchen_tui.ui.terminal.widgets.field import Field, TextDialog
from kitchen_tui.ui.terminal.widgets.language_button import LanguageButton
from kitchen_tui.ui.terminal.widgets.page import Page, Prose, TitleBar
from net.errors import Refusal


class TableScreen(Page[str | Refusal | None]):
    """Holds the lobby or a board, and any dialog over it.

    Its result is why the table ended, or None if the player chose to leave.
    """

    CSS_PATH = [DIALOG_STYLES, "table.tcss"]
    BINDINGS = [*keys.TABLE]
    LEAVE = commands.AskToLeave()

    def __init__(self, party: Party) -> None:
        super().__init__()
        self.presenter = TablePresenter(party, self.app)
        self.session = self.presenter.session
        self.lobby = Lobby(self.session)
        self.board: Board | None = None
        self._field = Field(MAX_TYPED)
        self._field.select_on_focus = False  # a line that was left half typed is carried on
        self._chat_line = Horizontal(Prose(id="say"), self._field, ItemButton("send"), id="chat-line")
        self._qr_code = QrCode(id="shared")
        self._reactions = ReactionBar()
        self._opened: commands.Open | None = None  # what `_dialog` was opened by
        self._dialog: Page[Any] | None = None
        self._phase: object = None  # as it is drawn
        self._is_catching_up = False

    def body(self) -> ComposeResult:
        yield TitleBar(LanguageButton(), self._reactions, ItemButton("menu"))
        yield self._qr_code
        yield self.lobby
        yield self._chat_line  # in the key bar's place while someone types

    def on_mount(self) -> None:
        self.presenter.listener = self._hear
        self._follow_table()
        self.app.screen_change_signal.subscribe(self, lambda _: self._report_cover())
        report_unread_settings(self.app)

    @work
    async def _follow_table(self) -> None:
        parting: str | Refusal | None
        try:
            parting = await self.presenter.run()
        except Refusal as failure:
            parting = failure
        self._dialog = None
        self.close_dialogs()
        self.dismiss(parting)

    async def release(self) -> None:
        """A host still tells the others. Anyone else says nothing, and so keeps the seat."""
        if self.session.party.machine:
            self.session.ended = True
            await self.session.party.leave()

    # From the presenter

    def _hear(self, news: News) -> None:
        if self.is_closing:
            return
        match news:
            case Changed() if not self._is_catching_up:
                self._is_catching_up = True
                self.app.call_next(self._catch_up)  # on the app's own task, so that it keeps order with keys
            case Remark(text, is_refusal=True) if cell_len(text) > self.size.width - 2:
                # It is too long for the hint line.
                self.app.push_screen(MenuDialog(announcement(tr("That did not work"), text)))
            case Remark(text, tone, is_refusal) if is_refusal or self.lobby.has_class("crowded"):
                self.say(text, ROLES[tone])
            case Urgent(text):
                self.notify(text, severity="error", markup=False)
            case Wanted() if self.app.preferences.bell:
                self.app.bell()

    async def _catch_up(self) -> None:
        """Put up the board and the dialog that the presenter has now, and fill everything in."""
        self._is_catching_up = False
        if self.session.ended or self.is_closing:
            return None
        if not self.session.is_seated:
            return self.update_widgets()
        is_replaced = self._phase is None or self.presenter.board is not (self.board and self.board.presenter)
        if is_replaced:
            await self._replace_board()
        if self.presenter.opened != self._opened and not (self.is_closing or self._would_take_typing()):
            await self._replace_dialog()
        if self.is_closing:  # since those waits; a widget that is being removed must not get the focus
            return None
        self.update_widgets()
        if is_replaced or self._phase != self.session.phase:
            self._phase = self.session.phase
            if not self.has_class("chatting"):
                self.set_focus(self.first_focus())
        return None

    def _would_take_typing(self) -> bool:
        """Whether the presenter's dialog came up by itself during a chat line, whose "y" would answer it."""
        described = self.presenter.dialog()
        return self.has_class("chatting") and isinstance(described, Menu) and described.unbidden

    async def _replace_board(self) -> None:
        old, self.board, presenter = self.board, None, self.presenter.board
        self.app.presses.cover_changed()
        with self.app.batch_update():
            if old:
                old.disabled = True  # or a click could focus it as it goes
                await old.remove()
            self.lobby.display = presenter is None
            if presenter:
                await self.mount(board := create_board(presenter), after=self.lobby)
                self.board = board

    async def _replace_dialog(self) -> None:
        if old := self._dialog:
            self._dialog = None
            if old in self.dialogs():
                self.app.presses.cursor_jumped()
                self.close_dialogs()
        self._opened = self.presenter.opened
        if dialog := self._new_dialog():
            self._dialog = dialog
            await self.app.push_screen(dialog, partial(self._dialog_closed, dialog))

    def _new_dialog(self) -> Page[Any] | None:
        from kitchen_tui.ui.terminal.help import HelpDialog

        match described := self.presenter.dialog():
            case Menu():
                return MenuDialog(described, self._menu_now)
            case Question():
                return TextDialog(described)
            case LookBack():
                from kitchen_tui.ui.terminal.replay.screen import ReplayScreen

                return ReplayScreen(described)
            case dialogs.Link():
                return QrDialog(self.session)
            case dialogs.WholeLog() if board := self.presenter.board:
                return LogDialog(board.state.log, board.footnotes)
            case dialogs.Rules(game, settings):
                own = self.board.key_help() if self.board else [*keys.CURSOR, *keys.LOBBY]
                return HelpDialog({game: settings}, [*own, *keys.TABLE])
        return None

    def _menu_now(self) -> Menu | None:
        described = self.presenter.dialog() if self.presenter.opened == self._opened else None
        return described if isinstance(described, Menu) else None

    def _dialog_closed(self, dialog: Page[Any], answer: Choice | str | None) -> None:
        if dialog is not self._dialog:
            return  # the presenter closed it
        self._dialog = self._opened = None
        if isinstance(answer, str):
            self.presenter.answer(answer)
        else:
            self.presenter.perform(answer or commands.Close())
        if answer == commands.StartChat():
            self._start_chat()
        if self.board:
            self.board.redraw()  # the chat may have been read

    def _report_cover(self) -> None:
        self.presenter.set_covered(any(dialog is not self._dialog for dialog in self.dialogs()))

    def update_widgets(self) -> None:
        session, theme = self.session, self.app.ui_theme
        if not session.is_seated:
            self.query_one(TitleBar).show("Kitchen", tr("Finding a seat..."))
            return
        self.app.presses.show(self, self.presenter.timely_keys())
        self._show_title()
        self.query_one("#send", ItemButton).show(Item("send", tr("Send"), Submit(), role="good"))
        self.query_one("#say", Prose).show(tr("Say:"))
        rows_taken = 1 + THUMB.height  # by the title, and by a thumb's chat line
        left_for_board = Size(self.app.size.width, self.app.size.height - rows_taken)
        self._chat_line.set_class(bool(self.board) and not fits(left_for_board), "floating")
        # A watcher's screen is the one that everyone can see, so it invites latecomers.
        is_television = frame.fits(self.app.size - (0, 2))  # which has a code of its own
        shared = self.board and session.watching and not (theme.touch or is_television)
        room = Size(self.app.size.width - STANDARD.width - 2, self.app.size.height - 3)
        self._qr_code.show(session.table.invite.web_url if shared else None, room)
        if self.board:
            self.presenter.reword()
            is_cut = self.query_one(TitleBar).cuts_alert
            self.board.presenter.show_hold_up(heading.hold_up(session) if is_cut else "")
            self.board.redraw()
        elif session.phase == "lobby":
            self.lobby.update_widgets()
        self._make_room_for(self._hint[0])
        self.refresh_bindings()
        dialog = self._dialog
        if isinstance(dialog, Dialog) and dialog.is_mounted and not isinstance(dialog, TextDialog):
            dialog.follow_changes()

    def _show_title(self) -> None:
        session, theme = self.session, self.app.ui_theme
        table, alert = session.table, heading.alert(session)
        asides = [] if alert else heading.asides(session)
        if table.rejoin_code:
            asides.insert(0, tr("rejoin code {code}", code=table.rejoin_code))
        game, title, aside = session.game.title, retell(table.title), f" {theme.glyphs.dot} ".join(asides)
        menu = Item("menu", tr("Menu"), commands.OpenTableMenu())
        self.query_one("#menu", ItemButton).show(menu)
        languages = self.query_one(LanguageButton)
        room = self.app.size.width - sum(theme.width(part) + 2 for part in (game, title, aside))
        if not theme.touch:
            room -= theme.width(menu.label) + PADDING
        if session.phase == "lobby" and not alert:
            languages.show_in(room)
        else:
            languages.show(None)
        self._reactions.show(offered=not alert and self.presenter.invites_reactions, room=room)
        self.query_one(TitleBar).show(game, title, aside, alert)

    def draw_hint(self, hint: tuple[str, str]) -> None:
        super().draw_hint(hint)
        self._make_room_for(hint[0])

    def _make_room_for(self, hint: str) -> None:
        """A hint of two lines takes the key bar's row, so that nothing in the lobby moves."""
        cells = self.query_one("#hint").size.width or self.app.size.width - 2
        is_long = self.app.ui_theme.width(hint) > cells
        self.set_class(is_long and self.lobby.display and not self.has_class("chatting"), "long-hint")

    def first_focus(self) -> Widget | None:
        in_lobby = self.session.is_seated and self.session.phase == "lobby"
        return self.board or (self.lobby.query_one("#start") if in_lobby else None)

    # From the person

    def allows(self, choice: Choice) -> bool:
        return self.has_class("chatting") if choice == CloseChat() else self.presenter.allows(choice)

    async def perform(self, choice: Choice) -> None:
        match choice:
            case commands.StartChat():
                self._start_chat()
            case Submit():
                self._send_chat()
            case CloseChat():
                self._close_chat()
            case _:
                self.presenter.perform(choice)
                await self._catch_up()  # so that a key that is typed ahead finds the dialog there

    def action_shortcut(self, place: int) -> None:
        command = keys.command_at(place)
        if any(control.place == command for control in self.presenter.timely_keys()):
            self.press_by_key(self, command, command)
        else:
            super().action_shortcut(place)

    def show_ignored(self) -> None:
        if self.board:
            self.board.presenter.ignore()
        else:
            super().show_ignored()

    async def unhandled_key(self, key: str) -> None:
        for binding in Binding.make_bindings(self.board.URGENT) if self.board else ():
            if self.board and binding.key == key:
                await self.board.run_action(binding.action)

    def tap_through(self, offset: Offset) -> None:
        if self.board:
            self.board.tap(offset - self.board.region.offset)

    # Chat

    def _start_chat(self) -> None:
        self.update_classes({"chatting": True, "long-hint": False})
        touch = self.app.ui_theme.touch
        self._field.placeholder = "" if touch else tr("Type, then press Enter. Enter alone goes back.")
        self.set_focus(self._field)

    @on(Field.Submitted)
    def _send_chat(self) -> None:
        text, self._field.value = self._field.value, ""
        self.presenter.say(text)
        self._close_chat()

    def _close_chat(self) -> None:
        self.remove_class("chatting")
        self.app.presses.cover_changed()
        self.set_focus(self.first_focus())
        self._hear(Changed())

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self.focused and self._chat_line not in self.focused.ancestors:
            self.remove_class("chatting")
