"""The widget that a game is played in."""

from collections.abc import Sequence
from functools import partial
from math import inf, isfinite
from time import monotonic
from typing import Any, ClassVar

from textual import events
from textual.binding import Binding
from textual.geometry import Offset, Region
from textual.message import Message
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.protocol.messages import Clock, Person
from kitchen_tui.ui.actions import bind
from kitchen_tui.ui.board import curtain
from kitchen_tui.ui.board.actions import (
    BUTTONS,
    DISHES,
    PAGERS,
    Action,
    Browse,
    Cancel,
    Draft,
    RunCommand,
    Select,
    TargetId,
    TurnPage,
)
from kitchen_tui.ui.board.canvas import paint
from kitchen_tui.ui.board.cursor import Cursor, Goal
from kitchen_tui.ui.board.layout import Layout, fits
from kitchen_tui.ui.board.presses import Handler, PressQueue
from kitchen_tui.ui.board.state import WON, Animation, BoardState, Countdown, Note, Pause
from kitchen_tui.ui.theme import Theme

ANSWER_TIME = 0.03  # seconds in which a table on the same network answers a move


class Board(Widget, can_focus=True):
    """Shows the scenes of one match, and turns keys and taps into moves. Each game subclasses it.

    It owns a `BoardState`. After every change it asks the game for a new `Layout`, which says both what to
    paint and what the next key or tap will do.
    """

    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False
    BINDINGS = [
        bind("up", "step('up')", "move", "Move the cursor", "arrows"),
        *(bind(key, f"step('{key}')") for key in ("down", "left", "right")),
        bind("enter", "choose", "choose", "Choose what is under the cursor"),
        bind("space", "main_move", helps="Press the button that is marked Space"),
        bind("tab", "next_panel", "panels", "Go to the next panel"),
        bind("tab", "panel(1)"),  # the same with no label, for when the key bar is needed for other things
        bind("shift+tab", "panel(-1)"),
        bind("backspace,escape", "cancel", helps="Go back from a choice that you have begun"),
        bind("v", "browse", "dishes", "Look at the dishes that have been finished"),
        bind("h", "turn_over", "cards", "At a shared computer: show or hide the cards"),
    ]
    URGENT: ClassVar[list[Binding]] = []  # keys that the app passes on while a dialog or the chat is open
    PANELS: ClassVar[tuple[str, ...]]  # in the order that Tab visits them
    PUBLIC_PANELS: ClassVar[tuple[str, ...]] = ()  # where the cursor's place says nothing about a hand
    CLOCKS: ClassVar[tuple[str, ...]] = ()  # the game's own timers that get a countdown

    class Chose(Message):
        def __init__(self, move: Move, prompt: int) -> None:
            super().__init__()
            self.move, self.prompt = move, prompt

    class Command(Message):
        """One of the commands given to `offer` was pressed."""

        def __init__(self, command: str) -> None:
            super().__init__()
            self.id = command

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.scene: Scene[Any, Any] | None = None
        self.state = BoardState()
        self.laid_out: Layout[Any, Any] | None = None
        self._presses = PressQueue(self.set_timer)
        self._prompt = 0
        self._clocks: Sequence[Clock] = ()
        self._goals: list[Goal] = []  # where the cursor goes once the next layout is known
        self._keyboard: bool | None = None  # whether the last press was a key
        self._next_layout: Timer | None = None
        self._after_pause: Move | None = None

    # What each game supplies

    def lay_out(self, layout: Layout[Any, Any]) -> None:
        raise NotImplementedError

    def home(self, scene: Scene[Any, Any]) -> list[Goal]:
        """Where the cursor is most use for a new prompt, best first."""
        raise NotImplementedError

    def main_move(self, scene: Scene[Any, Any]) -> Move:
        """What Space does. If it is not legal, the player is told why."""
        raise NotImplementedError

    def follow(self, before: Scene[Any, Any], scene: Scene[Any, Any], event: Event) -> None:
        """Start the animation for an event, if it has one."""

    # What the screen tells it

    def show(
        self,
        scene: Scene[Any, Any],
        events: Sequence[Event],
        *,
        people: Sequence[Person] = (),
        clocks: Sequence[Clock] = (),
        hint: str | None = None,
        prompt: int = 0,
        pause: Pause | None = None,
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
        self.scene, self._prompt, state.people, state.hint = scene, prompt, people, hint
        if before and scene.shared and before.seat != scene.seat:
            self._forget_hand()
        if before is None and not (hint or scene.view.outcome):
            seats = len(scene.names)
            order = ", ".join(scene.whom((scene.view.turn + step) % seats) for step in range(seats))
            state.notes.append(Note(f"Order of play: {order}.", "plain"))
        for event in events:
            self.follow(before or scene, scene, event)
            if (line := self.game.wording.tell(scene.overheard().credited(), event)) and not line.fleeting:
                state.notes.append(Note(line.text, line.tone))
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
        if self._after_pause and not pause:
            move, self._after_pause = self._after_pause, None
            self.perform(move)
        self.redraw()
        self._presses.run()

    def offer(self, commands: Sequence[tuple[str, str]]) -> None:
        """The ids and labels of the screen's own commands, which a touch board shows as buttons."""
        self.state.commands = commands
        self.redraw()

    def note(self, text: str, tone: str = "plain") -> None:
        self.state.notes.append(Note(text, tone))
        self.redraw()

    def refuse(self, text: str) -> None:
        self._presses.cancel()
        self.state.refusal = text
        self.redraw()

    def clear_log(self) -> None:
        self.state.notes.clear()
        self.redraw()

    def restyle(self) -> None:
        self.redraw()

    def key_help(self) -> list[Binding]:
        """Every key of this board. Help lists those that have a tooltip."""
        own = [] if type(self).BINDINGS is Board.BINDINGS else type(self).BINDINGS
        return [it for it in (*Board.BINDINGS, *own, *self.URGENT) if isinstance(it, Binding)]

    def start_animation(self, name: str, seconds: float, *subjects: str) -> None:
        self.state.animations[name] = Animation(monotonic(), seconds, subjects)

    def _start_countdown(self, clocks: Sequence[Clock]) -> None:
        shown = [clock for name in (*self.CLOCKS, "turn") for clock in clocks if clock.name == name]
        self._clocks = clocks
        self.state.countdown = Countdown(monotonic() + shown[0].left, shown[0].seconds) if shown else None

    def _start_prompt(self, scene: Scene[Any, Any]) -> None:
        state = self.state
        self._presses.on_prompt(any_moves=bool(scene.legal))
        state.selection = state.draft = None
        state.cursor.forget(BUTTONS)
        keyboard = not self._theme.touch if self._keyboard is None else self._keyboard
        state.cursor.visible = bool(scene.legal) and (keyboard or bool(state.hint))
        if scene.legal:
            state.browsing = None
            # In a lesson, the only legal move is the one that the guide asks for.
            self._goals = [*(scene.legal if state.hint else ()), *self.home(scene)]

    def _forget_hand(self) -> None:
        """The next person at a shared terminal must find no trace of what the last one was weighing up."""
        state, left_at = self.state, self.state.cursor.left_at
        state.cursor, self._goals = Cursor(), []
        state.selection = state.draft = state.browsing = state.refusal = None
        for panel in left_at.keys() & self.PUBLIC_PANELS:
            state.cursor.go(left_at[panel])

    def _clear_remarks(self) -> None:
        """Give the status line back to the game."""
        self.state.refusal = None
        if self.state.selection and not self.state.selection.buttons:
            self.state.selection = None

    # Key or tap -> action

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

    def action_turn_over(self) -> None:
        def turn_over() -> None:
            self.perform((self.scene and curtain.turn_over(self.scene)) or RunCommand("choose_hand"))

        self.press("h", turn_over, commits=True)

    def on_click(self, event: events.Click) -> None:
        if not (self.laid_out and (name := self._target_at(event.offset))):
            return
        action = self.laid_out.targets[name].action
        if isinstance(action, RunCommand):  # it must work while the table is not answering
            self.perform(action)
        else:
            # A double tap may land on the button that has taken the first one's place.
            key = BUTTONS if name[0] == BUTTONS else " ".join(name)
            commits = isinstance(action, Move | Draft)
            self.press(key, partial(self._tap, name), commits=commits, keyboard=False)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event.offset, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event.offset, -1)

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
        cursor.visible = True

    def _go_to_panel(self, by: int) -> None:
        cursor = self.state.cursor
        cursor.visible = True
        if self.laid_out and not cursor.tab(self.laid_out.targets, self.PANELS[::by]):
            (self.screen.focus_previous if by < 0 else self.screen.focus_next)()

    def _choose(self) -> None:
        """The cursor is a selection and its tip says what will happen, so Enter plays a card at once."""
        cursor, layout = self.state.cursor, self.laid_out
        if layout and cursor.visible and (target := layout.targets.get(cursor.at)):
            action = target.action
            if isinstance(action, Select) and len(action.buttons) == 1 and not layout.touch:
                action = action.buttons[0].action
            self.perform(action)
        cursor.visible = True

    def _make_main_move(self) -> None:
        if self.scene:
            self.perform(self.main_move(self.scene))

    def _tap(self, name: TargetId) -> None:
        if self.laid_out and (target := self.laid_out.targets.get(name)):
            if name[0] != PAGERS:
                self.state.cursor.go(name)
                self.state.cursor.visible = bool(self._keyboard or self.state.hint)
            self.perform(target.action)

    def _wheel(self, offset: Offset, by: int) -> None:
        if self.laid_out and (name := self._target_at(offset)):
            panel = [(other, it.hidden) for other, it in self.laid_out.targets.items() if other[0] == name[0]]
            onwards = panel[panel.index((name, False)) :: by]
            if following := next((other for other, hidden in onwards if hidden), None):
                self.perform(TurnPage(following))
                self.redraw()

    def _target_at(self, offset: Offset) -> TargetId | None:
        targets = self.laid_out.targets.items() if self.laid_out else ()
        return next((name for name, it in targets if not it.hidden and it.region.contains(*offset)), None)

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
            case Move() if state.hint:  # a refusal would cover the guide's words
                self._goals = [*scene.legal]
            case Move():
                self._presses.cancel()
                covered = scene.shared and (scene.seat is None or scene.shared.words)
                explainer = self.game.sharing if covered else self.game.wording
                state.selection, state.refusal = None, explainer.why_not(scene, action)
            case Select():
                state.selection, state.draft = action, None
                state.cursor.forget(BUTTONS)
                self._goals = [(BUTTONS, button.id) for button in action.buttons]
            case Draft(move):
                self._goals = [] if state.draft else [move]
                state.selection, state.draft, state.browsing = None, move, None
            case Cancel():
                self._goals = [state.selection.target] if state.selection else self.home(scene)
                state.selection, state.draft, state.browsing = None, None, None
            case Browse(panel, recipe):
                self._goals = [(panel, recipe), panel]
                state.selection, state.browsing, state.cursor.visible = None, panel, bool(self._keyboard)
            case TurnPage(target):
                state.cursor.turn_page(target)
            case RunCommand(command):
                self.post_message(self.Command(command))

    # State -> layout -> paint

    @property
    def _theme(self) -> Theme:
        theme: Theme = self.app.ui_theme  # type: ignore[attr-defined]
        return theme

    def redraw(self) -> None:
        """Lay the board out again, and repaint the pieces that have changed."""
        old, new = self.laid_out, None
        if self.scene and fits(self.size):
            new, cursor = self._new_layout(self.scene), self.state.cursor
            before = cursor.at, cursor.left_at.get(cursor.at[0])
            goals, self._goals = [*self._goals, cursor.at, cursor.at[0]], []
            if not cursor.seek(new.targets, goals):
                cursor.seek(new.targets, [*self.home(self.scene), *self.PANELS])
            if before != (cursor.at, cursor.at):
                new = self._new_layout(self.scene)
        self.laid_out = new
        self._redraw_in(new.stale_in + 0.005 if new else inf)  # a little late, so that the change is due
        if not (old and new) or (old.size, old.theme) != (new.size, new.theme):
            self.refresh()
        elif changed := {region for region, _ in old.pieces.items() ^ new.pieces.items()}:
            self.refresh(*changed)

    def _new_layout(self, scene: Scene[Any, Any]) -> Layout[Any, Any]:
        layout = Layout(scene, self.game.wording, self.state, self.size, self._theme, monotonic())
        self.lay_out(layout)
        return layout

    def _redraw_in(self, seconds: float) -> None:
        if self._next_layout:
            self._next_layout.stop()
        self._next_layout = self.set_timer(seconds, self.redraw) if isfinite(seconds) else None

    def render_line(self, y: int) -> Strip:
        layout = self.laid_out
        if layout is None:
            return Strip.blank(self.size.width, self.rich_style)
        regions: list[Region] = sorted(it for it in layout.pieces if it.y <= y < it.y + it.height)
        strips, x, blank = [], 0, layout.theme.style()
        for region in regions:
            if region.x > x:
                strips.append(Strip.blank(region.x - x, blank))
            strips.append(paint(layout.pieces[region], region.size, layout.theme)[y - region.y])
            x = region.right
        return Strip.join([*strips, Strip.blank(layout.size.width - x, blank)])

    def on_resize(self) -> None:
        self.redraw()

    def on_show(self) -> None:
        self.redraw()
