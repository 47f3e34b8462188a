"""What the table says. docs/protocol.md describes every field, and all of them are public."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from kitchen_tui.games.api import snake_case
from kitchen_tui.games.scene import AutoMove

Phase = Literal["lobby", "playing", "over"]
TokenOpens = Literal["seat", "table", "nothing"]


class Message(Struct, tag_field="type", tag=snake_case):
    pass


class Chat(Message):
    name: str
    text: str


class Welcome(Message):
    """The end of the handshake, and the only message that holds a token."""

    token: str
    name: str
    instance: str  # for the `join` of a reconnection, as is `chat_count`
    chat_count: int = 0
    missed_chat: list[Chat] | None = None  # since the `chat_count` of the `join`; None if that is not known


class Person(Struct):
    id: int
    name: str  # unique at the table
    seat: int | None  # None for a watcher
    bot: str | None  # a bot's level
    away: bool
    stand_in: bool  # a bot is playing this seat until its owner returns
    plain: bool  # uses the line mode, whose scroll-back remembers flips
    wins: int  # this evening
    plays_next: bool = False  # will be dealt into the next game
    aided: bool = False  # has been given the game's aid
    wants_seat: bool = True  # False for someone who has chosen to watch
    seats_in: list[str] = []  # the ids of the unfinished games, running or saved, in which they hold a seat
    can_host: bool = False  # they are here, with a Kitchen of their own that could take the table

    @property
    def has_stepped_away(self) -> bool:
        return self.stand_in and not self.away


class Waiting(Struct):
    """What the table is waiting for, when that is not an ordinary move by someone who is here.

    | reason | people                                                              |
    | pause  | whoever paused                                                      |
    | resume | the players of a resumed game who are not back                      |
    | moving | the players who are following a table that was handed over          |
    | away   | those who are away, and whose move or answer may be needed          |
    | dealer | the dealer, who is away between games                               |
    | shared | the players at one terminal, for whom a timed window is being held  |
    """

    reason: str
    people: list[int]


class Invite(Struct, frozen=True):
    """How others can reach the table. A game against bots alone has no port."""

    addresses: list[str] = []
    port: int | None = None
    advertised: bool = False
    private: bool = False
    ssh_port: int | None = None
    ssh_fingerprint: str | None = None
    web_port: int | None = None
    web_url: str | None = None


class DeckChoice(Struct):
    id: str
    name: str


class TableInfo(Message, tag="table", rename={"dealer": "controls"}):
    """Who is here and what they will play. Sent whenever any of it changes."""

    title: str
    you: int  # a person's id, like `dealer` and `starter`
    dealer: int | None
    people: list[Person]  # seats in order, then watchers
    game: str
    deck: str
    decks: list[DeckChoice]
    settings: dict[str, str]
    starter: int | None  # who starts the next game; None is random
    turn_time: float | None
    locked: bool
    paused: bool  # by a player, or because a resumed game is waiting for its players
    obstacle: str | None  # why the next game cannot start
    warning: str | None
    invite: Invite
    rejoin_code: str | None  # yours, as a guest in a browser, or by SSH without a key
    paused_by: int | None = None
    pace: str = "custom"  # or one of PACES
    waiting: Waiting | None = None
    host: int | None = None  # whoever's app runs the table
    claimed: list[int] = []  # missing players who someone at the browser door says that they are
    one_terminal: bool = False  # all the people who play share a terminal, so timed windows wait for them
    minutes: dict[str, int] = {}  # in the lobby, about how long each length of the game would take
    offered_to: int | None = None  # whom the host has asked to take the table

    def person(self, person_id: int | None) -> Person | None:
        return next((who for who in self.people if who.id == person_id), None)

    def name_of(self, person_id: int | None) -> str:
        return who.name if (who := self.person(person_id)) else ""

    @property
    def seated(self) -> list[Person]:
        return [who for who in self.people if who.seat is not None]

    @property
    def watchers(self) -> list[Person]:
        return [who for who in self.people if who.seat is None]

    @property
    def awaited(self) -> list[Person]:
        """The players who are away, with no bot standing in."""
        return [who for who in self.seated if who.away and not who.stand_in]


class Deck(Message):
    """The card list. It comes before the first view of each game."""

    game: str
    deck: Any


class Clock(Struct):
    name: str  # "turn", or one of the game's timers
    seconds: float
    left: float


class View(Message):
    phase: Phase
    seat: int | None
    prompt: int
    legal: list[Any]
    game: Any  # None in the lobby
    names: list[str]
    clocks: list[Clock]
    hint: str | None = None  # the guide's words, in a lesson
    cue: int | None = None  # the number of that step of the lesson


class Events(Message):
    """What happened. The view that it led to follows."""

    events: list[Any]
    auto: AutoMove | None = None


class Notice(Message):
    code: str
    message: str


class Error(Message):
    """A request was refused, and nothing changed."""

    code: str
    message: str


class Record(Message):
    """One part of a finished game's record, in base64."""

    id: str
    part: int
    parts: int
    data: str


class ParcelPart(Message):
    """One part of a table that is being handed over, sealed, in base64. Only its heir is sent these."""

    part: int
    parts: int
    data: str


class ParcelKey(Message):
    """The old host has let go of the table."""

    key: str
    handled: list[tuple[int, int]] = []  # as in `Destination`, after each id at the heir's terminal


class Destination(Struct):
    """Where a table has gone."""

    name: str  # of its host
    addresses: Annotated[list[str], Meta(min_length=1)]
    port: Annotated[int, Meta(ge=1, le=65535)]
    is_open: bool = True  # False if the new host has not said so
    web_url: str | None = None  # for a guest in a browser, with the ticket to their place
    key: str | None = None  # for an heir who may have missed it
    handled: int | None = None  # how many of this connection's requests it dealt with, after the `join`


class Bye(Message):
    """The last message: the client should not reconnect."""

    code: str
    message: str
    token_opens: TokenOpens | None = None
    to: Destination | None = None  # with the code `moved`


AnyMessage = (
    Welcome | TableInfo | Deck | View | Events | Chat | Notice | Error | Record | ParcelPart | ParcelKey | Bye
)
