"""The rows that show a table's options, and that change them for the controller."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from kitchen_tui import games
from kitchen_tui.games.options import Option
from kitchen_tui.table.protocol.requests import Configure
from kitchen_tui.ui.terminal.table.session import TableSession
from kitchen_tui.ui.terminal.widgets.menu import Item

T = TypeVar("T")
TURN_TIMES = (None, 15.0, 30.0, 60.0, 120.0)


def game_options(session: TableSession) -> list[Item]:
    table, game = session.table, games.load(session.table.game)
    decks = {deck.id: deck.name for deck in table.decks}
    starter, starters = table.person(table.starter), [None, *(who.id for who in table.seated)]
    deck_hint = "The recipes to play with. The command 'kitchen deck new' starts a new one."
    game_row = Item("game", "Game", value=game.title, hint=game.blurb)
    deck_row = Item("deck", "Deck", value=decks.get(table.deck, table.deck), hint=deck_hint)
    starter_row = Item("starter", "Who starts", hint="Choose whoever ate last. After that, it goes round.")
    starter_row = replace(starter_row, value=starter.name if starter else "draw lots")
    return [
        _stepper(session, game_row, games.NAMES, table.game, lambda name: Configure(game=name)),
        _stepper(session, deck_row, list(decks), table.deck, lambda deck: Configure(deck=deck)),
        *(_option(session, option) for option in game.options),
        *any_time(session),
        _stepper(session, starter_row, starters, table.starter, lambda who: Configure(starter=who)),
    ]


def any_time(session: TableSession) -> list[Item]:
    """The options that can also change during a game."""
    table, rows = session.table, []
    if session.party.is_shared:
        hint = "For small children: each hand shows on its owner's turn, with nobody asked to look away."
        value = "on" if session.party.open_hands else "off"
        rows.append(Item("open_hands", "Open hands", "toggle_open_hands", value, hint, switch=True))
    if table.pace is not None and any(who.bot or who.stand_in for who in table.people):
        row = Item("pace", "Bots' pace", value=table.pace, hint="How quickly bots move.")
        rows.append(_stepper(session, row, games.PACES, table.pace, lambda pace: Configure(pace=pace)))
    seconds, hint = table.turn_time, "A bot moves for anyone who runs out of time."
    row = Item("turn_time", "Turn clock", value=f"{seconds:g} s" if seconds else "off", hint=hint)
    rows.append(_stepper(session, row, TURN_TIMES, seconds, lambda chosen: Configure(turn_time=chosen)))
    if session.has_pace and (aid := games.load(table.game).aid):
        names = ", ".join(who.name for who in table.people if who.aided)
        choice = "aid_menu" if session.state.is_dealer else None
        rows.append(Item("aid", aid.label.capitalize(), choice, value=names or "nobody", hint=aid.help))
    return rows


def suggestion(session: TableSession) -> list[Item]:
    """For the controller, a button that makes the options suit this many players."""
    table, game = session.table, games.load(session.table.game)
    changes = game.suggest(table.settings, len(table.seated)) if game.suggest else {}
    if not (changes and session.state.is_dealer and session.phase == "lobby"):
        return []
    label = ", ".join(f"{it.label} {it.show(changes[it.key])}" for it in game.options if it.key in changes)
    hint = f"{label} suits {len(table.seated)} players better."
    return [Item("suggestion", label, Configure(settings=changes), hint=hint, role="accent")]


def aid_switches(session: TableSession) -> list[Item]:
    people = [who for who in session.table.people if not who.bot and (who.seat is not None or who.plays_next)]
    aided = {who.id for who in people if who.aided}
    return [
        Item(
            f"aid {who.id}",
            who.name,
            Configure(aided=sorted(aided ^ {who.id})),
            value="on" if who.aided else "off",
            switch=True,
        )
        for who in people
    ]


def _option(session: TableSession, option: Option) -> Item:
    value = session.table.settings.get(option.key, option.default)
    row = Item(f"option {option.key}", option.label, value=option.show(value), hint=option.help)
    if session.party.window_waits and option.key == games.load(session.table.game).sharing.window_option:
        return replace(row, value="waits", hint="It needs no timer while everyone plays at this computer.")
    return _stepper(session, row, option.choices, value, lambda new: Configure(settings={option.key: new}))


def _stepper(
    session: TableSession, row: Item, values: Sequence[T], now: T, request: Callable[[T], Configure]
) -> Item:
    """The row, with the requests for the values on either side of the present one."""
    if not session.state.is_dealer or all(value == now for value in values):
        return row
    before, after = (values[(values.index(now) + by) % len(values) if now in values else 0] for by in (-1, 1))
    return replace(row, choice=request(after), previous=request(before))
