"""Why a game stands still: a player has paused it, or it was resumed and its players are not yet back."""

from collections.abc import Callable, Hashable
from functools import partial

from kitchen_tui.table.protocol.messages import Notice
from kitchen_tui.table.server.broadcast import Broadcaster
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import GRACE_TIME, Roster
from kitchen_tui.table.server.scheduler import Delayed, Scheduler, Timers
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.text import tr

LONGEST_PAUSE = 1800.0  # while someone at another terminal is waiting, who may have no way to end it
FOLLOW_TIME = 5.0  # a table that was handed over waits this long for the screens that follow it


class Pause:
    """While it is on, no clock or bot runs. After a player's pause, every question is asked again."""

    def __init__(self, roster: Roster, *, for_resume: bool) -> None:
        self.by: Member | None = None
        self.for_resume = for_resume
        self.expected: set[Member] | None = None  # after a hand-over, the only ones to wait for
        self._roster = roster

    @property
    def is_on(self) -> bool:
        return self.for_resume or self.by is not None

    def awaited(self) -> list[Member]:
        return [it for it in self._roster.awaited() if self.expected is None or it in self.expected]

    def begin(self, member: Member, match: Match) -> None:
        self.by = member
        self._reserve_prompts(match)

    def end(self, match: Match | None) -> None:
        """End a player's pause."""
        if self.by and match:
            self._reserve_prompts(match)  # a seat may have changed hands meanwhile
            match.raise_prompts([member.prompt for member in self._roster.seats])
        self.by = None

    def time_limit(self) -> float | None:
        """How long a player's pause may last. There is no limit while it keeps nobody waiting."""
        roster, pauser = self._roster, self.by
        if pauser is None:
            return None
        players = [member for member in roster.seats if member in roster.connected]
        if all(roster.sit_together(player, pauser) for player in players):
            return None
        return LONGEST_PAUSE if pauser in roster.connected else GRACE_TIME

    def _reserve_prompts(self, match: Match) -> None:
        """They are saved with the seating, so prompts are fresh even if a crash is what ends the pause."""
        for member, prompt in zip(self._roster.seats, match.fresh_prompts(), strict=True):
            member.prompt = prompt


class PauseTimers:
    """Ends a pause that has lasted too long, and the wait for screens that have not followed a hand-over."""

    def __init__(
        self,
        scheduler: Scheduler,
        broadcaster: Broadcaster,
        end_pause: Callable[[], None],
        changed: Callable[[], None],
    ) -> None:
        self._timers = Timers(scheduler)
        self._broadcaster = broadcaster
        self._end_pause = end_pause
        self._changed = changed

    def run(self, pause: Pause) -> None:
        """Call it after every change. A timer that is still wanted keeps running."""
        limits: dict[Hashable, Delayed] = {}
        if seconds := pause.time_limit():
            limits[seconds] = Delayed(seconds, self._ran_out)
        if pause.for_resume and pause.expected is not None:
            limits["followers"] = Delayed(FOLLOW_TIME, partial(self._stop_expecting, pause))
        self._timers.keep(limits)

    def stop(self) -> None:
        self._timers.keep({})

    def _stop_expecting(self, pause: Pause) -> None:
        pause.expected = set()
        self._changed()

    def _ran_out(self) -> None:
        self._end_pause()
        self._changed()
        self._broadcaster.tell_all(Notice("unpaused", tr("The pause has run out, and the game goes on.")))
