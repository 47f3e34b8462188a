"""Between games: who is here, what they will play, and how others get in."""

from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical
from textual.content import Content

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol import requests
from kitchen_tui.ui import keys
from kitchen_tui.ui.table import people
from kitchen_tui.ui.table.chat import ChatLog
from kitchen_tui.ui.table.invite import invitation
from kitchen_tui.ui.table.options import game_options
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.table.seats import Seats
from kitchen_tui.ui.widgets.bars import Buttons
from kitchen_tui.ui.widgets.chooser import Item
from kitchen_tui.ui.widgets.menu import Menu


class Lobby(Vertical):
    def __init__(self, room: Room, talk: ChatLog) -> None:
        super().__init__()
        self._room, self._talk = room, talk
        self._invite = Menu(partial(invitation, room), "invite", "Invite")
        self._invite.column = 18
        self.buttons = Buttons(self._buttons)

    def compose(self) -> ComposeResult:
        yield Seats(self._room)
        with Horizontal(id="middle"):
            yield Menu(partial(game_options, self._room), "options", "On the menu")
            yield self._talk
        yield self._invite
        yield self.buttons
        yield self._room.page.hint_line()

    def follow_invite(self) -> None:
        invite = self._room.table.invite
        self._invite.display = invite.port is not None
        fingerprint = f"SSH key {invite.ssh_fingerprint}" if invite.ssh_fingerprint else ""
        if (self._invite.border_subtitle or "") != Content(fingerprint).markup:
            self._invite.border_subtitle = Content(fingerprint)

    def _buttons(self) -> list[Item]:
        room, bot = self._room, people.add_bot(self._room)
        everyone = partial(people.open_table, room)
        return [
            self._start(),
            *([bot] if bot else []),
            *people.sit_or_watch(room),
            *people.lock(room),
            Item("Everyone", everyone, hint="The players, the watchers and the evening's wins."),
        ]

    def _start(self) -> Item:
        room, table = self._room, self._room.table
        if not room.state.has_controls:
            return Item(
                "Waiting to start", hint=f"{room.in_charge} will start the game.", role="muted", name="start"
            )
        alone = len(room.seated) < SEATS[0]
        waiting = (
            f"Invite a friend, or press {keys.BOT.shown} to add a bot." if alone else "Not yet: see above."
        )
        return Item(
            "Start the game",
            room.control(requests.Start()),
            hint=waiting if table.obstacle else "All set. Press Enter to deal.",
            role="muted" if table.obstacle else "good",
            name="start",
        )

    def shortcuts(self) -> list[Item]:
        return [item for item in [*self._buttons(), *invitation(self._room)] if item.key]
