"""The board widget: it paints a layout, and finds in it what a key or a tap stands for."""

from collections.abc import Iterator, Sequence
from functools import partial
from math import inf, isfinite
from typing import Any, ClassVar

from textual import events, on
from textual.binding import Binding
from textual.geometry import Offset, Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from kitchen_tui.games.api import Move
from kitchen_tui.present.board.actions import (
    BUTTONS,
    DISHES,
    Action,
    Browse,
    Cancel,
    DraftMove,
    Select,
    TargetId,
)
from kitchen_tui.present.board.items import Items
from kitchen_tui.present.board.presenter import (
    Asked,
    BoardPresenter,
    HandChanged,
    Happening,
    Performed,
    Strayed,
)
from kitchen_tui.present.commands import OpenHands, OpenLog
from kitchen_tui.present.presses import Control
from kitchen_tui.text import mark, tr
from kitchen_tui.ui.terminal.board.canvas import paint
from kitchen_tui.ui.terminal.board.cursor import Cursor, Goal
from kitchen_tui.ui.terminal.board.layout import LANDSCAPE, AnyLayout, Layout, fits
from kitchen_tui.ui.terminal.board.target import PAGERS, TurnPage
from kitchen_tui.ui.terminal.board.television import frame
from kitchen_tui.ui.terminal.keys import bind
from kitchen_tui.ui.terminal.themed_app import ThemedApp

ANSWER_TIME = 0.03  # seconds in which a table on the same network answers a move


