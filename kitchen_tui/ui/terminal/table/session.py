"""What the table screen knows about its table."""

from dataclasses import dataclass, field

from kitchen_tui import games
from kitchen_tui.games.phrases import count, listing
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.protocol.messages import Person, Phase, TableInfo
from kitchen_tui.ui.terminal.board.state import Log


@dataclass
class TableSession:
    """The people at this terminal, with the questions that the lobby and the menus ask about them."""

    party: Party
    reconnecting: bool = False
    ended: bool = False  # the player has left, though the screen may show for a moment more
    warnings: list[str] = field(default_factory=list)
    talk: Log = field(default_factory=Log)  # the chat and the notices, through all the games

    @property
    def state(self) -> ClientState:
        return self.party.state

    @property
    def table(self) -> TableInfo:
        assert self.state.table, "nothing is drawn before the first table message"
        return self.state.table

    @property
    def phase(self) -> Phase | None:
        return self.state.view.phase if self.state.view else None

    @property
    def lesson(self) -> bool:
        return bool(self.party.machine and self.party.machine.options.lesson)

    @property
    def watching(self) -> bool:
        return all(person.seat is None for person in self.party.people)

    @property
    def has_pace(self) -> bool:
        """False at a table of the first release, which has no pause or aid either."""
        return self.table.pace is not None

    @property
    def controller(self) -> str:
        return self.table.name_of(self.table.controls) or "The dealer"

    def tags(self, person: Person) -> list[str]:
        """What to know about someone, the most pressing first."""
        aid = games.load(self.table.game).aid
        facts = {
            "bot playing": person.stand_in,
            "away": person.away,
            aid.label if aid else "aided": person.aided,
            f"{person.bot} bot": person.bot is not None,
            "here" if self.party.is_shared else "you": person.id in self.party.ids,
            "line mode": person.plain,
            "dealer": person.id == self.table.controls,
        }
        return [tag for tag, holds in facts.items() if holds]

    def tally(self) -> str:
        winners = sorted((person for person in self.table.people if person.wins), key=lambda p: -p.wins)
        return "Wins tonight: " + ", ".join(f"{p.name} {p.wins}" for p in winners) if winners else ""

    def alert(self, *, touch: bool) -> str:
        """What is wrong just now, for the top row."""
        if self.reconnecting:
            whose = "Every" if self.party.is_shared else "Your"
            return f"Connection lost. Reconnecting... {whose} seat is kept."
        away = [person.name for person in self.table.awaited]
        who = listing(away) if len(away) <= 2 else count(len(away), "player")
        trouble = advice = ""
        if self.table.paused and self.table.paused_by is None:
            trouble, advice = f"Paused, waiting for {who or 'the players'}.", "Press g to go on without them."
        elif away and self.phase == "playing":
            trouble, advice = f"{who} {'is' if len(away) == 1 else 'are'} away.", "Press t for choices."
        if trouble and self.state.is_dealer:
            trouble += f" {'Tap Menu.' if touch else advice}"
        return "  ".join(filter(None, [trouble, *self.warnings[-1:]]))

    def asides(self) -> list[str]:
        """What else the top row says, while nothing is wrong."""
        watchers, alone = len(self.table.watchers), self.watching and not self.party.is_shared
        return [
            self.tally() if self.phase == "over" else "",
            "locked" if self.table.locked else "",
            "you are watching" if alone else f"{watchers} watching" if watchers else "",
        ]
