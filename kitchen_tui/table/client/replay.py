"""Stepping through a record. It reads states and re-runs no rules, so a mended rule harms no old game."""

from typing import Any

import msgspec

from kitchen_tui import games
from kitchen_tui.games.api import Event
from kitchen_tui.games.game import SEATS
from kitchen_tui.games.options import settle
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.client.state import UNSOUND, scrub, validate
from kitchen_tui.table.protocol import records
from kitchen_tui.table.storage import formats
from net.errors import Refusal


class Replay:
    def __init__(self, data: bytes) -> None:
        self.header, lines = records.unpack(data)
        if self.header.game not in games.NAMES:
            raise Refusal(
                "newer_format", "That is a game that this Kitchen does not have. Update to open it."
            )
        self.game = games.load(self.header.game)
        self.names: list[str] = scrub(self.header.names)
        self.moves = len(lines) - 1
        try:
            self._deck = msgspec.convert(scrub(self.header.deck), self.game.deck_type)
            self._rules = self.game.rules(self._deck, settle(self.game.options, self.header.settings))
        except ValueError:
            raise records.damaged("its deck or options cannot be read") from None
        if len(self.names) not in SEATS:
            raise records.damaged("its players cannot be read")
        steps = [self._read(number, line) for number, line in enumerate(lines)]
        if steps[-1].state.outcome is None:
            raise Refusal("unfinished", "That game is not over, so its cards are still secret. Resume it.")
        self.winners = [self.names[seat] for seat in steps[-1].state.outcome.winners]
        # A pass, or the look time running out, shows nothing new.
        self._steps = [steps[0], *(step for step in steps[1:-1] if step.events), steps[-1]]

    def __len__(self) -> int:
        return len(self._steps)

    def scene(self, step: int, seat: int | None) -> Scene[Any, Any]:
        return self._scene(self._steps[step].state, seat)

    def events(self, step: int) -> list[Event]:
        return self._steps[step].events

    def _scene(self, state: Any, seat: int | None) -> Scene[Any, Any]:
        view = self._rules.reveal(state) if seat is None else self._rules.view(state, seat)
        return Scene(self._deck, view, self.names, seat)

    def _read(self, number: int, line: bytes) -> formats.Step:
        """A step that can be shown. A record comes from the host, who may be anyone."""
        try:
            if not line.isascii() or b"\\" in line or b"\x7f" in line:
                line = formats.encode(scrub(msgspec.json.decode(line)))
            step = formats.read_step(line, self.game.state_type, self.game.event_type)
            validate(self.game, self._scene(step.state, len(self.names) - 1), step.events)
        except UNSOUND:
            raise records.damaged(f"step {number} cannot be read") from None
        return step
