"""A deck file that is being read. Reading goes on after a problem, so that all of them are listed at once."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any, TypeVar

from kitchen_tui.games.decks import source
from kitchen_tui.games.decks.names import key, nearest, spelling, tidy
from kitchen_tui.games.decks.problems import MAX_CARDS, MAX_RECIPES, BadDeck, BadValue, quote, short_list
from kitchen_tui.games.decks.widths import too_wide

FORMAT = 1
NAME_CELLS = 24

_MOST_PROBLEMS = 500
_WHOLE = re.compile(r"\s*\$?\s*(\d{1,9})(?:[.,]00?)?\s*\$?\s*")
_COMMON_KEYS = ("format", "game", "name", "ingredient", "recipe")
_OTHER_WORDS = {
    "title": "name",
    "ingredient": "needs",
    "cost": "price",
    "emoji": "icon",
    "image": "picture",
    "drawing": "picture",
    "measure": "cards",
}

T = TypeVar("T")


class Draft:
    """A file's parsed TOML, with the problems, advice and worked-out values collected so far."""

    def __init__(self, data: bytes, name: str = "House Deck") -> None:
        self._text = source.decode(data)
        self._table = source.parse(self._text)
        self._top_keys: Sequence[str] = _COMMON_KEYS
        self.name = name
        self._problems: list[tuple[str, str]] = []  # (where, the whole sentence)
        self._order: dict[str, int] = {}  # of the entries in the file
        self.chosen: list[str] = []  # what was worked out for the author
        self.advice: list[str] = []  # what is allowed, but may not be meant
        self.flaws: list[str] = []  # what makes a poorer game

    @property
    def problems(self) -> list[str]:
        """Those of the file's top, then each entry's together, then those of the deck as a whole."""
        last = len(self._order)
        ordered = sorted(self._problems, key=lambda p: self._order.get(p[0], last))
        return list(dict.fromkeys(sentence for _, sentence in ordered))

    def complain(self, where: str, message: str, part: str = "") -> None:
        self._problems.append((where, f"{where}, {part}: {message}" if part else f"{where}: {message}"))
        if len(self._problems) >= _MOST_PROBLEMS:
            raise BadDeck(*self.problems, "There may be more. Mend these, then check again.")

    def finish(self) -> None:
        if self._problems:
            raise BadDeck(*self.problems)

    def peek(self, name: str) -> list[Any]:
        """The top's values under every spelling of a key."""
        return [value for typed, value in self._table.items() if key(typed) == key(name)]

    def line_of(self, name: str) -> str:
        """Where a key of the file's top stands. Problems there are told first."""
        where = f"Line {self._first_lines.get(key(name), 1)}"
        self._order[where] = -1
        return where

    @cached_property
    def _first_lines(self) -> dict[str, int]:
        lines: dict[str, int] = {}
        for number, line in enumerate(self._text.split("\n"), 1):
            if found := re.match(r"""[\s\["']*+([^=.\]"'#]+)""", line):
                lines.setdefault(key(found[1]), number)
        return lines

    def open(self, keys: Sequence[str]) -> "Entry":
        """The top of the file, where a game allows these keys besides the common ones."""
        self._top_keys = (*_COMMON_KEYS, *keys)
        lists = (key("recipe"), key("ingredient"))
        settings = {typed: value for typed, value in self._table.items() if key(typed) not in lists}
        top = Entry(self, None, settings, self._top_keys)
        if (top.whole("format", 1, 10**6) or FORMAT) > FORMAT:
            raise BadDeck(
                f"{self.line_of('format')}: This deck's format is newer. Update Kitchen to play it."
            )
        self.name = top.name(NAME_CELLS) or self.name
        return top

    def recipes(self, keys: Sequence[str], cells: int, reserved: Iterable[str]) -> list[tuple[str, "Entry"]]:
        """Each recipe's name and entry. A card is known by its name, so no two may share one."""
        games_own = {key(name): name for name in reserved}
        taken: set[str] = set()
        recipes = []
        for entry in self.entries("recipe", ("name", "needs", *keys), MAX_RECIPES):
            name = entry.name(cells)
            if name and (card := games_own.get(key(name))):
                entry.complain(
                    f"The game has a card called {quote(card)} already. Give this one another name."
                )
            elif name and spelling(name) in taken:
                entry.complain(f"There is a recipe called {quote(name)} already. Give this one another name.")
            elif name:
                taken.add(spelling(name))
            recipes.append((name or entry.where("name"), entry))
        if not recipes:
            self.complain("The deck", "It has no recipes. `kitchen deck new` writes a deck to start from.")
            self.finish()
        return recipes

    def entries(self, kind: str, keys: Sequence[str], most: int = MAX_CARDS) -> list["Entry"]:
        """The recipes or the ingredients. Each must have a name."""
        tables = [table for value in self.peek(kind) for table in (value if type(value) is list else [value])]
        if len(tables) > most:
            raise BadDeck(
                *self.problems, f"The deck: It has {len(tables):,} {kind}s, and the limit is {most:,}."
            )
        entries = []
        for number, table in enumerate(tables, 1):
            fields = {"name": table} if isinstance(table, str) else table
            if not isinstance(fields, dict):
                self.complain(self.line_of(kind), f"Each {kind} starts with [[{kind}]], not {quote(table)}.")
                continue
            names = [value for typed, value in fields.items() if key(typed) == "name"]
            named = names and isinstance(names[0], str) and names[0].strip()
            where = f"{kind.title()} {quote(named) if named else f'number {number}'}"
            self._order.setdefault(where, len(self._order))
            entries.append(Entry(self, where, fields, keys))
            if "name" not in entries[-1].values:
                self.complain(where, 'It has no name. Add one: name = "...".')
        return entries

    def unknown_key(self, typed: str, meant: str | None, keys: Sequence[str]) -> str:
        if meant:
            return f'{quote(typed)} means nothing here. Did you mean "{meant}"?'
        if key(typed) in map(key, self._top_keys):
            return f"{quote(typed)} belongs at the top of the file, before the first line in [[ ]]."
        return f"{quote(typed)} means nothing here. Use {short_list(keys, 'or')}, or start a note with #."


