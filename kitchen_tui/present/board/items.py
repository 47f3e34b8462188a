"""What is on a board just now. Each game fills in its own tiles, cards and buttons."""

from abc import ABC, abstractmethod
from collections.abc import Hashable, Iterable, Sequence
from typing import ClassVar, Generic, NamedTuple

from msgspec import Struct

from kitchen_tui.games.api import Event, Move
from kitchen_tui.games.game import Game
from kitchen_tui.games.scene import D, Scene, V
from kitchen_tui.games.sharing import Cover, Interrupt, Look
from kitchen_tui.present.board.actions import (
    DISHES,
    OPEN_HAND,
    Action,
    BoardButton,
    Browse,
    Cancel,
    ReadOn,
    Select,
)
from kitchen_tui.present.board.state import BoardState, keep_places
from kitchen_tui.present.commands import Command, Open
from kitchen_tui.present.items import Role, labelled
from kitchen_tui.present.names import shortened
from kitchen_tui.present.presses import HANDOVER, Control
from kitchen_tui.table.protocol.messages import Person
from kitchen_tui.text import retell, series, tr, trc

NAME_ROOM = 12  # the most letters that a name takes from the status line or a button


class Food(Struct, frozen=True, cache_hash=True):
    """An ingredient as it is shown."""

    id: str
    name: str
    icon: str
    picture: str


class Face(Struct, frozen=True):
    """What a tile or a card shows."""


class Back(Face, frozen=True):
    """A card that lies face down."""

    label: str = ""


class Gap(Face, frozen=True):
    """Where a card was, or could be."""


class Line(Face, frozen=True):
    text: str
    role: Role = "text"


class BoardItem(Struct, frozen=True):
    """A tile or a card, and what choosing it does."""

    name: str  # unique in its panel, and the same for as long as it is there
    face: Face
    action: Action | None = None
    verb: str = ""  # what choosing it does, if it does anything just now
    about: str = ""  # what it is


class Panel(NamedTuple):
    id: str
    title: str
    items: Sequence[BoardItem]
    aside: str = ""
    empty: str = ""  # what to say while it has no items


class Score(NamedTuple):
    """How one player is doing."""

    seat: int
    name: str
    marks: tuple[str, ...]  # "away", "bot": the same thing, from the fullest wording to the shortest
    points: int
    unit: str  # goes before the points
    cards: str  # what all may know of their hand
    dishes: Sequence[str]
    news: tuple[str, ...]  # what else all may know of them, from the fullest wording to the shortest
    action: Action | None
    verb: str
    about: str


class Status(NamedTuple):
    """Whose turn it is, in a badge, and then what to do."""

    badge: str
    tone: Role | int  # a number is the seat whose colour is meant
    words: str
    is_refusal: bool = False
    is_yours: bool = False  # it is this person's turn


class Cued(NamedTuple):
    """A moment that an event starts."""

    name: str
    seconds: float
    subjects: tuple[str, ...] = ()


