"""The word that lists the languages, and switches between them."""

from kitchen_tui.games.phrases import entry
from kitchen_tui.games.words import pick, word
from kitchen_tui.present.settings import language_item
from kitchen_tui.table.storage.preferences import Preferences
from kitchen_tui.text import known, offered, one_of, switch_language, tr
from kitchen_tui.ui.plain import words


def answer(typed: str) -> list[str]:
    """A language is typed by its own name or by its code. Raises Unclear."""
    names = offered()
    if not typed:
        advice = tr(
            "To change it, type {word} and then {choices}.",
            word=word(words.LANGUAGE),
            choices=one_of(names.values()),
        )
        return [_in_force(), advice]
    code = known(typed) or pick(typed, "language", names, label=lambda code: names[code])
    switch_language(code)
    Preferences.store("language", code)
    return [_in_force()]


def _in_force() -> str:
    row = language_item()
    return entry(row.label, row.value)
