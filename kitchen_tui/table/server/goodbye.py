"""What everyone is told when their table closes."""

from kitchen_tui.table.protocol import messages
from kitchen_tui.table.server.admission import Admission
from kitchen_tui.table.server.autosave import Autosave
from kitchen_tui.table.server.broadcast import Broadcaster
from kitchen_tui.text import sentences, tr


def say_goodbye(
    broadcaster: Broadcaster, admission: Admission, autosave: Autosave, *, was_playing: bool
) -> None:
    """Disconnect everyone, and tell each what their token still opens."""
    holders = admission.seatings().seat_holders()
    opens: messages.TokenOpens | None = "table" if holders or admission.twins() else "nothing"
    if not autosave.is_current:  # the store may not be readable either, so nobody is told to drop a token
        opens = None
    message = tr("The host has closed the table.")
    if was_playing and autosave.is_on and autosave.is_current:
        saved = tr("The game is saved: join again when it is resumed, and every seat will be there.")
        message = sentences(message, saved)
    for member in list(broadcaster.outboxes):
        bye = messages.Bye("closed", message, "seat" if member.key in holders else opens)
        broadcaster.disconnect(member, bye)
