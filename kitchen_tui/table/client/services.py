"""What this machine offers the screens. A guest's screens get none of it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, Literal, Protocol

from kitchen_tui.table.protocol.requests import MAX_NAME, Join
from kitchen_tui.table.storage.paths import default_bind
from kitchen_tui.text import tr
from net.errors import Refusal
from net.text import clean

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client
    from kitchen_tui.table.client.joining import AskRejoin
    from kitchen_tui.table.client.replay import Replay
    from kitchen_tui.table.protocol.messages import Invite, TableInfo
    from kitchen_tui.table.storage.formats import SavedGame
    from kitchen_tui.table.storage.parcel import Arrival
    from kitchen_tui.table.storage.progress import Glance, Progress
    from kitchen_tui.table.storage.results import Wanted
    from net.advert import Listing
    from net.discovery import Browser


Switch = Literal["ssh", "web", "private"]
MAX_HOPS = 8  # from one old host of a table to the next


@dataclass
class TableOptions:
    """A table to open: the command line's table options."""

    game: str | None = None
    deck: str | None = None  # a file, or the id of a deck that is listed
    settings: dict[str, str] = field(default_factory=dict)
    title: str | None = None
    bots: Sequence[str] = ()
    bot_delay: float | None = None  # in place of a pace
    turn_time: float | None = None
    start_at: int | None = None
    bind: str | None = None
    port: int | None = None
    advertise: bool = True
    private: bool = False
    ssh: bool = False
    ssh_port: int | None = None
    web: bool = False
    web_port: int | None = None
    resume: str | None = None  # a saved game's id, or "" for the latest unfinished one
    key: str | None = None  # opens a table that another machine has handed over
    seats_host: bool = True  # False if they are at that table already, and follow it here like anyone else
    save: bool = True
    share: Sequence[str] = ()  # the names of those who play at the host's terminal too
    offline: bool = False  # on this computer alone: no port is opened
    quick: bool = False  # where nothing else was chosen, each game has its quick options
    lesson: bool = False  # the game's guided lesson; implies offline and unsaved
    # Translators: the name of the bot who plays against you in a lesson. At most 20 letters.
    guide_name: str = field(default_factory=lambda: tr("Guide"))  # a lesson has only the one reader


class Machine(Protocol):
    """What only the process that hosts a table can do to it. None of it crosses the wire."""

    options: TableOptions
    client: "Client"  # the host's own seat

    @property
    def code(self) -> str | None:
        """A private table's spoken code."""

    @property
    def invite(self) -> "Invite": ...

    @property
    def has_moved(self) -> bool:
        """Whether the table has been handed over. Until `close`, its ports tell latecomers where to."""

    @property
    def sharers(self) -> list[str]:
        """The names of those who have seats at the host's terminal, as a resumed game has them."""

    async def seat_sharer(self, name: str) -> "Client":
        """One more person at the host's terminal. They need no port, no code and no unlocking."""

    async def switch(self, what: Switch, on: bool) -> None:
        """Open or shut a door, or make the table private."""

    async def prefer_address(self, address: str) -> None:
        """Put one of `Invite.addresses` first, so that the link, the QR code and the invitation hold it."""

    async def offer(self, person: int, *, leaving: bool = False) -> None:
        """Ask someone to take the table. With `leaving`, the people here then leave it, to bots."""

    async def withdraw_offer(self) -> None: ...

    async def close(self) -> None:
        """Tell everyone, and stop the table."""


class Inheriting(Protocol):
    """This machine's side of one hand-over, as the new host."""

    async def accept(self, table: "TableInfo") -> None:
        """Say yes. The rest follows as the client is read."""

    async def close(self) -> None: ...


class Services(ABC):
    """Hosting, joining and saved games. Each method raises `Refusal`, with a sentence for the player.

    Imports wait until they are needed, so that the home screen does not.
    """

    @abstractmethod
    async def host(self, options: TableOptions, name: str, *, plain: bool = False) -> Machine:
        """`cli` supplies this, since the screens may not import the server."""

    @abstractmethod
    def heir(self, party: Any, client: "Client", *, plain: bool = False) -> Inheriting:
        """For a `Party`, one of whose clients has been offered the table."""

    async def join(
        self,
        where: "str | Listing",
        name: str,
        *,
        watch: bool = False,
        code: str | None = None,
        plain: bool = False,
        rejoin: "AskRejoin | None" = None,
        shares_with: str = "",
        only_returning: bool = False,
        can_host: bool = False,
    ) -> "Client":
        """Join a table. The refusal `code_needed` means: ask for the code and call again.

        A seat kept under `name` is taken back unasked. For one kept under another name, or one that
        another terminal is using, `await rejoin(its_name, in_use)` decides. `shares_with` names the
        person whose terminal this is. With `only_returning`, anyone unknown is refused with `unknown_token`.

        A table that has been handed over is followed. If it waits here for its key, `Moved` has that.
        """
        from kitchen_tui.table.client.client import Client
        from kitchen_tui.table.client.joining import Moved, join_table
        from kitchen_tui.table.client.replay import RecordKeeper
        from net.addresses import format_address

        join = Join(clean(name, MAX_NAME), watch, plain, can_host=can_host)
        for hops_left in reversed(range(MAX_HOPS)):
            try:
                link, route = await join_table(where, join, code, rejoin, shares_with, only_returning)
                break
            except Moved as moved:
                if moved.to.key or not hops_left:
                    raise
                where = format_address(moved.to.addresses[0], moved.to.port)
        if can_host:
            route.drop_parcel()
        return Client(link, route, RecordKeeper())

    async def browse(self, on_change: "Callable[[list[Listing]], None]") -> "Browser":
        from net.discovery import Browser

        browser = Browser(default_bind(), on_change)
        await browser.start()
        return browser

    def saved_games(self) -> "list[SavedGame]":
        """Newest first."""
        from kitchen_tui.table.storage.database import saved_games

        return saved_games()

    def arrival(self, game_id: str) -> "Arrival | None":
        """The parcel that holds the game whose id begins so, if its hand-over was cut short."""
        from kitchen_tui.table.storage.database import Store, look

        start = game_id.strip().lower()
        holding = (
            it for it in look(Store.arrivals) if any(g.id.startswith(start) for g in it.parcel.label.games)
        )
        return next(holding, None)

    def progress(self, name: str, wanted: "Wanted | None" = None) -> "list[Progress]":
        """Everyone who has finished a game here, with `name` first."""
        from kitchen_tui.table.storage.progress import of_everyone

        return of_everyone(name, wanted)

    def glance(self, name: str) -> "Glance | None":
        """What home shows of the first of them. It is quick however many games there are."""
        from kitchen_tui.table.storage.progress import at_a_glance

        return at_a_glance(name)

    def guests_progress(self, identity: str, name: str) -> "Progress | None":
        """All that a guest may be shown: the games that they themselves finished here."""
        from kitchen_tui.table.storage.progress import of_guest

        return of_guest(identity, name)

    def replay(self, game_id: str) -> "Replay":
        from kitchen_tui.table.client.replay import Replay
        from kitchen_tui.table.storage import database

        with closing(database.Store()) as saved:
            game = saved.find(game_id)
            if game.handed_to:
                raise Refusal(
                    "handed_over",
                    tr("That game was handed over to {name}. Join it there.", name=game.handed_to),
                )
            if not game.finished:
                raise Refusal(
                    "unfinished",
                    tr(
                        "That game is not over, so its cards are still secret. "
                        "Resume it with `kitchen host --resume {id}`.",
                        id=game.id,
                    ),
                )
            return Replay(saved.record(game.id))
