"""A notice that is meant for one person, as it reads at a terminal that several may share."""

from kitchen_tui.table.protocol.messages import Notice, Person
from kitchen_tui.text import mark, tr

# What the table or a client tells one person as "you", by its code. A shared terminal names them.
NAMED = {
    "latecomer": mark("{name} is watching, and has a seat in the next game."),
    "no_seat": mark("All the seats are taken, so {name} is watching until one is free."),
    "reconnected": mark("Everyone here is back at the table."),
    "unknown_token": mark("This table no longer keeps a place for {name}."),
    "removed": mark("{name} was removed from the table."),
    "replaced": mark("{name}'s seat was opened from another terminal."),
}


def notice_about(person: Person | None, code: str, text: str, *, is_shared: bool) -> Notice:
    if not is_shared:
        return Notice(code, text)
    name = person.name if person else tr("Someone here")
    if code in NAMED:
        return Notice(code, tr(NAMED[code], name=name))
    return Notice(code, tr("{name}: {text}", name=name, text=text))
