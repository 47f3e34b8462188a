"""The widget that a game is played in."""

import asyncio
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from time import monotonic
from typing import ClassVar

from textual.message import Message

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import GUIDE, Game
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.table.protocol.messages import Clock, Person
from kitchen_tui.ui.terminal.board import curtain
from kitchen_tui.ui.terminal.board.actions import (
    BUTTONS,
    Action,
    Browse,
    Cancel,
    DraftMove,
    OpenLog,
    ReadOn,
    RunCommand,
    Select,
    TurnPage,
)
from kitchen_tui.ui.terminal.board.controls import Controls
from kitchen_tui.ui.terminal.board.cursor import Cursor
from kitchen_tui.ui.terminal.board.log import LogDialog
from kitchen_tui.ui.terminal.board.state import WON, Countdown, Log, Note, PauseNotice


class Board(Controls):
    """Follows the scenes of one match, and turns actions into moves. Each game subclasses it.

    A game supplies `lay_out`, `cursor_goals` and `main_move`. It may add `animate_event` and
    `withholds_cursor`.
    """

    PUBLIC_PANELS: ClassVar[tuple[str, ...]] = ()  # where the cursor's place says nothing about a hand

    @dataclass
    class Chose(Message):
        move: Move
        prompt: int

    @dataclass
    class Command(Message):
        """One of the commands given to `offer` was pressed."""

        id: str

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._prompt = 0
        self._clocks: Sequence[Clock] = ()
        self._after_pause: Move | None = None
        self._read = asyncio.Event()

    def withholds_cursor(self, scene: AnyScene) -> bool:
        """Whether the cursor must stay away from this prompt until an arrow calls for it."""
        return False

    def animate_event(self, before: AnyScene, scene: AnyScene, event: Event) -> None:
        """Start the animation for an event, if it has one."""

    # What the screen tells it

    def show(
        self,
        scene: AnyScene,
        events: Sequence[Event],
        *,
        people: Sequence[Person] = (),
        clocks: Sequence[Clock] = (),
        hint: str | None = None,
        prompt: int = 0,
        pause: PauseNotice | None = None,
    ) -> None:
        state, before = self.state, self.scene
        if (pause or state.pause) and before and before.view == scene.view:
            # The question stays on show through a pause, so that a choice in progress survives it.
            scene, self._prompt = before if pause else scene, prompt
            self._presses.cancel()
            self._clear_remarks()
        else:
            self._after_pause = None
        state.pause = pause
        prompted = before is None or (prompt, scene.legal) != (self._prompt, before.legal)
        if hint != state.guide_text:
            self._start_step(hint)
        self.scene, self._prompt, state.people = scene, prompt, people
        if before and scene.shared and before.seat != scene.seat:
            self._forget_hand()
        self._record(scene, events)
        for event in events:
            self.animate_event(before or scene, scene, event)
        early = state.held.early_moves(scene)
        state.early_moves = [move for move in early if state.cue is None or move == state.cue.move]
        if events and scene.view.outcome:
            self.start_animation(WON, 2.4)
        if events or prompted or clocks != self._clocks:  # a repeated view must not restart the countdown
            self._start_countdown(clocks)
        if events or prompted:
            self._clear_remarks()
        if prompted:
            self._start_prompt(scene)
        playing = (state.playing or bool(scene.legal)) and not scene.view.outcome
        if playing != state.playing:
            state.playing = playing
            self.refresh_bindings()
        if not pause and (move := self._after_pause or state.held.release(scene)):
            self._after_pause = None
            if prompted or not self._presses.waiting:
                self.perform(move)
        if state.reading:
            self._goals, state.cursor.visible = [(BUTTONS, "next")], not self._theme.touch
        self.redraw()
        self._update_log_dialog()
        self._presses.run()

    def offer(self, commands: Sequence[tuple[str, str]]) -> None:
        """The ids and labels of the screen's own commands, which a touch board shows as buttons."""
        self.state.commands = commands
        self.redraw()

    def note(self, note: Note) -> None:
        self.state.log.add(note)
        self._update_log_dialog()
        self.redraw()

    def refuse(self, text: str) -> None:
        self._presses.cancel()
        self.state.refusal, self.state.held.move = text, None
        self.redraw()

    def recall(self, past: Iterable[tuple[AnyScene, Sequence[Event]]]) -> None:
        """Make the log afresh from every scene so far and its events, as a replay must after a jump."""
        self.state.history, self.state.log = self.game.history(), Log()
        for scene, events in past:
            self._record(scene, events)

    def recall_chat(self, said: Iterable[Note]) -> None:
        """What was said before this game."""
        self.state.log.chat.extend(said)

    def interrupt_history(self) -> None:
        """The link has dropped, so some events may never come."""
        self.state.history.interrupt()

    def mark_chat_read(self) -> None:
        self.state.log.unread = 0
        self.redraw()

    async def wait_until_read(self) -> None:
        """Returns once the learner has asked the guide to go on, or at once if nothing waits to be read."""
        if self.state.reading:
            await self._read.wait()

    def _record(self, scene: AnyScene, events: Sequence[Event]) -> None:
        history, log, seats = self.state.history, self.state.log, len(scene.names)
        if not (history.turns or self.state.guide_text or scene.view.outcome):
            order = ", ".join(scene.whom((scene.view.turn + step) % seats) for step in range(seats))
            log.add(Note(f"Order of play: {order}."))
        turn = history.see(scene, events)
        if events and turn.deeds:
            log.add(Note(*turn.told(), turn.seat, topic=turn))

    def _footnotes(self) -> list[str]:
        """What the board may have had to cut short, for the end of the whole log."""
        history, scene = self.state.history, self.scene
        if scene is None:
            return []
        return history.remarks(scene) or history.reminders(scene, aided=False)

    def _update_log_dialog(self) -> None:
        if isinstance(dialog := self.app.screen, LogDialog) and dialog.is_mounted:
            dialog.update_widgets()

    def _start_step(self, hint: str | None) -> None:
        state = self.state
        state.guide_text, state.cue = hint, self.game.lesson.step(hint)
        state.reading = state.cue is not None and state.cue.seat == GUIDE
        self._read.clear()

    def _start_countdown(self, clocks: Sequence[Clock]) -> None:
        shown = [clock for name in (*self.game.deadlines, "turn") for clock in clocks if clock.name == name]
        self._clocks = clocks
        self.state.countdown = Countdown(monotonic() + shown[0].left, shown[0].seconds) if shown else None

    def _start_prompt(self, scene: AnyScene) -> None:
        state = self.state
        self._presses.on_prompt(any_moves=bool(scene.legal))
        state.selection = state.draft = None
        state.cursor.forget(BUTTONS)
        keyboard = not self._theme.touch if self._keyboard is None else self._keyboard
        state.cursor_withheld = bool(scene.legal) and self.withholds_cursor(scene)
        asked = bool(scene.legal or (state.early_moves and not state.held.move))
        state.cursor.visible = asked and (keyboard or bool(state.guide_text)) and not state.cursor_withheld
        if asked:
            state.browsing = None
            self._goals = [*([] if state.cursor_withheld else self._cued(scene)), *self.cursor_goals(scene)]

    def _cued(self, scene: AnyScene) -> list[Move]:
        """In a lesson, the only move on offer is the one that the guide asks for."""
        return [*(self.state.early_moves or scene.legal)] if self.state.guide_text else []

    def _forget_hand(self) -> None:
        """The next person at a shared terminal must find no trace of what the last one was weighing up."""
        state, left_at = self.state, self.state.cursor.left_at
        state.cursor, self._goals = Cursor(), []
        state.selection = state.draft = state.browsing = state.refusal = None
        for panel in left_at.keys() & self.PUBLIC_PANELS:
            state.cursor.go(left_at[panel])

    # Action -> move

    def perform(self, action: Action | None) -> None:
        state, scene = self.state, self.scene
        assert scene is not None
        match action:
            case Move() if state.pause and action != curtain.turn_over(scene):
                if state.pause.automatic and action in scene.legal:
                    self._after_pause = action
                    self.post_message(self.Command("close_dialogs"))
            case Move() if action in scene.legal or action == curtain.turn_over(scene):
                self._presses.on_move_sent()
                self.post_message(self.Chose(action, self._prompt))
            case Move() if action in state.early_moves:
                state.selection = None
                self.perform(state.held.hold(scene, action))
            case Move() if state.guide_text:  # a refusal would cover the guide's words
                self._goals = [*self._cued(scene)]
            case Move():
                self._presses.cancel()
                covered = scene.shared and (scene.seat is None or scene.shared.words)
                explainer = self.game.sharing if covered else self.game.wording
                state.selection, state.refusal = None, explainer.why_not(scene, action)
            case Select():
                state.selection, state.draft = action, None
                state.cursor.forget(BUTTONS)
                self._goals = [(BUTTONS, button.id) for button in action.buttons]
            case DraftMove(move):
                self._goals = [] if state.draft else [move]
                state.selection, state.draft, state.browsing = None, move, None
            case Cancel():
                self._goals = [state.selection.target] if state.selection else self.cursor_goals(scene)
                state.selection, state.draft, state.browsing = None, None, None
            case Browse(panel, recipe):
                self._goals = [(panel, recipe), panel]
                state.selection, state.browsing, state.cursor.visible = None, panel, bool(self._keyboard)
            case TurnPage(target):
                state.cursor.turn_page(target)
            case OpenLog() if self.screen.is_active:
                self.app.push_screen(LogDialog(state.log, self._footnotes), lambda _: self.redraw())
            case ReadOn():
                state.reading = False
                self._read.set()
            case RunCommand(command):
                self.post_message(self.Command(command))
