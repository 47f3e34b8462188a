"""The line mode as the presenter sees it: what to type for a choice, and the person's preferences."""

from kitchen_tui import games
from kitchen_tui.games.options import Option
from kitchen_tui.games.words import word
from kitchen_tui.present import commands
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.device import Kind
from kitchen_tui.table.client.state import ClientState
from kitchen_tui.table.protocol import requests
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import all_of, one_of
from kitchen_tui.ui.plain import words
from kitchen_tui.ui.plain.words import line


class LineDevice:
    kind: Kind = "lines"
    touch = False
    has_only_ascii = False

    def __init__(self, state: ClientState) -> None:
        self._state = state
        self.preferences = Preferences.load()

    def key_for(self, choice: Choice) -> str:
        table = self._state.table
        match choice:
            case commands.Deal():
                return word(words.START)
            case commands.CarryOn():
                return word(words.CARRY_ON)
            case commands.AskToLeave():
                return word(words.QUIT)
            case commands.OpenBotLevels():
                return word(words.BOT)
            case requests.AnswerClaim() | commands.AnswerOffer():
                return one_of([word(words.YES), word(words.NO)])
            case requests.StandIn(person) if table:
                return line(words.STAND_IN, table.name_of(person))
            case requests.Remove(person) if table:
                return line(words.REMOVE, table.name_of(person))
            case requests.Configure(settings=dict(settings)) if table:
                changed = [option for option in games.load(table.game).options if option.key in settings]
                return all_of(line(words.SET, it.label, as_typed(it, settings[it.key])) for it in changed)
        return ""

    def prefer(self, field: str, value: object) -> None:
        setattr(self.preferences, field, value)
        Preferences.store(field, value)


def as_typed(option: Option, value: str) -> str:
    """A word as it is shown, or a number without its unit."""
    return option.show(value) if value in option.words else value
