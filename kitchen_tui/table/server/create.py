"""From the host's options to a table: a new one, one resumed from the store, or one handed over."""

import secrets
from collections.abc import Callable, Iterator

from msgspec.structs import replace

from kitchen_tui.table.client.services import TableOptions
from kitchen_tui.table.client.tokens import find_tokens, free_tokens_for
from kitchen_tui.table.protocol.requests import MAX_TITLE
from kitchen_tui.table.server import packing
from kitchen_tui.table.server.autosave import Autosave
from kitchen_tui.table.server.dealer_requests import add_bot
from kitchen_tui.table.server.match import Setup
from kitchen_tui.table.server.roster import HOST, Roster
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.formats import Seating
from kitchen_tui.table.storage.last_options import LastOptions
from kitchen_tui.table.storage.paths import default_bind, delete_stale_locks
from kitchen_tui.text import in_english
from net.advert import usual_title
from net.errors import Refusal
from net.text import clean

GUIDE_DELAY = 1.5  # a lesson's opponent waits longer, so that the guide's words can be read


def create_table(
    options: TableOptions,
    host_name: str | None,
    seeds: Iterator[str] | None,
    warn: Callable[[str], None],
    on_change: Callable[[], None],
) -> Table:
    """A table that has told nobody anything yet. With no `host_name` it has no screen of its own."""
    delete_stale_locks()
    autosave = Autosave(warn, is_on=options.save and not options.lesson)
    remembers = host_name is not None and autosave.is_on
    seeds = seeds or iter(lambda: secrets.token_hex(32), None)
    try:
        if options.key is not None:
            return _handed_table(options, host_name, autosave, seeds, on_change)
        if options.resume is None:
            last_options = _last_options(offline=options.offline) if remembers else None
            match, displaced = None, []
            setup, seating = _new_table(options, last_options or LastOptions())
        else:
            match, seating, last = autosave.resume(options.resume)
            offline = seating.doors.port is None and not (options.ssh or options.web)
            last_options = _last_options(offline=options.offline or offline) if remembers else None
            holders = autosave.seatings(seating.table).seat_holders(but=seating.match)
            displaced = [
                m.key for m in last.seated() if last.match not in (None, seating.match) and m.key in holders
            ]
            setup = Setup(match.game, seating.deck_id, match.deck, match.header.settings, earlier={})
            match.resume_with(Roster(seating.members, seating.seats).seats)
        if host_name is not None:
            _seat_host(seating, host_name)
        _apply_options(seating, options)
        host = seating.members[0].name if seating.members else None
        title = usual_title(host) if host else "Kitchen"
        if match and match.header.title != in_english(title):
            title = match.header.title
        table = Table(
            seating,
            clean(options.title or "", MAX_TITLE) or title,
            setup,
            autosave,
            seeds,
            on_change,
            resumed=match,
            start_at=None if match else options.start_at,
            has_host=host_name is not None,
            displaced=displaced,
            last_options=last_options,
        )
        if options.private:
            table.admission.set_private(True)
        if match is None:
            _seat_bots(table, options)
    except BaseException:
        autosave.close()
        raise
    return table


def _handed_table(
    options: TableOptions,
    host_name: str | None,
    autosave: Autosave,
    seeds: Iterator[str],
    on_change: Callable[[], None],
) -> Table:
    match, label, contents = autosave.adopt(options.key or "")
    seating = contents.seating
    if host_name is not None and seating.seats:
        _seat_host(seating, host_name)
    _apply_options(seating, options)
    usual = (usual_title(member.name) for member in seating.members)
    table = Table(
        seating,
        next((it for it in usual if in_english(it) == contents.title), clean(contents.title, MAX_TITLE)),
        Setup.from_label(label, seating.deck_id),
        autosave,
        seeds,
        on_change,
        resumed=match,
        start_at=contents.start_at,
        has_host=host_name is not None,
        last_options=_last_options(offline=False) if host_name is not None else None,
    )
    packing.unpack(table, contents)
    if match and table.pause.by is None:  # whoever had paused may have left
        match.resume_with(table.roster.seats)
    return table


def _last_options(*, offline: bool) -> LastOptions:
    return LastOptions.load("local" if offline else "network")


def _new_table(options: TableOptions, last: LastOptions) -> tuple[Setup, Seating]:
    def set_up(chosen: LastOptions) -> Setup:
        chosen = chosen.or_else_quick() if options.quick else chosen
        return Setup.open(options.game, options.deck, options.settings, chosen)

    setup = set_up(last)
    if options.start_at and setup.obstacle(max(options.start_at, len(options.bots) + 1)):
        setup = set_up(LastOptions())  # they suited fewer
    return setup, Seating(
        secrets.token_hex(8), deck_id=setup.deck_id, turn_time=last.turn_time, pace=last.pace
    )


def _apply_options(seating: Seating, options: TableOptions) -> None:
    """The options that the host gave replace those that were saved."""
    if options.bot_delay is not None or options.lesson:
        seating.bot_delay = GUIDE_DELAY if options.bot_delay is None else options.bot_delay
        seating.pace = None
    seating.turn_time = options.turn_time or seating.turn_time
    bind = options.bind or default_bind() or seating.doors.bind
    seating.doors = replace(seating.doors, bind=bind, advertise=seating.doors.advertise and options.advertise)


def _seat_host(seating: Seating, name: str) -> None:
    roster = Roster(seating.members, seating.seats)
    if not roster.seats:
        host = roster.add(name, identity=HOST)
        seating.members, seating.seats = [host], [host.id]
        return
    # Someone who played at their own `serve` table resumes it in the app. Their token says which seat.
    tokens = find_tokens(seating.table)
    members = [roster.with_token(token.saved.token) for token in free_tokens_for(name, tokens)]
    for token in tokens:
        token.release()
    own = next((member for member in members if member in roster.seats), None)
    if own and all(member.token_hash for member in roster.seats if member.identity == HOST):
        roster.make_host(own)
        for token in tokens:  # and so do those who shared their terminal
            if token.saved.shares_with == name and (sharer := roster.with_token(token.saved.token)):
                roster.make_sharer(sharer)


def _seat_bots(table: Table, options: TableOptions) -> None:
    for level in options.bots:
        add_bot(table, level)
    seats = len(table.roster.next_seats())
    if options.start_at and (obstacle := table.setup.obstacle(max(options.start_at, seats))):
        raise Refusal("cannot_start", obstacle)
    if options.lesson:
        table.add_bot("easy", options.guide_name)
        table.start(table.setup.game.lesson)
