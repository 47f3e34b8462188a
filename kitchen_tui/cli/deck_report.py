"""What `kitchen deck` prints. A deck's words go in as Text, so they are never read as markup."""

import locale
import os
import re
import shlex
import sys
from collections.abc import Sequence
from math import sqrt

from rich import box
from rich.cells import cell_len
from rich.columns import Columns
from rich.console import Console
from rich.panel import Panel
from rich.table import Column, Table
from rich.text import Text

from kitchen_tui.games import phrases, playtest
from kitchen_tui.games.deck_reader import LoadedDeck
from kitchen_tui.games.decks.preview import PreviewCard, PreviewRow
from kitchen_tui.games.decks.problems import BadDeck, printable
from kitchen_tui.games.game import Game
from kitchen_tui.games.simulate import Summary
from kitchen_tui.table.storage import decks
from kitchen_tui.ui.ascii import says_utf8, to_ascii
from kitchen_tui.ui.cell_widths import count_spacing_marks

_WIDEST = 120


class Report:
    """Prints a deck's problems, or its cards, play-test and verdict, in what the terminal can show."""

    def __init__(self, *, err: bool = False) -> None:
        self._console = Console(stderr=err, markup=False, emoji=False, highlight=False)
        self._console.width = min(self._console.width, _WIDEST)
        count_spacing_marks()
        encodings = [self._console.encoding]
        if sys.platform != "win32" and not says_utf8(os.environ):
            encodings.append(locale.getencoding())
        self._unicode = all(encoding.lower().startswith("utf") for encoding in encodings)

    def written(self, game: Game, name: str, file: str, *, in_lobby: bool) -> None:
        self._say(f'Wrote {printable(file)}, a {game.title} deck called "{name}".', "bold")
        self._console.line()
        self._say("1. Open it in a text editor, and put in your own recipes.")
        self._say(f"2. Check it:  kitchen deck check {_typed(file)}")
        self._say(f"3. Play it:   {_how_to_play(file, in_lobby)}")

    def problems(self, file: str, bad: BadDeck) -> None:
        if not self._console.is_terminal:
            self._say(decks.describe(file, bad))
            return
        self._say(decks.describe(file, bad).partition("\n")[0], "bold red")
        self._bullets(bad.problems, lead="bold")

    def imported(self, file: str, used: int, read: int) -> None:
        self._console.line()
        self._say(f"Wrote {printable(file)}, with {used} of your {phrases.count(read, 'recipe')}.", "bold")
        if used < read:
            self._prose("The dishes that were left out are at its end, ready to restore.")

    def cards(self, loaded: LoadedDeck) -> None:
        recipes = loaded.game.preview(loaded.deck).recipes
        self._say(f"{loaded.deck.name}, a deck for {loaded.game.title}", "bold")
        self._heading(phrases.count(len(recipes), "recipe"))
        self._cards(recipes)

    def section(self, heading: str, items: Sequence[str]) -> None:
        self._heading(heading)
        self._bullets(items)

    def deck(self, loaded: LoadedDeck) -> None:
        self.cards(loaded)
        for heading, rows in loaded.game.preview(loaded.deck).pieces.items():
            self._heading(heading)
            width = max(map(self._width, rows))
            self._console.print(Columns([self._row(row, width) for row in rows], padding=(0, 4)))
        if loaded.chosen:
            self.section("Worked out for you", loaded.chosen)

    def play_test(self, loaded: LoadedDeck, tables: dict[int, Summary]) -> None:
        self._heading("Play-test")
        table = Table(box=None, header_style="dim", padding=(0, 2, 0, 0))
        for heading in ("Players", "Games", "Typical length", "Stalled"):
            table.add_column(heading, justify="right")
        table.add_column("Wins by seat, starter first")
        for count, summary in tables.items():
            table.add_row(
                str(count),
                str(summary.games),
                f"{summary.median_turns:.0f} turns",
                f"{summary.stalled / summary.games:.0%}",
                " ".join(f"{wins / summary.games:4.0%}" for wins in summary.wins_by_position),
            )
        self._console.print(table)
        luck = 100 / sqrt(min(summary.games for summary in tables.values()))  # two standard errors, at most
        self._prose(f"Luck alone can move a share by {min(luck, 50):.0f} points.", "dim")
        never = playtest.never_cooked(loaded.game, loaded.deck, tables)
        self._prose(f"Never cooked: {phrases.listing(never)}." if never else "Every recipe got cooked.")

    def verdict(self, loaded: LoadedDeck, tables: dict[int, Summary], file: str, *, in_lobby: bool) -> None:
        seats, comfortable, caution = playtest.capacity(loaded.game, loaded.deck)
        flaws = [*playtest.findings(tables), *loaded.flaws]
        if advice := [*flaws, *loaded.advice, *filter(None, [caution])]:
            self._heading("Worth knowing")
            self._bullets(advice)
        self._console.line()
        if flaws or not comfortable:
            self._say(f"This deck plays with {_span(seats)} players, but could be better.", "bold yellow")
        elif loaded.advice:
            self._say(
                f"This deck plays well with {_span(comfortable)} players. Check that the points above are as "
                "you meant.",
                "bold yellow",
            )
        else:
            self._say(f"This deck makes a good game for {_span(comfortable)} players.", "bold green")
        self._say(f"To play it: {_how_to_play(file, in_lobby)}")

    def _cards(self, cards: Sequence[PreviewCard]) -> None:
        heads = [PreviewRow("", card.name, card.corner) for card in cards]
        width = max(map(self._width, [*heads, *(row for card in cards for row in card.rows)]))
        across = max(1, (self._console.width + 1) // (width + 5))
        frame = box.ROUNDED if self._unicode else box.ASCII
        faces = [
            Text("\n").join([self._row(head, width, "bold"), *(self._row(row, width) for row in card.rows)])
            for head, card in zip(heads, cards, strict=True)
        ]
        for first in range(0, len(cards), across):
            shown = faces[first : first + across]
            height = max(len(face.split()) for face in shown) + 2
            self._console.print(Columns(Panel(it, frame, border_style="dim", height=height) for it in shown))

    def _label(self, row: PreviewRow) -> str:
        return f"{row.icon} {row.text}" if row.icon and self._unicode else self._safe(row.text)

    def _width(self, row: PreviewRow) -> int:
        return cell_len(self._label(row)) + 1 + len(row.figure)

    def _row(self, row: PreviewRow, width: int, style: str = "") -> Text:
        gap = " " * (1 + width - self._width(row))
        return Text.assemble((self._label(row), style), gap, (row.figure, f"{style} cyan"))

    def _heading(self, text: str) -> None:
        self._console.line()
        self._say(text, "bold underline")

    def _bullets(self, items: Sequence[str], lead: str = "") -> None:
        for item in items:
            sentences, _, toml = item.partition("\n")
            text = Text(self._safe(sentences))
            text.highlight_regex(re.compile(r'^(?:[^":]|"[^"]*")+:'), lead)
            grid = Table.grid(Column(), Column(overflow="fold"), padding=(0, 1))
            grid.add_row("-", text)
            self._console.print(grid)
            if toml:
                self._say(f"  {toml}", "cyan")

    def _prose(self, text: str, style: str = "") -> None:
        self._console.print(Text(self._safe(text), style))

    def _say(self, text: str, style: str = "") -> None:
        """Unwrapped, so that a command can be copied."""
        self._console.print(Text(self._safe(text), style), soft_wrap=True)

    def _safe(self, text: str) -> str:
        return text if self._unicode else to_ascii(text)


def _span(seats: Sequence[int]) -> str:
    return f"{seats[0]} to {seats[-1]}" if len(seats) > 1 else str(seats[0])


def _typed(file: str) -> str:
    """A file's name as this system's shell wants it."""
    return f'"{printable(file)}"' if sys.platform == "win32" else shlex.quote(printable(file))


def _how_to_play(file: str, in_lobby: bool) -> str:
    command = f"kitchen host --deck {_typed(file)}"
    return f"choose it in the lobby, or run {command}" if in_lobby else command
