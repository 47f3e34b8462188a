"""One game from the deal to the end: its state, prompts, history and bots. No clock and no socket."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import Any

import msgspec

from kitchen_tui import games
from kitchen_tui.games.api import Event, Move, Outcome
from kitchen_tui.games.game import Bot, Lesson
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.protocol import tagged
from kitchen_tui.table.server.roster import Member
from kitchen_tui.table.server.setup import Lobby
from kitchen_tui.table.storage import formats
from net.errors import Refusal


class Match:
    def __init__(self, header: formats.Header, steps: list[bytes], lesson: Lesson | None = None) -> None:
        """Carry on from the last of `steps`. A new deal and a resumed game both begin here."""
        self.header = header
        self.steps = steps
        self.lesson = lesson
        self.game = games.load(header.game)
        self.deck = msgspec.convert(header.deck, self.game.deck_type)
        self.rules = self.game.rules(self.deck, header.settings)
        last = self._read(steps[-1])
        self.state, self.prompts = last.state, last.prompts
        self._cues = list(lesson.cues) if lesson else []
        self._bots: dict[int, Bot] = {}
        self.legal = self._legal_moves()

    @classmethod
    def deal(
        cls, lobby: Lobby, title: str, players: list[Member], starter: int, seed: str, lesson: Lesson | None
    ) -> "Match":
        settings = lobby.settings | (lesson.settings if lesson else {})
        rules = lobby.game.rules(lobby.deck, settings)
        state = lesson.deal(rules) if lesson else rules.deal(len(players), starter, seed)
        header = formats.Header(
            format=formats.FORMAT,
            id=secrets.token_hex(4),
            game=lobby.game.name,
            title=title,
            started=time.time(),
            names=[member.name for member in players],
            settings=settings,
            deck=msgspec.to_builtins(lobby.deck),
        )
        prompts = [member.prompt + bool(rules.legal(state, seat)) for seat, member in enumerate(players)]
        return cls(header, [formats.encode(formats.Step(None, None, [], state, prompts))], lesson)

    @property
    def outcome(self) -> Outcome | None:
        outcome: Outcome | None = self.state.outcome
        return outcome

    @property
    def hint(self) -> str | None:
        if self.lesson is None:
            return None
        return self._cues[0].say if self._cues else self.lesson.closing

    def check(self, seat: int, prompt: int, raw: Any) -> Move:
        """The move that a seat sent, if it may make it now. Refusals are worded from its own view alone."""
        if prompt != self.prompts[seat]:
            raise Refusal("stale_prompt", "That move answers another question. The game has moved on.")
        move: Move | None = None
        with suppress(ValueError):
            move = tagged.decode(raw, self.game.move_type)
        if move is None:
            raise Refusal("bad_move", f"That is not a move in {self.game.title}. Send one from `legal`.")
        if move in self.legal[seat]:
            return move
        if self._cues:
            raise Refusal("illegal_move", "Not just now: follow the guide for this one.")
        scene = Scene(self.deck, self.rules.view(self.state, seat), self.header.names, seat, self.legal[seat])
        code = "illegal_move" if self.legal[seat] else "not_your_turn"
        raise Refusal(code, self.game.wording.why_not(scene, move))

    def advance(self, seat: int | None, move: Move) -> list[Event]:
        """Make a legal move, or a timer's when `seat` is None."""
        events = self.rules.apply(self.state, seat, move)
        if self._cues and seat is not None:
            del self._cues[0]
        before, self.legal = self.legal, self._legal_moves()
        for other, legal in enumerate(self.legal):
            if legal and (other == seat or legal != before[other]):
                self.prompts[other] += 1
        self.steps.append(formats.encode(formats.Step(seat, move, events, self.state, self.prompts)))
        if events:
            for other, bot in self._bots.items():
                bot.observe(self.rules.view(self.state, other), events)
        return events

    def bot_move(self, seat: int, level: str) -> Move:
        if seat not in self._bots:
            self._bots[seat] = self._seat_bot(seat, level)
        return self._bots[seat].choose(self.rules.view(self.state, seat), self.legal[seat])

    def _seat_bot(self, seat: int, level: str) -> Bot:
        """A bot that has seen all that its seat was shown so far, and nothing else."""
        bot = self.game.bot(level, self.deck, seat, Random(f"{self.state.seed}:bot:{seat}"))
        for number, step in enumerate(map(self._read, self.steps)):
            if step.events or number == 0:
                bot.observe(self.rules.view(step.state, seat), step.events)
        return bot

    def _legal_moves(self) -> list[Sequence[Move]]:
        legal = [self.rules.legal(self.state, seat) for seat in range(len(self.prompts))]
        if self._cues:
            cue = self._cues[0]
            return [
                [cue.move] if seat == cue.seat and cue.move in own else [] for seat, own in enumerate(legal)
            ]
        return legal

    def _read(self, line: bytes) -> formats.Step:
        return formats.read_step(line, self.game.state_type, self.game.event_type)
