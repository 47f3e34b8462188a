"""Pausing from the table screen: by choice, or by itself while a dialog hides the only screen."""

from kitchen_tui.table.protocol import requests
from kitchen_tui.ui.terminal.board.state import PauseNotice
from kitchen_tui.ui.terminal.table.session import TableSession


class Pausing:
    """Sends the requests. The table does not know an automatic pause from a chosen one; this does."""

    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._holding = False  # has asked for an automatic pause, and not yet for its end
        self._chosen = True  # whether the last pause that this terminal asked for was the player's choice

    @property
    def automatic(self) -> bool:
        table = self._session.table
        return table.paused_by in self._session.party.ids and not self._chosen

    @property
    def can_pause(self) -> bool:
        return self._is_player and (self._session.table.paused_by is None or self.automatic)

    @property
    def can_carry_on(self) -> bool:
        table, controls = self._session.table, self._session.state.is_dealer
        if table.paused_by is None or self.automatic:
            return controls and table.paused and (table.paused_by is None or bool(table.awaited))
        return controls or self._is_player

    @property
    def _is_player(self) -> bool:
        session = self._session
        return session.phase == "playing" and not session.watching and session.has_pace

    def follow(self, *, covered: bool) -> None:
        """Call it whenever a dialog opens or closes, or the table changes."""
        wanted = (
            covered
            and self.can_pause
            and not self._session.party.elsewhere
            and not self._session.reconnecting
        )
        if wanted and not self._holding:
            self._chosen = False
        if wanted != self._holding and self._is_player:
            self._session.party.send(requests.Pause(wanted))
        self._holding = wanted

    def pause(self) -> None:
        self._holding, self._chosen = False, True
        self._session.party.send(requests.Pause(True))

    def carry_on(self) -> None:
        session = self._session
        chosen = session.table.paused_by is not None and not self.automatic
        session.party.send(requests.Pause(False) if chosen and self._is_player else requests.CarryOn())

    def describe(self, *, touch: bool) -> PauseNotice | None:
        """For the board's status line."""
        table = self._session.table
        if self.automatic:
            return PauseNotice(
                "The game is waiting." if self._session.party.is_shared else "The game waits for you.",
                automatic=True,
            )
        if (pauser := table.person(table.paused_by)) is None:
            return None
        who = "You" if pauser.id == table.you and not self._session.party.is_shared else pauser.name
        advice = " Tap Carry on." if touch else " Press g to carry on."
        return PauseNotice(f"{who} paused the game.{advice * self.can_carry_on}", automatic=False)
