"""What the next game will be."""

from typing import Any, NamedTuple

from kitchen_tui import games
from kitchen_tui.games.game import SEATS, Game
from kitchen_tui.games.options import BadOption, Settings, settle
from kitchen_tui.table.protocol.messages import DeckChoice
from kitchen_tui.table.storage import decks
from net.errors import Refusal


class Choice(NamedTuple):
    deck_id: str
    deck: Any
    settings: Settings


class Lobby:
    """A game, a deck and options that go together. A change makes a new one, so a refused one is harmless."""

    def __init__(self, game: Game, deck_id: str, deck: Any, chosen: Settings) -> None:
        try:
            self.settings = settle(game.options, chosen)
        except BadOption as error:
            raise Refusal("bad_option", str(error)) from None
        self.game = game
        self._earlier: dict[str, Choice] = {}  # how each other game was last set up
        self.deck_id = deck_id
        self.deck = deck
        self.rules = game.rules(deck, self.settings)
        self.decks = decks.choices(game.name)
        if deck_id not in [choice.id for choice in self.decks]:
            self.decks = [*self.decks, DeckChoice(deck_id, deck.name)]

    @classmethod
    def open(cls, game_name: str | None, source: str | None, chosen: Settings) -> "Lobby":
        """From the host's own choices, where a deck may be a file."""
        if source is None:
            game = _game(game_name or games.NAMES[0])
            game_name, source = game.name, game.default_deck
        game, deck = decks.load(game_name, source)
        return cls(game, decks.remember(source) or "hosted", deck, chosen)  # a path never crosses the wire

    def changed(self, game_name: str | None, deck_id: str | None, chosen: Settings) -> "Lobby":
        """From a request, where a deck is only ever one of those listed."""
        game = _game(game_name or self.game.name)
        earlier = self._earlier | {self.game.name: Choice(self.deck_id, self.deck, self.settings)}
        last = earlier.get(game.name)
        deck_id = deck_id or (last.deck_id if last else game.default_deck)
        deck = last.deck if last and deck_id == last.deck_id else decks.load_choice(game.name, deck_id)[1]
        lobby = Lobby(game, deck_id, deck, (last.settings if last else {}) | chosen)
        lobby._earlier = earlier
        return lobby

    def obstacle(self, seats: int) -> str | None:
        if seats < SEATS[0]:
            return f"A game needs {SEATS[0]} players. Wait for a friend, or add a bot."
        return self.rules.obstacle(seats)


def _game(name: str) -> Game:
    if name not in games.NAMES:
        raise Refusal("bad_option", f"There is no game {name[:20]!r}. Choose from: {', '.join(games.NAMES)}.")
    return games.load(name)
