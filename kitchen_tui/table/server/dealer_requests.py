"""What the dealer may ask for. Each request is checked in full here, and then the table carries it out."""

from msgspec import UNSET

from kitchen_tui.games import LEVELS, PACES, pace_label
from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import Notice
from kitchen_tui.table.server.match import Setup
from kitchen_tui.table.server.roster import HOST
from kitchen_tui.table.server.table import Table
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.text import clauses, series, tr, trc
from net.errors import Refusal


def carry_out(table: Table, member: Member, request: requests.DealerRequest) -> Notice | None:
    """Carry out a request, and return what to tell everyone."""
    _check_may_ask(table, member, request)
    match request:
        case requests.Start():
            _between_games(table)
            table.start()
        case requests.ToLobby():
            was_playing = table.phase == "playing"
            table.put_aside()
            return (
                Notice("put_aside", tr("{name} put the game aside.", name=member.name))
                if was_playing
                else None
            )
        case requests.Configure():
            return _configure(table, member, request)
        case requests.AddBot(level):
            add_bot(table, level)
        case requests.Remove(person):
            return _remove(table, member, _find(table, person))
        case requests.Lock(locked):
            table.admission.set_locked(locked)
        case requests.StandIn(person):
            absent = _absent(table, person)
            table.stand_in(absent)
            return Notice("stand_in", tr("A bot is playing for {name} until they return.", name=absent.name))
        case requests.GiveSeat(person, to):
            return _give_seat(table, member, _absent(table, person), _find(table, to))
        case requests.MakeDealer(person):
            _make_dealer(table, _find(table, person))
        case requests.CarryOn():
            was_paused = table.pause.by is not None
            table.carry_on()
            return pause_notice(member, False) if was_paused else None
    return None


def _check_may_ask(table: Table, member: Member, request: requests.DealerRequest) -> None:
    roster = table.roster
    if member is roster.dealer:
        return
    if isinstance(request, requests.MakeDealer) and member.identity == HOST:
        return
    dealer_is_away = roster.dealer not in roster.connected
    if isinstance(request, requests.CarryOn) and dealer_is_away and member in roster.seats:
        return
    if roster.dealer is None:
        raise Refusal("not_allowed", tr("Only the dealer can do that, and the table has none just now."))
    if dealer_is_away:
        raise Refusal(
            "not_allowed",
            tr(
                "Only the dealer can do that, and {name} is away. The role passes on within a minute.",
                name=roster.dealer.name,
            ),
        )
    raise Refusal("not_allowed", tr("Only the dealer can do that. Ask {name}.", name=roster.dealer.name))


def pause_notice(member: Member, paused: bool) -> Notice:
    if paused:
        return Notice("paused", tr("{name} paused the game.", name=member.name))
    return Notice("unpaused", tr("{name} carried on.", name=member.name))


def add_bot(table: Table, level: str) -> None:
    _between_games(table)
    if level not in LEVELS:
        raise Refusal(
            "bad_option",
            tr(
                "There is no {typed} bot. Choose from: {choices}.",
                typed=repr(level[:20]),
                choices=series(LEVELS),
            ),
        )
    if len(table.roster.next_seats()) >= SEATS[-1]:
        raise Refusal(
            "table_full", tr("All {seats} seats are taken, so there is none for a bot.", seats=SEATS[-1])
        )
    table.add_bot(level)


def _configure(table: Table, dealer: Member, request: requests.Configure) -> Notice | None:
    setup, starter, turn_time = table.setup, table.starter, table.move_timers.turn_time
    if any(field is not UNSET for field in (request.game, request.deck, request.settings)):
        _between_games(table)
        setup = setup.changed(request.game or None, request.deck or None, request.settings or {})
    if request.starter is not UNSET:
        _between_games(table)
        starter = None if request.starter is None else _find(table, request.starter)
        if starter and starter not in table.roster.next_seats():
            raise Refusal("no_such_person", tr("{name} has no seat, so cannot start.", name=starter.name))
    if request.turn_time is not UNSET:
        shortest, longest = requests.TURN_TIMES
        if request.turn_time is not None and not shortest <= request.turn_time <= longest:
            raise Refusal(
                "bad_option",
                tr(
                    "The turn clock is off, or from {shortest} to {longest} seconds.",
                    shortest=f"{shortest:g}",
                    longest=f"{longest:g}",
                ),
            )
        turn_time = request.turn_time
    if request.pace is not UNSET and request.pace not in PACES:
        raise Refusal(
            "bad_option",
            tr(
                "There is no pace {typed}. Choose from: {choices}.",
                typed=repr(request.pace[:20]),
                choices=series(PACES),
            ),
        )
    aided = None if request.aided is UNSET else _to_aid(table, setup, request.aided)
    before = _options_in_words(table)
    table.configure(setup, starter, turn_time, request.pace or table.move_timers.pace)
    if aided is not None:
        table.set_aided(aided)
    if table.last_options:
        table.last_options.remember(request, setup.game.name)
    after = _options_in_words(table)
    changes = [
        tr("{option}: {value}", option=label, value=value)
        for label, value in after.items()
        if value != before.get(label, value)
    ]
    if not changes:
        return None
    # Translators: {changes} is like "Deck: Diner; Turn clock: off".
    return Notice("options", tr("{changes} (set by {name}).", changes=clauses(changes), name=dealer.name))


