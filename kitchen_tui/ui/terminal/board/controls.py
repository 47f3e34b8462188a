"""Turns a board's keys and taps into actions."""

from functools import partial
from typing import ClassVar

from textual import events, on
from textual.binding import Binding
from textual.geometry import Offset

from kitchen_tui.games.api import Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.ui.terminal.board import curtain
from kitchen_tui.ui.terminal.board.actions import (
    BUTTONS,
    DISHES,
    PAGERS,
    Action,
    Browse,
    Cancel,
    DraftMove,
    OpenLog,
    ReadOn,
    RunCommand,
    Select,
    TargetId,
    TurnPage,
)
from kitchen_tui.ui.terminal.board.presses import Handler, PressQueue
from kitchen_tui.ui.terminal.board.surface import Surface
from kitchen_tui.ui.terminal.keys import bind

ANSWER_TIME = 0.03  # seconds in which a table on the same network answers a move


class Controls(Surface, can_focus=True):
    """Finds in the last layout what a key or a tap stands for, and hands that to `perform`."""

    BINDINGS = [
        bind("up", "step('up')", "move", "Move the cursor", "arrows"),
        *(bind(key, f"step('{key}')") for key in ("down", "left", "right")),
        bind("enter", "choose", "choose", "Choose what is under the cursor"),
        bind("space", "main_move", helps="Press the button that is marked Space"),
        bind("tab", "next_panel", "panels", "Go to the next panel"),
        bind("tab", "panel(1)"),  # the same with no label, for when the key bar is needed for other things
        bind("shift+tab", "panel(-1)"),
        bind("backspace,escape", "cancel", helps="Go back from a choice that is half made"),
        bind("v", "browse", "dishes", "Look at the dishes that have been finished"),
        bind("m", "open_log", helps="Open the log and the chat, to scroll through them"),
        bind("h", "turn_over", "cards", "At a shared computer: show or hide the cards"),
    ]
    URGENT: ClassVar[list[Binding]] = []  # keys that the app passes on while a dialog or the chat is open

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self._presses = PressQueue(self.set_timer)
        self._keyboard: bool | None = None  # whether the last press was a key

    def main_move(self, scene: AnyScene) -> Action:
        """What Space does. If it is not legal, the player is told why."""
        raise NotImplementedError

    def perform(self, action: Action | None) -> None:
        raise NotImplementedError

    def key_help(self) -> list[Binding]:
        """Every key of this board. Help lists those that have a tooltip."""
        own = [] if type(self).BINDINGS is Controls.BINDINGS else type(self).BINDINGS
        return [it for it in (*Controls.BINDINGS, *own, *self.URGENT) if isinstance(it, Binding)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys that the board has no use for are left to the screen."""
        if action == "step" and not self.state.playing:  # a replay steps with left and right
            return all(it.key != parameters[0] for it in Binding.make_bindings(self.screen.BINDINGS))
        shared = bool(self.scene and self.scene.shared and not self.scene.view.outcome)
        if action == "turn_over":
            return shared
        if action == "next_panel" and shared:
            return False
        if action == "cancel":
            return bool(self.state.selection or self.state.draft or self.state.browsing)
        return self.state.playing or action not in ("choose", "main_move", "next_panel")

    def action_step(self, direction: str) -> None:
        self.press(direction, partial(self._step, direction))

    def action_next_panel(self) -> None:
        self.action_panel(1)

    def action_panel(self, by: int) -> None:
        self.press("tab", partial(self._go_to_panel, by))

    def action_choose(self) -> None:
        self.press("enter", self._choose, commits=True)

    def action_main_move(self) -> None:
        self.press("space", self._make_main_move, commits=True)

    def action_cancel(self) -> None:
        self.press("backspace", partial(self.perform, Cancel()))

    def action_browse(self) -> None:
        self.press("v", lambda: self.perform(Cancel() if self.state.browsing else Browse(DISHES)))

    def action_open_log(self) -> None:
        self.perform(OpenLog())

    def action_turn_over(self) -> None:
        def turn_over() -> None:
            self.perform((self.scene and curtain.turn_over(self.scene)) or RunCommand("choose_hand"))

        self.press("h", turn_over, commits=True)

    def on_click(self, event: events.Click) -> None:
        if not (self.laid_out and (name := self._target_at(event.offset))):
            return
        action = self.laid_out.targets[name].action
        if isinstance(action, RunCommand | OpenLog):  # it must work while the table is not answering
            self.perform(action)
        else:
            # A double tap may land on the button that has taken the first one's place.
            key = BUTTONS if name[0] == BUTTONS else " ".join(name)
            commits = isinstance(action, Move | DraftMove | ReadOn)
            self.press(key, partial(self._tap, name), commits=commits, keyboard=False)

    def press(self, key: str, handler: Handler, *, commits: bool = False, keyboard: bool = True) -> None:
        """Run a press's handler in its turn. One that `commits` is dropped if it is doubled or held."""

        def run() -> None:
            self._keyboard = keyboard or not self._theme.touch
            self._clear_remarks()
            handler()
            if self._presses.waiting:  # painting now would hold the move up, and its answer is painted anyway
                self._redraw_in(ANSWER_TIME)
            else:
                self.redraw()

        if self.laid_out:
            self._presses.press(key, run, commits=commits)

    def _step(self, direction: str) -> None:
        cursor = self.state.cursor
        if self.laid_out and cursor.visible:
            cursor.step(self.laid_out.targets, direction)
        elif self.laid_out and self.state.cursor_withheld and not self.state.guide_text:
            cursor.enter(self.laid_out.targets, direction)
        cursor.visible = True

    def _go_to_panel(self, by: int) -> None:
        cursor = self.state.cursor
        cursor.visible = True
        if self.laid_out and not cursor.tab(self.laid_out.targets, self.PANELS[::by]):
            (self.screen.focus_previous if by < 0 else self.screen.focus_next)()

    def _choose(self) -> None:
        """Perform the action under the cursor. A card with only one use is played at once."""
        cursor, layout = self.state.cursor, self.laid_out
        if self.state.cursor_withheld and not cursor.visible:
            self.state.refusal = None if self.state.guide_text else "Choose with the arrows first."
            return
        if layout and cursor.visible and (target := layout.targets.get(cursor.at)):
            match target.action:
                case Select(buttons=[only], at_once=True) if not layout.touch:
                    self.perform(only.action)
                case action:
                    self.perform(action)
        cursor.visible = True

    def _make_main_move(self) -> None:
        if self.scene:
            self.perform(ReadOn() if self.state.reading else self.main_move(self.scene))

    def _tap(self, name: TargetId) -> None:
        if self.laid_out and (target := self.laid_out.targets.get(name)):
            if name[0] != PAGERS:
                self.state.cursor.go(name)
                self.state.cursor.visible = bool(self._keyboard or self.state.guide_text)
            self.perform(target.action)

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _wheel(self, event: events.MouseEvent) -> None:
        by = 1 if isinstance(event, events.MouseScrollDown) else -1
        if self.laid_out and (name := self._target_at(event.offset)):
            panel = [(other, it.hidden) for other, it in self.laid_out.targets.items() if other[0] == name[0]]
            onwards = panel[panel.index((name, False)) :: by]
            if following := next((other for other, hidden in onwards if hidden), None):
                self.perform(TurnPage(following))
                self.redraw()

    def _target_at(self, offset: Offset) -> TargetId | None:
        targets = self.laid_out.targets.items() if self.laid_out else ()
        return next((name for name, it in targets if not it.hidden and it.region.contains(*offset)), None)

    def _clear_remarks(self) -> None:
        """Give the status line back to the game."""
        self.state.refusal = None
        if self.state.selection and not self.state.selection.buttons:
            self.state.selection = None
