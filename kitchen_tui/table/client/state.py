"""What a client knows of its table, kept up to date from the messages."""

from collections.abc import Iterable
from typing import Any

import msgspec

from kitchen_tui import games
from kitchen_tui.games.api import Event
from kitchen_tui.games.game import SEATS, Game
from kitchen_tui.games.scene import AnyScene, AutoMove, Scene
from kitchen_tui.table.protocol import messages, tagged, wording
from kitchen_tui.text import tr
from net.errors import Refusal
from net.text import scrub

BAD_DATA = (ValueError, LookupError, AssertionError, RecursionError)  # what made-up data raises when read


class ClientState:
    """The latest table, deck and view, decoded and checked, for the screens to draw."""

    def __init__(self) -> None:
        self.table: messages.TableInfo | None = None
        self.view: messages.View | None = None
        self.game: Game | None = None  # the game that `scene` belongs to
        self.scene: AnyScene | None = None  # None in the lobby
        self.events: list[Event] = []  # what led to `scene`
        self.question = 0  # changes whenever a new question is on show, or the last one goes
        self._asked: object = None
        self._deck: Any = None
        self._new_events: list[Event] = []
        self._auto_move: AutoMove | None = None

    @property
    def me(self) -> messages.Person | None:
        return self.table.person(self.table.you) if self.table else None

    @property
    def is_dealer(self) -> bool:
        return self.table is not None and self.table.dealer == self.table.you

    @property
    def is_paused(self) -> bool:
        return self.table is not None and self.table.paused_by is not None

    def number_question(self, asked: object) -> None:
        """Give `question` a new value, unless `asked` describes the same one as last time."""
        if asked != self._asked:
            self._asked, self.question = asked, self.question + 1

    def take(self, raw: dict[str, Any]) -> messages.Message | None:
        """Decode a message, absorb it and return it. `Client.received` gives them decoded already."""
        if message := decode_message(raw):
            self.absorb(message)
        return message

    def absorb(self, message: messages.Message) -> None:
        """Raises Refusal if the message makes no sense."""
        try:
            self._apply(message)
        except BAD_DATA as error:
            raise _cannot_show() from error

    def _apply(self, message: messages.Message) -> None:
        match message:
            case messages.TableInfo():
                games.load(message.game)
                self.table = message
            case messages.Deck():
                self.game, self.scene = games.load(message.game), None
                self._deck = msgspec.convert(message.deck, self.game.deck_type)
            case messages.Events() if self.game:
                self._new_events += _known(message.events, self.game.event_type)
                self._auto_move = message.auto
            case messages.View():
                self.scene = None if message.phase == "lobby" else self._scene(message)
                if self.game and self.scene:
                    validate(self.game, self.scene, self._new_events)
                self.view, self.events, self._new_events = message, self._new_events, []
                self.number_question((message.phase, message.seat, message.prompt, message.legal))

    def _scene(self, message: messages.View) -> AnyScene:
        if self.game is None:
            raise ValueError("a view came before its deck")
        view = msgspec.convert(message.game, self.game.view_type)
        seats = range(len(message.names))
        if len(seats) not in SEATS or view.turn not in seats or message.seat not in (None, *seats):
            raise ValueError("a seat that is not at the table")
        legal = _known(message.legal, self.game.move_type)
        auto = self._auto_move if self._new_events else None
        return Scene(self._deck, view, message.names, message.seat, legal, auto)


def in_step(states: Iterable[ClientState]) -> bool:
    """Whether these clients have all been told of the same moment."""

    def moment(state: ClientState) -> object:
        if state.view is None or (state.scene is None and state.view.phase != "lobby"):
            return object()
        public = state.game.sharing.public(state.scene.view) if state.game and state.scene else None
        return state.view.phase, state.view.names, public, state.is_paused

    first, *others = map(moment, states)
    return all(other == first for other in others)


def decode_message(raw: dict[str, Any]) -> messages.Message | None:
    """A message typed and safe to show, or None if it is not one for a screen. Raises Refusal."""
    if raw.get("type") == "record":  # `RecordKeeper` reads these
        return None
    try:
        is_shown = raw.get("type") != "parcel_part"  # scrubbing would cut it short
        message: messages.Message | None = tagged.decode(scrub(raw) if is_shown else raw, messages.AnyMessage)
    except BAD_DATA as error:
        raise _cannot_show() from error
    if message:
        wording.translate(message, raw)
    return message


def _cannot_show() -> Refusal:
    return Refusal(
        "bad_host",
        tr("The table sent something that this Kitchen cannot show. Update Kitchen on both sides."),
    )


def validate(game: Game, scene: AnyScene, events: list[Event]) -> None:
    """Raise one of BAD_DATA if the scene names a seat or a card that is not there."""
    if not game.fits_deck(scene, events):
        raise ValueError("a piece that is not in the deck")
    if outcome := scene.view.outcome:
        for seat in [*outcome.winners, *(standing.seat for standing in outcome.ranking)]:
            scene.player(seat)
    game.wording.status(scene)
    for event in events:
        game.wording.tell(scene, event)


def _known(items: list[Any], union: Any) -> list[Any]:
    """Decode the moves or events that this version knows; a newer table may have more."""
    return [known for item in items if (known := tagged.decode(item, union))]
