"""A match, and the setup that it is dealt from. There is no timer and no socket here."""

import secrets
import time
from collections.abc import Sequence
from contextlib import suppress
from functools import cached_property
from random import Random
from typing import Any, NamedTuple

import msgspec

from kitchen_tui import games
from kitchen_tui.games.api import Event, Move, Outcome
from kitchen_tui.games.game import SEATS, Bot, Game, Lesson
from kitchen_tui.games.options import BadOption, Settings, settle
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.protocol import records, tagged
from kitchen_tui.table.protocol.messages import DeckChoice
from kitchen_tui.table.storage import decks
from kitchen_tui.table.storage.formats import Member
from kitchen_tui.table.storage.last_options import GameOptions, LastOptions
from kitchen_tui.table.storage.parcel import Label, unreadable
from kitchen_tui.text import series, tr
from net.errors import Refusal


class EarlierSetup(NamedTuple):
    deck_id: str
    deck: Any
    settings: Settings


class Setup:
    """The game, deck and options for the next match. A change makes a new one, so it can be refused."""

    def __init__(
        self, game: Game, deck_id: str, deck: Any, chosen: Settings, earlier: dict[str, EarlierSetup]
    ) -> None:
        try:
            self.settings = settle(game.options, chosen)
        except BadOption as error:
            raise Refusal("bad_option", str(error)) from None
        self.game = game
        self._earlier = earlier  # how each other game was last set up
        self.deck_id = deck_id
        self.deck = deck
        self.rules = game.rules(deck, self.settings)
        self.decks = decks.choices(game.name)
        if deck_id not in [choice.id for choice in self.decks]:
            self.decks = [*self.decks, DeckChoice(deck_id, deck.name)]

    @classmethod
    def open(cls, game_name: str | None, source: str | None, chosen: Settings, last: LastOptions) -> "Setup":
        """From the host's own choices, where a deck may be a file. `last` supplies those not made."""
        earlier = {
            name: _still_possible(name, last.games[name]) for name in games.NAMES if name in last.games
        }
        if source is None:
            game = _game(game_name or games.NAMES[0])
            game_name = game.name
            source = earlier[game_name].deck_id if game_name in earlier else game.default_deck
        game, deck = decks.load(game_name, source)
        chosen = (earlier[game.name].settings if game.name in earlier else {}) | chosen
        deck_id = decks.remember(source) or "hosted"  # a path never crosses the wire
        return cls(game, deck_id, deck, chosen, earlier)

    @classmethod
    def from_label(cls, label: Label, deck_id: str) -> "Setup":
        """As another machine had it. Raises Refusal if this Kitchen could not play it."""
        try:
            if not all(game.game in games.NAMES for game in label.games):
                raise unreadable()
            game = _game(label.game)
            return cls(game, deck_id, msgspec.convert(label.deck, game.deck_type), label.settings, {})
        except (Refusal, ValueError, LookupError):
            raise unreadable() from None

    def changed(self, game_name: str | None, deck_id: str | None, chosen: Settings) -> "Setup":
        """From a request, where a deck is only ever one of those listed."""
        game = _game(game_name or self.game.name)
        earlier = self._earlier | {self.game.name: EarlierSetup(self.deck_id, self.deck, self.settings)}
        last = earlier.get(game.name)
        deck_id = deck_id or (last.deck_id if last else game.default_deck)
        deck = last.deck if last and deck_id == last.deck_id else decks.load_choice(game.name, deck_id)[1]
        return Setup(game, deck_id, deck, (last.settings if last else {}) | chosen, earlier)

    def obstacle(self, seats: int) -> str | None:
        if seats < SEATS[0]:
            return tr("A game needs {players} players. Wait for a friend, or add a bot.", players=SEATS[0])
        return self.rules.obstacle(seats)


def _game(name: str) -> Game:
    if name not in games.NAMES:
        raise Refusal(
            "bad_option",
            tr(
                "There is no game {typed}. Choose from: {choices}.",
                typed=repr(name[:20]),
                choices=series(games.NAMES),
            ),
        )
    return games.load(name)


def _still_possible(game_name: str, last: GameOptions) -> EarlierSetup:
    """What was chosen another evening, less a deck that has gone and any option that no longer fits."""
    game, settings = games.load(game_name), {}
    for option in game.options:
        with suppress(BadOption, KeyError):
            settings[option.key] = option.read(last.settings[option.key])
    with suppress(Refusal):
        if last.deck:
            return EarlierSetup(last.deck, decks.load_choice(game_name, last.deck)[1], settings)
    return EarlierSetup(game.default_deck, decks.load_choice(game_name, game.default_deck)[1], settings)


