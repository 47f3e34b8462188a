"""What a client asks of the table. docs/protocol.md describes every field, and all of them are public."""

from typing import Annotated, Any

from msgspec import UNSET, Meta, Struct, UnsetType

from kitchen_tui.games.api import snake_case

MAX_NAME = 20
MAX_TITLE = 40
MAX_CHAT = 200
MAX_TERMINAL = 64
TURN_TIMES = (1.0, 3600.0)  # the shortest and the longest turn clock, in seconds
Port = Annotated[int, Meta(ge=1, le=65535)]


class Request(Struct, tag_field="type", tag=snake_case):
    pass


class Join(Request):
    """The first request on every connection."""

    name: str = ""
    watch: bool = False
    plain: bool = False
    token: str | None = None
    other_tokens: list[str] = []  # whatever else this person holds for the table
    instance: str | None = None  # when reconnecting, the one that was left; otherwise ""
    chat_count: int | None = None  # when reconnecting, how far the chat had got
    can_host: bool = False  # this client can answer an offer of the table


class Move(Request):
    prompt: int
    move: Any


class Chat(Request):
    text: str


class Sit(Request):
    """Take a free seat, now or for the next game."""


class Watch(Request):
    """Give up a seat between games, or stop waiting for one."""


class Rename(Request):
    name: str


class Pause(Request):
    """Stop the game for everyone, or carry on. Any seated player may."""

    paused: bool


class StepAway(Request):
    """Let a bot play this seat, and be shown what a watcher is. Or take the seat back."""

    away: bool


class Share(Request):
    """Say which terminal this is. People who send the same random string are sitting together."""

    terminal: str


class AnswerClaim(Request):
    """Say whether the guest at the browser door is the missing player that they claim to be."""

    person: int
    yes: bool


class Leave(Request):
    pass


class HeirsAnswer(Request):
    """A step of a hand-over, from the person who is offered the table."""


class AcceptTable(HeirsAnswer):
    fingerprint: str
    addresses: list[str]
    port: Port


class DeclineTable(HeirsAnswer):
    cause: str = "no"


class ParcelKept(HeirsAnswer):
    pass


class TableOpened(HeirsAnswer):
    port: Port
    ssh_port: Port | None = None
    ssh_fingerprint: Annotated[str, Meta(pattern=r"^SHA256:[A-Za-z0-9+/]{43}\Z")] | None = None
    web_port: Port | None = None


class DealerRequest(Request):
    """A request that is the dealer's to make."""


class Start(DealerRequest):
    """Deal: from the lobby, or again after a game."""


class Configure(DealerRequest):
    """Change only the fields that are given. During a game, only `turn_time`, `pace` and `aided`."""

    game: str | UnsetType = UNSET
    deck: str | UnsetType = UNSET
    settings: dict[str, str] | UnsetType = UNSET
    starter: int | UnsetType | None = UNSET
    turn_time: float | UnsetType | None = UNSET
    pace: str | UnsetType = UNSET
    aided: list[int] | UnsetType = UNSET  # everyone who is to have the game's aid


class AddBot(DealerRequest):
    level: str = "normal"


class Remove(DealerRequest):
    """Send a person or bot away. During a game a bot finishes it in their seat."""

    person: int


class Lock(DealerRequest):
    locked: bool


class StandIn(DealerRequest):
    """Let a bot play for someone who is away, until they return."""

    person: int


class GiveSeat(DealerRequest):
    """Give the seat of someone who is away to a watcher, for good."""

    person: int
    to: int


class MakeDealer(DealerRequest, tag="give_controls"):
    """Make someone else the dealer."""

    person: int


class CarryOn(DealerRequest):
    """Stop waiting for the players of a resumed game, and end any pause."""


class ToLobby(DealerRequest):
    """Go back to the lobby. A game that is not over is put aside, still saved."""


AnyRequest = (
    Join
    | Move
    | Chat
    | Sit
    | Watch
    | Rename
    | Pause
    | StepAway
    | Share
    | AnswerClaim
    | Leave
    | AcceptTable
    | DeclineTable
    | ParcelKept
    | TableOpened
    | Start
    | Configure
    | AddBot
    | Remove
    | Lock
    | StandIn
    | GiveSeat
    | MakeDealer
    | CarryOn
    | ToLobby
)
