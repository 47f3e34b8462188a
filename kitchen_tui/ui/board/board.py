"""What the play area needs from a game's board."""

from abc import ABC, abstractmethod
from collections.abc import Sequence
from importlib import import_module
from typing import Any, ClassVar, Generic, NamedTuple

from textual.geometry import Region

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import D, Scene, V
from kitchen_tui.ui.board.cursor import Action, Cursor, Goal
from kitchen_tui.ui.board.frame import Frame, Moment

BUTTONS = "buttons"  # the status line's panel
PLAYERS = "players"
DISHES = "dishes"


class Button(NamedTuple):
    label: str
    action: Action
    key: str = ""
    tone: str = "accent"


class Board(ABC, Generic[D, V]):
    """Paints a scene, and says what each part of the picture does. It keeps no history of the game."""

    panels: ClassVar[tuple[str, ...]]  # in the order that Tab visits them
    clocks: ClassVar[tuple[str, ...]] = ()  # the game's timers that are worth a countdown
    urgent: ClassVar[Move | None] = None  # the move that cannot wait for a dialog to close

    scene: Scene[D, V]

    def __init__(self, game: Game, cursor: Cursor) -> None:
        self.game, self.cursor = game, cursor
        self.goals: list[Goal] = []  # where the cursor should go at the next paint
        self.browsing = False  # through everyone's finished recipes
        self.won = Moment()

    def show(self, scene: Scene[D, V], events: Sequence[Event]) -> None:
        self.scene = scene
        if events and scene.view.outcome:
            self.won = Moment(2.4)
        for event in events:
            self.witness(event)

    def ask(self) -> None:
        """This seat's question has changed."""
        self.cursor.forget(BUTTONS)
        if self.scene.legal:
            self.browsing = False
            self.goals = self.home()

    def browse(self, first: str | None = None) -> None:
        """Open the finished recipes at one of them or, with none named, open or close them."""
        self.browsing = first is not None or not self.browsing
        self.goals = [(DISHES, first or ""), DISHES, PLAYERS] if self.browsing else self.home()

    def verb(self, move: Action, words: str, otherwise: str = "") -> str:
        """A spot's tip: what Enter does there, if it does anything."""
        return f"Enter: {words}" if move in self.scene.legal else otherwise

    def prompt(self) -> str:
        return self.game.wording.status(self.scene)

    def aside(self) -> str:
        """What is worth reading while the cursor is out of sight and has no tip."""
        return ""

    def typed(self, key: str) -> Action:
        """What a key does when no button has that key."""
        return None

    @abstractmethod
    def witness(self, event: Event) -> None:
        """Start whatever small show an event deserves."""

    @abstractmethod
    def height(self, room: Region) -> int:
        """How many rows to take. The log gets the rest."""

    @abstractmethod
    def paint(self, frame: Frame, room: Region) -> None: ...

    @abstractmethod
    def buttons(self) -> list[Button]: ...

    @abstractmethod
    def home(self) -> list[Goal]:
        """Where the cursor is most use, best first."""


def board_for(game: Game, cursor: Cursor) -> Board[Any, Any]:
    """A game's board is the `BOARD` of the package here that bears its name."""
    board: Board[Any, Any] = import_module(f"{__package__}.{game.name}.board").BOARD(game, cursor)
    return board
