"""What to ask before someone leaves."""

from kitchen_tui.games.phrases import listing
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.dialogs import Confirm


def warning(room: Room, *, saved: bool) -> Confirm | None:
    """None where leaving costs nobody anything."""
    if room.state.table is None or room.lesson:
        return None
    playing = room.phase == "playing"
    guests = [p.name for p in room.table.people if not p.bot and not p.away and p.id != room.table.you]
    if room.host and (guests or playing):
        who = listing(guests, "and") if len(guests) <= 5 else f"{len(guests)} people"
        stops = f"You are the host, so leaving stops the table for {who}." if guests else ""
        kept = "The game is saved: choose Resume to carry on." if saved else "This game is not saved."
        return Confirm("Stop the table?", f"{stops} {kept * playing}".strip(), "Stop and leave", "Stay")
    if playing and not room.watching:
        return Confirm(
            "Leave the game?",
            "The game is not over. Your seat is kept, and joining again takes it back.",
            "Leave",
            "Stay",
        )
    return None
