"""The rows that tell others how to get in."""

from kitchen_tui.ui import keys
from kitchen_tui.ui.table.room import Room
from kitchen_tui.ui.widgets.canvas import Action
from kitchen_tui.ui.widgets.chooser import Item
from net.addresses import format_address


def invitation(room: Room) -> list[Item]:
    invite = room.table.invite
    if invite.port is None:
        return []
    first, *others = invite.addresses or ["HOST"]
    listed = (
        "Or they run 'kitchen' and pick this table." if invite.advertised else "This table is not listed."
    )
    private = room.machine(lambda host: host.set_private(not invite.private))
    door = room.machine(lambda host: host.set_ssh(invite.ssh_port is None))
    code = room.host.code if room.host else None
    return [
        Item(
            "Friends type",
            value=f"kitchen join {format_address(first, invite.port)}",
            hint=f"{listed} Other addresses: {', '.join(others)}" if others else listed,
        ),
        Item(
            "Private table",
            private,
            keys.PRIVATE if private else None,
            value=(f"the code is {code}" if code else "on")
            if invite.private
            else _off("off", private, keys.PRIVATE),
            hint="Only those who hear the code from the host can join a private table.",
        ),
        Item(
            "SSH door",
            door,
            keys.DOOR if door else None,
            value=f"ssh -p {invite.ssh_port} name@{first}"
            if invite.ssh_port
            else _off("closed", door, keys.DOOR),
            hint="Guests with nothing installed can play over ssh, with their own name for 'name'.",
        ),
    ]


def _off(state: str, switch: Action | None, key: keys.Key) -> str:
    return f"{state} (press {key.shown})" if switch else state
