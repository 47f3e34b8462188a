"""From the table to the screen: each message goes to the lobby or to a board."""

from typing import Any

from kitchen_tui import games
from kitchen_tui.table.protocol import messages
from kitchen_tui.ui.terminal.board import Board, create_board
from kitchen_tui.ui.terminal.board.state import Note, PauseNotice
from kitchen_tui.ui.terminal.table.lobby import ROLES, Lobby
from kitchen_tui.ui.terminal.table.options import game_options
from kitchen_tui.ui.terminal.table.pausing import Pausing
from kitchen_tui.ui.terminal.table.session import TableSession
from kitchen_tui.ui.terminal.widgets.dialogs import message_dialog
from kitchen_tui.ui.terminal.widgets.page import Page

EARLY_NOTES = 5


class Feed:
    """Keeps the table screen up to date. It puts up a board for each game, and the lobby between games."""

    def __init__(self, screen: Page[Any], session: TableSession, lobby: Lobby) -> None:
        self.session, self.lobby = session, lobby
        self.board: Board | None = None
        self.pausing = Pausing(session)
        self._screen, self._app = screen, screen.app
        self._pause: PauseNotice | None = None
        self._showing: object = None  # tells a new game from the same one after a reconnection
        self._phase: messages.Phase | None = None
        self._rang_in_turn: int | None = None
        self._options: set[tuple[str, str]] = set()  # ids and values
        self._changed_options: set[str] = set()

    async def run(self) -> str | None:
        """Follow the table until it ends, and return its parting words."""
        parting = None
        async for message in self.session.party.messages():
            if isinstance(message, messages.Bye):
                parting = message.message
            elif self._app.is_running and not self.session.ended:
                await self._follow(message)
                if self.board:  # in a lesson the guide has gone on, and its next move waits here
                    await self.board.wait_until_read()
        return parting

    async def _follow(self, message: messages.Message) -> None:
        session = self.session
        match message:
            case messages.TableInfo():
                before, self._options = self._options, {(it.id, it.value) for it in game_options(session)}
                self._changed_options = {option for option, _ in self._options - before}
                self._show_board()
                if (
                    session.party.machine
                    and not session.lesson
                    and message.game != self._app.preferences.game
                ):
                    self._app.prefer("game", message.game)
            case messages.View() if session.state.table:
                await self._show_view(message)
                if message.phase != "lobby":
                    return  # a move changes only the board
            case messages.Chat(name, text):
                self.note(f"{name}: {text}", "chat")
                if self.board and name in [person.name for person in session.party.people]:
                    self.board.mark_chat_read()
            case messages.Notice("reconnecting" | "reconnected" as code):
                session.reconnecting = code == "reconnecting"
                if self.board:
                    self.board.interrupt_history()
            case messages.Notice("host_warning", text):
                session.warnings = [*(other for other in session.warnings[-2:] if other != text), text]
                self.note(text, "alarm")
            case messages.Notice("chat_lost", text):
                self.note(text, "alarm")
                # A small board may show one line of its log, which the next notice takes.
                self._screen.notify(text, severity="error", markup=False)
            case messages.Notice("paused" | "unpaused") if not session.party.elsewhere:
                return
            case messages.Notice("options", text):  # it outdates the last one about the same options
                self.note(text, topic=self._changed_options)
            case messages.Notice(_, text):
                self.note(text)
            case messages.Error(_, text):
                self.refuse(text)
            case _:
                return
        self._screen.update_widgets()

    async def _show_view(self, view: messages.View) -> None:
        session, before = self.session, self._phase
        showing = None if view.phase == "lobby" else (session.table.game, session.table.deck, len(view.names))
        changed = showing != self._showing or (before, view.phase) == ("over", "playing")
        self._phase, self._showing = view.phase, showing
        if changed or before is None:
            await self._replace_board([it for it in session.talk.notes if not before and it.tone != "chat"])
        self._pause = self.pausing.describe(touch=self._app.ui_theme.touch)  # a view follows each change
        self._show_board(with_events=True)
        self._ring(view)
        if self._app.tab:
            self._app.tab.show_title(self._tab_title())
        if changed or view.phase != before:
            if view.phase == "over" and not session.lesson:
                waiting = "" if session.state.is_dealer else f"{session.controller} can deal again."
                if words := " ".join(filter(None, [session.tally() and f"{session.tally()}.", waiting])):
                    self.note(words, "good")
            self._screen.update_widgets()
            if not self._screen.has_class("chatting"):
                self._screen.set_focus(self._screen.first_focus())

    async def _replace_board(self, early: list[Note]) -> None:
        """Put up a new game's board, with the notices that came before the first view, or the lobby."""
        game = self.session.state.game if self._showing else None
        old, self.board, self._rang_in_turn = self.board, None, None
        with self._app.batch_update():
            if old:
                old.disabled = True  # or a click could focus it as it goes
                await old.remove()
            self.lobby.display = game is None
            if game:
                await self._screen.mount(board := create_board(game), after=self.lobby)
                self.board = board
                board.recall_chat(self.session.talk.chat)
                for note in early[-EARLY_NOTES:]:
                    board.note(note)
                if not any(dialog.has_class("leaving") for dialog in self._screen.dialogs()):
                    self._screen.close_dialogs()  # the first flips must not happen behind a menu

    def _show_board(self, *, with_events: bool = False) -> None:
        state = self.session.state
        if self.board and state.scene and (view := state.view):
            people, happened = self.session.table.people, state.events if with_events else []
            self.board.show(
                state.scene,
                happened,
                people=people,
                clocks=view.clocks,
                hint=view.hint,
                prompt=state.question,
                pause=self._pause,
            )

    def pause(self) -> None:
        self.pausing.pause()
        if self._pause:  # it was automatic, and the table will have no news
            self._pause = self.pausing.describe(touch=self._app.ui_theme.touch)
            self._show_board()
            self._screen.update_widgets()

    def note(self, text: str, tone: str = "plain", topic: object = None) -> None:
        self.session.talk.add(note := Note(text, tone, topic=topic))
        if self.board:
            self.board.note(note)
        elif self.lobby.has_class("crowded"):  # the QR code has the chat's place
            self._screen.say(text, ROLES[tone])

    def refuse(self, text: str) -> None:
        if self.board:
            self.board.refuse(text)
        elif len(text) > self._screen.size.width - 2:  # more than the lobby's hint line holds
            self._app.push_screen(message_dialog("That did not work", text))
        else:
            self._screen.say(text, "alarm")

    def _tab_title(self) -> str:
        scene, game = self.session.state.scene, games.load(self.session.table.game)
        timed = self.session.state.view and self.session.state.view.clocks
        if not (scene and scene.legal) or (timed and not game.wording.is_choice(scene)):
            return game.title
        return f"● {'Your turn' if scene.view.turn == scene.seat else 'Your call'} · {game.title}"

    def _ring(self, view: messages.View) -> None:
        """Once in each turn that waits for this player. A question that times out does not wait."""
        if (scene := self.session.state.scene) is None:
            return
        turn = scene.view.turn
        if turn != self._rang_in_turn:
            self._rang_in_turn = None
            if scene.legal and (turn == scene.seat or all(clock.name == "turn" for clock in view.clocks)):
                self._rang_in_turn = turn
                if self._app.preferences.bell:
                    self._app.bell()
