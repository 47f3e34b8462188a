"""Who is at the table, and what the holder of the controls can do about each of them."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from kitchen_tui import games
from kitchen_tui.games.game import SEATS
from kitchen_tui.games.phrases import count
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.ui import keys
from kitchen_tui.ui.table.invite import invitation
from kitchen_tui.ui.table.options import turn_clock
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.chooser import GAP, Item
from kitchen_tui.ui.widgets.dialogs import Pick

LEVEL_HINTS = {
    "easy": "Tries to win, and often slips.",
    "normal": "Plays about as well as a person paying attention.",
    "hard": "Misses very little.",
}


def person_item(room: Room, person: Person) -> Item:
    tags = [*room.tags(person), *["plays next" if person.plays_next else "watching"] * (person.seat is None)]
    facts = ", ".join([*tags, count(person.wins, "win")] if person.wins else tags)
    manageable = room.state.has_controls and person.id != room.table.you
    notes = [
        f"{person.name}: {facts}." if facts else f"{person.name}.",
        "Plain mode's scroll-back remembers flips." * person.plain,
        "Press Enter for choices." * manageable,
    ]
    return Item(
        person.name,
        partial(_manage, room, person) if manageable else None,
        value=facts,
        hint=" ".join(filter(None, notes)),
        role="alarm" if person.away else "text",
        name=f"person {person.id}",
    )


def _offer(
    room: Room, title: str, choices: Sequence[tuple[Item, requests.Request | None]], out: str = ""
) -> None:
    def choose(request: requests.Request | None) -> None:
        dialog.close()
        if request:
            room.client.send(request)

    items = [replace(item, press=partial(choose, request)) for item, request in choices]
    dialog = Pick(title, lambda: items, hints=True, out=out)
    room.page.open(dialog)


def _manage(room: Room, person: Person) -> None:
    name, playing = person.name, room.phase == "playing" and person.seat is not None
    choices: list[tuple[Item, requests.Request | None]] = [
        (Item(f"Wait for {name}" if person.away else "Do nothing"), None)
    ]
    if playing and person.away:
        if not person.stand_in:
            stand_in = Item("Let a bot stand in", hint=f"{name} gets the seat back on returning.")
            choices.append((stand_in, requests.StandIn(person.id)))
        choices += [
            (
                Item(f"Give the seat to {watcher.name}", hint=f"For good: {name} cannot take it back."),
                requests.GiveSeat(person.id, watcher.id),
            )
            for watcher in room.watchers
            if not watcher.away
        ]
    if not (playing and person.bot):
        hint = "A bot finishes this game in their seat." if playing else "They leave the table."
        choices.append((Item(f"Remove {name}", hint=hint, role="alarm"), requests.Remove(person.id)))
    _offer(room, name, choices)


def add_bot(room: Room) -> Item | None:
    if not room.state.has_controls or len(room.seated) >= SEATS[-1]:
        return None
    levels = sorted(games.LEVELS, key=lambda level: level != "normal")  # the usual choice first
    choices = [
        (Item(level.capitalize(), key=key, hint=LEVEL_HINTS[level]), requests.AddBot(level))
        for level, key in zip(levels, keys.DIGITS, strict=False)
    ]
    return Item(
        "Add a bot",
        partial(_offer, room, "Add a bot", choices, "Cancel"),
        keys.BOT,
        hint="Fill a seat with a bot.",
    )


def sit_or_watch(room: Room) -> list[Item]:
    if room.phase == "playing" and not room.watching:
        return []
    if room.state.me and room.state.me.plays_next:
        watch = partial(room.client.send, requests.Watch())
        return [Item("Watch", watch, hint="Give up your seat in the next game, and watch it.", name="seat")]
    sit = partial(room.client.send, requests.Sit())
    return [Item("Sit down", sit, keys.SIT, hint="Take a free seat for the next game.", name="seat")]


def lock(room: Room, noun: str = "") -> list[Item]:
    locked = room.table.locked
    label, hint = ("Unlock", "Let new people in again.") if locked else ("Lock", "Let nobody new in.")
    press = room.control(requests.Lock(not locked))
    return [Item(label + noun, press, hint=hint, name="lock")] if press and room.table.invite.port else []


def _put_aside(room: Room) -> list[Item]:
    if room.phase != "playing" or room.lesson or not room.state.has_controls:
        return []
    stop = Item(
        "Stop it for everyone", hint="If it is being saved, the host can resume it later.", role="alarm"
    )
    ask = partial(_offer, room, "Stop this game?", [(Item("Play on"), None), (stop, requests.ToLobby())])
    return [Item("Back to the lobby", ask, hint="Put this game aside.")]


def open_table(room: Room) -> None:
    """All that the lobby shows of the table, for when the board has taken its place."""

    def items() -> list[Item]:
        table = room.table
        carry_on = room.control(requests.CarryOn()) if table.paused else None
        fingerprint, code = table.invite.ssh_fingerprint, table.rejoin_code
        return [
            *(Item(warning, hint=warning, role="alarm") for warning in room.warnings),
            *([Item("Carry on", carry_on, keys.GO, hint="Stop waiting for the others.")] if carry_on else []),
            *(person_item(room, person) for person in table.people),
            GAP,
            *sit_or_watch(room),
            *lock(room, " the table"),
            *_put_aside(room),
            turn_clock(room),
            *invitation(room),
            *(
                [Item("Fingerprint", value=fingerprint, hint="ssh shows it on a first visit.")]
                if fingerprint
                else []
            ),
            *([Item("Rejoin code", value=code, hint="It gets your seat back if you drop.")] if code else []),
            Item(
                "Settings", room.page.open_settings, keys.SETTINGS, hint="Theme, ASCII, motion and the bell."
            ),
        ]

    dialog = Pick("The table", items, hints=True, wide=True, out="Close")
    if away := next((person for person in room.seated if person.away and not person.stand_in), None):
        dialog.menu.cursor = person_item(room, away).identity
    room.page.open(dialog)
