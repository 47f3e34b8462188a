"""From a running table to a parcel's contents, and back. `handover.py` says when."""

import secrets

from msgspec.structs import replace

from kitchen_tui.table.client.tokens import SavedToken, Token
from kitchen_tui.table.server import describe
from kitchen_tui.table.server.roster import HOST, hash_token, is_sharer
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.formats import Member, Seating
from kitchen_tui.table.storage.parcel import Contents, PackedGame
from kitchen_tui.text import in_english
from net.deeds import MAX_DEEDS, Deed, count_moves


def at_hosts_terminal(table: Table) -> list[Member]:
    """The host first, and then those who are connected from the same screen."""
    roster = table.roster
    hosts = [member for member in roster.connected if member.identity == HOST]
    others = [member for member in roster.connected if member not in hosts]
    return hosts + [it for it in others if any(roster.sit_together(it, host) for host in hosts)]


def issue_tokens(table: Table, others: list[PackedGame], fingerprint: str) -> dict[str, Token]:
    """By key, for those whom only this process vouches for. At another machine they are guests."""
    roster = table.roster
    host = next((member.name for member in roster.members.values() if member.identity == HOST), "")
    attached = [member for member, outbox in table.broadcaster.outboxes.items() if not outbox.link.address]
    have_one = {it.key for it in roster.members.values() if it.token_hash and it not in attached}
    tokens: dict[str, Token] = {}
    for member in [*attached, *roster.seats, *(it for game in others for it in game.seating.seated())]:
        if _is_local(member) and member.key not in have_one | tokens.keys():
            saved = SavedToken(table.id, fingerprint, secrets.token_urlsafe(32), member.name, member.name)
            saved.shares_with = host if is_sharer(member.identity) else ""
            saved.moves = count_moves(table.deeds)
            tokens[member.key] = Token.issue(saved)
    return tokens


def pack(
    table: Table,
    others: list[PackedGame],
    heir: Member,
    deed: Deed,
    tokens: dict[str, Token],
    leavers: list[Member],
) -> Contents:
    """The table is left as it is, since it may yet stay."""
    roster, match = table.roster, table.match
    hashes = {member.key: member.token_hash for member in roster.members.values()}
    hashes |= {key: hash_token(token.saved.token) for key, token in tokens.items()}

    def as_there(member: Member) -> Member:
        if member.key != heir.key and not _is_local(member):
            return replace(member)
        identity = HOST if member.key == heir.key else None
        return replace(member, identity=identity, token_hash=hashes.get(member.key, member.token_hash))

    def moved(seating: Seating) -> Seating:
        deeds = [*table.deeds, deed][-MAX_DEEDS:]
        return replace(seating, members=[*map(as_there, seating.members)], deeds=deeds)

    seating = moved(describe.seating(table))
    for member in seating.members:
        if member.id in _ids(leavers):
            member.gone, member.stand_in = True, table.phase == "playing" and member.id in seating.seats
    if roster.dealer in at_hosts_terminal(table):
        seating.dealer = heir.key
    games = [replace(game, seating=moved(game.seating)) for game in others]
    if match:
        games.append(PackedGame(match.header, seating, match.steps))
    elsewhere = {game.seating.instance for game in others} - {table.instance}
    staying = [member for member in roster.connected if member not in leavers]
    return Contents(
        title=in_english(table.title),
        seating=seating,
        games=games,
        host=heir.id,
        present=_ids([*staying, *roster.dropped]),
        following=_ids([member for member in staying if not describe.is_by_ssh(member)]),
        clocks=table.move_timers.stopped(match),
        paused_by=table.pause.by.id if table.pause.by and table.pause.by not in leavers else None,
        awaits_players=table.pause.for_resume and table.pause.expected is None,
        start_at=table.start_at,
        other_instances=[
            moved(it) for it in table.admission.seatings().instances if it.instance in elsewhere
        ],
    )


def unpack(table: Table, contents: Contents) -> None:
    """Give a table that was made from the contents all that a store does not keep."""
    roster, transit = table.roster, table.transit

    def members(ids: list[int]) -> set[Member]:
        return {member for member in roster.members.values() if member.id in ids}

    roster.dropped |= members(contents.present)  # to them, the move is a blip
    roster.await_dealer(contents.seating.dealer)
    transit.new_host = next((host.name for host in members([contents.host])), "")
    transit.untold, transit.following = set(roster.members.values()), members(contents.following)
    table.pause.by = roster.members.get(contents.paused_by or 0)
    if not contents.awaits_players:
        table.pause.expected = members(contents.following)
    if table.match:
        table.move_timers.restore(table.match, contents.clocks)


def _is_local(member: Member) -> bool:
    return member.identity == HOST or is_sharer(member.identity)


def _ids(members: list[Member]) -> list[int]:
    return [member.id for member in members]
