"""A game's rulebook, read out one section at a time."""

import re

from kitchen_tui import builtin
from kitchen_tui.games.words import pick


def read_rules(game: str, typed: str) -> list[str]:
    sections = _sections(builtin.rulebook(game))
    if typed:
        chosen = pick(typed, "section", [*sections, "all"])
        return [
            line for title, lines in sections.items() if chosen in (title, "all") for line in [title, *lines]
        ]
    title, summary, *rest = sections
    return [*sections[title], *sections[summary], f"For more, type rules and one of: {', '.join(rest)}, all."]


def _sections(markdown: str) -> dict[str, list[str]]:
    """Each heading's paragraphs, list items and table rows, one to a line and without markup."""
    sections: dict[str, list[str]] = {}
    lines: list[str] = []
    for block in re.split(r"\n\s*\n|\n(?=\s*(?:[-*#|]|\d+\.) ?)(?!\*\*)", markdown):
        text = " ".join(re.sub(r"^\s*[-*>] |[*`]", "", block).split())
        if text.startswith("#"):
            lines = sections.setdefault(text.lstrip("# "), [])
        elif text.strip("|-: "):
            lines.append(text.strip("| ").replace(" | ", ": "))
    return {title: lines for title, lines in sections.items() if lines}
