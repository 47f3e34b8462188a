"""The rows and dialogs for several people at one computer."""

from kitchen_tui.games.game import SEATS
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.table.protocol.requests import MAX_NAME
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.ui.table.session import TableSession
from kitchen_tui.ui.widgets.dialogs import MenuDialog, numbered
from kitchen_tui.ui.widgets.field import TextDialog
from kitchen_tui.ui.widgets.menu import Item, action_item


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


def let_go(session: TableSession, person: Person) -> list[Item]:
    if person.id not in session.party.ids:
        return []
    playing = session.phase == "playing" and person.seat is not None
    hint = "Their seat is kept, and adding them again takes it back." if playing else "They stop playing."
    return [Item("let_go", f"{person.name} leaves this computer", f"let_go({person.id})", hint=hint)]


def open_hands(session: TableSession) -> list[Item]:
    hint = "For small children: each hand shows on its owner's turn, with nobody asked to look away."
    value = "on" if session.party.open_hands else "off"
    row = Item("open_hands", "Open hands", "toggle_open_hands", value=value, hint=hint, switch=True)
    return [row] if session.party.is_shared else []


def hands_dialog(session: TableSession) -> MenuDialog:
    """For a look at a hand out of turn."""
    seated = [person for person in session.party.people if person.seat is not None]
    rows = numbered([Item(f"look {it.id}", f"{it.name}'s cards", f"look({it.seat})") for it in seated])
    return MenuDialog("Whose cards?", lambda: rows, "Others, look away.")
