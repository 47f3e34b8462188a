"""One guest's stay at the table: their process, its link, and every way in which they can end."""

import asyncio
import contextlib
import socket
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from net.errors import Closed
from net.limits import CLOSE_TIME
from net.link import Link, open_link
from net.ssh import limits
from net.ssh.guest import Guest
from net.ssh.session import Session

CRASHED = "Your screen stopped unexpectedly. Connect again to take your seat back."
CANNOT_START = "The host's machine could not start a screen for you. Tell the host, and try again."
LET_GO = "The table has closed your connection."


class Visit:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.left = asyncio.Event()  # the table knows that they have gone
        self.ending: asyncio.Future[str] = asyncio.get_running_loop().create_future()

    def end(self, why: str) -> None:
        if not self.ending.done():
            self.ending.set_result(why)

    async def wait_for(self, *tasks: asyncio.Future[Any]) -> None:
        """Wait until one of them is done, or the visit must end."""
        await asyncio.wait([*tasks, self.ending], return_when=asyncio.FIRST_COMPLETED)

    async def play(
        self, guest: Guest, command: Sequence[str], on_guest: Callable[[Link, Guest], Awaitable[None]]
    ) -> str | None:
        """Return why it ended, or None if the guest's process has told them itself."""
        try:
            ours, theirs = socket.socketpair()
            with theirs:
                link = await open_link(ours, host_side=True)
                link.address = guest.address
                arguments = ["--fd", str(theirs.fileno()), f"--name={guest.name}"]
                arguments += ["--plain"] if self.session.plain else []
                child = await self.session.start([*command, *arguments], theirs.fileno())
        except OSError:
            return CANNOT_START

        async def sit() -> None:
            with contextlib.suppress(Closed):
                await on_guest(link, guest)

        table = asyncio.create_task(sit())
        exited = asyncio.create_task(child.wait())
        try:
            await self.wait_for(table, exited)
            if table.done():
                link.close()
                await asyncio.wait([exited], timeout=limits.PARTING_TIME)
            if exited.done():
                return CRASHED if exited.result() else None
            return self.ending.result() if self.ending.done() else LET_GO
        finally:
            await child.kill()
            await asyncio.wait([table], timeout=CLOSE_TIME)  # it may have a last message to read
            link.close()
            table.cancel()
            await asyncio.wait([table, exited])
