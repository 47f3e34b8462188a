"""What an import guessed, for the command and the screen alike."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from kitchen_tui.importing.making import MadeDeck
from kitchen_tui.importing.recipe import Skipped
from kitchen_tui.text import clauses, series, tr


class Section(NamedTuple):
    heading: str
    items: list[str]


def about_files(skipped: Sequence[Skipped]) -> list[Section]:
    return _filled([Section(tr("Files that were not used"), _by_reason(skipped))])


def about_deck(made: MadeDeck) -> list[Section]:
    left_out = ((dish.recipe.title, reason) for dish, reason in made.left_out.items())
    shortened = [tr('"{title}" is now "{name}".', title=title, name=name) for title, name in made.shortened]
    added = [series(made.names[dish] for dish in made.added)] if made.added else []
    sections = [
        Section(tr("Dishes that were left out"), _by_reason(left_out)),
        Section(tr("Added from Kitchen's own dishes"), added),
        Section(tr("Shortened titles"), shortened),
    ]
    if not made.complete:
        cut = tr("A deck's file has no room for so many recipes, so some of its comments are missing.")
        sections.append(Section(tr("The file"), [cut]))
    return _filled(sections)


def about_foods(made: MadeDeck) -> list[Section]:
    if not made.unknown:
        return []
    return [Section(tr("Foods that Kitchen does not know"), [clauses(made.unknown)])]


def _by_reason(pairs: Iterable[tuple[str, str]]) -> list[str]:
    names: dict[str, list[str]] = {}
    for name, reason in pairs:
        names.setdefault(reason, []).append(name)
    return [tr("{heading}: {details}", heading=clauses(its), details=reason) for reason, its in names.items()]


def _filled(sections: Iterable[Section]) -> list[Section]:
    return [section for section in sections if section.items]
