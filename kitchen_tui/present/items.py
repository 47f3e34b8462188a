"""Rows, buttons and dialogs, as data."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from kitchen_tui.present.commands import AskToLeave, Choice, Close, Command, Open
from kitchen_tui.present.presses import Control
from kitchen_tui.text import tr, trc

Role = Literal["text", "muted", "accent", "good", "alarm"]


@dataclass(frozen=True)
class Item:
    """A row or a button. With no `choice` it is only something to read."""

    id: str
    label: str
    choice: Choice | None = None
    value: str = ""
    hint: str = ""
    role: Role = "text"
    key: str = ""  # where there is a keyboard, the key that chooses it in its dialog
    previous: Choice | None = None  # for a value that steps both ways; `choice` is then the next one
    switch: bool = False  # it changes its own value, as a stepping one does
    gap: bool = False  # it begins a group

    @property
    def stays_open(self) -> bool:
        """Whether its dialog stays open when it is chosen."""
        return self.switch or self.previous is not None

    def control(self, place: Hashable) -> Control:
        if isinstance(self.choice, Command) and self.choice.repeats:
            return Control(place, self.choice, harmless=True, wait=0)
        harmless = self.choice is None or isinstance(self.choice, Open | Close)
        if self.choice == AskToLeave():  # there may be no question
            harmless = False
        return Control(place, (self.label, self.choice, self.previous), harmless)


@dataclass(frozen=True)
class Menu:
    """Rows under a few words."""

    title: str
    items: Sequence[Item]
    text: str = ""
    out: str = ""  # the label of a last row that closes it
    wide: bool = False
    start: str | None = None  # the id of the row to begin at
    unbidden: bool = False  # it comes up by itself, so no key can have been typed ahead for it

    @property
    def shape(self) -> Hashable:
        """When it changes, any row may have slid under a finger. Stepping a value leaves it the same."""
        rows = [row.id if row.stays_open else (row.label, row.value, row.hint) for row in self.items]
        return self.text, *rows


@dataclass(frozen=True)
class Question:
    """It asks for a line of text."""

    title: str
    text: str
    limit: int
    value: str = ""


class SteadyRows:
    """Keeps an open menu's rows in their places while other people come and go.

    A row that has gone stays, with nothing to choose, until a new one takes its place.
    """

    def __init__(self) -> None:
        self._rows: list[Item] = []

    def arrange(self, rows: Sequence[Item]) -> list[Item]:
        present = {row.id: row for row in rows}
        known = {row.id for row in self._rows}
        new = [row for row in rows if row.id not in known]
        kept = []
        for old in self._rows:
            if row := present.get(old.id) or (new.pop(0) if new else None):
                kept.append(replace(row, gap=old.gap))
            else:
                value = trc("a row whose subject has left", "gone")
                kept.append(Item(old.id, old.label, value=value, hint=old.hint, role="muted", gap=old.gap))
        self._rows = [*kept, *new]
        return self._rows


def close_item(label: str = "") -> Item:
    return Item("close", label or tr("Close"), Close())


def confirmation(title: str, text: str, yes: Item, no: str, *, harmful: bool = True) -> Menu:
    """The answer that does no harm comes first."""
    rows = [replace(yes, key="y"), Item("no", no, Close(), key="n")]
    return Menu(title, rows[::-1] if harmful else rows, text)


def announcement(title: str, text: str) -> Menu:
    return Menu(title, [], text, out=tr("OK"), wide=True)


def numbered(items: Sequence[Item]) -> list[Item]:
    """The items, each to be chosen by its digit."""
    return [replace(item, key=str(number)) for number, item in enumerate(items, 1)]


def grouped(*groups: Sequence[Item]) -> list[Item]:
    rows: list[Item] = []
    for group in groups:
        if rows and group:
            group = [replace(group[0], gap=True), *group[1:]]
        rows += group
    return rows


def labelled(heading: str, details: str) -> str:
    # Translators: such as "C4: Cheese" or "Pizza: Bread, Tomato, Cheese".
    return tr("{heading}: {details}", heading=heading, details=details)


def on_or_off(on: bool) -> str:
    return tr("on") if on else tr("off")