def _to_aid(table: Table, setup: Setup, people: list[int]) -> list[Member]:
    members = [_find(table, person) for person in set(people)]
    if members and setup.game.aid is None:
        raise Refusal("bad_option", tr("{game} has no aid to give.", game=setup.game.title))
    if any(member.bot for member in members):
        raise Refusal("no_such_person", tr("A bot cannot use an aid. Choose a person."))
    return members


def _options_in_words(table: Table) -> dict[str, str]:
    setup, timers = table.setup, table.move_timers
    words = {
        tr("Game"): setup.game.title,
        trc("of recipes", "Deck"): setup.deck.title,
        **{option.label: option.show(setup.settings[option.key]) for option in setup.game.options},
        tr("Bots' pace"): pace_label(timers.pace or "custom"),
        tr("Turn clock"): tr("{seconds} s", seconds=f"{timers.turn_time:g}")
        if timers.turn_time
        else tr("off"),
        tr("Who starts"): table.starter.name if table.starter else tr("draw lots"),
    }
    if aid := setup.game.aid:
        aided = [member.name for member in table.roster.shown() if member.aided]
        words[aid.title] = series(aided) or tr("nobody")
    return words


def _remove(table: Table, dealer: Member, member: Member) -> Notice:
    if member is dealer:
        raise Refusal("not_allowed", tr("You cannot remove yourself. Leave, or watch instead."))
    if member.identity == HOST:
        raise Refusal("not_allowed", tr("{name} is the host, and cannot be removed.", name=member.name))
    if member.bot and member in table.roster.seats:
        _between_games(table)
    keys = set() if member.bot else table.admission.keys_to_revoke(member)
    _check_may_end_seats(table, dealer, member, keys)
    code = table.code
    table.remove(member, keys, tr("{name} removed you from the table.", name=dealer.name))
    if table.code != code:
        return Notice(
            "removed",
            tr("{name} removed {player}. The table has a new code.", name=dealer.name, player=member.name),
        )
    return Notice("removed", tr("{name} removed {player}.", name=dealer.name, player=member.name))


def _check_may_end_seats(table: Table, dealer: Member, member: Member, keys: set[str]) -> None:
    """Only the host, or someone who plays in a game, can end a seat in it, be it running or saved."""
    games = table.admission.games_by_holder()
    theirs = {game for key in keys for game in games.get(key, ())}
    if dealer.identity != HOST and not theirs <= games.get(dealer.key, set()):
        raise Refusal(
            "not_allowed",
            tr(
                "{name} has a seat in an unfinished game that you do not play in. "
                "Only the host or one of its players can remove them.",
                name=member.name,
            ),
        )


def _make_dealer(table: Table, member: Member) -> None:
    if member.bot:
        raise Refusal("no_such_person", tr("A bot cannot be the dealer. Choose a person."))
    if member not in table.roster.connected:
        raise Refusal("no_such_person", tr("{name} is away. Choose someone who is here.", name=member.name))
    table.succession.appoint(member)


def _give_seat(table: Table, dealer: Member, absent: Member, watcher: Member) -> Notice:
    _check_is_player(table, dealer)
    if watcher not in table.roster.connected or watcher in table.roster.seats:
        raise Refusal("no_such_person", tr("{name} is not watching. Choose a watcher.", name=watcher.name))
    name = watcher.name  # they may take the absent player's
    table.give_seat(absent, watcher)
    return Notice("seat_given", tr("{name} takes over {player}'s seat.", name=name, player=absent.name))


def _check_is_player(table: Table, dealer: Member) -> None:
    """A dealer who is not in the game may finish it with bots, but never opens a hand."""
    if dealer not in table.roster.seats and dealer.identity != HOST:
        raise Refusal(
            "not_allowed", tr("Only a player in this game can do that. Let a bot stand in instead.")
        )


def _between_games(table: Table) -> None:
    if table.phase == "playing":
        raise Refusal("game_on", tr("A game is being played. Wait until it is over."))


def _find(table: Table, person: int) -> Member:
    member = table.roster.members.get(person)
    if member is None or member not in table.roster.shown():
        raise Refusal("no_such_person", tr("That person is no longer at the table."))
    return member


def _absent(table: Table, person: int) -> Member:
    member = _find(table, person)
    if table.phase != "playing":
        raise Refusal("not_playing", tr("No game is being played. Remove them instead."))
    if member.bot or table.roster.is_here(member):
        raise Refusal("not_away", tr("{name} is here, and plays for themselves.", name=member.name))
    if member not in table.roster.seats:
        raise Refusal("no_such_person", tr("{name} has no seat in this game.", name=member.name))
    return member
