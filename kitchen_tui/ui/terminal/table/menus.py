"""The rows and buttons at a table. Those without the controls can read them but change nothing."""

from collections.abc import Callable
from dataclasses import replace

from kitchen_tui.games.game import SEATS
from kitchen_tui.games.phrases import count, listing
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.terminal.keys import key_for
from kitchen_tui.ui.terminal.table import options
from kitchen_tui.ui.terminal.table.qr_code import UNENCRYPTED
from kitchen_tui.ui.terminal.table.session import TableSession
from kitchen_tui.ui.terminal.widgets.dialogs import MenuDialog, confirm_dialog, numbered
from kitchen_tui.ui.terminal.widgets.field import TextDialog
from kitchen_tui.ui.terminal.widgets.menu import Item, action_item
from net.addresses import format_address

LEVEL_HINTS = {
    "normal": "Plays about as well as a person paying attention.",
    "easy": "Tries to win, and often slips.",
    "hard": "Misses very little.",
}
BOT_LEVELS = numbered(
    [
        Item(level, level.capitalize(), requests.AddBot(level), hint=hint)
        for level, hint in LEVEL_HINTS.items()
    ]
)


# Getting in


def invitation(session: TableSession, *, touch: bool) -> list[Item]:
    invite, machine = session.table.invite, session.party.machine
    if invite.port is None:
        return []

    def switch(action: str, label: str, on: str | None, off: str, hint: str) -> Item:
        if machine is None:
            return Item(action, label, value=on or off, hint=hint)
        value = on or (off if touch else f"{off} (press {key_for(action)})")
        return action_item(action, label, hint, value=value, switch=True)

    first, *others = invite.addresses or ["HOST"]
    listed = (
        "Or they run 'kitchen' and pick this table." if invite.advertised else "This table is not listed."
    )
    code = f"the code is {machine.code}" if machine and machine.code else "on"
    return [
        Item(
            "address",
            "Friends type",
            value=f"kitchen join {format_address(first, invite.port)}",
            hint=f"{listed} Other addresses: {', '.join(others)}" if others else listed,
        ),
        switch(
            "switch('private')",
            "Private table",
            code if invite.private else None,
            "off",
            "Only those who hear the code from the host can join a private table.",
        ),
        switch(
            "switch('ssh')",
            "SSH door",
            f"ssh -p {invite.ssh_port} name@{first}" if invite.ssh_port else None,
            "closed",
            "Guests with nothing installed can play over ssh, with their own name for 'name'.",
        ),
        switch(
            "switch('web')",
            "Phones",
            invite.web_url,
            "closed",
            UNENCRYPTED if invite.web_url else "Guests scan a QR code and play in their browser.",
        ),
        *[Item("qr_code", "Show the QR code", "qr_code", hint="For a phone to scan.")] * bool(invite.web_url),
    ]


# People


def person_item(session: TableSession, person: Person) -> Item:
    waiting = ["plays next" if person.plays_next else "watching"] if person.seat is None else []
    facts = ", ".join([*session.tags(person), *waiting, *[count(person.wins, "win")] * bool(person.wins)])
    manageable = (
        session.state.is_dealer or person.id in session.party.ids
    ) and person.id != session.table.you
    renamable = person.id == session.table.you and (session.watching or session.phase != "playing")
    notes = [
        f"{person.name}: {facts}." if facts else f"{person.name}.",
        "The dealer chooses the game and starts it."
        * (person.id == session.table.controls and not renamable),
        "The line mode's scroll-back remembers flips." * person.plain,
        "Choose them to remove or replace them." * manageable,
        "Choose this seat to change the name." * renamable,
    ]
    return Item(
        f"person {person.id}",
        person.name,
        f"manage({person.id})" if manageable else "rename" if renamable else None,
        value=facts,
        hint=" ".join(filter(None, notes)),
        role="alarm" if person.away else "text",
    )


def person_choices(session: TableSession, person: Person) -> list[Item]:
    """What the controller can do about someone, and anyone about a person at their own computer."""
    name, playing = person.name, session.phase == "playing" and person.seat is not None
    items = []
    if person.id in session.party.ids:
        hint = "Their seat is kept, and adding them again takes it back." if playing else "They stop playing."
        items.append(Item("let_go", f"{name} leaves this computer", f"let_go({person.id})", hint=hint))
        if not (playing and session.state.is_dealer):
            return items
    if playing and person.away:
        if not person.stand_in:
            hint = f"{name} gets the seat back on returning."
            items.append(Item("stand_in", "Let a bot stand in", requests.StandIn(person.id), hint=hint))
        for watcher in session.table.watchers:
            give, hint = requests.GiveSeat(person.id, watcher.id), f"For good: {name} cannot take it back."
            items.append(Item(f"give {watcher.id}", f"Give the seat to {watcher.name}", give, hint=hint))
    if not (playing and person.bot):
        hint = "A bot finishes this game in their seat." if playing else "They leave the table."
        is_open = session.table.invite.port and not (
            person.bot or session.table.invite.private or session.table.locked
        )
        if is_open:
            hint += " They could join again as someone new."
        elif session.table.invite.private and not person.bot:
            hint += " The table gets a new code."
        items.append(Item("remove", f"Remove {name}", requests.Remove(person.id), hint=hint, role="alarm"))
        if is_open:
            choice, hint = f"remove_and_lock({person.id})", f"Nobody new can join, so {name} stays out."
            items.append(Item("shut_out", "Remove, and lock the table", choice, hint=hint, role="alarm"))
    return items


