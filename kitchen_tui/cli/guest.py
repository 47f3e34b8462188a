"""The process that the SSH door starts for each guest. It is not a public command."""

import argparse
import asyncio
import socket
import sys

from net.errors import Refusal
from net.ssh.confine import confine

LEFT = "You left the table."


def main() -> None:
    confine()
    parser = argparse.ArgumentParser()
    parser.add_argument("--fd", type=int, required=True)
    parser.add_argument("--name", required=True)
    parser.add_argument("--plain", action="store_true")
    arguments = parser.parse_args()
    sock, name = socket.socket(fileno=arguments.fd), arguments.name
    try:
        parting = asyncio.run(_play_plain(sock, name)) if arguments.plain else _play(sock, name)
    except Refusal as refusal:
        if refusal.code == "crash":
            raise  # the door has the words for that
        parting = str(refusal)
    except KeyboardInterrupt:
        parting = None
    print(parting or LEFT)


def _play(sock: socket.socket, name: str) -> str | None:
    from kitchen_tui.table.client.client import attach
    from kitchen_tui.table.storage.preferences import Preferences
    from kitchen_tui.ui.app import run_app
    from kitchen_tui.ui.opening import Seated

    # Textual draws on this one. Tracebacks go to sys.stderr, which the door has sent nowhere.
    sys.__stderr__ = sys.stdout  # type: ignore[misc, assignment]
    return run_app(
        services=None, preferences=Preferences(name=name), opening=Seated(lambda: attach(sock, name))
    )


async def _play_plain(sock: socket.socket, name: str) -> str | None:
    from kitchen_tui.table.client.client import attach
    from kitchen_tui.ui.plain import run_plain

    return await run_plain(await attach(sock, name, plain=True))


if __name__ == "__main__":
    main()
