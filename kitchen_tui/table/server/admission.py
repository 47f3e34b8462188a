"""Who a `join` is from, and whose tokens have been revoked, across all the saved games of a table."""

from collections.abc import Iterable

from kitchen_tui.table.protocol.requests import Join
from kitchen_tui.table.server.autosave import Autosave, is_running
from kitchen_tui.table.server.roster import Roster, fold_name, hash_token
from kitchen_tui.table.storage.formats import Member, Seating, Seatings
from net.errors import Refusal


class Admission:
    """A person has one token, or one identity, for a table, and one key in all its saved games.

    The roster knows those who have been at this instance. Anyone else is looked up in the store.
    """

    def __init__(
        self, seating: Seating, roster: Roster, autosave: Autosave, displaced: Iterable[str]
    ) -> None:
        self.revoked = set(seating.revoked)
        self._table, self._instance = seating.table, seating.instance
        self._roster = roster
        self._autosave = autosave
        self._displaced = set(displaced)

    def identify(self, join: Join, identity: str | None) -> tuple[Member | None, list[str]]:
        """The member who is joining, if known, and the keys of any others who are the same person."""
        roster, saved = self._roster, self._saved_members()
        if join.instance not in (None, "", self._instance):
            raise Refusal("wrong_table", "This is another saved game of the table that you were at.")
        known = [found for token in _tokens(join) if (found := roster.with_token(token, saved))]
        if join.token is not None:
            if not known:
                raise Refusal(
                    "unknown_token", "Your place at this table has gone to someone else. Join again."
                )
            member: Member | None = min(known, key=lambda each: each not in roster.seats)
        elif identity:
            member = roster.with_identity(identity, join.name, saved)
        else:  # someone who has come only to watch leaves their seat alone
            member = next((each for each in known if each not in roster.seats), None)
        if member and join.instance is None and not identity:
            self._check_not_at_twin(member)
        name = fold_name(member.name if member else join.name)
        return member, [other.key for other in known if other is not member and fold_name(other.name) == name]

    def token_for(self, member: Member, join: Join) -> str:
        """The token that opened `member`, or else a new one. An identity needs none."""
        shown = next((token for token in _tokens(join) if hash_token(token) == member.token_hash), None)
        return shown or ("" if member.identity else self._roster.new_token(member))

    def take_displaced(self, member: Member) -> bool:
        """True once, for someone who was playing one game when the table stopped, if it resumed another."""
        displaced = member.key in self._displaced
        self._displaced.discard(member.key)
        return displaced

    def keys_to_revoke(self, removed: Member, seat_holders: set[str], *, shut: bool) -> set[str]:
        """The removed person's key, with every other that is or may be theirs.

        An absent member with no seat loses little, so the same name is reason enough. At a `shut` table
        no reason is needed: a token from any earlier join would get past the code and the lock.
        """
        everyone, controller = self.everyone(), self._roster.controller
        theirs = {removed.key}
        groups = [{member.key, *member.aliases} for member in everyone]
        while linked := [group for group in groups if group & theirs and group - theirs]:
            theirs = theirs.union(*linked)

        holders = seat_holders | {member.key for member in self._roster.seats}
        present = {member.key for member in self._roster.connected}
        present |= {m.key for twin in self.twins() for m in twin.members if m.arrived and not m.gone}
        for other in everyone:
            same_guest = other.identity is not None and other.identity == removed.identity
            spare = other.key not in holders and (shut or fold_name(other.name) == fold_name(removed.name))
            if (same_guest or spare) and other.key not in present and not other.bot:
                theirs.add(other.key)
        return theirs - {"", controller.key if controller else ""}

    def revoked_elsewhere(self) -> set[str]:
        return self.seatings().revoked() - self.revoked

    def revoke(self, keys: set[str]) -> list[Member]:
        """Returns the members of the roster who had these keys."""
        self.revoked |= keys
        members = [member for member in self._roster.members.values() if member.key in keys]
        for member in members:
            member.token_hash, member.identity, member.gone = None, None, True
        return members

    def _check_not_at_twin(self, member: Member) -> None:
        """The first release's client does not say which instance it left, and tries any that it finds."""
        for twin in self.twins():
            if any(m.key == member.key and not m.gone and m.arrived > member.arrived for m in twin.members):
                advice = f"Join that one again, on port {twin.doors.port}, or leave it first."
                raise Refusal("elsewhere", f"You were in another game of this table. {advice}")

    def twins(self) -> list[Seating]:
        """The table's other instances that are running now."""
        others = [seating for seating in self.seatings().instances if seating.instance != self._instance]
        return [seating for seating in others if is_running(seating.instance)]

    def everyone(self) -> list[Member]:
        return [*self._roster.members.values(), *self._saved_members()]

    def _saved_members(self) -> list[Member]:
        return [member for member in self.seatings().members() if member.key not in self.revoked]

    def seatings(self) -> Seatings:
        return self._autosave.seatings(self._table)


def _tokens(join: Join) -> list[str]:
    return join.other_tokens if join.token is None else [join.token, *join.other_tokens]
