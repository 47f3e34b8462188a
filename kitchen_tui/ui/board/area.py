"""The one widget that a game is played in."""

from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

from textual import events
from textual.geometry import Offset, Region
from textual.message import Message

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import Scene
from kitchen_tui.table.protocol.messages import Clock, Person
from kitchen_tui.ui.board import status
from kitchen_tui.ui.board.board import board_for
from kitchen_tui.ui.board.cursor import DIRECTIONS, Action, Cursor, Place
from kitchen_tui.ui.board.frame import Frame, Moment
from kitchen_tui.ui.board.keys import Deed, Keys
from kitchen_tui.ui.board.picture import Picture
from kitchen_tui.ui.theme import Theme

SMALLEST = (80, 22)
WIDEST = 170
TALK_ROWS = 4  # the fewest for the log and the status lines
LOG_LINES = 40
PROMPT_ANSWER = 0.03  # seconds in which a table on the same network answers a move

COMMITTING = {"enter", "space", "x", "p"}
HARMLESS = {*DIRECTIONS, *"abcdef0123456789v", "backspace", "tab", "shift+tab"}


class PlayArea(Picture, can_focus=True):
    DEFAULT_CSS = "PlayArea { width: 1fr; height: 1fr; }"

    class Chose(Message):
        def __init__(self, move: Move, prompt: int) -> None:
            super().__init__()
            self.move, self.prompt = move, prompt

    class KeysChanged(Message):
        pass

    def __init__(self, game: Game) -> None:
        super().__init__()
        self.game = game
        self.scene: Scene[Any, Any] | None = None
        self.keys: list[tuple[str, str]] = []
        self.cursor = Cursor()
        self._board = board_for(game, self.cursor)
        self._input = Keys(self)
        self._notes: deque[status.Note] = deque(maxlen=LOG_LINES)  # newest first
        self._people: Sequence[Person] = ()
        self._clocks: Sequence[Clock] = ()
        self._countdown: status.Countdown | None = None
        self._hint: str | None = None
        self._refusal: str | None = None
        self._prompt = 0

    def show(
        self,
        scene: Scene[Any, Any],
        events: Sequence[Event],
        *,
        people: Sequence[Person] = (),
        clocks: Sequence[Clock] = (),
        hint: str | None = None,
        prompt: int = 0,
    ) -> None:
        if self.scene is None and not (hint or scene.view.outcome):
            self._notes.appendleft(status.order_of_play(scene))
        asked = self.scene is None or (prompt, scene.legal) != (self._prompt, self.scene.legal)
        self.scene, self._people, self._hint, self._prompt = scene, people, hint, prompt
        self._board.show(scene, events)
        for event in events:
            if (line := self.game.wording.tell(scene, event)) and not line.fleeting:
                self._notes.appendleft(status.Note(line.text, line.tone))
        if events or asked or clocks != self._clocks:  # the same clocks again are no younger
            self._wind(clocks)
        if events or asked:
            self._refusal = None
        if asked:
            self._input.question_changed(any_moves=bool(scene.legal))
            self._board.ask()
            self.cursor.awake = bool(scene.legal)
            self._point_at_cue()
        self._offer_keys(scene)
        self.redraw()
        self._input.catch_up()

    def note(self, text: str, tone: str = "plain") -> None:
        self._notes.appendleft(status.Note(text, tone))
        self.redraw()

    def refuse(self, text: str) -> None:
        self._input.cancel()
        self._refusal = text
        self.redraw()

    def clear_log(self) -> None:
        self._notes.clear()
        self.redraw()

    def restyle(self) -> None:
        self.redraw()

    def urgent(self) -> None:
        if self.scene and self._board.urgent:
            self._press("urgent", partial(self._act, self._board.urgent), commits=True)

    def _wind(self, clocks: Sequence[Clock]) -> None:
        shown = [clock for name in (*self._board.clocks, "turn") for clock in clocks if clock.name == name]
        self._clocks = clocks
        self._countdown = status.Countdown(shown[0].seconds, Moment(shown[0].left)) if shown else None

    def _offer_keys(self, scene: Scene[Any, Any]) -> None:
        keys = [("arrows", "move"), ("enter", "choose"), ("tab", "panels"), ("v", "dishes")]
        if scene.view.outcome or scene.seat is None:
            del keys[1]
        if keys != self.keys:
            self.keys = keys
            self.post_message(self.KeysChanged())

    def _point_at_cue(self) -> None:
        """In a lesson, the only legal move is the one that the guide asks for."""
        if self._hint and self.scene:
            self._board.goals[:0] = self.scene.legal

    def paint(self) -> Frame | None:
        if self.scene is None or self.size.width < SMALLEST[0] or self.size.height < SMALLEST[1]:
            return None
        frame, board, before = self._paint(self.scene), self._board, self.cursor.place
        goals, board.goals = board.goals, []
        self.cursor.seek(frame.spots, [*goals, before, before[0], *board.home(), *board.panels])
        return frame if self.cursor.place == before else self._paint(self.scene)

    def _paint(self, scene: Scene[Any, Any]) -> Frame:
        theme: Theme = self.app.ui_theme  # type: ignore[attr-defined]
        frame, board = Frame(self.size, theme, self.cursor, self._people, focused=self.has_focus), self._board
        width = min(frame.width, WIDEST)
        whole = Region((frame.width - width) // 2, 0, width, frame.height)
        room = whole.shrink((0, 0, TALK_ROWS, 0))
        talk, last = whole.shrink((board.height(room), 0, 0, 0)).split_horizontal(-1)
        words = self._refusal or self._hint or board.prompt()
        y = status.sentence(frame, talk, scene, words, guide=bool(self._hint), refused=bool(self._refusal))
        status.log(frame, Region(talk.x + 1, talk.y, talk.width - 2, y - talk.y), self._notes)
        board.paint(frame, room)  # after the log, whose oldest line it may borrow
        aside = "" if scene.view.outcome else board.aside()
        status.controls(frame, last, board.buttons(), self._countdown, aside)
        return frame

    def on_focus(self) -> None:
        self.call_next(self.redraw)

    def on_blur(self) -> None:
        self.call_next(self.redraw)

    def on_key(self, event: events.Key) -> None:
        key = "backspace" if event.key == "escape" else event.key.lower()
        if self.frame is None or self.scene is None:
            return
        if key in HARMLESS or (key in COMMITTING and not self.scene.view.outcome):
            event.stop()
            event.prevent_default()
            self._press(key, partial(self._key, key), commits=key in COMMITTING)

    def on_click(self, event: events.Click) -> None:
        if self.frame is None:
            return
        for region, place in self.frame.signs.items():
            if region.contains_point(event.offset):
                self._press("scroll", partial(self._point, place), commits=False)
                return
        if place_clicked := self._place_at(event.offset):
            self._press(f"click {event.offset}", partial(self._choose, place_clicked), commits=True)

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self._wheel(event.offset, 1)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self._wheel(event.offset, -1)

    def _wheel(self, offset: Offset, by: int) -> None:
        if self.frame and (place := self._place_at(offset)) and place[0] in self.cursor.scrolled:
            self.cursor.scrolled[place[0]] += by
            if self.cursor.place[0] == place[0]:  # or it would pull the panel back
                places = [other for other in self.frame.spots if other[0] == place[0]]
                self.cursor.go(places[max(0, min(places.index(self.cursor.place) + by, len(places) - 1))])
            self.redraw()

    def _place_at(self, offset: Offset) -> Place | None:
        spots = self.frame.spots.items() if self.frame else ()
        return next(
            (place for place, spot in spots if not spot.hidden and spot.region.contains(*offset)), None
        )

    def _press(self, key: str, deed: Deed, *, commits: bool) -> None:
        def do() -> None:
            self._refusal = None
            deed()
            if (
                self._input.unanswered
            ):  # painting now would hold the move up, and its answer is painted anyway
                self.redraw_in(PROMPT_ANSWER)
            else:
                self.redraw()

        self._input.press(key, do, commits=commits)

    def _key(self, key: str) -> None:
        asleep, board = not self.cursor.awake, self._board
        button = next((button for button in board.buttons() if button.key == key), None)
        if button:
            self._act(button.action)
        elif key in DIRECTIONS:
            self.cursor.awake = True
            if self.frame and not asleep:
                self.cursor.step(self.frame.spots, key)
        elif key.endswith("tab"):
            self._tab(back=key != "tab")
        elif key == "enter":
            self._choose(self.cursor.place)
        elif key == "v" or (key == "backspace" and board.browsing):
            self.cursor.awake = True
            board.browse()
        else:
            self._act(board.typed(key))

    def _tab(self, *, back: bool) -> None:
        self.cursor.awake = True
        if self.frame and not self.cursor.tab(self.frame.spots, self._board.panels, back=back):
            (self.screen.focus_previous if back else self.screen.focus_next)()

    def _point(self, place: Place) -> None:
        self.cursor.awake = True
        self.cursor.go(place)

    def _choose(self, place: Place) -> None:
        if self.frame and place in self.frame.spots:
            self._point(place)
            self._act(self.frame.spots[place].action)

    def _act(self, action: Action) -> None:
        assert self.scene is not None
        if not isinstance(action, Move):
            if action:
                action()
        elif action in self.scene.legal:
            self._input.sent()
            self.post_message(self.Chose(action, self._prompt))
        elif self._hint:  # a refusal would cover the guide's words
            self._point_at_cue()
        else:
            self._input.cancel()
            self._refusal = self.game.wording.why_not(self.scene, action)
