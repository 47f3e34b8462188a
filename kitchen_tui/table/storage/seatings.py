"""All that the store knows of one table's people, across its saved games."""

from dataclasses import dataclass, field
from itertools import count

from msgspec.structs import replace

from kitchen_tui.table.storage.formats import Member, Seating


@dataclass
class Seatings:
    """The seatings saved under one table id, the latest first.

    A game's seating says who holds its seats. An instance's says who may enter, as it was last left.
    """

    games: list[Seating] = field(default_factory=list)
    instances: list[Seating] = field(default_factory=list)
    finished: set[str] = field(default_factory=set)  # the ids of those `games` that are over

    def members(self) -> list[Member]:
        return [member for seating in self.instances + self.games for member in seating.members]

    def seat_holders(self, *, but: str | None = None) -> set[str]:
        """The keys of those who have a seat in an unfinished game, leaving out the game `but`."""
        unfinished = [game for game in self.games if game.match not in {*self.finished, but}]
        return {member.key for game in unfinished for member in game.seated()}

    def revoked(self) -> set[str]:
        if not self.instances:
            return self._revoked_by_first_release()
        return {key for seating in self.instances + self.games for key in seating.revoked}

    def last_left(self, game: Seating) -> Seating:
        """The latest state of the instance that a game was saved at."""
        own = [seating for seating in self.instances if seating.instance == game.instance]
        return next(iter(own or self.games), game)  # the first release saved it only with a game

    def resumed(self, game: Seating) -> Seating:
        """A game's own seats, at its table as that was last left."""
        last = self.last_left(game)
        others = {member.key: member for member in last.members if member.key and not member.bot}
        members = []
        for member in game.seated():
            now = others.pop(member.key, member)
            members.append(replace(member, wins=now.wins, token_hash=member.token_hash or now.token_hash))
        spare_ids = count(max(member.id for member in game.members + last.members) + 1)
        for member in others.values():
            member_id = next(spare_ids) if member.id in game.seats else member.id
            members.append(replace(member, id=member_id, gone=True, stand_in=False))
        return replace(
            game,
            members=members,
            starter=game.starter if game.starter in game.seats else None,
            locked=last.locked,
            code=last.code,
            doors=last.doors,
            revoked=last.revoked,
        )

    def _revoked_by_first_release(self) -> set[str]:
        """That version erased a removed member's token and identity, but only in the games saved after."""
        keys: dict[tuple[int, str], str] = {}
        revoked: set[str] = set()
        for game in reversed(self.games):
            for member in game.members:
                if member.key:
                    keys[member.id, member.name] = member.key
                    revoked.discard(member.key)
                elif key := keys.get((member.id, member.name)):
                    revoked.add(key)
        return revoked
