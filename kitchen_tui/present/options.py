"""The rows that show a table's options, and that change them for the dealer."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from kitchen_tui import games
from kitchen_tui.games.labels import deck_title
from kitchen_tui.games.options import Option
from kitchen_tui.games.phrases import entry
from kitchen_tui.present import commands
from kitchen_tui.present.items import Item, on_or_off
from kitchen_tui.present.session import TableSession
from kitchen_tui.table.protocol.requests import Configure
from kitchen_tui.text import series, tr, trc

T = TypeVar("T")
TURN_TIMES = (None, 15.0, 30.0, 60.0, 120.0)


def game_options(session: TableSession) -> list[Item]:
    return [
        _game(session),
        _deck(session),
        *(_option(session, option) for option in session.game.options),
        *length(session),
        *any_time(session),
        _starter(session),
    ]


def any_time(session: TableSession) -> list[Item]:
    """The options that can also change during a game."""
    rows = []
    if session.party.is_shared:
        rows.append(_open_hands(session))
    if any(person.bot or person.stand_in for person in session.table.people):
        rows.append(pace(session))
    rows.append(_turn_clock(session))
    if aid := session.game.aid:
        names = series(person.name for person in session.table.people if person.aided)
        choice = commands.OpenAid() if session.is_dealer else None
        rows.append(Item("aid", aid.title, choice, value=names or tr("nobody"), hint=aid.help))
    return rows


def length(session: TableSession) -> list[Item]:
    """About how long the game will take. Its hint says the same of every length."""
    table, game = session.table, session.game
    option = next((it for it in game.options if game.lengths and it.key == game.lengths.option), None)
    if option is None or not table.minutes:
        return []
    each = [
        # Translators: such as "short (3 min)".
        tr("{length} ({minutes} min)", length=option.show(value), minutes=minutes)
        for value, minutes in table.minutes.items()
    ]
    now = table.minutes.get(table.settings.get(option.key, option.default))
    value = tr("about {minutes} min", minutes=now) if now else "?"
    # Translators: how long a game takes.
    return [Item("length", tr("Length"), value=value, hint=entry(option.label, series(each)))]


def aid_switches(session: TableSession) -> list[Item]:
    people = [who for who in session.table.people if not who.bot and (who.seat is not None or who.plays_next)]
    aided = {who.id for who in people if who.aided}
    return [
        Item(
            f"aid {who.id}",
            who.name,
            Configure(aided=sorted(aided ^ {who.id})),
            value=on_or_off(who.aided),
            switch=True,
        )
        for who in people
    ]


def better_options(session: TableSession) -> Item | None:
    """For the dealer, a button that makes the options suit this many players."""
    table, game = session.table, session.game
    changes = game.suggest(table.settings, len(table.seated)) if game.suggest else {}
    if not (changes and session.is_dealer and session.phase == "lobby"):
        return None
    label = series(with_value(it.label, it.show(changes[it.key])) for it in game.options if it.key in changes)
    hint = tr("{options} suits {count} players better.", options=label, count=len(table.seated))
    return Item("suggestion", label, Configure(settings=changes), hint=hint, role="accent")


def with_value(option: str, value: str) -> str:
    # Translators: such as "First to $8" or "Deck Diner".
    return tr("{option} {value}", option=option, value=value)


def pace(session: TableSession) -> Item:
    now = session.table.pace or "custom"
    row = Item("pace", tr("Bots' pace"), value=games.pace_label(now), hint=tr("How quickly bots move."))
    return _stepper(session, row, games.PACES, now, lambda chosen: Configure(pace=chosen))


def _game(session: TableSession) -> Item:
    row = Item("game", tr("Game"), value=session.game.title, hint=session.game.blurb)
    return _stepper(session, row, games.NAMES, session.table.game, lambda name: Configure(game=name))


def _deck(session: TableSession) -> Item:
    table, hint = session.table, tr("The recipes to play with.")
    if session.device.kind != "page":
        hint = tr("The recipes to play with. The command 'kitchen deck new' starts a new one.")
    decks = {deck.id: deck_title(deck.id, deck.name) for deck in table.decks}
    row = Item("deck", trc("of recipes", "Deck"), value=decks.get(table.deck, table.deck), hint=hint)
    return _stepper(session, row, list(decks), table.deck, lambda deck: Configure(deck=deck))


def _option(session: TableSession, option: Option) -> Item:
    value = session.table.settings.get(option.key, option.default)
    row = Item(f"option {option.key}", option.label, value=option.show(value), hint=option.help)
    if session.party.window_waits and option.key == session.game.sharing.window_option:
        hint = tr("It needs no timer while everyone plays at this computer.")
        return replace(row, value=trc("the Burn! window", "waits"), hint=hint)
    return _stepper(session, row, option.choices, value, lambda new: Configure(settings={option.key: new}))


def _open_hands(session: TableSession) -> Item:
    hint = tr("For small children: each hand shows on its owner's turn, with nobody asked to look away.")
    value = on_or_off(session.party.open_hands)
    return Item("open_hands", tr("Open hands"), commands.ToggleOpenHands(), value, hint, switch=True)


def _turn_clock(session: TableSession) -> Item:
    seconds, hint = session.table.turn_time, tr("A bot moves for anyone who runs out of time.")
    value = tr("{seconds} s", seconds=f"{seconds:g}") if seconds else tr("off")
    row = Item("turn_time", tr("Turn clock"), value=value, hint=hint)
    return _stepper(session, row, TURN_TIMES, seconds, lambda chosen: Configure(turn_time=chosen))


def _starter(session: TableSession) -> Item:
    table, hint = session.table, tr("Choose whoever ate last. After that, it goes round.")
    row = Item("starter", tr("Who starts"), value=table.name_of(table.starter) or tr("draw lots"), hint=hint)
    starters = [None, *(person.id for person in table.seated)]
    return _stepper(session, row, starters, table.starter, lambda who: Configure(starter=who))


def _stepper(
    session: TableSession, row: Item, values: Sequence[T], now: T, request: Callable[[T], Configure]
) -> Item:
    """The row, with the requests for the values on either side of the present one."""
    if not session.is_dealer or all(value == now for value in values):
        return row
    if now not in values:
        return replace(row, choice=request(values[0]), previous=request(values[0]))
    place = values.index(now)
    return replace(
        row, choice=request(values[(place + 1) % len(values)]), previous=request(values[place - 1])
    )
