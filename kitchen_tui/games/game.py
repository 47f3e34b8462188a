"""What a game hands to the rest of the program. Each game's `game.py` fills in one `Game`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from kitchen_tui.games.api import Event, Move, Rules, Standing
from kitchen_tui.games.held_move import HeldMove
from kitchen_tui.games.history import History
from kitchen_tui.games.options import Option, Settings
from kitchen_tui.games.review import Reviewer
from kitchen_tui.games.scene import AnyScene, EventText
from kitchen_tui.games.sharing import Sharing
from kitchen_tui.text import tr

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


@dataclass(frozen=True)
class Typing:
    """A game played by typed words, for the line mode."""

    # The move that was typed, or lines that answer it, or None if it is not this game's word.
    answer: Callable[[AnyScene, str], Move | list[str] | None]
    briefing: Callable[[AnyScene], list[str]]  # what to say when this seat gets a new question
    spell: Callable[[AnyScene, Move], str]  # what to type for a move
    help_lines: Callable[[], list[str]]


class Cue(NamedTuple):
    """The next move of a lesson, and what the guide says until it is made."""

    seat: int
    move: Move
    english: str
    by_name: bool = False  # the learner must find it, with no cursor to point the way
    goes_on: bool = False  # the next cue belongs to the same step

    @property
    def say(self) -> str:
        return tr(self.english)


def one_step(seat: int, english: str, *moves: Move) -> list[Cue]:
    """Several moves that are one step for the learner."""
    return [*(Cue(seat, move, english, goes_on=True) for move in moves[:-1]), Cue(seat, moves[-1], english)]


@dataclass(frozen=True)
class Lesson:
    """A guided game on the default deck.

    A step's number is the index of its last cue, and the closing words come one past the last of all.
    """

    settings: Settings
    deal: Callable[[Any], Any]  # rules -> state
    cues: Sequence[Cue]
    english_closing: str

    @property
    def closing(self) -> str:
        return tr(self.english_closing)

    def step_after(self, moves: int) -> int:
        """The number of the step that is under way once so many moves have been made."""
        ends = (number for number, cue in enumerate(self.cues) if number >= moves and not cue.goes_on)
        return next(ends, len(self.cues))

    def cue(self, number: int | None) -> Cue | None:
        """What a view's `cue` asks for. There is nothing outside a lesson, or once it is over."""
        return self.cues[number] if number is not None and 0 <= number < len(self.cues) else None

    def words(self, number: int) -> str:
        """What the guide says at a view's `cue`."""
        cue = self.cue(number)
        return cue.say if cue else self.closing


class Aid(NamedTuple):
    """A help that the dealer can give a player. Their screen draws it; the rules do not change."""

    english_label: str
    english_title: str  # the label as a heading
    english_help: str

    @property
    def label(self) -> str:
        return tr(self.english_label)

    @property
    def title(self) -> str:
        return tr(self.english_title)

    @property
    def help(self) -> str:
        return tr(self.english_help)


class Length(NamedTuple):
    """Of a typical game, counting every seat's."""

    turns: float
    moves: float


class Lengths(NamedTuple):
    """The option that decides how long a game lasts, and a way to find the length for each of its values."""

    option: str
    estimate: Callable[[Any, Settings, int], dict[str, Length]]  # deck, settings, seats


class PastStep(Protocol):
    """A move of a finished game, by what it led to."""

    events: list[Any]
    state: Any
    auto: bool  # the table made it in a person's place


class Recall(NamedTuple):
    """How many of their chances to cook from memory a player took in one game."""

    taken: int
    chances: int


class DeckShape(NamedTuple):
    """The size of a deck that plays well, for one that is made from people's recipes."""

    name_cells: int
    card_foods: int  # the most on one card
    deck_foods: int  # the most in all
    fewest_dishes: int
    most_dishes: int


@dataclass(frozen=True)
class Game:
    """Everything that the table and the screens need from one game."""

    name: str
    english_title: str
    english_blurb: str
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
    deck_shape: DeckShape
    preview: Callable[[Any], "Preview"]
    rules: Callable[[Any, Settings], Rules[Any, Any]]  # deck, settings
    bot: Callable[[str, Any, int, Random], Bot]  # level, deck, seat, its own random numbers
    fits_deck: Callable[[AnyScene, Sequence[Event]], bool]  # whether they name only its pieces
    wording: Wording
    typing: Typing
    history: Callable[[], History[Any, Any]]
    reviewer: Callable[[Any, int], Reviewer[Any, Any]]  # deck, seat
    lesson: Lesson
    bot_delays: Mapping[str, float]  # a bot's seconds before each move, at each of PACES
    held_move: Callable[[], HeldMove[Any, Any]] = HeldMove
    sharing: Sharing[Any, Any] = field(default_factory=Sharing)
    deadlines: tuple[str, ...] = ()  # its own timers that answer for a player who does not
    aid: Aid | None = None
    suggest: Callable[[Settings, int], Settings] | None = None  # the changes that would suit this many seats
    quick: Settings = field(default_factory=dict)  # a quick game's options, where the player has chosen none
    lengths: Lengths | None = None
    recall: Callable[[Any, Iterable[PastStep], int], list[Recall]] | None = None  # deck, steps, seats

    @property
    def title(self) -> str:
        return tr(self.english_title)

    @property
    def blurb(self) -> str:
        return tr(self.english_blurb)
