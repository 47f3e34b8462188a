"""The process that a door starts for each guest. It is not a public command."""

import asyncio
import os

from kitchen_tui.cli import garbage
from kitchen_tui.text import ENGLISH, Reader, from_environment, reading, tr
from net.errors import Refusal
from net.guests.inside import Attachment, attach


def main() -> None:
    garbage.collect_seldom()
    guest = attach()
    with reading(Reader(from_environment(guest.terminal.locale) or ENGLISH)):
        try:
            parting = _play(guest)
        except Refusal as refusal:
            if refusal.code == "crash":
                raise  # the door has the words for that
            parting = str(refusal)
        guest.exit(parting or tr("You left the table."))


def _play(guest: Attachment) -> str | None:
    from kitchen_tui.present.opening import Seated
    from kitchen_tui.table.client import client

    opening = Seated(lambda: client.attach(guest.link, guest.name, plain=guest.terminal.plain))
    if guest.terminal.plain:
        from kitchen_tui.ui.plain.home import LineFlows

        return asyncio.run(LineFlows(None, guest.name).open(opening))

    # Textual reads this as it is imported.
    os.environ["TEXTUAL_DRIVER"] = "kitchen_tui.ui.terminal.guest_driver:GuestDriver"
    from kitchen_tui.table.storage.preferences import Preferences
    from kitchen_tui.ui.terminal.app import KitchenApp

    return KitchenApp(None, Preferences(guest.name, ascii=guest.terminal.ascii), opening).play()


if __name__ == "__main__":
    main()