class Match:
    """One play of a game, from the deal to the end: its state, prompts, steps and bots."""

    def __init__(self, header: records.Header, steps: list[bytes], lesson: Lesson | None = None) -> None:
        """Carry on from the last of `steps`. A new deal and a resumed game both begin here."""
        self.header = header
        self.steps = steps
        self.lesson = lesson
        self.game = games.load(header.game)
        self.deck = msgspec.convert(header.deck, self.game.deck_type)
        self.rules = self.game.rules(self.deck, header.settings)
        last = self._read(steps[-1])
        self.state, self.prompts = last.state, last.prompts
        self.asked_at = [0] * len(self.prompts)  # the step that brought each seat's question
        self.guests: dict[int, str] = {}  # once it is over, the browser that each seat counts for
        self._cues = list(lesson.cues) if lesson else []
        self._bots: dict[int, Bot] = {}
        self.legal = self._legal_moves()

    @classmethod
    def deal(
        cls, setup: Setup, title: str, players: list[Member], starter: int, seed: str, lesson: Lesson | None
    ) -> "Match":
        settings = setup.settings | (lesson.settings if lesson else {})
        rules = setup.game.rules(setup.deck, settings)
        state = lesson.deal(rules) if lesson else rules.deal(len(players), starter, seed)
        header = records.Header(
            format=records.FORMAT,
            id=secrets.token_hex(4),
            game=setup.game.name,
            title=title,
            started=time.time(),
            names=[member.name for member in players],
            settings=settings,
            deck=msgspec.to_builtins(setup.deck),
            bots=[member.bot for member in players],
        )
        prompts = [member.prompt + bool(rules.legal(state, seat)) for seat, member in enumerate(players)]
        return cls(header, [records.encode(records.Step(None, None, [], state, prompts))], lesson)

    @property
    def outcome(self) -> Outcome | None:
        outcome: Outcome | None = self.state.outcome
        return outcome

    @property
    def winners(self) -> list[str] | None:
        return [self.header.names[seat] for seat in self.outcome.winners] if self.outcome else None

    @cached_property
    def record(self) -> bytes:
        assert self.outcome, "it would show the hands"
        return records.pack(self.header, self.steps)

    @property
    def cue(self) -> int | None:
        if self.lesson is None:
            return None
        return self.lesson.step_after(len(self.lesson.cues) - len(self._cues))

    @property
    def hint(self) -> str | None:
        if self.lesson is None:
            return None
        return self._cues[0].english if self._cues else self.lesson.english_closing

    def check(self, seat: int, prompt: int, raw: Any) -> Move:
        """The move that a seat sent, if it may make it now. Refusals are worded from its own view alone."""
        if prompt != self.prompts[seat]:
            raise Refusal("stale_prompt", tr("That move answers another question. The game has moved on."))
        move: Move | None = None
        with suppress(ValueError):
            move = tagged.decode(raw, self.game.move_type)
        if move is None:
            raise Refusal(
                "bad_move", tr("That is not a move in {game}. Send one from `legal`.", game=self.game.title)
            )
        if move in self.legal[seat]:
            return move
        if self._cues:
            raise Refusal("illegal_move", tr("Not just now: follow the guide for this one."))
        scene = Scene(self.deck, self.rules.view(self.state, seat), self.header.names, seat, self.legal[seat])
        code = "illegal_move" if self.legal[seat] else "not_your_turn"
        raise Refusal(code, self.game.wording.why_not(scene, move))

    def advance(self, seat: int | None, move: Move, *, auto: bool = False) -> list[Event]:
        """Make a legal move, or a timer's when `seat` is None. An `auto` move is made in a person's place."""
        events = self.rules.apply(self.state, seat, move)
        if self._cues and seat is not None:
            del self._cues[0]
        before, self.legal = self.legal, self._legal_moves()
        for other, legal in enumerate(self.legal):
            if legal and (other == seat or legal != before[other]):
                self.prompts[other] += 1
                self.asked_at[other] = len(self.steps)
        self.steps.append(records.encode(records.Step(seat, move, events, self.state, self.prompts, auto)))
        if events:
            for other, bot in self._bots.items():
                bot.observe(self.rules.view(self.state, other), events)
        return events

    def has_deadline(self) -> bool:
        """Whether a timer is running that will answer for those who do not."""
        return any(timer.name in self.game.deadlines for timer in self.rules.timers(self.state))

    def has_window(self) -> bool:
        """Whether the rivals have been asked a question that they may leave unanswered."""
        return any(self.rules.default_answer(self.state, seat) for seat in range(len(self.prompts)))

    def fresh_prompts(self) -> list[int]:
        """The numbers under which the open questions would be asked again."""
        return [prompt + bool(legal) for prompt, legal in zip(self.prompts, self.legal, strict=True)]

    def resume_with(self, seated: Sequence[Member]) -> None:
        if self.header.bots is None:  # the first release did not keep them
            self.header.bots = [member.bot for member in seated]
        self.raise_prompts([member.prompt for member in seated])

    def raise_prompts(self, least: Sequence[int]) -> None:
        self.prompts = [max(pair) for pair in zip(self.prompts, least, strict=True)]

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

    def _read(self, line: bytes) -> records.Step:
        return records.read_step(line, self.game.state_type, self.game.event_type)
