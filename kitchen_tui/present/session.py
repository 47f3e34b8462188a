"""What one screen knows about its table."""

from dataclasses import dataclass, field

from kitchen_tui import games
from kitchen_tui.games.game import Game
from kitchen_tui.present.board.items import bot_label
from kitchen_tui.present.commands import Choice, OpenTableMenu
from kitchen_tui.present.device import Device
from kitchen_tui.present.log import Log
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.protocol.messages import Notice, Person, Phase, TableInfo
from kitchen_tui.text import mark, series, tr, trc


@dataclass
class TableSession:
    """The people at this screen, with the questions that the lobby and the menus ask about them."""

    party: Party
    device: Device
    reconnecting: bool = False
    stopped: str = ""  # why the table is out of reach, if that is more than a blip
    moving: str = ""  # where it is going, if it has been handed over
    ended: bool = False  # the player has left, though the screen may show for a moment more
    warnings: list[str] = field(default_factory=list)
    talk: Log = field(default_factory=Log)  # the chat and the notices, through all the games

    @property
    def state(self) -> ClientState:
        return self.party.state

    @property
    def is_seated(self) -> bool:
        """Whether the table has said enough for anything to be drawn."""
        return self.state.table is not None and self.state.view is not None

    @property
    def table(self) -> TableInfo:
        assert self.state.table, "nothing is drawn before the first table message"
        return self.state.table

    @property
    def game(self) -> Game:
        return games.load(self.table.game)

    @property
    def phase(self) -> Phase:
        return self.state.view.phase if self.state.view else "lobby"

    @property
    def is_dealer(self) -> bool:
        return self.state.is_dealer

    @property
    def lesson(self) -> bool:
        return bool(self.party.machine and self.party.machine.options.lesson)

    @property
    def watching(self) -> bool:
        return all(person.seat is None or person.has_stepped_away for person in self.party.people)

    @property
    def has_stepped_away(self) -> bool:
        return any(person.has_stepped_away for person in self.party.people)

    def follow_connection(self, notice: Notice) -> None:
        """Keep track of whether the table is in reach. Call it for every notice."""
        if notice.code in ("reconnecting", "stopped", "moving", "reconnected"):
            self.reconnecting = notice.code != "reconnected"
            self.stopped = notice.message if notice.code == "stopped" else ""
            self.moving = notice.message if notice.code == "moving" else ""
        if notice.code == "moving":
            self.warnings = []  # they were about this machine

    @property
    def dealer_name(self) -> str:
        return self.table.name_of(self.table.dealer)

    def advice(
        self, choice: Choice, *, keys: str, touch: str, lines: str, typed: Choice | None = None
    ) -> str:
        """How to make a choice on this device. The three are marked messages, which may use {key}.

        The line mode has no menus, so where `choice` opens one, `typed` is what would be chosen in it.
        """
        device = self.device
        if device.kind == "lines":
            return tr(lines, key=device.key_for(typed or choice))
        message = touch if device.touch else keys
        return tr(message, key=device.key_for(choice))

    def how_to_answer(self, yes: Choice) -> str:
        """For a question that waits in the table menu."""
        return self.advice(
            OpenTableMenu(),
            keys=mark("Press {key} to answer."),
            touch=mark("Tap Menu."),
            lines=mark("Type {key}."),
            typed=yes,
        )

    def tags(self, person: Person) -> list[str]:
        """What to know about someone, the most pressing first."""
        tags = []
        if person.stand_in:
            tags.append(tr("bot playing"))
        if person.away:
            tags.append(tr("away"))
        if person.aided and self.game.aid:
            tags.append(self.game.aid.label)
        if person.bot:
            tags.append(bot_label(person.bot))
        if person.id in self.party.ids:
            tags.append(trc("at this computer", "here") if self.party.is_shared else trc("tag", "you"))
        if person.plain:
            tags.append(tr("line mode"))
        if person.id == self.table.dealer:
            tags.append(tr("dealer"))
        return tags

    def tally(self) -> str:
        winners = sorted((person for person in self.table.people if person.wins), key=lambda it: -it.wins)
        if not winners:
            return ""
        return tr("Wins tonight: {wins}", wins=series(f"{it.name} {it.wins}" for it in winners))
