"""The screen of one table, from sitting down to leaving."""

import textwrap
from functools import partial

from textual import events, on, work
from textual.app import ComposeResult
from textual.binding import Binding
from textual.containers import Horizontal
from textual.geometry import Size
from textual.widget import Widget
from textual.widgets import Static

from kitchen_tui import games
from kitchen_tui.games.sharing import Look
from kitchen_tui.present.opening import REAL_GAME
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import Switch
from kitchen_tui.table.protocol import requests
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.board import Board
from kitchen_tui.ui.terminal.board.layout import THUMB, fits
from kitchen_tui.ui.terminal.settings import report_unread_settings
from kitchen_tui.ui.terminal.table import menus, options
from kitchen_tui.ui.terminal.table.feed import Feed
from kitchen_tui.ui.terminal.table.lobby import Lobby
from kitchen_tui.ui.terminal.table.qr_code import QrCode, QrDialog
from kitchen_tui.ui.terminal.table.session import TableSession
from kitchen_tui.ui.terminal.themed_app import STANDARD
from kitchen_tui.ui.terminal.widgets.buttons import ItemButton
from kitchen_tui.ui.terminal.widgets.dialogs import DIALOG_STYLES, Dialog, MenuDialog, confirm_dialog
from kitchen_tui.ui.terminal.widgets.field import Field, TextDialog
from kitchen_tui.ui.terminal.widgets.menu import Item
from kitchen_tui.ui.terminal.widgets.page import Choice, Page, TitleBar
from net.errors import Refusal

MAX_TYPED = 8 * requests.MAX_CHAT  # chat is sent in lines, few enough for the table to take at once
RESET_ADVICE = (
    "Over SSH, if a lost connection leaves your terminal printing junk, type reset and press Enter."
)


