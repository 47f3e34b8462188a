"""What the browser door needs: a site to show, and a table to let people in to."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple, Protocol

from net.guests.guest import Guest
from net.guests.run import Ending
from net.link import Link
from net.web.messages import Hello, Input


class Missing(NamedTuple):
    """Someone who has a seat, and is not there."""

    id: int
    name: str


class Page(Protocol):
    """The page at the other end of one connection."""

    table_id: str
    tab: str
    on_input: Callable[[Input], object]

    def send(self, message: Mapping[str, Any]) -> None: ...


class Site(Protocol):
    """Everything that a guest sees."""

    @property
    def files(self) -> Mapping[str, bytes]:
        """By name. The page itself is index.html."""

    async def play(self, page: Page, hello: Hello, guest: Guest, table: Link) -> Ending:
        """Run an admitted guest's screen, on a link to the table. It is cancelled if the page drops."""

    async def close(self) -> None:
        """Let go of whatever is kept for guests who might come back. No screen is running by now."""

    def show_asking(self, page: Page, hello: Hello, missing: Missing) -> None:
        """The table is being asked whether this guest is that player."""

    def show_ending(
        self, page: Page, hello: Hello | None, ending: Ending, missing: Sequence[Missing]
    ) -> None:
        """Say why the connection ends, or ask what the door must know before it lets this guest in."""


class Reception(Protocol):
    """What the table knows of who may come in."""

    @property
    def table_id(self) -> str: ...

    def knows(self, identity: str) -> bool:
        """Whether this guest has been here before, and was not removed."""

    def lets_in(self, identity: str) -> bool:
        """Whether they also pass the lock, and need no link."""

    def check_lock(self) -> None:
        """Raise Refusal if no newcomer may join."""

    def missing(self) -> Sequence[Missing]: ...

    def redeem(self, ticket: str, identity: str) -> None:
        """Give this identity the place that the table's last host made the ticket for, if any."""

    def take_back_by_code(self, code: str, identity: str, address: str) -> bool:
        """Give this identity the place that a rejoin code opens, if any. Raises Rejected after many tries."""

    async def ask_for_seat(self, person: int, identity: str, address: str) -> bool:
        """Give this identity a missing player's place, if someone at the table says yes. Raises Rejected."""
