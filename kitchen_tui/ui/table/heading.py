"""What the header says at a table."""

from kitchen_tui import games
from kitchen_tui.games.phrases import count, listing
from kitchen_tui.ui import keys
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.bars import Heading


def heading(room: Room) -> Heading:
    if room.state.table is None:
        return Heading("Kitchen", "Finding a seat...")
    table, theme = room.table, room.page.app.ui_theme
    alert = "  ".join(_alerts(room))
    watchers = len(room.watchers)
    asides = [
        f"rejoin code {table.rejoin_code}" if table.rejoin_code else "",
        "" if alert or room.phase != "over" else tally(room),
        "" if alert or not table.locked else "locked",
        "" if alert or not watchers else "you are watching" if room.watching else f"{watchers} watching",
    ]
    aside = f" {theme.glyphs.dot} ".join(filter(None, asides))
    return Heading(games.load(table.game).title, table.title, aside, alert)


def tally(room: Room) -> str:
    winners = sorted((person for person in room.table.people if person.wins), key=lambda p: -p.wins)
    return "Wins tonight: " + ", ".join(f"{p.name} {p.wins}" for p in winners) if winners else ""


def _alerts(room: Room) -> list[str]:
    if room.reconnecting:
        return ["Connection lost. Reconnecting... Your seat is kept."]
    alerts, controls = [], room.state.has_controls
    away = [person.name for person in room.seated if person.away and not person.stand_in]
    who = listing(away) if len(away) <= 2 else count(len(away), "player")
    if room.table.paused:
        carry_on = f" Press {keys.GO.shown} to go on without them." * controls
        alerts.append(f"Paused, waiting for {who or 'the players'}.{carry_on}")
    elif away and room.phase == "playing":
        choices = f" Press {keys.TABLE.shown} for choices." * controls
        alerts.append(f"{who} {'is' if len(away) == 1 else 'are'} away.{choices}")
    return alerts + room.warnings[-1:]
