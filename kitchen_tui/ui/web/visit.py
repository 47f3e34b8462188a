"""One browser's time at a table. It outlasts a connection, so a reload or a drop loses nothing."""

import asyncio
from collections.abc import Sequence
from math import inf, isfinite
from typing import Any

from kitchen_tui.games.api import Event
from kitchen_tui.games.phrases import moved_for
from kitchen_tui.present import commands
from kitchen_tui.present.board.presenter import Asked, BoardPresenter, Happening
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Menu
from kitchen_tui.present.log import Note
from kitchen_tui.present.news import News, Remark, Wanted
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.table import TablePresenter
from kitchen_tui.table.client.client import Client, join_on
from kitchen_tui.table.client.joining import Moved
from kitchen_tui.table.client.party import Party
from kitchen_tui.table.client.services import Services
from kitchen_tui.table.protocol.messages import Destination
from kitchen_tui.text import sentences, tr
from kitchen_tui.ui.web import entrance, screen
from kitchen_tui.ui.web.commands import Learn, OpenDetails
from kitchen_tui.ui.web.device import Browser
from kitchen_tui.ui.web.display import Display
from kitchen_tui.ui.web.lessons import Lessons
from kitchen_tui.ui.web.replay import ReplayPage
from kitchen_tui.ui.web.screen import PageState
from kitchen_tui.ui.web.sketch import Sketch
from net.errors import Refusal
from net.guests.run import Ending
from net.link import Link
from net.web.messages import Input, Press
from net.web.site import Page

ANSWER_TIME = 0.2  # seconds; the table is in this process, and answers a move sooner unless it is held up


def _moved(sentence: str, to: Destination) -> Ending:
    """A page that went to a table that is not open yet would be left on the browser's error."""
    return Ending("moved" if to.is_open else "moving", sentence, to.web_url or "")


def _has_status_to_say(board: BoardPresenter, happenings: Sequence[Happening]) -> bool:
    """Whether it is news for this person: a refusal, a question, the guide's words or the ending."""
    scene, state = board.scene, board.state
    if scene is None or not (happenings or state.refusal):
        return False
    return bool(board.items().status().is_refusal or scene.legal or scene.view.outcome or state.reading)


