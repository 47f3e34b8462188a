"""Lays a board out from its state, and paints it."""

from dataclasses import replace
from math import inf, isfinite
from time import monotonic
from typing import ClassVar

from textual import events, on
from textual.geometry import Region
from textual.strip import Strip
from textual.timer import Timer
from textual.widget import Widget

from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import AnyScene
from kitchen_tui.ui.terminal.board.canvas import paint
from kitchen_tui.ui.terminal.board.cursor import Goal
from kitchen_tui.ui.terminal.board.layout import AnyLayout, Layout, fits
from kitchen_tui.ui.terminal.board.state import Animation, BoardState
from kitchen_tui.ui.terminal.theme import Theme


class Surface(Widget):
    """Owns a `BoardState`. After every change it asks the game for a new `Layout`, and paints it."""

    DEFAULT_CSS = "Surface { width: 1fr; height: 1fr; }"
    ALLOW_SELECT = False
    PANELS: ClassVar[tuple[str, ...]]  # in the order that Tab visits them

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.scene: AnyScene | None = None
        self.state = BoardState(game.history(), game.held_move())
        self.laid_out: AnyLayout | None = None
        self._goals: list[Goal] = []  # where the cursor goes once the next layout is known
        self._next_layout: Timer | None = None

    def lay_out(self, layout: AnyLayout) -> None:
        raise NotImplementedError

    def cursor_goals(self, scene: AnyScene) -> list[Goal]:
        """Where the cursor is most use for a new prompt, best first."""
        raise NotImplementedError

    def start_animation(self, name: str, seconds: float, *subjects: str) -> None:
        self.state.animations[name] = Animation(monotonic(), seconds, subjects)

    @property
    def _theme(self) -> Theme:
        theme: Theme = self.app.ui_theme  # type: ignore[attr-defined]
        return theme

    @property
    def hints(self) -> bool:
        return self._theme.hints or self.state.guide_text is not None

    @on(events.Resize)
    @on(events.Show)
    def redraw(self) -> None:
        """Lay the board out again, and repaint the pieces that have changed."""
        old, new = self.laid_out, None
        if self.scene and fits(self.size):
            new, cursor = self._new_layout(self.scene), self.state.cursor
            was_at, page_was_at = cursor.at, cursor.left_at.get(cursor.at[0])
            goals, self._goals = [*self._goals, cursor.at, cursor.at[0]], []
            if not cursor.seek(new.targets, goals):
                cursor.seek(new.targets, [*self.cursor_goals(self.scene), *self.PANELS])
            if cursor.at != was_at or cursor.at != page_was_at:  # the layout shows both
                new = self._new_layout(self.scene)
        self.laid_out = new
        self._redraw_in(new.stale_in + 0.005 if new else inf)  # a little late, so that the change is due
        if not (old and new) or (old.size, old.theme) != (new.size, new.theme):
            self.refresh()
        elif changed := {region for region, _ in old.pieces.items() ^ new.pieces.items()}:
            self.refresh(*changed)

    def _new_layout(self, scene: AnyScene) -> AnyLayout:
        scene = replace(scene, hints=self.hints)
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

    @on(events.Focus)
    @on(events.Blur)
    def _follow_focus(self, event: events.Event) -> None:
        self.state.has_keys = isinstance(event, events.Focus)
        self.redraw()
