"""What the table will grant to whoever a `TableInfo` was sent to, so that a menu offers nothing else.

The table checks every request for itself. These functions only foretell its answer from public facts.
"""

from kitchen_tui.table.protocol.messages import Person, Phase, TableInfo


def may_remove(table: TableInfo, phase: Phase, person: Person) -> bool:
    """Removing a person ends all their seats, so it takes the host or a player in each of those games."""
    if not _is_dealer(table) or person.id in (table.you, table.host):
        return False
    if person.bot:
        return phase != "playing" or person.seat is None
    me = table.person(table.you)
    return table.you == table.host or (me is not None and set(person.seats_in) <= set(me.seats_in))


def may_stand_in(table: TableInfo, phase: Phase, person: Person) -> bool:
    """Whether a bot may be asked to play for `person`."""
    return _is_dealer(table) and phase == "playing" and person in table.awaited


def may_give_seat(table: TableInfo, phase: Phase, person: Person) -> bool:
    """Whether `person`'s seat may be given to one of `seat_takers`."""
    if not (_is_dealer(table) and phase == "playing" and person.seat is not None and person.away):
        return False
    return (table.you == table.host or _is_seated(table)) and bool(seat_takers(table))


def seat_takers(table: TableInfo) -> list[Person]:
    """The people to whom a seat can be given."""
    return [person for person in table.watchers if not person.bot and not person.away]


def may_carry_on(table: TableInfo, phase: Phase) -> bool:
    """Any player may end a pause. Going on without the players of a resumed game is up to the dealer."""
    if phase != "playing" or not table.paused:
        return False
    if _is_dealer(table):
        return True
    dealer = table.person(table.dealer)
    return _is_seated(table) and (table.paused_by is not None or dealer is None or dealer.away)


def may_make_dealer(table: TableInfo, phase: Phase, person: Person) -> bool:
    """Whether `person` may be made the dealer. The host may always choose, and so take the role back."""
    if person.bot or person.away or person.id == table.dealer:
        return False
    return table.you in (table.dealer, table.host)


def may_watch(table: TableInfo, phase: Phase) -> bool:
    """Whether you have a seat, or a place in the queue for one, that you may give up."""
    me = table.person(table.you)
    return me is not None and me.wants_seat and not (phase == "playing" and me.seat is not None)


def may_sit(table: TableInfo, phase: Phase) -> bool:
    """Whether you have chosen to watch, and so may ask for a seat."""
    me = table.person(table.you)
    return me is not None and not me.wants_seat


def may_answer_claims(table: TableInfo) -> bool:
    """Whether you may say if someone at the browser door is a missing player."""
    return table.you == table.host or _is_seated(table)


def _is_dealer(table: TableInfo) -> bool:
    return table.dealer == table.you


def _is_seated(table: TableInfo) -> bool:
    return any(person.id == table.you for person in table.seated)
