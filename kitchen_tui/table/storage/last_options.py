"""The options last chosen at a table on this machine, which its next table starts with."""

from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Annotated, Literal

import msgspec
from msgspec import UNSET, Meta

from kitchen_tui.games import NAMES, PACES, load
from kitchen_tui.games.options import Settings
from kitchen_tui.table.protocol.requests import TURN_TIMES, Configure
from kitchen_tui.table.storage.paths import folder, home
from net.files import write_private

Kind = Literal["network", "local"]  # kept apart, so that a party's turn clock does not hurry a game with bots


@dataclass
class GameOptions:
    deck: str | None = None
    settings: Settings = field(default_factory=dict)


@dataclass
class LastOptions:
    """An option given on the command line is not remembered. Fields are only ever added."""

    kind: Kind = "network"
    games: dict[str, GameOptions] = field(default_factory=dict)
    turn_time: Annotated[float, Meta(ge=TURN_TIMES[0], le=TURN_TIMES[1])] | None = None
    pace: str = "normal"

    @classmethod
    def load(cls, kind: Kind) -> "LastOptions":
        """The defaults, if the file is missing or damaged."""
        try:
            last = msgspec.json.decode((home() / "options" / f"{kind}.json").read_bytes(), type=cls)
        except (OSError, ValueError, RecursionError):
            return cls(kind)
        return cls(kind, last.games, last.turn_time, last.pace if last.pace in PACES else cls.pace)

    def or_else_quick(self) -> "LastOptions":
        """A copy, with each game's quick options wherever none was chosen."""
        chosen = {name: self.games.get(name, GameOptions()) for name in NAMES}
        quick = {
            name: GameOptions(options.deck, load(name).quick | options.settings)
            for name, options in chosen.items()
            if load(name).quick
        }
        return replace(self, games=self.games | quick)

    def remember(self, granted: Configure, game: str) -> None:
        options = self.games.setdefault(game, GameOptions())
        options.deck = granted.deck or options.deck
        options.settings |= granted.settings or {}
        self.pace = granted.pace or self.pace
        if granted.turn_time is not UNSET:
            self.turn_time = granted.turn_time
        with suppress(OSError):  # an unwritable home only means choosing again
            write_private(folder("options") / f"{self.kind}.json", msgspec.json.encode(self))
