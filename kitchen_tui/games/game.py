"""What a game hands to the rest of the program. Each game's `game.py` fills in one `Game`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from kitchen_tui.games.api import Event, Move, Rules, Standing
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.history import History
from kitchen_tui.games.options import Option, Settings
from kitchen_tui.games.scene import AnyScene, EventText
from kitchen_tui.games.sharing import Sharing

if TYPE_CHECKING:
    from kitchen_tui.games.decks.draft import Draft
    from kitchen_tui.games.decks.preview import Preview

SEATS = range(2, 7)
LEARNER, GUIDE = 0, 1  # the seats in a lesson


class Bot(Protocol):
    def observe(self, view: Any, events: Sequence[Event]) -> None:
        """See the deal, and then every update that a person in this seat would be sent."""

    def choose(self, view: Any, legal: Sequence[Move]) -> Move: ...


class Wording(Protocol):
    """A game's sentences. They are made from a scene alone, so they cannot tell a secret."""

    def status(self, scene: AnyScene) -> str:
        """Whose turn it is and what this seat can do; at the end, who won and why."""

    def is_choice(self, scene: AnyScene) -> bool:
        """Whether this seat has something to decide, and can do more than hurry the game along."""

    def tell(self, scene: AnyScene, event: Event) -> EventText | None:
        """An event, given the scene that it led to."""

    def why_not(self, scene: AnyScene, move: Move) -> str:
        """Why a move is not among the legal ones."""

    def holding(self, scene: AnyScene) -> str:
        """This seat's own cards, on one line."""

    def score(self, standing: Standing) -> str: ...


class Typing(Protocol):
    """A game played by typed words, for the line mode."""

    HELP: list[str]

    def answer(self, scene: AnyScene, typed: str) -> Move | list[str] | None:
        """The move that was typed, or lines that answer it, or None if it is not this game's word."""

    def briefing(self, scene: AnyScene) -> list[str]:
        """What to say when this seat gets a new question."""

    def spell(self, scene: AnyScene, move: Move) -> str:
        """What to type for a move."""


class Cue(NamedTuple):
    """The next move of a lesson, and what the guide says until it is made.

    Cues in a row that say the same are one step for the learner.
    """

    seat: int
    move: Move
    say: str
    by_name: bool = False  # the learner must find it, with no cursor to point the way


@dataclass(frozen=True)
class Lesson:
    """A guided game on the default deck."""

    settings: Settings
    deal: Callable[[Any], Any]  # rules -> state
    cues: Sequence[Cue]
    closing: str

    def step(self, words: str | None) -> Cue | None:
        """The last of the cues that a view's `hint` stands for."""
        return next((cue for cue in reversed(self.cues) if cue.say == words), None)


class Aid(NamedTuple):
    """A help that the controller can give a player. Their screen draws it; the rules do not change."""

    label: str
    help: str


@dataclass(frozen=True)
class Game:
    """Everything that the table and the screens need from one game."""

    name: str
    title: str
    blurb: str
    options: Sequence[Option]
    default_deck: str

    # What decodes this game's data; the last two are unions.
    deck_type: Any
    state_type: Any
    view_type: Any
    move_type: Any
    event_type: Any

    build_deck: Callable[["Draft"], Any]
    needs_type: type  # how a deck file writes a recipe's needs; it tells the game of a file that names none
    preview: Callable[[Any], "Preview"]
    rules: Callable[[Any, Settings], Rules[Any, Any]]  # deck, settings
    bot: Callable[[str, Any, int, Random], Bot]  # level, deck, seat, its own random numbers
    fits_deck: Callable[[AnyScene, Sequence[Event]], bool]  # whether they name only its pieces
    wording: Wording
    typing: Typing
    history: Callable[[], History[Any, Any]]
    lesson: Lesson
    bot_delays: Mapping[str, float]  # a bot's seconds before each move, at each of PACES
    held_move: Callable[[], HeldMove[Any, Any]] = HeldMove
    sharing: Sharing[Any, Any] = field(default_factory=Sharing)
    deadlines: tuple[str, ...] = ()  # its own timers that answer for a player who does not
    aid: Aid | None = None
    suggest: Callable[[Settings, int], Settings] | None = None  # the changes that would suit this many seats
