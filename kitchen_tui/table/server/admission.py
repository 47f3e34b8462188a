"""Who may come in, and as whom.

A person proves who they are with a token, or with an identity that this process vouches for, such as an SSH
key. Either leads to a `Member`, whose `key` is the same in every saved game of the table. The roster knows
those who have been at this instance of the table. Anyone else is looked up in the store, so that a seat in a
game that was put aside weeks ago still opens.

The lock and a private table's code both keep out strangers. Whoever holds a seat, is here, or dropped a
moment ago passes both. So does anyone in `let_in`: those who have been here since the table was last shut.
That list starts afresh whenever the table is locked, goes private or has someone removed. Someone who is not
on it is still known: with the code, or once the lock is off, they get their name and their wins back.

Removing a person revokes their key, and then their token and identity mean nothing. A table can be running
twice, if one of its games is resumed while it is still open. These twins share only the store, so each looks
there for the other's removals before it answers any question about who may enter.
"""

from collections.abc import Callable, Iterable

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol.requests import Join
from kitchen_tui.table.server.autosave import Autosave, is_running
from kitchen_tui.table.server.match import Match
from kitchen_tui.table.server.roster import HOST, Roster, fold_name, hash_token, is_sharer
from kitchen_tui.table.storage.formats import Member, Seating, Seatings
from kitchen_tui.text import tr
from net.code import new_code
from net.errors import Refusal
from net.guests.guest import WEB


