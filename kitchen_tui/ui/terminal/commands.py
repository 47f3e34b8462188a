"""The commands that only the terminal app has: those of its home screen, its replays and its dialogs."""

from kitchen_tui.present.commands import Command, Open

# Home


class Host(Command, frozen=True):
    pass


class AskAddress(Open, frozen=True):
    pass


class JoinListed(Command, frozen=True):
    table: str
    address: str


class PlayHere(Open, frozen=True):
    pass


class PlayBots(Command, frozen=True):
    game: str


class Learn(Command, frozen=True):
    game: str


class OpenOpponents(Open, frozen=True):
    pass


class OpenUnfinished(Open, frozen=True):
    pass


class OpenReplays(Open, frozen=True):
    pass


class PlayNextOpponent(Command, frozen=True):
    pass


class NextPerson(Command, frozen=True):
    """In the record."""

    by: int

    repeats = True


class MakeDeck(Open, frozen=True):
    pass


class DeckKey(Open, frozen=True):
    """The key of one of Make a deck's buttons."""

    button: str


# A replay


class OpenEveryHand(Open, frozen=True):
    pass


# Dialogs, and the chat line


class Pick(Command, frozen=True):
    """The answer to a question that a flow has asked."""

    value: str


class Submit(Command, frozen=True):
    """What has been typed is finished."""


class CloseChat(Command, frozen=True):
    pass


class OpenPage(Open, frozen=True):
    page: str
