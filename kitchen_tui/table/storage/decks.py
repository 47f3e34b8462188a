"""The decks that a table can offer: built in, kept in the home's `decks` folder, or used lately.

A deck's id crosses the wire, so it is a built-in name or a digest, and never a path.
"""

import hashlib
import json
import os
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from itertools import islice
from pathlib import Path

from kitchen_tui import builtin, games
from kitchen_tui.games import phrases
from kitchen_tui.games.api import Deck
from kitchen_tui.games.deck_reader import LoadedDeck, read_deck
from kitchen_tui.games.decks.draft import NAME_CELLS
from kitchen_tui.games.decks.names import nearest, tidy
from kitchen_tui.games.decks.problems import MAX_BYTES, BadDeck, BadValue, printable, quote, short_list
from kitchen_tui.games.decks.widths import too_wide
from kitchen_tui.games.game import Game
from kitchen_tui.table.protocol.messages import DeckChoice
from kitchen_tui.table.storage import paths
from kitchen_tui.text import tr
from net.errors import Refusal
from net.files import write_private

_RECENT = "recent.json"
_MOST_RECENT = 20
_MOST_OWN = 50


def choices(game: str) -> list[DeckChoice]:
    """The game's decks that can be played now: the default, the other built-in ones, then the user's own."""
    default = games.load(game).default_deck
    built_in = sorted(builtin.decks(game), key=lambda name: name != default)
    found: list[DeckChoice] = []
    names: Counter[str] = Counter()
    for choice in [*built_in, *_own_files()]:
        with suppress(BadDeck):
            name = read(game, choice).deck.name
            names[name] += 1
            found.append(DeckChoice(choice, name if names[name] == 1 else f"{name} ({names[name]})"))
    return found


def load_choice(game: str, choice: str) -> tuple[Game, Deck]:
    """A deck that a guest may have named. Neither the request nor the refusal holds a path."""
    if choice in builtin.decks(game) or choice in _own_files():
        with suppress(BadDeck):
            return read(game, choice)[:2]
    raise Refusal(
        "bad_deck", tr("That deck is not one that the host offers, or needs mending. Choose another.")
    )


def load(game: str | None, id_or_path: str) -> tuple[Game, Deck]:
    """A deck that the machine's owner named. With no game given, the deck says which."""
    try:
        return read(game, id_or_path)[:2]
    except BadDeck as bad:
        raise Refusal("bad_deck", describe(id_or_path, bad)) from None


def describe(path: str, bad: BadDeck) -> str:
    problems = ("- " + problem.replace("\n", "\n    ") for problem in bad.problems)
    return "\n".join([f"{printable(path)} has {phrases.count(len(bad.problems), 'problem')}:", *problems])


def read(game: str | None, id_or_path: str) -> LoadedDeck:
    """Raises BadDeck."""
    for each in games.NAMES:
        if data := builtin.decks(each).get(id_or_path):
            return _read(data, id_or_path, game)
    path = _own_files().get(id_or_path) or Path(os.path.expanduser(id_or_path))  # noqa: PTH111 (never raises)
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise BadDeck(f"There is no such file. {_instead_of(path, game)}") from None
    except OSError as error:
        raise BadDeck(f"The file cannot be read: {error.strerror}.") from None
    return _read(data, name_for(path), game)


def _instead_of(path: Path, game: str | None) -> str:
    built_in = [name for each in ([game] if game else games.NAMES) for name in builtin.decks(each)]
    nearby: list[str] = []
    with suppress(OSError):  # Notepad likes to save family.toml as family.toml.txt
        nearby = [file.name for file in islice(path.parent.glob("*.toml*"), 1000)]
    by_stem = {name.partition(".")[0]: name for name in [*built_in, *nearby] if name != path.name}
    if meant := nearest(path.name.partition(".")[0], by_stem):
        return f"Did you mean {quote(by_stem[meant])}?"
    return f"Check its name, or use a built-in deck: {short_list(built_in, 'or')}."


def is_built_in(name: str) -> bool:
    return any(name in builtin.decks(game) for game in games.NAMES)


_read = lru_cache(maxsize=64)(read_deck)


def template(game: str, path: Path) -> str:
    """A deck to start from, named after its file."""
    text = builtin.starter_deck(game)
    return text.replace('"Family Recipes"', json.dumps(name_for(path), ensure_ascii=False), 1)


def name_for(path: Path) -> str:
    """A deck's name from its file's: "Sunday Dinners" from sunday-dinners.toml."""
    words = path.stem.replace("_", " ").replace("-", " ").split()
    with suppress(BadValue):
        name = tidy(" ".join(word[0].upper() + word[1:] for word in words))
        if not too_wide(name, NAME_CELLS):
            return name
    return "Family Recipes"


def remember(id_or_path: str) -> str | None:
    """Offer a file in the lobby, by its path so that later edits count. Returns its id, or None."""
    if is_built_in(id_or_path) or id_or_path in _own_files():
        return id_or_path
    with suppress(OSError):
        path = Path(os.path.expanduser(id_or_path)).resolve()  # noqa: PTH111
        if path.is_file():
            recent = list(dict.fromkeys([path, *_recent()]))[:_MOST_RECENT]
            write_private(paths.folder("decks") / _RECENT, json.dumps(list(map(str, recent))).encode())
            return _id(path)
    return None


def _id(path: Path) -> str:
    return "own-" + hashlib.sha256(os.fsencode(path)).hexdigest()[:12]


def _recent() -> list[Path]:
    try:
        return [Path(path) for path in json.loads((paths.home() / "decks" / _RECENT).read_bytes())]
    except (OSError, ValueError, TypeError, RecursionError):
        return []


def _own_files() -> dict[str, Path]:
    kept: list[Path] = []
    with suppress(OSError):
        kept = sorted(path for path in (paths.home() / "decks").iterdir() if path.suffix.lower() == ".toml")
    own = {}
    for path in [*_recent(), *kept[:_MOST_OWN]]:
        with suppress(OSError):
            if path.is_file():  # reading a pipe or a device might never end
                own[_id(path.resolve())] = path
    return own
