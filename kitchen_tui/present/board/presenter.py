"""The state machine of a board: scenes come in, and actions become moves.

`show` takes each scene of a match. When it brings a new question, any choice in progress is dropped.
`perform` takes an action whose press has counted. A move that is legal goes to the table, and one that is
not is explained. Any other action changes only `state`.

A move is *on its way* until the next question or a refusal comes. Meanwhile harmless moves wait in line,
so that quick flips all count on a slow network. Other moves were chosen on a board that is about to
change, so they are ignored, visibly.

After either call, the listener is told what happened, and draws `items()` again.
"""

import asyncio
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import replace
from importlib import import_module
from itertools import islice
from time import monotonic
from typing import Any

from msgspec import Struct

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import GUIDE, Game
from kitchen_tui.games.history import TurnSummary
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.present.board.actions import Action, Browse, Cancel, DraftMove, PassUp, ReadOn, Select
from kitchen_tui.present.board.items import Items
from kitchen_tui.present.board.state import TOO_SOON, WON, BoardState, Countdown, Moment, PauseNotice
from kitchen_tui.present.commands import Close, Command
from kitchen_tui.present.items import Item
from kitchen_tui.present.log import KEPT, Log, Note
from kitchen_tui.present.reactions import SHOWN_FOR, Reacted, Reaction
from kitchen_tui.table.protocol.messages import Clock, Person
from kitchen_tui.text import series, tr

ANSWER_TIMEOUT = 2.0  # seconds to wait for the table before taking moves again


class Asked(Struct, frozen=True):
    """A new question has come, or the last one has gone."""


class HandChanged(Struct, frozen=True):
    """At a shared terminal, another hand or none is on show."""


class Strayed(Struct, frozen=True):
    """In a lesson, a move was tried that the guide did not ask for."""


class Performed(Struct, frozen=True):
    """An action changed the choice in progress. `selection` and `draft` are as they were before it."""

    action: Action
    selection: Select | None
    draft: Move | None


Happening = Asked | HandChanged | Strayed | Performed | Event