class TableScreen(Page[str | Refusal | None]):
    """Holds the lobby or a board, which its `Feed` fills, and turns what is chosen there into requests.

    Its result is why the table ended, or None if the player chose to leave.
    """

    CSS_PATH = [DIALOG_STYLES, "table.tcss"]
    BINDINGS = [*keys.TABLE]

    def __init__(self, party: Party) -> None:
        super().__init__()
        self.session = session = TableSession(party)
        self.lobby = Lobby(session)
        self.feed = Feed(self, session, self.lobby)
        self._field = Field("Say something", MAX_TYPED)
        self._chat_line = Horizontal(Static("Say:"), self._field, ItemButton("send"), id="chat-line")
        self._qr_code = QrCode(id="shared")

    @property
    def board(self) -> Board | None:
        return self.feed.board

    def body(self) -> ComposeResult:
        yield TitleBar(ItemButton("menu"))
        yield self._qr_code
        yield self.lobby
        yield self._chat_line  # in the key bar's place while someone types

    def on_mount(self) -> None:
        self._listen()
        self.app.screen_change_signal.subscribe(self, lambda _: self._pause_if_hidden())
        report_unread_settings(self.app)

    def update_widgets(self) -> None:
        session, theme = self.session, self.app.ui_theme
        if session.state.table is None:
            self.query_one(TitleBar).show("Kitchen", "Finding a seat...")
            return
        table, alert = session.table, session.alert(touch=theme.touch)
        asides = [
            table.rejoin_code and f"rejoin code {table.rejoin_code}",
            *([] if alert else session.asides()),
        ]
        aside = f" {theme.glyphs.dot} ".join(filter(None, asides))
        self.query_one(TitleBar).show(games.title(table.game), table.title, aside, alert)
        self.query_one("#menu", ItemButton).show(Item("menu", "Menu", "table_menu"))
        self.query_one("#send", ItemButton).show(Item("send", "Send", "send_chat", role="good"))
        rows_taken = 1 + THUMB.height  # by the title, and by a thumb's chat line
        left_for_board = Size(self.app.size.width, self.app.size.height - rows_taken)
        self._chat_line.set_class(bool(self.board) and not fits(left_for_board), "floating")
        # A watcher's screen is the one that everyone can see, so it invites latecomers.
        shared = self.board and session.watching and not theme.touch
        room = Size(self.app.size.width - STANDARD.width - 2, self.app.size.height - 3)
        self._qr_code.show(table.invite.web_url if shared else None, room)
        if self.board:
            offered = [
                ("play_again", "Play again"),
                ("real_game", "Real game"),
                ("carry_on", "Carry on"),
                ("table_menu", "Menu"),
            ]
            self.board.offer([command for command in offered if self.check_action(command[0], ())])
        elif session.phase == "lobby":
            self.lobby.update_widgets()
        self.refresh_bindings()
        for dialog in self.dialogs():
            if isinstance(dialog, MenuDialog | QrDialog) and dialog.is_mounted:
                dialog.update_widgets()
        self._pause_if_hidden()

    def _pause_if_hidden(self) -> None:
        if self.session.state.table and not self.session.ended:
            self.feed.pausing.follow(covered=bool(self.dialogs()))

    def first_focus(self) -> Widget | None:
        return self.board or (self.lobby.query_one("#start") if self.session.phase == "lobby" else None)

    @work
    async def _listen(self) -> None:
        try:
            self.action_end(await self.feed.run())
        except Refusal as failure:
            self.action_end(failure)

    # To the table

    def on_board_chose(self, chose: Board.Chose) -> None:
        if chose.prompt == self.session.state.question:
            self.session.party.play(chose.move)

    async def on_board_command(self, command: Board.Command) -> None:
        await self.perform(command.id)

    async def perform(self, choice: Choice | None) -> None:
        if isinstance(choice, requests.Request):
            self.session.party.send(choice)
        await super().perform(choice)

    async def unhandled_key(self, key: str) -> None:
        for binding in Binding.make_bindings(self.board.URGENT) if self.board else ():
            if self.board and binding.key == key:
                await self.board.run_action(binding.action)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        session = self.session
        if session.state.table is None or session.ended:
            return action == "leave"
        controls = session.state.is_dealer
        match action:
            case "carry_on":
                return self.feed.pausing.can_carry_on
            case "pause":
                return self.feed.pausing.can_pause
            case "take_suggestion":
                return bool(options.suggestion(session))
            case "play_again" | "to_lobby":
                return controls and session.phase == "over" and not session.lesson
            case "real_game":
                return session.phase == "over" and session.lesson
            case "put_aside":
                return controls and session.phase == "playing" and not session.lesson
            case "sit":
                return any(item.choice == "sit" for item in menus.sit_or_watch(session))
            case "add_person":
                return bool(menus.add_person(session))
            case "choose_hand":
                return session.phase == "playing" and session.party.is_shared
            case "add_bot":
                return bool(menus.add_bot(session))
            case "switch":
                return session.party.machine is not None
            case "chat":
                return session.table.invite.port is not None
            case "close_chat":
                return self.has_class("chatting")
        return True

    def action_carry_on(self) -> None:
        self.feed.pausing.carry_on()

    def action_pause(self) -> None:
        self.feed.pause()

    def action_close_dialogs(self) -> None:
        self.close_dialogs()

    async def action_take_suggestion(self) -> None:
        for item in options.suggestion(self.session):
            await self.perform(item.choice)

    def action_play_again(self) -> None:
        self.session.party.send(requests.Start())

    def action_real_game(self) -> None:
        self.action_end(REAL_GAME)

    def action_to_lobby(self) -> None:
        self.session.party.send(requests.ToLobby())

    def action_sit(self) -> None:
        self.session.party.send(requests.Sit())

    def action_remove_and_lock(self, person_id: int) -> None:
        self.session.party.send(requests.Lock(True))  # first, so that there is no moment to slip back in
        self.session.party.send(requests.Remove(person_id))

    @work
    async def action_switch(self, what: Switch) -> None:
        machine, invite = self.session.party.machine, self.session.table.invite
        wanted = not {"private": invite.private, "ssh": invite.ssh_port, "web": invite.web_port}[what]
        try:
            if machine and not self.session.ended:
                await machine.switch(what, wanted)
                if what == "web" and wanted and (self.board or self.app.ui_theme.touch):
                    await self.action_qr_code()  # otherwise the lobby shows the code
        except Refusal as refusal:
            self.feed.refuse(str(refusal))

    # Dialogs

    async def _offer(self, dialog: Dialog[Choice]) -> None:
        await self.app.push_screen(dialog, self.perform)

    async def action_table_menu(self) -> None:
        def rows() -> list[Item]:
            allowed = partial(self.check_action, parameters=())
            return menus.table_menu(self.session, allowed, touch=self.app.ui_theme.touch)

        start = next(
            (menus.person_item(self.session, person).id for person in self.session.table.awaited), None
        )
        await self._offer(MenuDialog("The table", rows, out="Close", wide=True, start=start))

    async def action_options_menu(self) -> None:
        await self._offer(MenuDialog("On the menu", partial(options.game_options, self.session), out="Done"))

    async def action_aid_menu(self) -> None:
        if aid := games.load(self.session.table.game).aid:
            rows, text = partial(options.aid_switches, self.session), f"{aid.help} Everyone sees who has it."
            await self._offer(MenuDialog(aid.label.capitalize(), rows, text, out="Done"))

    async def action_invite_menu(self) -> None:
        rows = partial(menus.invitation, self.session, touch=True)
        await self._offer(MenuDialog("Invite", rows, out="Done", wide=True))

    async def action_rename(self) -> None:
        old = me.name if (me := self.session.state.me) else ""
        whose, whom = (f"{old}'s", old) if self.session.party.is_shared else ("Your", "you")
        dialog = TextDialog(f"{whose} name", f"What shall we call {whom}?", requests.MAX_NAME, old)
        await self.app.push_screen(dialog, lambda name: self.perform(requests.Rename(name) if name else None))

    async def action_qr_code(self) -> None:
        await self.app.push_screen(QrDialog(self.session))

    async def action_add_bot(self) -> None:
        await self._offer(MenuDialog("Add a bot", lambda: menus.BOT_LEVELS))

    async def action_manage(self, person_id: int) -> None:
        if person := self.session.table.person(person_id):
            rows = menus.person_choices(self.session, person)
            out = f"Wait for {person.name}" if person.away else "Do nothing"
            await self._offer(MenuDialog(person.name, lambda: rows, out=out, start="close"))

    async def action_put_aside(self) -> None:
        text = "If it is being saved, the host can resume it later."
        stop = requests.ToLobby()
        await self._offer(confirm_dialog("Stop this game?", text, "Stop it for everyone", "Play on", stop))

    async def action_help(self) -> None:
        from kitchen_tui.ui.terminal.help import HelpDialog

        own = self.board.key_help() if self.board else [*keys.CURSOR, *keys.LOBBY]
        note = "" if self.app.services or self.app.tab else RESET_ADVICE
        await self.app.push_screen(HelpDialog([self.session.table.game], [*own, *keys.TABLE], note))

    # Several people at this computer

    @work
    async def action_add_person(self) -> None:
        try:
            if name := await self.app.push_screen_wait(menus.name_dialog(self.session)):
                await self.session.party.add(name)
        except Refusal as refusal:
            self.feed.refuse(str(refusal))

    def action_let_go(self, person_id: int) -> None:
        self.run_worker(self.session.party.leave(person_id))

    def action_toggle_open_hands(self) -> None:
        self.session.party.set_open_hands(not self.session.party.open_hands)
        self.app.prefer("open_hands", self.session.party.open_hands)

    async def action_choose_hand(self) -> None:
        await self._offer(menus.hands_dialog(self.session))

    def action_look(self, seat: int) -> None:
        self.session.party.play(Look(seat))

    # Chat

    def action_chat(self) -> None:
        self.add_class("chatting")
        touch = self.app.ui_theme.touch
        self._field.placeholder = "" if touch else "Type, then press Enter. Enter alone goes back."
        self.set_focus(self._field)

    @on(Field.Submitted)
    def action_send_chat(self) -> None:
        text, self._field.value = self._field.value.strip(), ""
        for line in textwrap.wrap(text, requests.MAX_CHAT, break_on_hyphens=False):
            self.session.party.send(requests.Chat(line))
        self.action_close_chat()

    def action_close_chat(self) -> None:
        self.remove_class("chatting")
        self.set_focus(self.first_focus())

    def on_descendant_focus(self, event: events.DescendantFocus) -> None:
        if self.focused and self._chat_line not in self.focused.ancestors:
            self.remove_class("chatting")

    # Leaving

    async def action_leave(self) -> None:
        asked = any(dialog.has_class("leaving") for dialog in self.dialogs())  # a second Ctrl+C means it
        self.close_dialogs()
        if not asked and (question := menus.leaving_dialog(self.session)):
            await self._offer(question.add_class("leaving"))
        else:
            self.action_end()

    @work
    async def action_end(self, parting: str | Refusal | None = None) -> None:
        if not self.session.ended:
            self.session.ended = True
            await self.session.party.leave()
            self.close_dialogs()
            self.dismiss(parting)

    async def release(self) -> None:
        """A host still tells the others. Anyone else says nothing, and so keeps the seat."""
        if self.session.party.machine and not self.session.ended:
            self.session.ended = True
            await self.session.party.leave()