class Admission:
    """A table's lock, its code, and the keys that have been let in or revoked."""

    def __init__(
        self,
        seating: Seating,
        roster: Roster,
        autosave: Autosave,
        displaced: Iterable[str],
        current_match: Callable[[], Match | None],
        on_removed_elsewhere: Callable[[set[str]], None],
    ) -> None:
        self.locked, self.code = seating.locked, seating.code
        self.revoked = set(seating.revoked)
        self.let_in = None if seating.let_in is None else set(seating.let_in)  # None: everyone who is known
        self._table, self._instance = seating.table, seating.instance
        self._roster = roster
        self._autosave = autosave
        self._displaced = set(displaced)
        self._current_match = current_match
        self._on_removed_elsewhere = on_removed_elsewhere

    # What the port and the doors ask, before there is a `join`

    def lets_in_token(self, token: str) -> bool:
        """Whether it stands in for a private table's code."""
        return hash_token(token) in {member.token_hash for member in self._members_let_in()}

    def known_identities(self) -> set[str]:
        """Those of the guests who have been here before, and were not removed."""
        self.apply_removals_made_elsewhere()
        return {member.identity for member in self._everyone() if member.identity}

    def identities_let_in(self) -> set[str]:
        """Those of the guests who pass the lock, and need no code."""
        return {member.identity for member in self._members_let_in() if member.identity}

    def identities_with_a_place(self) -> set[str]:
        """Those of the guests who hold a seat, are here, or dropped a moment ago."""
        self.apply_removals_made_elsewhere()
        keys = self._keys_with_a_place()
        return {member.identity for member in self._everyone() if member.identity and member.key in keys}

    def places_kept_for(self, identity: str) -> int:
        """How many connections with this identity must get in, however full the table is."""
        roster = self._roster
        keys = self.seat_holders() | {member.key for member in [*roster.seats, roster.dealer] if member}
        return len({member.key for member in self._everyone() if member.identity == identity} & keys)

    def check_lock(self, *, is_let_in: bool) -> None:
        if self.locked and not is_let_in:
            raise Refusal("locked", tr("This table is locked. Ask its host to unlock it."))

    # Joining

    def admit(self, join: Join, identity: str | None) -> Member:
        """The member that a `join` is from, who may be new. Raises Refusal if they may not enter."""
        roster = self._roster
        keys_let_in = {member.key for member in self._members_let_in()}
        member, aliases = self._identify(join, identity)
        if identity != HOST and not is_sharer(identity):
            self.check_lock(is_let_in=member is not None and member.key in keys_let_in)
            sits_now = self._current_match() is None and not join.watch and len(roster.seats) < SEATS[-1]
            if not sits_now and (member is None or member.key not in self._keys_with_a_place()):
                roster.check_watcher_limit()
        member = member or roster.add(join.name, identity=identity)
        member.aliases = sorted({*member.aliases, *aliases})
        if self.let_in is not None:  # those whom the roster has forgotten drop off the list
            self.let_in = {member.key} | (self.let_in & {other.key for other in self._everyone()})
        return member

    def token_for(self, member: Member, join: Join) -> str:
        """The token that opened `member`, or else a new one. An identity needs none."""
        shown = next((token for token in _tokens(join) if hash_token(token) == member.token_hash), None)
        return shown or ("" if member.identity else self._roster.new_token(member))

    def take_displaced(self, member: Member) -> bool:
        """True once, for someone who was playing one game when the table stopped, if it resumed another."""
        displaced = member.key in self._displaced
        self._displaced.discard(member.key)
        return displaced

    def _identify(self, join: Join, identity: str | None) -> tuple[Member | None, list[str]]:
        """The member who is joining, if known, and the keys of any others who are the same person."""
        roster, saved = self._roster, self._saved_members()
        if join.instance not in (None, "", self._instance):
            raise Refusal("wrong_table", tr("This is another saved game of the table that you were at."))
        known = [found for token in _tokens(join) if (found := roster.with_token(token, saved))]
        if join.token is not None:
            if not known:
                raise Refusal(
                    "unknown_token", tr("Your place at this table has gone to someone else. Join again.")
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

    def _check_not_at_twin(self, member: Member) -> None:
        """A program need not say which instance it left, and may try any that it finds."""
        for twin in self.twins():
            if any(m.key == member.key and not m.gone and m.arrived > member.arrived for m in twin.members):
                raise Refusal(
                    "elsewhere",
                    tr(
                        "You were in another game of this table. "
                        "Join that one again, on port {port}, or leave it first.",
                        port=twin.doors.port,
                    ),
                )

    # Shutting people out

    def set_locked(self, locked: bool) -> None:
        if locked and not self.locked:
            self._shut_out_the_absent()
        self.locked = locked

    def set_private(self, private: bool) -> None:
        if not private:
            self.code = None
        elif self.code is None:
            self.code = new_code()
            self._shut_out_the_absent()

    def shut_after_removal(self) -> None:
        """The removed person knows the code, and may have a token from an earlier visit under any name."""
        if self.code:
            self.code = new_code()
        self._shut_out_the_absent()

    def keys_to_revoke(self, removed: Member) -> set[str]:
        """The removed person's key, with every other that is or may be theirs.

        An absent member with no seat loses little, so the same name is reason enough.
        """
        self.apply_removals_made_elsewhere()
        everyone, dealer = self._everyone(), self._roster.dealer
        theirs = {removed.key}
        groups = [{member.key, *member.aliases} for member in everyone]
        while linked := [group for group in groups if group & theirs and group - theirs]:
            theirs = theirs.union(*linked)

        holders = self.seat_holders() | {member.key for member in self._roster.seats}
        present = self._keys_present()
        for other in everyone:
            same_guest = other.identity is not None and other.identity == removed.identity
            namesake = other.key not in holders and fold_name(other.name) == fold_name(removed.name)
            if (same_guest or namesake) and other.key not in present and not other.bot:
                theirs.add(other.key)
        spared = {member.key for member in everyone if member is dealer or member.identity == HOST}
        return theirs - spared

    def revoke(self, keys: set[str]) -> list[Member]:
        """Returns the members of the roster who had these keys."""
        keys = keys - {""}  # in the first release's saves, bots and removed players all have this one
        self.revoked |= keys
        members = [member for member in self._roster.members.values() if member.key in keys]
        for member in members:
            member.token_hash, member.identity, member.gone = None, None, True
        return members

    def _shut_out_the_absent(self) -> None:
        self.let_in = self._keys_present() | self.seat_holders()

    def apply_removals_made_elsewhere(self) -> None:
        if keys := self.seatings().revoked() - self.revoked - {""}:
            self._on_removed_elsewhere(keys)

    # Who holds what

    def games_by_holder(self) -> dict[str, set[str]]:
        """For each person's key, the ids of the unfinished games, running or saved, that seat them."""
        match = self._current_match()
        seated = self.seatings().seated_by_game()
        if match:
            seated[match.header.id] = [] if match.outcome else self._roster.seats
        games: dict[str, set[str]] = {}
        for game_id, members in seated.items():
            for member in members:
                if member.key and not member.bot and member.key not in self.revoked:
                    games.setdefault(member.key, set()).add(game_id)
        return games

    def seat_holders(self) -> set[str]:
        return set(self.games_by_holder())

    def twins(self) -> list[Seating]:
        """The table's other instances that are running now."""
        others = [seating for seating in self.seatings().instances if seating.instance != self._instance]
        return [seating for seating in others if is_running(seating.instance)]

    def seatings(self) -> Seatings:
        return self._autosave.seatings(self._table)

    def _members_let_in(self) -> list[Member]:
        self.apply_removals_made_elsewhere()
        if self.let_in is None:
            return self._everyone()
        keys = self.let_in | self._keys_with_a_place()
        return [member for member in self._everyone() if member.key in keys]

    def _keys_with_a_place(self) -> set[str]:
        roster = self._roster
        members = [*roster.connected, *roster.dropped, *(it for it in roster.seats if not it.gone)]
        return self.seat_holders() | {member.key for member in members}

    def _keys_present(self) -> set[str]:
        at_twins = {m.key for twin in self.twins() for m in twin.members if m.arrived and not m.gone}
        return at_twins | {member.key for member in self._roster.connected}

    def _everyone(self) -> list[Member]:
        return [*self._roster.members.values(), *self._saved_members()]

    def _saved_members(self) -> list[Member]:
        """Without what an earlier save says of a browser that has since been replaced."""
        saved = [member for member in self.seatings().members() if member.key not in self.revoked]
        newest = {
            member.key: member.identity or "" for member in reversed([*self._roster.members.values(), *saved])
        }
        return [it for it in saved if not newest[it.key].startswith(WEB) or it.identity == newest[it.key]]


def _tokens(join: Join) -> list[str]:
    return join.other_tokens if join.token is None else [join.token, *join.other_tokens]
