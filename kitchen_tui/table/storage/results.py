"""The finished games, each boiled down to the few facts that a person's progress is made from.

Unpacking a record takes milliseconds, and a store may hold thousands. So each is unpacked once, and its facts
are kept in a file beside the store. That file is only a cache: whatever it lacks is worked out again.
"""

from collections.abc import Callable
from contextlib import closing, suppress
from functools import cache
from typing import Any, Generic, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from kitchen_tui import games
from kitchen_tui.games.game import Recall
from kitchen_tui.games.options import settle
from kitchen_tui.table.protocol import records
from kitchen_tui.table.storage import database
from kitchen_tui.table.storage.paths import home
from net.errors import Refusal
from net.files import write_private
from net.text import scrub

FILE = "results.json"
UNREADABLE = (Refusal, ValueError, LookupError, TypeError, RecursionError)
S = TypeVar("S")
E = TypeVar("E")

# Whether to unpack a game that is not in the cache, given its id and how many games are newer.
Wanted = Callable[[str, int], bool]


class RecipeList(Struct, frozen=True):
    """As much of a deck as a cookbook needs."""

    game: str
    deck: str
    built_in: bool
    recipes: tuple[str, ...]

    @classmethod
    def of(cls, game: str, deck: Any) -> "RecipeList":
        return cls(game, scrub(deck.name), deck.is_built_in, tuple(map(scrub, deck.recipe)))


class Facts(Struct, array_like=True, gc=False):
    """What only a game's record can say. Each list has an entry for each seat, or is empty."""

    levels: list[str | None] | None = None  # a bot's; the first release did not keep them
    deck: int | None = None  # a place in `_Cache.decks`
    dishes: list[list[str]] = []
    recall: list[Recall] = []


class Result(NamedTuple):
    """A finished game. One that is damaged, or was not unpacked, still has its players and winners."""

    game: str
    names: list[str]
    winners: list[str]
    facts: Facts
    deck: RecipeList | None = None
    id: str = ""
    started: float = 0.0


class _Cache(Struct):
    version: Literal[1]  # raise it when the facts change their meaning
    decks: list[RecipeList] = []
    games: dict[str, Facts] = {}

    def __post_init__(self) -> None:
        if not {facts.deck for facts in self.games.values()} <= {*range(len(self.decks))}:
            raise ValueError("a game has no deck")


class _Step(Struct, Generic[S, E]):
    events: list[E]
    state: S
    auto: bool = False


def finished_games(wanted: Wanted | None = None) -> list[Result]:
    """Oldest first. Raises Refusal. Where there is no store, it creates nothing."""
    if not database.exists():
        return []
    known, found = _load(), []
    cached = len(known.games)
    with closing(database.Store(only_to_read=True)) as store:
        for newer, (game_id, game, names, winners, started) in enumerate(store.finished()):
            facts = known.games.get(game_id)
            if facts is None:
                is_wanted = wanted is None or wanted(game_id, newer)
                facts = _unpack(store, game_id, known) if is_wanted else Facts()
            deck = None if facts.deck is None else known.decks[facts.deck]
            found.append(Result(game, names, winners, facts, deck, game_id, started))
    if len(known.games) > cached:
        known.games = {result.id: result.facts for result in found if result.deck}
        with suppress(OSError):  # an unwritable home only means unpacking again
            write_private(home() / FILE, msgspec.json.encode(known))
    return found[::-1]


def _load() -> _Cache:
    try:
        return msgspec.json.decode((home() / FILE).read_bytes(), type=_Cache)
    except (OSError, ValueError, RecursionError):
        return _Cache(1)


def _unpack(store: database.Store, game_id: str, known: _Cache) -> Facts:
    """As much as can be read. Only a whole answer is cached, since a later Kitchen may read more."""
    facts = Facts()
    with suppress(*UNREADABLE):
        data = store.record(game_id)
        facts.levels = scrub(records.unpack_header(data).bots)
        deck, facts.dishes, facts.recall = _read(data)
        if deck not in known.decks:
            known.decks.append(deck)
        facts.deck = known.decks.index(deck)
        known.games[game_id] = facts
    return facts


def _read(data: bytes) -> tuple[RecipeList, list[list[str]], list[Recall]]:
    header, lines = records.unpack(data)
    game, seats = games.load(header.game), len(header.names)
    deck, decode = msgspec.convert(header.deck, game.deck_type), _step_decoder(game.name)
    rules, end = game.rules(deck, settle(game.options, header.settings)), decode(lines[-1]).state
    dishes = [scrub(rules.cooked(end, seat)) for seat in range(seats)]
    recall = game.recall(deck, map(decode, lines), seats) if game.recall else []
    return RecipeList.of(game.name, deck), dishes, recall


@cache
def _step_decoder(name: str) -> Callable[[bytes], _Step[Any, Any]]:
    game, step = games.load(name), _Step
    return msgspec.json.Decoder(step[game.state_type, game.event_type]).decode
