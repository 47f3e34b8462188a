"""The key bar at a table, as it changes from lobby to game to ending."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from kitchen_tui.table.protocol import requests
from kitchen_tui.ui import keys
from kitchen_tui.ui.table import people
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.table.stage import Stage
from kitchen_tui.ui.widgets.chooser import Item, legend

HELP = [
    ("arrows, tab", "Move the cursor; go to the next panel or the key bar"),
    ("enter", "Choose what is under the cursor. A click does the same"),
    ("c4", "In Cook-Off, flip that tile"),
    ("space, p, x", "Press the button that shows that key"),
    ("backspace", "Go back from a choice that you have begun"),
    ("v", "Look at the dishes that have been cooked"),
    ("ctrl+x", "Play Burn!, even while help or chat is open"),
    ("/", "Chat"),
    ("t", "The table: who is here or away, wins, how to join"),
    ("s", "Settings: theme, ASCII, motion, bell"),
    ("r, l", "After a game: play again, or go back to the lobby"),
    ("b, p, o", "In the lobby: add a bot, go private, open the SSH door"),
    ("q, ctrl+c", "Leave"),
]


def phase_commands(room: Room, stage: Stage, press: Callable[[str], None]) -> list[Item]:
    """The first part of the bar. `press` hands a clicked key to the board."""
    if room.phase == "lobby" and stage.lobby:
        own = [replace(item, label=_lower(item.label)) for item in stage.lobby.shortcuts() if item.press]
        return [legend("arrows", "move"), legend("enter", "choose"), *own]
    if stage.area is None:
        return []
    shown = [("arrows", "move"), ("enter", "choose"), ("tab", "panels"), ("v", "dishes")]
    commands = [replace(legend(key, label), click=partial(press, key)) for key, label in shown]
    if room.table.paused and (carry_on := room.control(requests.CarryOn())):
        commands.append(Item("carry on", carry_on, keys.GO, role="good"))
    if room.phase == "over" and room.state.has_controls and not room.lesson:
        # Not Enter: whoever is still pressing it as the game ends would deal before anyone saw the result.
        commands.append(Item("play again", room.control(requests.Start()), keys.AGAIN, role="good"))
        commands.append(Item("lobby", room.control(requests.ToLobby()), keys.LOBBY))
    if room.watching or room.phase == "over":
        commands += [
            replace(item, label=_lower(item.label)) for item in people.sit_or_watch(room) if item.key
        ]
    return [*commands, Item("table", partial(people.open_table, room), keys.TABLE)]


def _lower(label: str) -> str:
    return {"Add a bot": "bot", "Private table": "private", "SSH door": "ssh"}.get(label, label.lower())
