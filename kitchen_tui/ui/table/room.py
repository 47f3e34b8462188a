"""One player's place at a table: what they know of it, and how they ask it for things."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from functools import partial
from typing import TYPE_CHECKING

from kitchen_tui.table.client.services import MachineControls
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.protocol.messages import Person, Phase, TableInfo
from kitchen_tui.table.protocol.requests import Control
from kitchen_tui.ui.widgets.canvas import Action
from kitchen_tui.ui.widgets.page import Page
from net.errors import Refusal

if TYPE_CHECKING:
    from kitchen_tui.table.client.client import Client


@dataclass
class Room:
    page: Page
    client: "Client"
    host: MachineControls | None  # only where this process hosts the table
    lesson: bool = False
    state: ClientState = field(default_factory=ClientState)
    reconnecting: bool = False
    gone: bool = False  # the player has left, though the screen may show for a moment more
    warnings: list[str] = field(default_factory=list)

    @property
    def table(self) -> TableInfo:
        assert self.state.table, "nothing is drawn before the first table message"
        return self.state.table

    @property
    def phase(self) -> Phase | None:
        return self.state.view.phase if self.state.view else None

    @property
    def seated(self) -> list[Person]:
        return [person for person in self.table.people if person.seat is not None]

    @property
    def watchers(self) -> list[Person]:
        return [person for person in self.table.people if person.seat is None]

    @property
    def watching(self) -> bool:
        return self.state.me is None or self.state.me.seat is None

    @property
    def in_charge(self) -> str:
        holder = self.state.person(self.table.controls)
        return holder.name if holder else "The host"

    def control(self, request: Control) -> Action | None:
        """What pressing an item does: nothing, for those without the lobby controls."""
        return partial(self.client.send, request) if self.state.has_controls else None

    def machine(self, change: Callable[[MachineControls], Awaitable[None]]) -> Action | None:
        """Likewise for a machine control, which only the hosting process has."""

        async def attempt(host: MachineControls) -> None:
            try:
                if not self.gone:
                    await change(host)
            except Refusal as refusal:
                self.page.say(str(refusal), "alarm")
            self.page.redraw()

        host = self.host
        return (lambda: self.page.run_worker(attempt(host))) if host else None

    def tags(self, person: Person) -> list[str]:
        """What to know about someone, the most pressing first."""
        facts = {
            "bot playing": person.stand_in,
            "away": person.away,
            f"{person.bot} bot": person.bot is not None,
            "you": person.id == self.table.you,
            "plain": person.plain,
            "host": person.id == self.table.controls,
        }
        return [tag for tag, holds in facts.items() if holds]
