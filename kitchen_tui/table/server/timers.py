"""Which moves the table makes by itself: the game's timers, bots, silence and the turn clock."""

from collections.abc import Callable, Hashable
from functools import partial

from kitchen_tui.games.api import Move
from kitchen_tui.table.protocol.messages import Clock
from kitchen_tui.table.server.clocks import Alarm, Clocks
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import Roster

STAND_IN_LEVEL = "normal"


class Pacing:
    def __init__(self, roster: Roster, bot_delay: float, advance: Callable[[int | None, Move], None]) -> None:
        self.turn_time: float | None = None
        self._roster = roster
        self.bot_delay = bot_delay
        self._advance = advance
        self._clocks = Clocks()
        self._shown: list[tuple[str, Hashable, float, int | None]] = []  # name, key, seconds, only for
        self._overdue: dict[int, int] = {}  # seat -> the turn in which its time ran out

    def run(self, match: Match | None) -> None:
        """Set the clocks for the state that `match` is in now, or stop them all."""
        self._shown = []
        alarms: dict[Hashable, Alarm] = {}
        if match is None:
            self._overdue.clear()
        else:
            for timer in match.rules.timers(match.state):
                key = (timer.name, timer.serial, match.state.turns)
                alarms[key] = Alarm(timer.seconds, partial(self._advance, None, timer.move))
                self._shown.append((timer.name, key, timer.seconds, None))
            for seat, legal in enumerate(match.legal):
                if legal:
                    alarms |= self._wait_for(match, seat)
        self._clocks.keep(alarms)

    def heard_from(self, seat: int) -> None:
        self._overdue.pop(seat, None)

    def clocks(self, seat: int | None) -> list[Clock]:
        return [
            Clock(name, seconds, self._clocks.left(key))
            for name, key, seconds, only_for in self._shown
            if only_for in (None, seat)
        ]

    def _wait_for(self, match: Match, seat: int) -> dict[Hashable, Alarm]:
        """No wait here depends on what the seat holds, so none is a tell."""
        member, question = self._roster.seats[seat], (seat, match.prompts[seat])
        if member.bot or member.stand_in:
            return {("bot", question): Alarm(self.bot_delay, partial(self._play_bot, match, seat))}
        silence = match.rules.silence(match.state, seat)
        if silence and not self._roster.is_here(member):
            return {("silence", question): Alarm(0, partial(self._advance, seat, silence))}
        if not self.turn_time:
            return {}
        if not silence and self._overdue.get(seat) == match.state.turns:
            return {("bot", question): Alarm(self.bot_delay, partial(self._play_bot, match, seat))}
        key = ("turn", question, self.turn_time)
        # Out of turn a clock is its owner's secret: it would show who has yet to answer.
        self._shown.append(("turn", key, self.turn_time, None if seat == match.state.turn else seat))
        return {key: Alarm(self.turn_time, partial(self._run_out, match, seat))}

    def _run_out(self, match: Match, seat: int) -> None:
        if silence := match.rules.silence(match.state, seat):
            self._advance(seat, silence)
        else:
            self._overdue[seat] = match.state.turns  # the bot finishes the turn, unless they wake up
            self._play_bot(match, seat)

    def _play_bot(self, match: Match, seat: int) -> None:
        self._advance(seat, match.bot_move(seat, self._roster.seats[seat].bot or STAND_IN_LEVEL))
