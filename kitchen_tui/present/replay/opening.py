"""The ways into a review or a replay: from a table's ending, and from a saved game."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from kitchen_tui.present.commands import OpenReplay, OpenReview
from kitchen_tui.present.items import Item
from kitchen_tui.present.session import TableSession
from kitchen_tui.text import tr
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.replay import Replay


@dataclass(frozen=True)
class LookBack:
    """A finished game's review or replay, which takes the whole screen."""

    replay: "Replay"
    seats: Sequence[int]  # whose review comes first
    you: int | None
    is_review: bool


def at_table(session: TableSession, *, is_review: bool) -> LookBack:
    """The last game that anyone at this screen played. Raises Refusal."""
    from kitchen_tui.table.client.replay import open_record

    if session.phase == "playing" or (record := session.party.record) is None:
        raise Refusal("no_record", tr("That is for the players of a game, once it is over."))
    replay, here = open_record(record), [person.name for person in session.party.people]
    seats = [seat for seat, name in enumerate(replay.names) if name in here]
    you = seats[0] if seats and not session.party.is_shared else None
    return LookBack(replay, seats or _people(replay), you, is_review)


def saved(replay: "Replay", reader: str, *, is_review: bool) -> LookBack:
    """Nobody is "you" in it, since the reader's name may have been a namesake's at that table."""
    seats = sorted(_people(replay), key=lambda seat: replay.names[seat] != reader)
    return LookBack(replay, seats, None, is_review)


def _people(replay: "Replay") -> list[int]:
    """The seats that people played or, if only bots did, all of them."""
    seats = [*range(len(replay.names))]
    bots = {seat for seat, level in enumerate(replay.header.bots or []) if level}
    return [seat for seat in seats if seat not in bots] or seats


def review_item() -> Item:
    return Item("review", tr("Review"), OpenReview(), hint=tr("The moments that mattered most."))


def replay_item() -> Item:
    return Item("replay", tr("Replay"), OpenReplay(), hint=tr("Watch the game, face up."))