class Visit:
    """Runs a presenter for the browser, draws it after every change, and acts on the page's presses."""

    def __init__(self, services: Services, browser: Browser, identity: str) -> None:
        self.browser = browser
        self._services, self._identity = services, identity
        self.lessons = Lessons(services, browser, self._hear)
        self._display = Display(asyncio.get_running_loop())
        self._state = PageState()
        self._table: TablePresenter | None = None
        self._client: Client | None = None
        self._board: BoardPresenter | None = None  # the one that is showing
        self._replay: ReplayPage | None = None  # it lies over everything else
        self._inputs: asyncio.Queue[Input | None] = asyncio.Queue()  # None only asks for a new picture
        self._is_drawing_due = False
        self._next_drawing: asyncio.TimerHandle | None = None
        self._heard = ("", 0)  # a tab, and the number of its last input
        self._sketch = Sketch(self._perform)
        self._sounds: list[str] = []
        self._ignored: list[str] = []
        self._told: dict[str, Any] = {}
        self._name = ""
        self._wants_record = False

    @property
    def _presenter(self) -> TablePresenter:
        """The one whose screen is showing."""
        presenter = self.lessons.showing or self._table
        assert presenter, "nothing is drawn before the browser has joined"
        return presenter

    async def play(self, page: Page, table: Link, name: str) -> Ending:
        """Serve one connection, until the table or the person ends it. Raises Refusal."""
        try:
            self._client = await join_on(table, name, self._client)
        except Moved as moved:
            return _moved(str(moved), moved.to)
        if self._table is None:
            self._table = TablePresenter(Party(self._client), self.browser)
            self._table.listener = self._hear
        else:
            self._table.rejoin(Party(self._client))
        self._told, self._inputs = {}, asyncio.Queue()
        self._is_drawing_due = False
        self._display.start_afresh()
        self._state.flash = None  # a page that is drawn afresh would show old news as new
        page.on_input = self._inputs.put_nowait
        following, serving = asyncio.create_task(self._table.run()), asyncio.create_task(self._serve(page))
        try:
            await asyncio.wait([following, serving], return_when=asyncio.FIRST_COMPLETED)
            if serving.done():
                serving.result()  # it ends only by a fault
            parting = following.result()
        finally:
            if self._replay:
                self._replay.presenter.pause()
            following.cancel()
            serving.cancel()
            self._draw_in(inf)
            await asyncio.wait([following, serving])
        if parting is None:
            return Ending("left", "")
        if self._table.destination:
            return _moved(parting, self._table.destination)
        return Ending(self._table.parting_code, parting)

    async def _serve(self, page: Page) -> None:
        """All acting and drawing happens here, so a fault in it ends this connection and nothing else."""
        while True:
            message = await self._inputs.get()
            self.lessons.raise_any_fault()
            if message is None:
                self._is_drawing_due = False
                self._draw(page)
            elif page.tab != self._heard[0] or message.number > self._heard[1]:  # or it is sent again
                self._heard = page.tab, message.number
                self._take(message)
                await self._fetch_record()
                self._draw_soon()

    # From the page

    def _take(self, message: Input) -> None:
        self._state.remark = ""
        if isinstance(message, Press):
            if pressed := self._display.judge(message):
                pressed.act()
            else:
                self._ignored.append(message.key)
                self._state.announcement = tr("Too soon: that press did not count.")
        elif (take := self._sketch.fields.get(message.key)) and message.text.strip():
            take(message.text)

    def _perform(self, choice: Choice) -> None:
        presenter = self._presenter
        match choice:
            case OpenDetails() | commands.StartChat():
                presenter.perform(commands.Close())
                self._state.sheet = choice
            case commands.OpenRecord():
                presenter.perform(commands.Close())
                self._state.sheet, self._wants_record = None, True
            case Learn(game):
                table = presenter.session.table
                self.lessons.start(game, table.name_of(table.you))
            case commands.Prefer("sound", on):  # it leaves any sheet as it is
                self.browser.prefer("sound", on)
            case _:
                self._state.sheet = None
                presenter.perform(choice)
        presenter.set_covered(self._state.sheet is not None)

    async def _fetch_record(self) -> None:
        """In a thread, since the table shares this one."""
        if not self._wants_record:
            return
        self._wants_record = False
        state, table = self._state, self._presenter.session.table  # a deal meanwhile makes a new state
        try:
            state.progress = await asyncio.to_thread(
                self._services.guests_progress, self._identity, table.name_of(table.you)
            )
        except Refusal:  # its words name the host's files
            self._presenter.refuse(tr("The host's saved games cannot be read."))
        else:
            state.sheet = commands.OpenRecord()

    # From the presenter

    def _hear(self, news: News) -> None:
        if self._table and self._table.board:
            self.lessons.stop()  # the real game has begun
        if self._presenter.board is not self._board:
            self._show_board(self._presenter.board)
        match news:
            case Remark(text, is_refusal=is_refusal):
                self._state.announcement = text
                self._state.remark = text if is_refusal else ""
            case Wanted():
                self._sounds.append("turn")
        self._draw_soon()

    def _show_board(self, board: BoardPresenter | None) -> None:
        """None for the lobby."""
        if self._board:
            self._board.listener = lambda happenings: None
        self._board, self._state = board, PageState()
        self._presenter.set_covered(False)
        if board:
            board.listener, board.command, board.touch = self._follow_board, self._perform, True
            self._follow_board([Asked()])

    def _follow_board(self, happenings: Sequence[Happening]) -> None:
        board = self._presenter.board
        if board and board.scene:
            events = [it for it in happenings if isinstance(it, Event)]
            said = [self._tell(board, event) for event in events]
            auto = board.scene.auto
            if auto and auto.seat == board.scene.you and (words := moved_for(board.scene, events)):
                self._flash(Note(words, "alarm"))
                said.insert(0, words)
            was_paused, self._state.is_paused = self._state.is_paused, board.state.has_lasting_pause
            if was_paused != self._state.is_paused or _has_status_to_say(board, happenings):
                said.append(board.items().status_after(events))
            if any(said):
                self._state.announcement = sentences(*said)
            outcome = board.scene.view.outcome
            if outcome and board.scene.you in outcome.winners and events:
                self._sounds = ["win"]
        self._draw_soon()

    def _tell(self, board: BoardPresenter, event: Event) -> str:
        """An event in words. A notable one is also flashed, and has a sound."""
        assert board.scene
        line = board.game.wording.tell(board.scene, event)
        if line and line.tone != "plain":
            self._flash(Note(line.text, line.tone))
            self._sounds.append(line.tone)
        return line.text if line else ""

    def _flash(self, note: Note) -> None:
        self._state.flash, self._state.flashes = note, self._state.flashes + 1

    # To the page

    def _draw_soon(self) -> None:
        """The answer to a move changes the page again, so one picture serves for both."""
        if self._board and self._board.awaits_answer:
            self._draw_in(ANSWER_TIME)
        else:
            self._queue_drawing()

    def _queue_drawing(self) -> None:
        if not self._is_drawing_due:
            self._is_drawing_due = True
            self._inputs.put_nowait(None)

    def _draw_in(self, seconds: float) -> None:
        if self._next_drawing:
            self._next_drawing.cancel()
        if isfinite(seconds):  # a little late, so that the change is due
            self._next_drawing = asyncio.get_running_loop().call_later(seconds + 0.02, self._queue_drawing)

    def _draw(self, page: Page) -> None:
        presenter, preferences = self._presenter, self.browser.preferences
        if presenter.session.ended or not (self._table and self._table.session.is_seated):
            return
        if self._state.sheet == commands.StartChat():
            presenter.log.unread = 0
        if presenter.board:
            presenter.board.hints = preferences.hints
        self._follow_replay(presenter)
        if replay := self._replay:
            self._sketch = Sketch(replay.perform, self._sketch)
            root = replay.draw(self._sketch)
            cover: object = replay.sheet, replay.presenter.is_review, id(replay)
        else:
            self._sketch = Sketch(self._perform, self._sketch)
            root = screen.draw(self._sketch, presenter, self._state)
            shape = dialog.shape if isinstance(dialog := presenter.dialog(), Menu) else None
            cover = presenter.opened, shape, self._state.sheet, id(presenter.board)
        self._draw_in(self._sketch.stale_in)
        message = self._display.changes(root, self._sketch, cover)
        about = self._about(page, presenter)
        message |= {field: value for field, value in about.items() if self._told.get(field) != value}
        if self._sounds and preferences.sound:
            message["sounds"] = self._sounds
        if self._ignored:
            message["ignored"] = self._ignored
        self._told, self._sounds, self._ignored = about, [], []
        if message:
            page.send({"type": "draw", **message})

    def _follow_replay(self, presenter: TablePresenter) -> None:
        opened = presenter.dialog()
        if isinstance(opened, LookBack) and self._replay is None:
            self._replay = ReplayPage(opened, self._draw_soon, lambda: presenter.perform(commands.Close()))
        elif self._replay and not isinstance(opened, LookBack):
            self._replay.presenter.pause()
            self._replay, self._state.flash = None, None

    def _about(self, page: Page, presenter: TablePresenter) -> dict[str, Any]:
        """What a `draw` message says besides the elements. Each field is sent when it changes."""
        assert self._table
        table = self._table.session.table
        kept = {"table": page.table_id, "left": "", "settings": self.browser.settings()}
        kept |= {"outOfReach": entrance.out_of_reach(), "rejoinAdvice": ""}
        if table.rejoin_code:
            kept["rejoinAdvice"] = tr(
                "If the table has a new address, open that and type your rejoin code: {code}",
                code=table.rejoin_code,
            )
        # A name that the table gave, such as "Ann 2", is for this table alone. One chosen here stays.
        name, before = table.name_of(table.you), self._name
        self._name, self.browser.name = name, name if before not in ("", name) else self.browser.name
        heard = self._heard[1] if self._heard[0] == page.tab else 0
        return {
            "keep": kept | {"name": self.browser.name or name},
            "heard": heard,
            "title": presenter.title(),
            **self.browser.looks(),
        }
