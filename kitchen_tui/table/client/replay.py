"""Records on the client: receiving them, keeping them and stepping through them."""

import asyncio
import dataclasses
import re
from contextlib import closing
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from kitchen_tui import games
from kitchen_tui.games.api import Event
from kitchen_tui.games.game import SEATS
from kitchen_tui.games.options import settle
from kitchen_tui.games.review import Moment, Reviewer, Seen
from kitchen_tui.games.scene import AnyScene, EventText, Scene
from kitchen_tui.table.client.state import BAD_DATA, validate
from kitchen_tui.table.protocol import records
from kitchen_tui.table.protocol.messages import Notice
from kitchen_tui.table.protocol.requests import MAX_TITLE
from kitchen_tui.text import sentences, tr
from net.errors import Refusal
from net.text import clean, scrub

MAX_BYTES = 64 * 1024 * 1024  # from one table, so that no host can fill a member's disk


class Replay:
    """A finished match. It runs no rules, so a mended rule harms no old record.

    Steps are numbered as in the record, and so as in the list of saved games. Step 0 is the deal.
    """

    def __init__(self, data: bytes) -> None:
        self.header, lines = records.unpack(data)
        if self.header.game not in games.NAMES:
            raise Refusal(
                "newer_format", tr("That is a game that this Kitchen does not have. Update to open it.")
            )
        self.game = games.load(self.header.game)
        self.names: list[str] = scrub(self.header.names)
        self.moves = len(lines) - 1
        try:
            self._deck = msgspec.convert(scrub(self.header.deck), self.game.deck_type)
            self._rules = self.game.rules(self._deck, settle(self.game.options, self.header.settings))
        except ValueError:
            raise records.damaged(
                tr("That saved game is damaged: its deck or options cannot be read.")
            ) from None
        if len(self.names) not in SEATS:
            raise records.damaged(tr("That saved game is damaged: its players cannot be read."))
        self._clean: set[bytes] = set()
        steps = [self._read(number, line) for number, line in enumerate(lines)]
        if steps[-1].state.outcome is None:
            raise Refusal(
                "unfinished", tr("That game is not over, so its cards are still secret. Resume it.")
            )
        self.winners = [self.names[seat] for seat in steps[-1].state.outcome.winners]
        self._steps = steps
        self._moments: dict[int, list[Moment]] = {}

    def __len__(self) -> int:
        return len(self._steps)

    def scene(self, step: int, seat: int | None, *, is_you: bool = False) -> AnyScene:
        """As `seat` saw it, or with everything face up for None. It has no legal moves."""
        state = self._steps[step].state
        if seat is not None:
            return Scene(self._deck, self._rules.view(state, seat), self.names, seat, impersonal=not is_you)
        hands = [self._rules.view(state, each) for each in range(len(self.names))]
        return Scene(self._deck, self._rules.reveal(state), self.names, None, hands=hands)

    def events(self, step: int) -> list[Event]:
        """What led to this step. A pass, or the look time running out, has none."""
        return self._steps[step].events

    def told(self, step: int, seat: int | None) -> list[EventText]:
        """The same in words. Face up, they name a card that only its drawer saw."""
        if seat is None:
            seat = self._steps[max(step - 1, 0)].state.turn
        scene = self.scene(step, seat)
        return [line for event in self.events(step) if (line := self.game.wording.tell(scene, event))]

    def turn(self, step: int) -> int:
        """The number of the turn, from 1."""
        turns: int = self._steps[step].state.turns
        return turns

    def dishes(self, step: int) -> int:
        """How many have been finished."""
        return len(self._rules.cooked(self._steps[step].state))

    def moments(self, seat: int) -> list[Moment]:
        """All that the review finds for one player."""
        if seat not in self._moments:
            views = [self._rules.view(step.state, seat) for step in self._steps]
            seen = [
                Seen(number, views[number], step.events, views[number + 1], step.auto and step.seat == seat)
                for number, step in enumerate(self._steps[1:])
            ]
            self._moments[seat] = self._reviewer(seat).review(seen)
        return self._moments[seat]

    def scene_of(self, moment: Moment, *, is_you: bool) -> AnyScene:
        """The board as it stood, with what the moment names pointed out."""
        scene, reviewer = self.scene(moment.step, moment.seat, is_you=is_you), self._reviewer(moment.seat)
        view = reviewer.point_out(scene.view, moment, self._rules.reveal(self._steps[moment.step].state))
        return dataclasses.replace(scene, view=view)

    def tell(self, moment: Moment, *, is_you: bool = False) -> str:
        return self._reviewer(moment.seat).tell(self.scene(moment.step, moment.seat, is_you=is_you), moment)

    def _reviewer(self, seat: int) -> Reviewer[Any, Any]:
        return self.game.reviewer(self._deck, seat)

    def _scene(self, state: Any, seat: int | None) -> AnyScene:
        view = self._rules.reveal(state) if seat is None else self._rules.view(state, seat)
        return Scene(self._deck, view, self.names, seat)

    def _read(self, number: int, line: bytes) -> records.Step:
        """A step that can be shown. A record comes from the host, who may be anyone."""
        try:
            if not self._is_clean(line):
                line = records.encode(scrub(msgspec.json.decode(line)))
            step = records.read_step(line, self.game.state_type, self.game.event_type)
            validate(self.game, self._scene(step.state, len(self.names) - 1), step.events)
            others = (self._scene(step.state, seat) for seat in [None, *range(len(self.names) - 1)])
            if not all(self.game.fits_deck(scene, []) for scene in others):
                raise ValueError("a piece that is not in the deck")
        except BAD_DATA:
            raise records.damaged(
                tr("That saved game is damaged: step {number} cannot be read.", number=number)
            ) from None
        return step

    def _is_clean(self, line: bytes) -> bool:
        """Whether `scrub` would change nothing. Steps repeat their strings, so each is looked at once."""
        if b"\\" in line:  # with no escapes, every second piece between quotes is a string
            return False
        new = set(line.split(b'"')[1::2]) - self._clean
        self._clean |= {text for text in new if scrub(text.decode()) == text.decode()}
        return new <= self._clean


@lru_cache(1)
def open_record(data: bytes) -> Replay:
    """The latest is kept, since all the phones at a table ask for the same one. Raises Refusal."""
    return Replay(data)


class RecordKeeper:
    """Puts each record that a table sends together from its parts, and stores it."""

    def __init__(self) -> None:
        self._parts = records.Assembler()
        self._received = 0

    async def __call__(self, raw: dict[str, Any]) -> Notice | None:
        """Take one part. Return a notice if the record could not be kept."""
        # Translators: "it" is the replay, in "This game's replay was not kept."
        try:
            if (data := self._parts.take(raw)) is not None:
                self._received += max(len(data), records.PART_SIZE)
                if self._received > MAX_BYTES:
                    raise Refusal("record_lost", tr("This table has sent too many replays."))
                await asyncio.to_thread(_store, data)
        except (ValueError, Refusal) as error:
            return Notice("record_lost", sentences(tr("This game's replay was not kept."), str(error)))
        return None


def _store(data: bytes) -> None:
    from kitchen_tui.table.storage.database import Store

    replay = open_record(data)
    header = replace(replay.header, names=replay.names, title=clean(replay.header.title, MAX_TITLE))
    if not re.fullmatch("[0-9a-f]{8,32}", header.id) or not 0 <= header.started < records.LATEST_DATE:
        raise records.damaged(tr("That saved game is damaged: its heading cannot be read."))
    with closing(Store()) as store:
        store.archive(header, replay.winners, replay.moves, data, own=False)
