"""People who have gone must not hold a seat, the lock or the dealer's role for ever."""

from collections.abc import Callable, Hashable
from functools import partial

from kitchen_tui.table.server.admission import Admission
from kitchen_tui.table.server.dealer import Succession
from kitchen_tui.table.server.roster import GRACE_TIME, Roster
from kitchen_tui.table.server.scheduler import Delayed, Scheduler, Timers
from kitchen_tui.table.storage.formats import Member


class Grace:
    """Gives them `GRACE_TIME` to come back. Then it takes away what they held, and calls `changed`."""

    def __init__(
        self,
        scheduler: Scheduler,
        roster: Roster,
        succession: Succession,
        admission: Admission,
        changed: Callable[[], None],
        *,
        has_host: bool,
    ) -> None:
        self._timers = Timers(scheduler)
        self._roster = roster
        self._succession = succession
        self._admission = admission
        self._changed = changed
        self._has_host = has_host

    def run(self, *, playing: bool) -> None:
        """Call it after every change. A timer that is still wanted keeps running."""
        roster, succession = self._roster, self._succession
        timers: dict[Hashable, Delayed] = {}
        for member in roster.dropped:
            timers["drop", member.id] = Delayed(GRACE_TIME, partial(self._give_up_on, member))
        if not playing:
            for member in roster.seats:
                if not roster.is_here(member) and not member.gone:
                    timers["seat", member.id] = Delayed(GRACE_TIME, partial(self._free_seat, member))
        if not (self._has_host or succession.deserted) and succession.is_unattended(playing=playing):
            timers["deserted"] = Delayed(GRACE_TIME, self._desert)
        self._timers.keep(timers)

    def stop(self) -> None:
        self._timers.keep({})

    def _give_up_on(self, member: Member) -> None:
        self._roster.dropped.discard(member)
        self._changed()

    def _free_seat(self, member: Member) -> None:
        member.gone = True
        self._changed()

    def _desert(self) -> None:
        self._succession.deserted = True
        self._admission.set_locked(False)
        self._changed()
