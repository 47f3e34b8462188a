"""What a row, a button or a key can ask for at a table, besides a request that goes straight to it."""

from typing import ClassVar, Literal

from msgspec import Struct

from kitchen_tui.games.api import Move
from kitchen_tui.table.protocol.requests import Request


class Command(Struct, frozen=True):
    repeats: ClassVar[bool] = False  # whether it is meant to be given again and again, as a step is


Choice = Command | Request


# Dialogs


class Open(Command, frozen=True):
    """It opens a dialog, which does no harm. The presenter knows its open dialog by this command."""


class OpenTableMenu(Open, frozen=True):
    pass


class OpenOptions(Open, frozen=True):
    pass


class OpenAid(Open, frozen=True):
    pass


class OpenInvitation(Open, frozen=True):
    pass


class OpenQrCode(Open, frozen=True):
    pass


class OpenBotLevels(Open, frozen=True):
    pass


class OpenPerson(Open, frozen=True):
    person: int


class OpenHands(Open, frozen=True):
    """At a shared terminal, ask whose cards to show."""


class OpenRules(Open, frozen=True):
    pass


class OpenSettings(Open, frozen=True):
    pass


class OpenLanguages(Open, frozen=True):
    pass


class OpenRecord(Open, frozen=True):
    """A person's wins, cookbook and memory. The front end opens it, since a table does not hold them."""


class OpenLog(Open, frozen=True):
    """The whole log, and the chat."""


class OpenReactions(Open, frozen=True):
    pass


class OpenReview(Open, frozen=True):
    """The moments that mattered in the game that has just been played."""


class OpenReplay(Open, frozen=True):
    pass


class AskName(Open, frozen=True):
    pass


class AskSharer(Open, frozen=True):
    """Ask who else plays at this computer."""


class AskToPutAside(Open, frozen=True):
    pass


class AskToDeal(Open, frozen=True):
    """Someone who would be dealt in is away."""


class AskToLeave(Open, frozen=True):
    """Where leaving costs nobody anything, there is no question."""


class AskToWait(Open, frozen=True):
    """The table has stopped. It opens by itself, and closes when the table is back."""


class OpenHeirs(Open, frozen=True):
    """Ask the host whom to hand the table to."""


class AskToHost(Open, frozen=True):
    """The host has offered this person the table. It opens by itself."""


class Close(Command, frozen=True):
    pass


# The game


class Deal(Command, frozen=True):
    """It asks first if a player is away."""


class DealWithStandIns(Command, frozen=True):
    pass


class Pause(Command, frozen=True):
    pass


class CarryOn(Command, frozen=True):
    pass


class PlayAgain(Command, frozen=True):
    pass


class PlayRealGame(Command, frozen=True):
    """After a lesson."""


class BackToLobby(Command, frozen=True):
    """After a game."""


class Play(Command, frozen=True):
    """A move that is made from a menu."""

    move: Move


class TakeSuggestion(Command, frozen=True):
    pass


# People


class Sit(Command, frozen=True):
    pass


class StepBack(Command, frozen=True):
    """Take the seat back from the bot, after stepping away."""


class RemoveAndLock(Command, frozen=True):
    person: int


class LetGo(Command, frozen=True):
    """Someone stops playing at this computer."""

    person: int


class StartChat(Command, frozen=True):
    """The front end carries this one out, since the field is its own."""


class React(Command, frozen=True):
    reaction: str  # its name


class Leave(Command, frozen=True):
    pass


class GoHome(Command, frozen=True):
    """Leave a table that has stopped, and keep the app open."""


# This machine, and this person


class Switch(Command, frozen=True):
    """Open or shut a door, or make the table private or open."""

    what: Literal["ssh", "web", "private"]


class PreferAddress(Command, frozen=True):
    address: str


class OfferTable(Command, frozen=True):
    person: int
    leaving: bool = False


class WithdrawOffer(Command, frozen=True):
    pass


class AnswerOffer(Command, frozen=True):
    yes: bool


class ToggleOpenHands(Command, frozen=True):
    pass


class Prefer(Command, frozen=True):
    field: str
    value: str | bool