def add_bot(session: TableSession) -> list[Item]:
    can = session.state.is_dealer and len(session.table.seated) < SEATS[-1]
    return [action_item("add_bot", "Add a bot", "Fill a seat with a bot.")] if can else []


def sit_or_watch(session: TableSession) -> list[Item]:
    if session.phase == "playing" and not session.watching:
        return []
    me = session.state.me
    if not (me and me.plays_next):
        return [replace(action_item("sit", "Sit down", "Take a free seat for the next game."), id="seat")]
    label, hint = "Watch", "Give up your seat in the next game, and watch it."
    if session.party.is_shared:
        label, hint = "Sit out", f"{me.name} watches the next game, and the others here play."
    return [Item("seat", label, requests.Watch(), hint=hint)]


def lock(session: TableSession, noun: str = "") -> list[Item]:
    locked = session.table.locked
    label, hint = ("Unlock", "Let new people in again.") if locked else ("Lock", "Let nobody new in.")
    can = session.state.is_dealer and session.table.invite.port
    return [Item("lock", label + noun, requests.Lock(not locked), hint=hint)] if can else []


# Several people at this computer


def add_person(session: TableSession) -> list[Item]:
    """During a game it brings back someone whose seat is kept, or adds them to the next one."""
    can = (
        session.party.can_grow
        and not session.lesson
        and (len(session.table.seated) < SEATS[-1] or session.table.awaited)
    )
    hint = "Someone else who plays at this computer."
    return [action_item("add_person", "Add a person here", hint)] if can else []


def name_dialog(session: TableSession) -> TextDialog:
    """It offers a name from last time that is not at the table now."""
    present = {person.name for person in session.table.people if not person.away}
    usual = [name for name in Preferences.load().party.split(", ") if name not in present]
    return TextDialog("Add a person", "Who else plays at this computer?", MAX_NAME, next(iter(usual), ""))


def hands_dialog(session: TableSession) -> MenuDialog:
    """For a look at a hand out of turn."""
    seated = [person for person in session.party.people if person.seat is not None]
    rows = numbered([Item(f"look {it.id}", f"{it.name}'s cards", f"look({it.seat})") for it in seated])
    return MenuDialog("Whose cards?", lambda: rows, "Others, look away.")


# The table menu


def table_menu(session: TableSession, allowed: Callable[[str], bool], *, touch: bool) -> list[Item]:
    """All that the lobby and the key bar offer, for when the board or a thumb has taken their place."""
    table, fingerprint = session.table, session.table.invite.ssh_fingerprint
    pressing = [
        action_item("carry_on", "Carry on", "Let the game go on.", role="good"),
        action_item("pause", "Pause", "Stop the clocks and the bots until a player carries on."),
        action_item("play_again", "Play again", "Deal the same game again.", role="good"),
        action_item("real_game", "Play a real game", "Against two easy bots.", role="good"),
        action_item("to_lobby", "Back to the lobby", "Change the game or its options."),
        *[action_item("chat", "Chat", "Say something to the table.")] * touch,
        action_item("choose_hand", "Look at a hand", "Out of turn, while the others look away."),
    ]
    common = [
        action_item("put_aside", "Back to the lobby", "Put this game aside."),
        *[action_item("chat", "Chat", "Say something to the table.")] * (not touch),
        action_item("help", "Rules" if touch else "Help", "How to play."),
        action_item("app.settings", "Settings", "Theme, ASCII, motion, the bell and hints."),
        action_item("leave", "Leave the table", "A seat in an unfinished game is kept."),
    ]
    about = [
        Item("fingerprint", "Fingerprint", value=fingerprint or "", hint="ssh shows it on a first visit."),
        Item(
            "rejoin", "Rejoin code", value=table.rejoin_code or "", hint="It gets your seat back if you drop."
        ),
    ]
    people = [person_item(session, person) for person in table.people]
    choices = [
        *add_person(session),
        *sit_or_watch(session),
        *lock(session, " the table"),
        *options.any_time(session),
    ]
    groups = [
        [Item(f"warning {n}", text, hint=text, role="alarm") for n, text in enumerate(session.warnings)],
        [item for item in pressing if allowed(item.id)],
        *([[item for item in common if allowed(item.id)]] * touch),
        people,
        [*choices, *invitation(session, touch=touch), *(item for item in about if item.value)],
        *([[item for item in common if allowed(item.id)]] * (not touch)),
    ]
    rows = [replace(item, gap=index == 0) for group in groups for index, item in enumerate(group)]
    return [replace(rows[0], gap=False), *rows[1:]]


def leaving_dialog(session: TableSession) -> MenuDialog | None:
    """What to ask before someone leaves, or None where leaving costs nobody anything."""
    if session.state.table is None or session.lesson:
        return None
    playing, others = session.phase == "playing", session.party.elsewhere
    if session.party.machine and (others or playing):
        who = listing(others) if 0 < len(others) <= 5 else f"{len(others)} people"
        stops = f"On the host's computer, leaving stops the table for {who}." if others else ""
        saved = session.party.machine.options.save and not session.warnings
        kept = "The game is saved: choose Resume to carry on." if saved else "This game is not saved."
        text = f"{stops} {kept * playing}".strip()
        return confirm_dialog("Stop the table?", text, "Stop and leave", "Stay", "end")
    if playing and not session.watching:
        text = "The game is not over. Your seat is kept, and joining again takes it back."
        if session.party.is_shared:
            text = "The game is not over. Everyone's seat is kept, and joining again takes them all back."
        return confirm_dialog("Leave the game?", text, "Leave", "Stay", "end")
    return None
