"""Who the dealer is.

The dealer keeps the role until they pass it on, leave, or have been away for the whole grace time. It then
goes to the host, or else to the first player who is connected.

Someone who is only waiting for a seat gets it between games, or once a game has been deserted. In a deserted
game they merely borrow it: the first player to come back takes over.
"""

from kitchen_tui.table.server.roster import HOST, Roster
from kitchen_tui.table.storage.formats import Member


class Succession:
    """Keeps `Roster.dealer` filled."""

    def __init__(self, roster: Roster) -> None:
        self.deserted = False  # for the whole grace time, nobody was here who could be the dealer
        self._roster = roster
        self._borrowed = False
        self._last_known = roster.dealer

    def appoint(self, member: Member) -> None:
        self._roster.dealer, self._borrowed = member, False

    def resign(self, member: Member) -> None:
        if self._roster.dealer is member:
            self._roster.dealer = None

    def settle(self, *, playing: bool) -> None:
        roster = self._roster
        heirs = self._heirs(playing=playing)
        self._borrowed = self._borrowed and playing and roster.dealer not in roster.seats
        player_is_back = self._borrowed and any(heir in roster.seats for heir in heirs)
        if player_is_back or roster.dealer not in roster.connected | roster.dropped:
            roster.dealer = heir = heirs[0] if heirs else None
            self._borrowed = (
                heir is not None and playing and heir not in roster.seats and heir.identity != HOST
            )
        if roster.dealer in roster.connected:
            self.deserted = False

    def is_unattended(self, *, playing: bool) -> bool:
        """Whether neither the dealer nor anyone who could take over is connected."""
        return self._roster.dealer not in self._roster.connected and not self._heirs(playing=playing)

    def take_news(self) -> Member | None:
        """The dealer, if the role has passed to them since the last call. The first one is no news."""
        dealer, before = self._roster.dealer, self._last_known
        self._last_known = dealer or before
        return dealer if before not in (None, dealer) else None

    def _heirs(self, *, playing: bool) -> list[Member]:
        roster = self._roster
        heirs = [member for member in roster.connected if member.identity == HOST] + roster.seats
        if self.deserted or not playing:
            heirs += [member for member in roster.watchers() if member.wants_seat]
        return [member for member in heirs if member in roster.connected]
