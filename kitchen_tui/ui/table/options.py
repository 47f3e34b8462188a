"""The rows that set up the next game. Those without the controls can read them but not change them."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from kitchen_tui import games
from kitchen_tui.games.options import Option
from kitchen_tui.table.protocol.requests import Configure
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.chooser import Item

T = TypeVar("T")
TURN_TIMES = (None, 15.0, 30.0, 60.0, 120.0)


def game_options(room: Room) -> list[Item]:
    table, game = room.table, games.load(room.table.game)
    decks = {deck.id: deck.name for deck in table.decks}
    starter = room.state.person(table.starter)
    return [
        Item(
            "Game",
            value=game.title,
            step=_stepper(room, games.NAMES, table.game, lambda name: Configure(game=name)),
            hint=game.blurb,
        ),
        Item(
            "Deck",
            value=decks.get(table.deck, table.deck),
            step=_stepper(room, list(decks), table.deck, lambda deck: Configure(deck=deck)),
            hint="The recipes to play with. The command 'kitchen deck new' starts your own.",
        ),
        *(_option(room, option) for option in game.options),
        turn_clock(room),
        Item(
            "Who ate last",
            value=starter.name if starter else "draw lots",
            step=_stepper(
                room, [None, *(p.id for p in room.seated)], table.starter, lambda who: Configure(starter=who)
            ),
            hint="Whoever ate last takes the first turn.",
        ),
    ]


def turn_clock(room: Room) -> Item:
    seconds = room.table.turn_time
    return Item(
        "Turn clock",
        value=f"{seconds:g} s" if seconds else "off",
        step=_stepper(room, TURN_TIMES, seconds, lambda chosen: Configure(turn_time=chosen)),
        hint="A bot moves for anyone who runs out of time.",
    )


def _option(room: Room, option: Option) -> Item:
    settings = room.table.settings
    value = settings.get(option.key, option.default)
    return Item(
        option.label,
        value=option.show(value),
        step=_stepper(
            room, option.choices, value, lambda new: Configure(settings=settings | {option.key: new})
        ),
        hint=option.help,
    )


def _stepper(
    room: Room, choices: Sequence[T], now: T, request: Callable[[T], Configure]
) -> Callable[[int], None] | None:
    def step(by: int) -> None:
        index = (choices.index(now) + by) % len(choices) if now in choices else 0
        room.client.send(request(choices[index]))

    return step if room.state.has_controls and any(choice != now for choice in choices) else None
