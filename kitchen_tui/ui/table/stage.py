"""The space between header and key bar, which holds the lobby or the game."""

from typing import TYPE_CHECKING, Literal

from textual.containers import Container
from textual.widget import Widget

from kitchen_tui.ui.table.chat import ChatLog
from kitchen_tui.ui.table.lobby import Lobby
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.canvas import Action

if TYPE_CHECKING:
    from kitchen_tui.games.api import Event
    from kitchen_tui.ui.board import Board

Tone = Literal["plain", "good", "alarm", "chat"]


class Stage(Container):
    def __init__(self, room: Room, chat: Action) -> None:
        super().__init__()
        self._room = room
        self._talk = ChatLog(chat, pinned=lambda: room.table.obstacle or room.table.warning)
        self.lobby: Lobby | None = None
        self.area: Board | None = None
        self._early: list[tuple[str, Tone]] = []  # said before there was anywhere to show it

    @property
    def centre(self) -> Widget | None:
        return self.area or (self.lobby.buttons if self.lobby else None)

    async def show_lobby(self) -> None:
        await self._clear_game()
        if self.lobby is None:
            self.lobby = Lobby(self._room, self._talk)
            self.lobby.follow_invite()
            await self.mount(self.lobby)
        self.lobby.display = True
        self._early.clear()

    async def show_new_game(self) -> None:
        from kitchen_tui.ui.board import create_board

        assert self._room.state.game
        area = create_board(self._room.state.game)
        with self.app.batch_update():
            await self._clear_game()
            if self.lobby:
                self.lobby.display = False
            await self.mount(area)
        self.area = area
        while self._early:
            area.note(*self._early.pop(0))

    async def _clear_game(self) -> None:
        area, self.area = self.area, None
        if area:
            area.disabled = True  # or a click could focus it as it goes
            await area.remove()

    def update(self, events: "list[Event]") -> None:
        state = self._room.state
        if self.lobby:
            self.lobby.follow_invite()
        if self.area and state.scene and (view := state.view):
            people = self._room.table.people
            self.area.show(
                state.scene, events, people=people, clocks=view.clocks, hint=view.hint, prompt=view.prompt
            )

    def note(self, text: str, tone: Tone) -> None:
        self._talk.note(text, tone)
        if self.area:
            self.area.note(text, tone)
        elif self.lobby is None:
            self._early = [*self._early[-4:], (text, tone)]