class BoardPresenter:
    """Follows one match. `play` sends a move to the table, and `command` takes the table's commands."""

    def __init__(
        self,
        game: Game,
        play: Callable[[Move], object] = lambda move: None,
        command: Callable[[Command], object] = lambda command: None,
    ) -> None:
        self.game, self.play, self.command = game, play, command
        self.scene: AnyScene | None = None
        self.state = BoardState(game.history(), game.held_move())
        self.listener: Callable[[Sequence[Happening]], object] = lambda happenings: None
        self.hints = False  # whether this person has asked for them
        self.touch = False
        self.now: Callable[[], float] = monotonic  # what moments and countdowns are timed by
        self._items_type: type[Items[Any, Any]] = import_module(f"kitchen_tui.present.{game.name}").ITEMS
        self._question: Hashable = None
        self._clocks: Sequence[Clock] = ()
        self._lesson_step: int | None = None
        self._sent: Move | None = None
        self._sent_at: float | None = None
        self._next_moves: deque[Move] = deque()
        self._after_pause: Move | None = None
        self._read = asyncio.Event()
        self._happenings: list[Happening] = []

    def items(self) -> Items[Any, Any]:
        assert self.scene, "nothing is drawn before the first scene"
        is_teaching = self.state.guide_text is not None or self.state.caption is not None
        scene = replace(self.scene, hints=self.hints or is_teaching)
        return self._items_type(self.game, scene, self.state, touch=self.touch)

    @property
    def awaits_answer(self) -> bool:
        return self._sent_at is not None and self.now() - self._sent_at < ANSWER_TIMEOUT

    @property
    def is_at_rest(self) -> bool:
        """Whether no move is on its way, and a press would find no remark or prompt to answer."""
        state = self.state
        has_words = state.refusal or state.selection or state.reading or TOO_SOON in state.moments
        return not (has_words or self.awaits_answer)

    # From the table

    def show(
        self,
        scene: AnyScene,
        events: Sequence[Event] = (),
        *,
        question: Hashable = None,
        people: Sequence[Person] = (),
        clocks: Sequence[Clock] = (),
        cue: int | None = None,
        pause: PauseNotice | None = None,
    ) -> None:
        state, before = self.state, self.scene
        if (pause or state.pause) and before and (before.view, before.seat) == (scene.view, scene.seat):
            # The question stays on show through a pause, so that a choice in progress survives it.
            scene, self._question = before if pause else scene, question
            self._stop_waiting()
            self._clear_remarks()
        else:
            self._after_pause = None
        is_new = before is None or (question, scene.legal) != (self._question, before.legal)
        self.scene, self._question, state.people, state.pause = scene, question, people, pause
        if cue != self._lesson_step:
            self._start_lesson_step(cue)
        if before and before.view.turn != scene.view.turn:
            self._next_moves.clear()  # at a shared terminal they would be made for the next player
        if before and before.seat != scene.seat and (scene.shared or people):  # a replay has no people
            self._forget_hand()
        self._take_events(before or scene, scene, events)
        early = state.held.early_moves(scene)
        state.early_moves = [move for move in early if state.cue is None or move == state.cue.move]
        state.playing = (state.playing or bool(scene.legal)) and not scene.view.outcome
        if events or is_new or clocks != self._clocks:  # a repeated view must not restart the countdown
            self._start_countdown(clocks)
        if events or is_new:
            self._clear_remarks()
        if is_new:
            self._start_question(scene)
        if not pause:
            self._make_waiting_moves(scene)
        self._tell()

    def show_people(self, people: Sequence[Person]) -> None:
        self.state.people = people
        self._tell()

    def show_pause(self, pause: PauseNotice | None) -> None:
        """For a change that comes with no scene: new words, or the table stopping and coming back."""
        self.state.pause = pause
        self._tell()

    def show_hold_up(self, words: str) -> None:
        """They take the status line while this person has no move to make."""
        if words != self.state.hold_up:
            self.state.hold_up = words
            self._tell()

    def refuse(self, text: str) -> None:
        self._stop_waiting()
        self.state.refusal, self.state.held.move = text, None
        self._tell()

    def note(self, note: Note) -> None:
        self.state.log.add(note)
        self._tell()

    def show_reaction(self, name: str, reaction: Reaction) -> None:
        seat = next((person.seat for person in self.state.people if person.name == name), None)
        showing = {reacted.name: reacted for reacted in self.state.reactions_at(self.now())}
        self.state.reactions = showing | {name: Reacted(name, seat, reaction, self.now() + SHOWN_FOR)}
        self._tell()

    def show_to_room(self, *, is_watching: bool, link: str | None) -> None:
        if (is_watching, link) != (self.state.is_watching, self.state.link):
            self.state.is_watching, self.state.link = is_watching, link
            self._tell()

    def offer(self, commands: Sequence[Item]) -> None:
        if commands != self.state.commands:
            self.state.commands = commands
            self._tell()

    def mark_chat_read(self) -> None:
        if self.state.log.unread:
            self.state.log.unread = 0
            self._tell()

    def recall(self, past: Iterable[tuple[AnyScene, Sequence[Event]]]) -> None:
        """Make the log afresh from every scene so far and its events, as a replay must after a jump."""
        self.state.history, self.state.log, self.state.places = self.game.history(), Log(), {}
        self.state.moments.clear()
        scenes = iter(past)
        for scene, events in islice(scenes, 1):  # which gives the order of play
            self._record(scene, events)
        for scene, events in scenes:
            self.state.history.see(scene, events)
        for turn in self.state.history.turns[-KEPT:]:
            self._log_turn(turn)

    def footnotes(self) -> list[str]:
        """What a board may have had to cut short, for the end of the whole log."""
        history, scene = self.state.history, self.scene
        if scene is None:
            return []
        return history.remarks(scene) or history.reminders(scene, aided=False)

    async def wait_until_read(self) -> None:
        """Returns once the learner has asked the guide to go on, or at once if nothing waits to be read."""
        if self.state.reading:
            await self._read.wait()

    def _take_events(self, before: AnyScene, scene: AnyScene, events: Sequence[Event]) -> None:
        self._record(scene, events)
        items = self.items()
        for event in events:
            for name, seconds, subjects in items.moments(before, event):
                self.state.moments[name] = Moment(self.now(), seconds, subjects)
        if events and scene.view.outcome:
            self.state.moments[WON] = Moment(self.now(), 2.4)
        self.state.places = items.places(events)
        self._happenings += events

    def _record(self, scene: AnyScene, events: Sequence[Event]) -> None:
        history, log, seats = self.state.history, self.state.log, len(scene.names)
        if not (history.turns or self.state.guide_text or scene.view.outcome):
            order = [(scene.view.turn + step) % seats for step in range(seats)]
            names = [tr("you") if seat == scene.you else scene.names[seat] for seat in order]
            log.add(Note(tr("Order of play: {names}.", names=series(names))))
        turn = history.see(scene, events)
        if events:
            self._log_turn(turn)

    def _log_turn(self, turn: TurnSummary) -> None:
        if (told := turn.told()).text:
            self.state.log.add(Note(told.text, told.tone, turn.seat, topic=turn))

    def _start_lesson_step(self, number: int | None) -> None:
        state, lesson, self._lesson_step = self.state, self.game.lesson, number
        state.guide_text = None if number is None else lesson.words(number)
        state.cue = lesson.cue(number)
        state.reading = state.cue is not None and state.cue.seat == GUIDE
        self._read.clear()

    def _start_countdown(self, clocks: Sequence[Clock]) -> None:
        shown = [clock for name in (*self.game.deadlines, "turn") for clock in clocks if clock.name == name]
        self._clocks, self.state.countdown = clocks, None
        if shown:
            clock = shown[0]
            self.state.countdown = Countdown(self.now() + clock.left, clock.seconds, clock.name == "turn")

    def _start_question(self, scene: AnyScene) -> None:
        self._sent_at = None
        self.state.drop_choice()
        if scene.legal:
            self.state.browsing = None
        self._happenings.append(Asked())

    def _forget_hand(self) -> None:
        """The next person at a shared terminal must find no trace of what the last one was weighing up."""
        self.state.drop_choice()
        self.state.browsing = self.state.refusal = None
        self._happenings.append(HandChanged())

    def _make_waiting_moves(self, scene: AnyScene) -> None:
        move, self._after_pause = self._after_pause or self.state.held.release(scene), None
        if move and not self.awaits_answer:
            self._try_move(move)
        while self._next_moves and not self.awaits_answer:
            self._try_move(self._next_moves.popleft())

    # From the person

    def perform(self, action: Action | None) -> None:
        state = self.state
        self._clear_remarks()
        state.moments.pop(TOO_SOON, None)
        if isinstance(action, Select | DraftMove | PassUp | Cancel | Browse):
            self._happenings.append(Performed(action, state.selection, state.draft))
        match action:
            case Move() if state.caption:
                pass  # a replay takes no moves
            case Move() if self.awaits_answer and self._can_wait_in_line(action):
                self._next_moves.append(action)
            case Move() if self.awaits_answer:
                self.ignore()
            case Move():
                self._try_move(action)
            case Select():
                state.selection, state.draft = action, None
            case DraftMove(move):
                state.selection, state.draft, state.browsing = None, move, None
            case PassUp():
                state.selection, state.passing_up, state.browsing = None, True, None
            case Cancel() if state.selection:
                state.selection, state.browsing = None, None
            case Cancel():
                state.drop_choice()
                state.browsing = None
            case Browse(panel):
                state.selection, state.browsing = None, panel
            case ReadOn():
                state.reading = False
                self._read.set()
            case Command():
                self.command(action)
        self._tell()

    def remark(self, text: str) -> None:
        """Say why a press did nothing, until the next one."""
        self.state.refusal = text
        self._tell()

    def ignore(self) -> None:
        """Show that a press did not count."""
        self.state.moments[TOO_SOON] = Moment(self.now(), 0.8)
        self._tell()

    def _can_wait_in_line(self, move: Move) -> bool:
        return self.items().is_harmless(move) and move not in (self._sent, *self._next_moves)

    def _try_move(self, move: Move) -> None:
        state, scene = self.state, self.scene
        assert scene is not None
        turns_cards = move == self.items().turn_over()
        if state.pause and not turns_cards:
            if state.pause.automatic and move in scene.legal:
                self._after_pause = move
                self.command(Close())
            else:
                state.moments[TOO_SOON] = Moment(self.now(), 0.8)
        elif move in scene.legal or turns_cards:
            self._sent, self._sent_at = move, self.now()
            self.play(move)
        elif move in state.early_moves:
            state.drop_choice()
            if leading_up := state.held.hold(scene, move):
                self._try_move(leading_up)
        elif state.guide_text:  # a refusal would cover the guide's words
            self._happenings.append(Strayed())
        else:
            self._stop_waiting()
            covered = scene.shared and (scene.seat is None or scene.shared.words)
            explainer = self.game.sharing if covered else self.game.wording
            state.selection, state.refusal = None, explainer.why_not(scene, move)

    def _stop_waiting(self) -> None:
        self._sent_at = None
        self._next_moves.clear()

    def _clear_remarks(self) -> None:
        """Give the status line back to the game."""
        self.state.refusal = None
        if self.state.selection and not self.state.selection.buttons:
            self.state.selection = None

    def _tell(self) -> None:
        happenings, self._happenings = self._happenings, []
        self.listener(happenings)
