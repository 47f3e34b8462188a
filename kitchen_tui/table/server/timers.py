"""The moves that a table makes by itself, after a while."""

from collections.abc import Callable, Hashable
from functools import partial
from typing import Any

from kitchen_tui.games.api import Move, Timer
from kitchen_tui.table.protocol.messages import Clock, Notice
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import Roster
from kitchen_tui.table.server.scheduler import Delayed, Scheduler, Timers
from kitchen_tui.table.storage.formats import Member, Seating
from kitchen_tui.table.storage.parcel import Clocks
from kitchen_tui.text import tr

Advance = Callable[[int | None, Move, str | None], None]  # a seat, its move, and `AutoMove.by`
STAND_IN_LEVEL = "normal"


class MoveTimers:
    """Moves for the game's own timers, for bots, for absent players and for the turn clock."""

    def __init__(
        self,
        scheduler: Scheduler,
        roster: Roster,
        seating: Seating,
        advance: Advance,
        announce: Callable[[Notice], None],
    ) -> None:
        self.turn_time = seating.turn_time
        self.pace = seating.pace
        self.bot_delay = seating.bot_delay  # counts where there is no pace
        self._roster = roster
        self._advance = advance
        self._announce = announce
        self._timers = Timers(scheduler)
        self._shown: list[tuple[str, Hashable, float, int | None]] = []  # name, key, seconds, only for
        self._overdue: dict[int, int] = {}  # seat -> the turn in which its time ran out
        self._saw_window: set[Member] = set()  # connected at some moment since the window opened
        self._held_past: Hashable = None  # the key of a window's timer that ran out while it was held

    def run(self, match: Match | None, *, paused: bool = False) -> None:
        """Set the timers for the state that `match` is in now, or stop them all."""
        self._shown = []
        is_open = match is not None and match.has_window()
        self._saw_window = self._saw_window | self._roster.connected if is_open else set()
        if paused:
            self._timers.stop()
            return
        wanted: dict[Hashable, Delayed] = {}
        if match is None:
            self._overdue.clear()
            self._held_past = None
        else:
            for timer in match.rules.timers(match.state):
                wanted |= self._game_timer(match, timer)
            for seat, legal in enumerate(match.legal):
                if legal:
                    wanted |= self._wait_for(match, seat)
        self._timers.keep(wanted)

    def stopped(self, match: Match | None) -> Clocks:
        """The timers of a paused match, for another machine to `restore`."""
        if match is None:
            return Clocks()
        saw_window = [member.id for member in self._saw_window]
        return Clocks([*self._timers.stopped.items()], match.asked_at, self._overdue, saw_window)

    def restore(self, match: Match, clocks: Clocks) -> None:
        self._timers.stopped = {_as_key(key): seconds for key, seconds in clocks.left}
        self._overdue = clocks.overdue
        self._saw_window = {it for it in self._roster.members.values() if it.id in clocks.saw_window}
        if len(clocks.asked_at) == len(match.asked_at):
            match.asked_at = clocks.asked_at

    def holds_window(self, match: Match) -> bool:
        """Whether a timed window waits for its answers, because all who play share one terminal."""
        roster = self._roster
        if not (roster.at_one_terminal() and match.has_deadline()):
            return False
        return any(player is not roster.seats[match.state.turn] for player in roster.players())

    def may_yet_answer(self, absent: Member) -> bool:
        """Being away is a pass, but someone who dropped in mid-window may have an answer on its way."""
        roster = self._roster
        return absent in roster.dropped and (absent in self._saw_window or roster.at_one_terminal())

    def clear_overdue(self, seat: int) -> None:
        self._overdue.pop(seat, None)

    def clocks(self, seat: int | None) -> list[Clock]:
        return [
            Clock(name, seconds, round(self._timers.left(key), 1))
            for name, key, seconds, only_for in self._shown
            if only_for in (None, seat)
        ]

    def _game_timer(self, match: Match, timer: Timer) -> dict[Hashable, Delayed]:
        key = (timer.name, timer.serial, match.state.turns)
        fire = Delayed(timer.seconds, partial(self._fire, match, timer, key))
        if key == self._held_past:
            return {} if self._is_held(match, timer) else {("released", key): Delayed(0, fire.call)}
        if not (timer.name in match.game.deadlines and self.holds_window(match)):
            self._shown.append((timer.name, key, timer.seconds, None))
        return {key: fire}

    def _fire(self, match: Match, timer: Timer, key: Hashable) -> None:
        if self._is_held(match, timer):
            self._held_past = key
        else:
            self._advance(None, timer.move, None)

    def _is_held(self, match: Match, timer: Timer) -> bool:
        """A held window waits for people. Bots have only its usual time."""
        if timer.name not in match.game.deadlines or not self.holds_window(match):
            return False
        roster = self._roster
        return any(match.rules.default_answer(match.state, roster.seats.index(it)) for it in roster.players())

    def _wait_for(self, match: Match, seat: int) -> dict[Hashable, Delayed]:
        """The timer for a seat that has a prompt. Its length must say nothing about the hand."""
        member, prompt = self._roster.seats[seat], (seat, match.asked_at[seat])
        delay = match.game.bot_delays.get(self.pace or "", self.bot_delay)
        if member.bot or member.stand_in:
            by = None if member.bot else "stand_in"
            return {("bot", prompt, delay): Delayed(delay, partial(self._play_bot, match, seat, by))}
        default = match.rules.default_answer(match.state, seat)
        if default and not self._roster.is_here(member) and not self.may_yet_answer(member):
            return {("default", prompt): Delayed(0, partial(self._advance, seat, default, None))}
        if not self.turn_time or (default and self.holds_window(match)):
            return {}
        if not default and self._overdue.get(seat) == match.state.turns:
            return {("overdue", prompt, delay): Delayed(delay, partial(self._play_bot, match, seat, "clock"))}
        key = ("turn", prompt, self.turn_time)
        # Out of turn a clock is its owner's secret: it would show who has yet to answer.
        self._shown.append(("turn", key, self.turn_time, None if seat == match.state.turn else seat))
        return {key: Delayed(self.turn_time, partial(self._run_out, match, seat))}

    def _run_out(self, match: Match, seat: int) -> None:
        if default := match.rules.default_answer(match.state, seat):
            self._advance(seat, default, None)
        else:
            self._overdue[seat] = match.state.turns  # the bot finishes the turn, unless they wake up
            self._announce(
                Notice("timed_out", tr("{name} ran out of time.", name=self._roster.seats[seat].name))
            )
            self._play_bot(match, seat, "clock")

    def _play_bot(self, match: Match, seat: int, by: str | None) -> None:
        self._advance(seat, match.bot_move(seat, self._roster.seats[seat].bot or STAND_IN_LEVEL), by)


def _as_key(packed: Any) -> Any:
    """Packing turns a key's tuples into lists."""
    return tuple(map(_as_key, packed)) if isinstance(packed, list) else packed
