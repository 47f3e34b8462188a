"""The page of a finished game's replay and review. It takes the table's place until it is closed."""

from collections.abc import Callable

from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item
from kitchen_tui.present.replay.commands import OpenReplayMenu
from kitchen_tui.present.replay.opening import LookBack
from kitchen_tui.present.replay.presenter import ReplayPresenter
from kitchen_tui.text import tr
from kitchen_tui.ui.web import screen, sheets
from kitchen_tui.ui.web.board import BoardView
from kitchen_tui.ui.web.commands import OpenDetails
from kitchen_tui.ui.web.elements import Element, element, typed_text
from kitchen_tui.ui.web.sketch import Sketch


class ReplayPage:
    """`changed` asks for a new picture, and `close` for the table again."""

    def __init__(self, opened: LookBack, changed: Callable[[], object], close: Callable[[], object]) -> None:
        self.presenter = ReplayPresenter(opened, self.perform, key_for=lambda choice: "")
        self.presenter.board.touch = True
        self.presenter.start()
        self.presenter.listener = changed
        self.sheet: commands.Open | None = None
        self._close = close

    def perform(self, choice: Choice) -> None:
        match choice:
            case OpenReplayMenu() | OpenDetails():
                self.presenter.pause()  # nothing should go by behind a sheet
                self.sheet = choice
            case commands.Close():
                self.sheet = None
            case commands.Leave():
                self._close()
            case _:
                if not any(row.stays_open and row.choice == choice for row in self.presenter.menu().items):
                    self.sheet = None
                self.presenter.perform(choice)

    def draw(self, sketch: Sketch) -> Element:
        presenter, playback = self.presenter, self.presenter.playback
        board, items = BoardView(sketch, presenter.board, may_react=False), presenter.board.items()
        sheet = self._sheet(sketch, board)
        close = Item("leave", tr("Close"), commands.Leave())
        title = presenter.title(is_narrow=False)
        header = element(
            "header",
            element("h1.unseen", typed_text(title)),
            board.scores(),
            sketch.item_button("leave replay", "key" if sheet else "key.close", close),
            key="header",
        )
        place = element(
            "p.progress",
            typed_text(title),
            element("span", presenter.place(is_narrow=False)),
            key="progress",
            style=f"--played:{100 * playback.step // max(playback.last, 1)}%",
        )
        log = element(
            "section.talk", screen.lines(sketch, items.state.log.notes), key="talk", aria_label=tr("Log")
        )
        # A screen reader could not keep up with a replay that plays by itself.
        announcement = "" if playback.is_playing else items.status().words
        phase = "over" if items.view.outcome else "playing"
        view = "face-up" if items.scene.hands else "seated"
        return element(
            f"div.page.board.looking-back.{presenter.replay.game.name}.{phase}.{view}",
            header,
            element("main", board.panels(), key="board", inert="" if sheet else None),
            element("footer", place, board.foot(), key="footer"),
            log,
            sheet,
            element("p.unseen", announcement, key="announcement", role="status"),
            key="root",
        )

    def _sheet(self, sketch: Sketch, board: BoardView) -> Element | None:
        if self.sheet == OpenDetails():
            return sheets.sheet(sketch, "details", tr("Scores and dishes"), board.details(), tr("Close"))
        if self.sheet:
            menu = self.presenter.menu()
            return sheets.sheet(
                sketch, "replay", menu.title, sheets.rows(sketch, "replay", menu.items), menu.out
            )
        return None
