"""A guest's time at the table, from the door's first question to the sentence that says why it ended."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from net.errors import Closed, Refusal
from net.guests import limits
from net.guests.guest import Guest, Terminal, clamp
from net.guests.process import GuestProcess
from net.limits import CLOSE_TIME
from net.link import Link, open_link, socket_pair
from net.words import mark, tr

T = TypeVar("T")


class Ending(NamedTuple):
    code: str
    sentence: str
    link: str = ""  # for a page, where the table has gone


FINISHED = "finished"  # the code when the guest's process ended in order, and gave the sentence
CRASHED = Ending("crashed", mark("Your screen stopped unexpectedly. Connect again to take your seat back."))
CANNOT_START = Ending(
    "cannot_start", mark("The host's machine could not start a screen for you. Tell the host, and try again.")
)
LET_GO = Ending("let_go", mark("The table has closed your connection."))
REPLACED = Ending("replaced", mark("Your seat has been taken back from another terminal."))
DROPPED = Ending("dropped", mark("Your connection was lost."))


Sit = Callable[[Link], Awaitable[None]]  # serves the table's end of a guest's link, until it ends


class Run:
    """One connection's guest, whose door may end their time at any step."""

    def __init__(self) -> None:
        self.over = asyncio.Event()  # their screen has gone, and the table knows
        self._ending: asyncio.Future[Ending] = asyncio.get_running_loop().create_future()

    def end(self, ending: Ending) -> None:
        if not self._ending.done():
            self._ending.set_result(ending)

    async def unless_ended(self, step: Coroutine[Any, Any, T]) -> T:
        """Wait for a step. If `end` is called first, cancel it and raise Refusal."""
        task = asyncio.create_task(step)
        await self._first_of(task)
        if not task.done():
            task.cancel()
            await asyncio.gather(task, return_exceptions=True)
            self.check_not_ended()
        return task.result()

    def check_not_ended(self) -> None:
        if self._ending.done():
            ending = self._ending.result()
            raise Refusal(ending.code, ending.sentence)

    async def _first_of(self, *tasks: asyncio.Future[Any]) -> None:
        await asyncio.wait([*tasks, self._ending], return_when=asyncio.FIRST_COMPLETED)


class ProcessRun(Run):
    """A guest whose screen is a process: keys and sizes go in, and the screen goes to `show`."""

    def __init__(self, terminal: Terminal, show: Callable[[bytes], None]) -> None:
        super().__init__()
        self.terminal = terminal
        self._show = show
        self._process: GuestProcess | None = None

    def send(self, keys: bytes) -> None:
        if self._process:
            self._process.send(keys)

    def resize(self, columns: int, rows: int) -> None:
        columns, rows = self.terminal.columns, self.terminal.rows = clamp(columns, rows)
        if not self.terminal.plain:
            self.send(b"\x1b[48;%d;%d;0;0t" % (rows, columns))  # as a terminal reports it in band

    async def play(self, command: Sequence[str], guest: Guest, sit: Sit) -> Ending:
        """Run the guest's process, with `sit` serving its link, until either ends or `end` is called."""
        process = GuestProcess(self._show)
        try:
            ours, theirs = socket_pair()
            with theirs:
                link = await open_link(ours, host_side=True)
                await self.unless_ended(process.start(command, guest.name, self.terminal, theirs))
        except OSError:
            return CANNOT_START
        self._process = process
        self.resize(self.terminal.columns, self.terminal.rows)  # it may have changed meanwhile
        table = asyncio.ensure_future(sit(link))
        try:
            await self._first_of(table, process.finished)
            if table.done():
                link.close()
                await asyncio.wait([process.finished], timeout=limits.PARTING_TIME)
            cut_short = self._ending.result() if self._ending.done() else LET_GO
            unspoken = CRASHED if process.finished.done() else cut_short
        finally:
            parting = await process.stop()
            await asyncio.wait([table], timeout=CLOSE_TIME)  # it may have a last message to read
            link.close()
            table.cancel()
            await asyncio.wait([table])
        return Ending(FINISHED, parting) if parting else unspoken


class Guests:
    """All the guests of one table, whichever door they came by.

    Unless `check` raises Refusal, a guest gets a screen, and `on_guest` serves its link. `command` starts
    the screen of a guest who has a terminal.
    `places_kept_for` says how many connections with an identity get in even when the table is full.
    """

    def __init__(
        self,
        command: Sequence[str],
        check: Callable[[Guest], None],
        on_guest: Callable[[Link, Guest], Awaitable[None]],
        places_kept_for: Callable[[str], int] = lambda identity: 0,
    ) -> None:
        self.command = command
        self._places_kept_for = places_kept_for
        self._check = check
        self._on_guest = on_guest
        self.running: dict[Run, Guest] = {}

    async def serve(
        self, run: Run, admission: Coroutine[Any, Any, Guest], play: Callable[[Guest, Sit], Awaitable[Ending]]
    ) -> Ending:
        """`play` if `admission` names a guest and there is room, and return why the run ended."""

        async def sit(link: Link) -> None:
            link.address = guest.address
            with suppress(Closed):
                await self._on_guest(link, guest)

        try:
            guest = await run.unless_ended(admission)
            run.check_not_ended()
            self._check(guest)
            while guest.takes_over and (earlier := self.runs_of(guest.identity)):
                await replace(earlier)
            if len(self.running) >= limits.MAX_GUESTS and not self._has_place(guest.identity):
                raise Refusal(
                    "full",
                    tr(
                        "This table already has {limit} guests by SSH or browser, which is its limit. "
                        "Try again later, or join with kitchen.",
                        limit=limits.MAX_GUESTS,
                    ),
                )
            self.running[run] = guest
            return await play(guest, sit)
        except Refusal as refusal:
            return Ending(refusal.code, str(refusal))
        finally:
            self.running.pop(run, None)
            run.over.set()

    def _has_place(self, identity: str) -> bool:
        return len(self.runs_of(identity)) < self._places_kept_for(identity)

    def runs_of(self, identity: str) -> list[Run]:
        return [run for run, guest in self.running.items() if guest.identity == identity]


async def replace(runs: Iterable[Run]) -> None:
    """End these runs, and wait until the table has freed their seats for the guest's new connection."""
    for run in runs:
        run.end(REPLACED)
        await run.over.wait()
