"""The dialog of a person's record, cookbook and memory."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Console, ConsoleOptions, RenderResult
from rich.padding import Padding
from rich.text import Text
from textual.app import ComposeResult
from textual.widgets import Static

from kitchen_tui.present import progress
from kitchen_tui.present.commands import Choice
from kitchen_tui.present.items import Item, labelled
from kitchen_tui.present.progress import Dish, Line, Section
from kitchen_tui.table.storage.progress import Progress
from kitchen_tui.ui.terminal import keys
from kitchen_tui.ui.terminal.commands import NextPerson
from kitchen_tui.ui.terminal.theme import Theme
from kitchen_tui.ui.terminal.widgets.buttons import ButtonRow
from kitchen_tui.ui.terminal.widgets.dialogs import TabbedDialog
from kitchen_tui.ui.terminal.widgets.page import set_border_title

INDENT = 2
BAR_SHARE = 0.28  # of the width
COUNT_CELLS = 10  # beside a bar, so that the bars line up
BLOCK = "■"


class RecordDialog(TabbedDialog):
    """It shows one of `people` at a time, and begins with the first."""

    BINDINGS = [*keys.RECORD]

    def __init__(self, people: Sequence[Progress]) -> None:
        super().__init__("", Static(id="page"), "record")
        self._people, self._shown = people, 0

    def tabs(self) -> dict[str, str]:
        return progress.page_titles()

    def contents(self) -> ComposeResult:
        yield ButtonRow(*self.tabs(), "person", name="pages")
        yield self._scroller
        yield ButtonRow("person", name="people")
        yield ButtonRow("close", name="thumb", scrolls=self._scroller)

    def update_widgets(self) -> None:
        super().update_widgets()
        theme, person = self.app.ui_theme, self._people[self._shown]
        set_border_title(self.box, theme.spell(labelled(person.stats.name, progress.summary(person.stats))))
        sections = progress.page(self.page, person)
        if self.page == "record":
            sections += progress.others(self._people, person)
        self.query_one("#page", Static).update(Sections(sections, theme))

    def buttons(self, row: ButtonRow) -> list[Item]:
        """The next person's is beside the tabs, or for a thumb on a row of its own."""
        buttons = super().buttons(row)
        if len(self._people) > 1 and row.id == ("people" if self.app.ui_theme.touch else "pages"):
            following = self._people[(self._shown + 1) % len(self._people)].stats.name
            buttons.append(Item("person", f"{following} {self.app.ui_theme.glyphs.right}", NextPerson(1)))
        return buttons

    def allows(self, choice: Choice) -> bool:
        return len(self._people) > 1 or not isinstance(choice, NextPerson)

    async def perform(self, choice: Choice) -> None:
        if isinstance(choice, NextPerson):
            self._shown = (self._shown + choice.by) % len(self._people)
            self.open_page(self.page)
        else:
            await super().perform(choice)


@dataclass(frozen=True)
class Sections:
    """Sections as rich draws them."""

    sections: Sequence[Section]
    theme: Theme

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        width = options.max_width
        for number, section in enumerate(self.sections):
            if number:
                yield Text()
            if section.heading:
                yield from self._line(section.heading, width, is_heading=True)
            if section.text:
                words = self._text(section.text, "good" if section.is_news else "muted")
                yield Padding(words, (0, 0, 0, INDENT if section.heading else 0))
            for line in section.lines:
                yield from self._line(line, width, is_heading=False)
            yield from self._dishes(section.dishes, width)

    def _text(self, words: str, role: str, *, bold: bool = False) -> Text:
        return Text(self.theme.spell(words), self.theme.style(role, "surface", bold=bold))

    def _line(self, line: Line, width: int, *, is_heading: bool) -> Iterator[Text]:
        """The value is at the right, and on a row of its own if the label leaves it no room."""
        theme = self.theme
        label = line.label if is_heading else " " * INDENT + line.label
        value = self._text(line.value, "text", bold=is_heading)
        if line.share is not None:
            value.pad_left(max(1, COUNT_CELLS - value.cell_len))
            value = self._bar(line.share, round(width * BAR_SHARE)) + value
        room, role = width - value.cell_len, "accent" if is_heading else "text"
        if theme.width(label) >= room:
            yield self._text(label, role, bold=is_heading)
            label = ""
        yield self._text(theme.fit(label, room), role, bold=is_heading) + value

    def _bar(self, share: float, cells: int) -> Text:
        """It is empty only for none, and full only for all."""
        full = min(max(round(share * cells), 1), cells - 1) if 0 < share < 1 else round(share * cells)
        block, rest = ("#", ".") if self.theme.ascii else (BLOCK, self.theme.glyphs.dot)
        return self._text(block * full, "good") + self._text(rest * (cells - full), "muted")

    def _dishes(self, dishes: Sequence[Dish], width: int) -> Iterator[Text]:
        theme, glyphs = self.theme, self.theme.glyphs
        labels = [
            f"{glyphs.tick if it.times else glyphs.hollow} {progress.cooked_label(it)}" for it in dishes
        ]
        room = width - INDENT
        columns = max(1, room // (max(map(theme.width, labels), default=0) + 1))
        cells = [
            self._text(theme.fit(label, room // columns), "good" if dish.times else "muted")
            for label, dish in zip(labels, dishes, strict=True)
        ]
        for first in range(0, len(cells), columns):
            yield Text.assemble(" " * INDENT, *cells[first : first + columns])
