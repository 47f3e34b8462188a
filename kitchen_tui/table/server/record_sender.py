"""Who is sent a finished game's record, and when."""

from kitchen_tui.table.protocol import records
from kitchen_tui.table.server.broadcast import Broadcaster
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import Roster
from kitchen_tui.table.storage.formats import Member


class RecordSender:
    def __init__(self, roster: Roster, broadcaster: Broadcaster) -> None:
        self._roster = roster
        self._broadcaster = broadcaster
        self._recorded: Match | None = None

    def send(self, match: Match | None) -> None:
        """Everyone who played gets the record, even if they come back in the middle of the next game."""
        if match and match.outcome and not match.lesson and match is not self._recorded:
            self._recorded = match
            self._queue(match, [member for member in self._roster.seats if not member.bot])
        self._broadcaster.send_records()

    def queue_again(self, match: Match | None, member: Member) -> None:
        """A new screen needs the record for its review, though an earlier one had it."""
        if match and match is self._recorded and member in self._roster.seats:
            self._queue(match, [member])

    def _queue(self, match: Match, members: list[Member]) -> None:
        self._broadcaster.queue_record(members, records.parts(match.header.id, match.record))