class Board(Widget, can_focus=True):
    """After every change it asks the game for a new `Layout`, and repaints the pieces that differ.

    A game's subclass supplies its two layouts and `cursor_goals`, and may add keys of its own.
    """

    app: ThemedApp
    DEFAULT_CSS = "Board { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False
    BINDINGS = [
        bind("up", "step('up')", mark("move"), mark("Move the cursor"), mark("arrows")),
        *(bind(key, f"step('{key}')") for key in ("down", "left", "right")),
        bind("enter", "choose", mark("choose"), mark("Choose what is under the cursor")),
        bind("space", "main_move", helps=mark("Press the button that is marked Space")),
        bind("tab", "next_panel", mark("panels"), mark("Go to the next panel")),
        bind("tab", "panel(1)"),  # the same with no label, for when the key bar is needed for other things
        bind("shift+tab", "panel(-1)"),
        bind("backspace,escape", "cancel", helps=mark("Go back from a choice that is half made")),
        bind("v", "browse", mark("dishes"), mark("Look at the dishes that have been finished")),
        bind("m", "open_log", helps=mark("Open the log and the chat, to scroll through them")),
        bind("h", "turn_over", mark("cards"), mark("At a shared computer: show or hide the cards")),
    ]
    URGENT: ClassVar[list[Binding]] = []  # keys that the app passes on while a dialog or the chat is open
    PANELS: ClassVar[tuple[str, ...]]  # in the order that Tab visits them
    PUBLIC_PANELS: ClassVar[tuple[str, ...]] = ()  # where the cursor's place says nothing about a hand

    def __init__(self, presenter: BoardPresenter) -> None:
        super().__init__()
        self.presenter = presenter
        self.cursor = Cursor()
        self.laid_out: AnyLayout | None = None
        self._goals: list[Goal] = []  # where the cursor goes once the next layout is known
        self._jumps = 0  # how often the game, and not an arrow, has moved the cursor
        self._has_keys = True  # false while the chat or the Menu button has them
        self._keyboard: bool | None = None  # whether the last press was a key
        self._next_layout: Timer | None = None

    # What each game says

    def lay_out(self, layout: AnyLayout) -> None:
        raise NotImplementedError

    def lay_out_television(self, layout: AnyLayout) -> None:
        raise NotImplementedError

    def cursor_goals(self, items: Items[Any, Any]) -> list[Goal]:
        """Where the cursor is most use for a new question, best first."""
        raise NotImplementedError

    def withholds_cursor(self, items: Items[Any, Any]) -> bool:
        """Whether the cursor must stay away from this question until an arrow calls for it."""
        return False

    def key_actions(self, items: Items[Any, Any]) -> dict[str, Action]:
        """What the keys that answer a question would do now."""
        return {"space": items.main_action(), "h": items.turn_over() or OpenHands()}

    # Following the presenter

    def on_mount(self) -> None:
        self.presenter.listener = self._follow
        if self.presenter.scene:
            self._follow([Asked()])

    def on_unmount(self) -> None:
        self.presenter.listener = lambda happenings: None
        self.app.presses.forget(self)

    def _follow(self, happenings: Sequence[Happening]) -> None:
        if self.presenter.scene is None or not self.is_attached:  # bots play on while the app closes
            return
        for happening in happenings:
            self.move_cursor_for(happening)
        if self.presenter.state.reading:
            self._goals, self.cursor.visible = [(BUTTONS, "next")], not self.app.ui_theme.touch
        if self.presenter.awaits_answer and not happenings:
            # Painting now would hold the move up, and its answer is painted anyway.
            self._redraw_in(ANSWER_TIME)
        else:
            self.redraw()

    def move_cursor_for(self, happening: Happening) -> None:
        cursor = self.cursor
        match happening:
            case Asked():
                self._start_question()
            case Strayed():
                self._goals = [*self._cued()]
            case HandChanged():  # the next person must find no trace of what the last one was weighing up
                self.cursor, self._goals = Cursor(), []
                for panel in cursor.left_at.keys() & self.PUBLIC_PANELS:
                    self.cursor.go(cursor.left_at[panel])
            case Performed(Select(buttons=buttons)):
                cursor.forget(BUTTONS)
                self._goals = [(BUTTONS, button.id) for button in buttons]
            case Performed(DraftMove(move), draft=None):
                self._goals = [move]
            case Performed(DraftMove()):
                pass  # it stays among the tiles that are being changed
            case Performed(Browse(panel, recipe)):
                self._goals, cursor.visible = [(panel, recipe), panel], bool(self._keyboard)
            case Performed(Cancel(), selection=Select(target)):
                self._goals = [target]
            case Performed():
                self._goals = self.cursor_goals(self._items())

    def _start_question(self) -> None:
        items, cursor = self._items(), self.cursor
        state, legal = items.state, items.scene.legal
        keyboard = not self.app.ui_theme.touch if self._keyboard is None else self._keyboard
        asked = bool(legal or (state.early_moves and not state.held.move))
        cursor.forget(BUTTONS)
        cursor.withheld = bool(legal) and self.withholds_cursor(items)
        cursor.visible = asked and (keyboard or bool(state.guide_text)) and not cursor.withheld
        if asked:
            self._goals = [*([] if cursor.withheld else self._cued()), *self.cursor_goals(items)]
        self.refresh_bindings()

    def _cued(self) -> Sequence[Move]:
        """In a lesson, the only move on offer is the one that the guide asks for."""
        state, scene = self.presenter.state, self.presenter.scene
        return (state.early_moves or scene.legal) if scene and state.guide_text else ()

    # Painting

    def _items(self) -> Items[Any, Any]:
        theme = self.app.ui_theme
        self.presenter.hints = theme.hints
        self.presenter.touch = theme.touch or 0 < self.size.width < LANDSCAPE.width
        return self.presenter.items()

    @on(events.Resize)
    @on(events.Show)
    def redraw(self) -> None:
        can_draw = self.presenter.scene and fits(self.size)
        new = self._lay_out_around_cursor(self._items()) if can_draw else None
        self.app.presses.show(self, self._controls(new) if new else ())
        self._put_up(new)

    def _redraw_cursor(self, old: AnyLayout) -> None:
        """Only the cursor has moved, so the items stand. So do the controls, unless it turned a page."""
        jumps = self._jumps
        new = self._lay_out_around_cursor(old.items)
        if (new.targets, self._jumps) != (old.targets, jumps):
            self.app.presses.show(self, self._controls(new))
        self._put_up(new)

    def _put_up(self, new: AnyLayout | None) -> None:
        old, self.laid_out = self.laid_out, new
        self._redraw_in(new.stale_in + 0.005 if new else inf)  # a little late, so that the change is due
        if not (old and new) or (old.size, old.theme) != (new.size, new.theme):
            self.refresh()
        elif changed := {region for region, _ in old.pieces.items() ^ new.pieces.items()}:
            self.refresh(*changed)

    def _lay_out_around_cursor(self, items: Items[Any, Any]) -> AnyLayout:
        layout, cursor = self._new_layout(items), self.cursor
        was_at, page_was_at = cursor.at, cursor.left_at.get(cursor.at[0])
        goals, self._goals = [*self._goals, cursor.at, cursor.at[0]], []
        if not cursor.seek(layout.targets, goals):
            cursor.seek(layout.targets, [*self.cursor_goals(items), *self.PANELS])
        if cursor.at != was_at:
            self._jumps += 1
        return layout if cursor.at == was_at == page_was_at else self._new_layout(items)

    def _new_layout(self, items: Items[Any, Any]) -> AnyLayout:
        layout = Layout(
            items, self.cursor, self.size, self.app.ui_theme, self.presenter.now(), has_keys=self._has_keys
        )
        if frame.is_on(layout):
            self.lay_out_television(layout)
        else:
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

    @on(events.Focus)
    @on(events.Blur)
    def _follow_focus(self, event: events.Event) -> None:
        self._has_keys = isinstance(event, events.Focus)
        self.redraw()

    # Presses

    def _controls(self, layout: AnyLayout) -> Iterator[Control]:
        """A tap finds a target by its region. Enter finds it by the cursor, so a jump makes them all new."""
        items = layout.items
        for name, target in layout.targets.items():
            if isinstance(target.action, TurnPage):
                yield Control(target.region, PAGERS, harmless=True, wait=0)
                continue
            if not target.hidden:
                yield items.control(target.region, target.action, target.verb)
            yield items.control((name, self._jumps), self._entered(target.action), target.verb)
        for key, action in self.key_actions(items).items():
            yield items.control(key, action)

    def _entered(self, action: Action | None) -> Action | None:
        """What Enter does on a target. A card with only one use is played at once."""
        match action:
            case Select(buttons=[only], at_once=True) if not self.presenter.touch:
                return only.action
        return action

    def press_key(self, key: str) -> None:
        """One of the `key_actions`."""
        if self.laid_out:
            self._judge_key(key, self.key_actions(self.laid_out.items)[key])

    def press_target(self, name: TargetId) -> None:
        """As Enter would, with the cursor on it."""
        target = self.laid_out.targets.get(name) if self.laid_out else None
        if target and not isinstance(target.action, TurnPage):
            self._judge_key((name, self._jumps), self._entered(target.action))

    def press_shortcut(self, action: Action) -> None:
        """For a key that can mean nothing else."""
        if self.laid_out:
            self._keyboard = True
            self.app.presses.shortcut(partial(self._act, action))

    def _judge_key(self, place: object, action: Action | None) -> None:
        self._keyboard = True
        self.app.presses.key(self, place, partial(self._act, action))

    def _act(self, action: Action | None, counts: bool) -> None:
        if counts:
            self.presenter.perform(action)
        else:
            self.presenter.ignore()

    def on_click(self, event: events.Click) -> None:
        self.tap(event.offset)

    def tap(self, offset: Offset) -> None:
        if not (self.laid_out and (name := self._target_at(offset))):
            return
        target, cursor = self.laid_out.targets[name], self.cursor
        self._keyboard = not self.app.ui_theme.touch
        if not self.app.tap_counts(self, target.region):
            self.presenter.ignore()
        elif isinstance(target.action, TurnPage):
            cursor.turn_page(target.action.target)
            self.redraw()
        else:
            if name[0] in self.PANELS:
                cursor.go(name)
                cursor.visible = self._keyboard or bool(self.presenter.state.guide_text)
            self.presenter.perform(target.action)

    @on(events.MouseScrollDown)
    @on(events.MouseScrollUp)
    def _wheel(self, event: events.MouseEvent) -> None:
        by = 1 if isinstance(event, events.MouseScrollDown) else -1
        if self.laid_out and (name := self._target_at(event.offset)):
            panel = [(other, it.hidden) for other, it in self.laid_out.targets.items() if other[0] == name[0]]
            onwards = panel[panel.index((name, False)) :: by]
            if following := next((other for other, hidden in onwards if hidden), None):
                self.cursor.turn_page(following)
                self.redraw()

    def _target_at(self, offset: Offset) -> TargetId | None:
        targets = self.laid_out.targets.items() if self.laid_out else ()
        return next((name for name, it in targets if not it.hidden and it.region.contains(*offset)), None)

    # Keys

    def key_help(self) -> list[Binding]:
        """Every key of this board. Help lists those that have a tooltip."""
        own = [] if type(self).BINDINGS is Board.BINDINGS else type(self).BINDINGS
        return [it for it in (*Board.BINDINGS, *own, *self.URGENT) if isinstance(it, Binding)]

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Keys that the board has no use for are left to the screen."""
        state, scene = self.presenter.state, self.presenter.scene
        if action == "step" and not state.playing:  # a replay steps with left and right
            return all(it.key != parameters[0] for it in Binding.make_bindings(self.screen.BINDINGS))
        shared = bool(scene and scene.shared and not scene.view.outcome)
        if action == "turn_over":
            return shared
        if action == "next_panel" and shared:
            return False
        if action == "cancel":
            return state.is_choosing
        return state.playing or action not in ("choose", "main_move", "next_panel")

    def action_step(self, direction: str) -> None:
        cursor = self.cursor
        if self.laid_out and cursor.visible:
            cursor.step(self.laid_out.targets, direction)
        elif self.laid_out and cursor.withheld and not self.presenter.state.guide_text:
            cursor.enter(self.laid_out.targets, direction)
        self._show_cursor()

    def action_next_panel(self) -> None:
        self.action_panel(1)

    def action_panel(self, by: int) -> None:
        if self.laid_out and not self.cursor.tab(self.laid_out.targets, self.PANELS[::by]):
            (self.screen.focus_previous if by < 0 else self.screen.focus_next)()
        self._show_cursor()

    def _show_cursor(self) -> None:
        self._keyboard = self.cursor.visible = True
        old = self.laid_out
        if old and self.presenter.is_at_rest and (old.size, old.theme) == (self.size, self.app.ui_theme):
            self._redraw_cursor(old)
        else:
            self.presenter.perform(None)  # like any press, it gives the status line back to the game

    def action_choose(self) -> None:
        if self.cursor.visible:
            self.press_target(self.cursor.at)
        elif not self.cursor.withheld:
            self._show_cursor()
        elif not self.presenter.state.guide_text:
            self.presenter.remark(tr("Choose with the arrows first."))

    def action_main_move(self) -> None:
        self.press_key("space")

    def action_turn_over(self) -> None:
        self.press_key("h")

    def action_cancel(self) -> None:
        self.press_shortcut(Cancel())

    def action_browse(self) -> None:
        self.press_shortcut(Cancel() if self.presenter.state.browsing else Browse(DISHES))

    def action_open_log(self) -> None:
        self.press_shortcut(OpenLog())