class Entry:
    """One table of the file, under its proper keys. A value that is wrong is reported and reads as None."""

    def __init__(
        self, draft: Draft, where: str | None, table: Mapping[str, Any], keys: Sequence[str]
    ) -> None:
        self._draft = draft
        self._where = where
        self.values: dict[str, Any] = {}
        proper = {key(name): name for name in keys}
        guessed = {}
        for typed, value in table.items():
            name = proper.get(key(typed))
            if name is None:
                meant = _meant(typed, keys)
                draft.complain(self.where(typed), draft.unknown_key(typed, meant, keys))
                if meant:
                    guessed[meant] = value
            elif name in self.values:
                draft.complain(self.where(typed), f'"{name}" is set twice. Keep one.')
            else:
                self.values[name] = value
        # The deck is refused anyway. Reading on as if the key were mended finds the problems under it.
        self.values = guessed | self.values

    @property
    def title(self) -> str:
        """A recipe's or an ingredient's name, for use in a sentence."""
        return self.where("name").partition(" ")[2]

    def where(self, name: str) -> str:
        return self._where or self._draft.line_of(name)

    def complain(self, message: str, name: str = "") -> None:
        self._draft.complain(self.where(name), message)

    def attempt(self, what: str, value: object, reader: Callable[[Any], T]) -> T | None:
        try:
            return reader(value)
        except BadValue as error:
            self._draft.complain(self.where(what), str(error), what)
            return None

    def read(self, name: str, reader: Callable[[Any], T]) -> T | None:
        return self.attempt(name, self.values[name], reader) if name in self.values else None

    def whole(self, name: str, least: int, most: int) -> int | None:
        return self.read(name, lambda value: read_whole(value, least, most))

    def name(self, cells: int, field: str = "name") -> str | None:
        name = self.read(field, tidy)
        if name and (reason := too_wide(name, cells)):
            self.complain(f"{reason} Shorten it.", field)
        return name


def _meant(typed: str, keys: Sequence[str]) -> str | None:
    words = {word: name for word, name in _OTHER_WORDS.items() if name in keys}
    words |= {word: name for name in keys for word in (name, name.rpartition("_")[2])}
    return words.get(nearest(typed, words) or "")


def read_whole(value: object, least: int, most: int) -> int:
    found = _WHOLE.fullmatch(value) if isinstance(value, str) else None
    number = int(found[1]) if found else value
    if type(number) is not int or not least <= number <= most:
        raise BadValue(f"Write a whole number from {least} to {most:,}, not {quote(value)}.")
    return number
