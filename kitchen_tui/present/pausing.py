"""Pausing: by choice, or by itself while a dialog hides the only screen at the table."""

from kitchen_tui.present import commands, heading
from kitchen_tui.present.board.state import PauseNotice
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol import requests, rights
from kitchen_tui.text import mark, sentences, tr


class Pausing:
    """Sends the requests. The table does not know an automatic pause from a chosen one; this does."""

    def __init__(self, session: TableSession) -> None:
        self._session = session
        self._holding = False  # has asked for an automatic pause, and not yet for its end
        self._chosen = True  # whether the last pause that this screen asked for was the player's choice

    @property
    def automatic(self) -> bool:
        return self._session.table.paused_by in self._session.party.ids and not self._chosen

    @property
    def can_pause(self) -> bool:
        return self._is_player and (self._session.table.paused_by is None or self.automatic)

    @property
    def can_carry_on(self) -> bool:
        if self.automatic:  # closing the dialog is all that it takes
            return False
        return rights.may_carry_on(self._session.table, self._session.phase)

    @property
    def _is_player(self) -> bool:
        return self._session.phase == "playing" and not self._session.watching

    def follow(self, *, covered: bool) -> None:
        """Call it whenever a dialog opens or closes, or the table changes."""
        session = self._session
        wait = session.table.waiting
        is_still = wait is not None and wait.reason == "resume"  # a pause would hide what it waits for
        is_alone = not (session.party.elsewhere or session.reconnecting)
        wanted = covered and self.can_pause and is_alone and not is_still
        if wanted and not self._holding:
            if session.table.paused_by is not None and self._chosen:
                return
            self._chosen = False
        if wanted != self._holding and self._is_player:
            session.party.send(requests.Pause(wanted))
        self._holding = wanted

    def pause(self) -> None:
        self._holding, self._chosen = False, True
        self._session.party.send(requests.Pause(True))

    def carry_on(self) -> None:
        session = self._session
        chosen = session.table.paused_by is not None and not self.automatic
        session.party.send(requests.Pause(False) if chosen and self._is_player else requests.CarryOn())

    def describe(self) -> PauseNotice | None:
        """For the status line."""
        session = self._session
        if session.stopped:
            return PauseNotice(heading.alert(session), automatic=False)
        if self.automatic:
            words = tr("The game is waiting.") if session.party.is_shared else tr("The game waits for you.")
            return PauseNotice(words, automatic=True)
        if (pauser := session.table.person(session.table.paused_by)) is None:
            return None
        if pauser.id == session.table.you and not session.party.is_shared:
            words = tr("You paused the game.")
        else:
            words = tr("{name} paused the game.", name=pauser.name)
        if self.can_carry_on:
            advice = session.advice(
                commands.CarryOn(),
                keys=mark("Press {key} to carry on."),
                touch=mark("Tap Carry on."),
                lines=mark("Type {key} to go on."),
            )
            words = sentences(words, advice)
        return PauseNotice(words, automatic=False)