class Items(ABC, Generic[D, V]):
    """Works out one scene's items. It is made afresh after every change, and changes nothing."""

    UNIT: ClassVar[str] = ""

    def __init__(self, game: Game, scene: Scene[D, V], state: BoardState, *, touch: bool) -> None:
        self.game, self.scene, self.state, self.touch = game, scene, state, touch
        self.view, self.deck = scene.view, scene.deck

    # What each game says

    @abstractmethod
    def panels(self) -> list[Panel]:
        """All that is on the table, for a screen that can scroll."""

    @abstractmethod
    def foods(self) -> dict[str, Food]:
        """Every ingredient of the deck, by id."""

    @abstractmethod
    def scores(self) -> list[Score]: ...

    @abstractmethod
    def own_buttons(self) -> list[BoardButton]: ...

    @abstractmethod
    def own_words(self) -> str:
        """What the status says in place of the game's usual sentence, if anything."""

    @abstractmethod
    def usual_move(self) -> Move:
        """What the main key attempts while no button is the main one, so that the rules can say why not."""

    @abstractmethod
    def is_harmless(self, move: Move) -> bool:
        """Whether the move costs no card and gives up no choice."""

    @abstractmethod
    def moments(self, before: Scene[D, V], event: Event) -> Iterable[Cued]: ...

    @abstractmethod
    def open_hand(self) -> list[BoardItem]:
        """All that this seat holds, for `open_hands`."""

    def target(self) -> int | None:
        """The score that wins, in a game that has one."""
        return None

    def places(self, news: Sequence[Event]) -> dict[str, list[str | None]]:
        """The order of the cards in the panels that other players change."""
        return {}

    def dishes_in_order(self, dishes: Sequence[str]) -> list[str | None]:
        """A new dish goes after those that are there, until the game is over and they are all sorted."""
        return keep_places([] if self.view.outcome else self.state.places.get(DISHES, []), dishes)

    def in_their_places(self, panel: str, items: Sequence[BoardItem]) -> list[BoardItem]:
        named = {item.name: item for item in items}
        return [named[name] for name in self.state.places.get(panel, []) if name in named]

    # What every board has

    def open_hands(self) -> list[Panel]:
        """In a replay that is face up, a panel for each seat. Otherwise there are none."""
        panels = []
        for seat in range(len(self.scene.hands)):
            own = type(self)(self.game, self.scene.of_seat(seat), self.state, touch=self.touch)
            cards = [BoardItem(card.name, card.face, about=card.about) for card in own.open_hand()]
            holding = self.game.wording.holding(own.scene)
            panels.append(Panel(f"{OPEN_HAND}{seat}", self.name(seat), cards, holding, holding))
        return panels

    def buttons(self) -> list[BoardButton]:
        state = self.state
        if state.reading:
            return [BoardButton("next", tr("Next"), ReadOn(), "good", "main")]
        if state.selection and state.selection.buttons:
            return [*state.selection.buttons, back_button()]
        buttons = [*self._curtain_buttons(), *self.own_buttons()]
        if state.browsing:
            buttons.append(BoardButton("close", tr("Close"), Cancel(), "muted", "dishes"))
        return buttons

    def main_action(self) -> Action:
        """What the main key does. It never presses a button that a selection has put out of sight."""
        if self.state.selection and self.state.selection.buttons:
            return Cancel()
        shown = (button.action for button in self.buttons() if button.purpose == "main")
        return next(shown, self.usual_move())

    def is_live(self, action: Action | None) -> bool:
        """Whether it would do anything but be refused."""
        if not isinstance(action, Move):
            return action is not None
        return action in self.scene.legal or action in self.state.early_moves or action == self.turn_over()

    def control(self, place: Hashable, action: Action | None, label: str = "") -> Control:
        """The control that a front end shows for an action, for `Presses` to judge."""
        if isinstance(action, Command) and action.repeats:
            return Control(place, action, harmless=True, wait=0)
        if isinstance(action, Look):
            return Control(place, action, wait=HANDOVER)
        if isinstance(action, Move) and not self.is_harmless(action):
            live = self.is_live(action)
            return Control(place, (action, label, live), harmless=not live)
        if isinstance(action, Select):
            return Control(place, action.target, harmless=True)
        harmless = action is None or isinstance(action, Move | Open | Browse | Cancel)
        return Control(place, action, harmless)

    def status(self) -> Status:
        state, shared = self.state, self.scene.shared
        if state.pause:
            return Status(tr("PAUSED"), "accent", retell(state.pause.words))
        if state.caption:
            badge, tone, words = state.caption
            return Status(badge, tone, state.selection.words if state.selection else words)
        if state.refusal:
            return self._under_badge(state.refusal)._replace(is_refusal=True)
        hold_up = "" if self.scene.legal else state.hold_up
        words = state.guide_text or (state.selection and state.selection.words) or hold_up or self.own_words()
        return self._under_badge(words or (shared and shared.words) or self.game.wording.status(self.scene))

    def status_after(self, told: Sequence[Event]) -> str:
        """The status, for someone who has just heard these events in words."""
        return self.status().words

    def _under_badge(self, words: str) -> Status:
        scene, words = self.scene, retell(words)  # they may have been kept since before a change of language
        if self.state.guide_text:
            return Status(tr("GUIDE"), "good", words)
        if scene.view.outcome:
            return Status(tr("GAME OVER"), "accent", words)
        if scene.shared:
            holder = scene.shared.holder
            if scene.shared.words and holder is None:
                return Status(tr("ANYONE?"), "alarm", words)
            if scene.shared.words and holder is not None:
                return Status(tr("HIDDEN"), holder, words)
            if holder is not None and holder != scene.view.turn:
                return Status(tr("{name}'s cards", name=self.short_name(holder)), holder, words)
        elif scene.view.turn == scene.seat:
            return Status(tr("YOUR TURN"), "accent", words, is_yours=True)
        elif self.game.wording.is_choice(scene):
            return Status(tr("YOUR CALL"), "alarm", words)
        return Status(tr("{name}'s turn", name=self.short_name(scene.view.turn)), scene.view.turn, words)

    def name(self, seat: int) -> str:
        """For a list of players, and not for a sentence."""
        return self.scene.player(seat)

    def short_name(self, seat: int) -> str:
        return shortened(tuple(self.scene.names), NAME_ROOM)[seat]

    def score(
        self, seat: int, points: int, cards: str, dishes: Sequence[str], news: tuple[str, ...] = ()
    ) -> Score:
        """`dishes` are ids, the oldest first."""
        person = next((person for person in self.state.people if person.seat == seat), None)
        name, labels = self.name(seat), [self.scene.label(dish) for dish in reversed(dishes)]
        about = labelled(name, news[0] if news else series(labels) or tr("no dishes yet"))
        action = Browse(DISHES, dishes[-1]) if dishes else None
        verb = tr("See the dishes") if dishes and not news else ""
        marks = self._marks(person) if person else ()
        return Score(seat, name, marks, points, self.UNIT, cards, labels, news, action, verb, about)

    def _marks(self, person: Person) -> tuple[str, ...]:
        if person.stand_in:
            return tr("bot stands in"), trc("short for: a bot stands in", "auto")
        if person.away:
            return (tr("away"),)
        if person.bot:
            return bot_label(person.bot), tr("bot")
        if person.aided:
            fullest = tr("(lines, aid)") if person.plain else tr("(memory aid)")
            return fullest, trc("short for: memory aid", "(aid)"), "+"
        return (tr("line mode"), trc("short for: line mode", "lines")) if person.plain else ()

    # At a shared terminal

    def turn_over(self) -> Move | None:
        """The move that shows the cards of whoever has the screen, or hides them again."""
        if self.scene.shared is None:
            return None
        if self.scene.shared.can_cover:
            return Cover()
        return next((move for move in self.scene.legal if isinstance(move, Look)), None)

    def interrupts(self) -> list[Interrupt]:
        return [move for move in self.scene.legal if isinstance(move, Interrupt)]

    def covered_card(self, name: str, label: str = "") -> BoardItem:
        """Choosing it uncovers the hand, if its owner has the screen."""
        move = self.turn_over()
        return BoardItem(
            name, Back(label), move, tr("Show cards") if move else "", tr("This hand is face down")
        )

    def _curtain_buttons(self) -> list[BoardButton]:
        move = self.turn_over()
        if isinstance(move, Look):
            return [BoardButton("look", tr("Show cards"), move, "good", "cards")]
        return [BoardButton("cover", tr("Hide"), move, "muted", "cards")] if move else []


def back_button() -> BoardButton:
    return BoardButton("back", tr("Back"), Cancel(), "muted", "back")


def bot_label(level: str) -> str:
    return {"easy": tr("easy bot"), "normal": tr("normal bot"), "hard": tr("hard bot")}.get(level, tr("bot"))


def numbered(faces: Sequence[str]) -> list[str]:
    """A name for each card that tells twins apart, and that stays put when other cards come and go."""
    return [f"{face} #{faces[:index].count(face)}" for index, face in enumerate(faces)]
