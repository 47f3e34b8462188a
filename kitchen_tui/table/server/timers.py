"""Everything at a table that happens by itself, after a while."""

import asyncio
from collections.abc import Callable, Hashable, Mapping
from functools import partial
from typing import NamedTuple

from kitchen_tui.games.api import Move
from kitchen_tui.table.protocol.messages import Clock, Notice
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import Roster
from kitchen_tui.table.storage.formats import Seating

Advance = Callable[[int | None, Move, str | None], None]  # a seat, its move, and `AutoMove.by`
STAND_IN_LEVEL = "normal"
LEAST_AFTER_PAUSE = 1.0  # seconds: nothing fires before the players have looked up again


class Delayed(NamedTuple):
    seconds: float
    call: Callable[[], None]


class Timers:
    """A set of timers, given in full after every change. One whose key is still listed keeps running."""

    def __init__(self) -> None:
        self._loop = asyncio.get_running_loop()
        self._running: dict[Hashable, asyncio.TimerHandle] = {}
        self._stopped: dict[Hashable, float] = {}  # the seconds that each had left

    def keep(self, wanted: Mapping[Hashable, Delayed]) -> None:
        for key in self._running.keys() - wanted.keys():
            self._running.pop(key).cancel()
        for key, delayed in wanted.items():
            if key not in self._running:
                seconds = min(delayed.seconds, self._stopped.get(key, delayed.seconds))
                self._running[key] = self._loop.call_later(seconds, delayed.call)
        self._stopped = {}

    def stop(self) -> None:
        """Stop them all. Those that the next `keep` lists go on from where they were."""
        left = self._stopped | {key: max(self.left(key), LEAST_AFTER_PAUSE) for key in self._running}
        self.keep({})
        self._stopped = left

    def left(self, key: Hashable) -> float:
        return round(max(0.0, self._running[key].when() - self._loop.time()), 1)


class MoveTimers:
    """The moves that a table makes by itself: for timers, bots, absent players and the turn clock."""

    def __init__(
        self, roster: Roster, seating: Seating, advance: Advance, announce: Callable[[Notice], None]
    ) -> None:
        self.turn_time = seating.turn_time
        self.pace = seating.pace
        self.bot_delay = seating.bot_delay  # counts where there is no pace
        self._roster = roster
        self._advance = advance
        self._announce = announce
        self._timers = Timers()
        self._shown: list[tuple[str, Hashable, float, int | None]] = []  # name, key, seconds, only for
        self._overdue: dict[int, int] = {}  # seat -> the turn in which its time ran out

    def run(self, match: Match | None, *, paused: bool = False) -> None:
        """Set the timers for the state that `match` is in now, or stop them all."""
        self._shown = []
        if paused:
            self._timers.stop()
            return
        wanted: dict[Hashable, Delayed] = {}
        if match is None:
            self._overdue.clear()
        else:
            for timer in match.rules.timers(match.state):
                key = (timer.name, timer.serial, match.state.turns)
                wanted[key] = Delayed(timer.seconds, partial(self._advance, None, timer.move, None))
                self._shown.append((timer.name, key, timer.seconds, None))
            for seat, legal in enumerate(match.legal):
                if legal:
                    wanted |= self._wait_for(match, seat)
        self._timers.keep(wanted)

    def clear_overdue(self, seat: int) -> None:
        self._overdue.pop(seat, None)

    def clocks(self, seat: int | None) -> list[Clock]:
        return [
            Clock(name, seconds, self._timers.left(key))
            for name, key, seconds, only_for in self._shown
            if only_for in (None, seat)
        ]

    def _wait_for(self, match: Match, seat: int) -> dict[Hashable, Delayed]:
        """The timer for a seat that has a prompt. Its length must say nothing about the hand."""
        member, prompt = self._roster.seats[seat], (seat, match.asked_at[seat])
        delay = match.game.bot_delays.get(self.pace or "", self.bot_delay)
        if member.bot or member.stand_in:
            by = None if member.bot else "stand_in"
            return {("bot", prompt, delay): Delayed(delay, partial(self._play_bot, match, seat, by))}
        default = match.rules.default_answer(match.state, seat)
        if default and not self._roster.is_here(member):
            return {("default", prompt): Delayed(0, partial(self._advance, seat, default, None))}
        if not self.turn_time:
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
            self._announce(Notice("timed_out", f"{self._roster.seats[seat].name} ran out of time."))
            self._play_bot(match, seat, "clock")

    def _play_bot(self, match: Match, seat: int, by: str | None) -> None:
        self._advance(seat, match.bot_move(seat, self._roster.seats[seat].bot or STAND_IN_LEVEL), by)
